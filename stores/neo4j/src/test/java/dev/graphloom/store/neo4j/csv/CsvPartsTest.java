package dev.graphloom.store.neo4j.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.spi.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvPartsTest {
  private static final int PARTS = 2 * CsvParts.MOST_PARTS + 1;
  private static final String HEADER = ":ID,:LABEL,\"größe:long\"";

  @TempDir Path folder;

  @BeforeEach
  void writeParts() throws IOException {
    for (int n = 0; n < PARTS; n++) {
      writePart(n);
    }
  }

  @Test
  void partsGoAsTheyAreJoined() throws IOException {
    List<Long> partsLeft = new ArrayList<>();
    List<String> arguments =
        CsvParts.join(
            new Watched(
                Folder.at(folder),
                name -> {
                  if (!name.startsWith(".")) {
                    partsLeft.add(
                        Folder.at(folder).names().stream()
                            .filter(file -> file.startsWith(".vertices"))
                            .count());
                  }
                }));

    assertThat(partsLeft).containsExactly((long) PARTS, (long) PARTS - CsvParts.MOST_PARTS, 1L);
    assertWhole(arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".joins",
        ".vertices.A.p0000.csv",
        ".vertices.A.p0100.csv",
        "vertices-1-A.csv",
        ".vertices.A.p0512.csv"
      })
  void aJoinThatWasCutShortEndsWithEachRowOnce(String cutAt) throws IOException {
    Folder failing =
        new Watched(
            Folder.at(folder),
            name -> {
              if (name.equals(cutAt)) {
                throw new IllegalStateException("cut");
              }
            });
    assertThatThrownBy(() -> CsvParts.join(failing)).hasMessage("cut");
    // As after a lost checkpoint.
    writePart(7);

    assertWhole(CsvParts.join(Folder.at(folder)));
  }

  @Test
  void aJoinedFileThatIsLostFailsTheNextAttempt() throws IOException {
    CsvParts.join(Folder.at(folder));
    Files.delete(folder.resolve("vertices-1-A.csv"));

    assertThatThrownBy(() -> CsvParts.join(Folder.at(folder)))
        .hasMessageContaining("lost vertices-1-A.csv; start a new load");
  }

  private void writePart(int n) throws IOException {
    Files.writeString(
        folder.resolve(CsvParts.file(new CsvTable("A", false), "p%04d".formatted(n))),
        HEADER + "\n" + n + "\n");
  }

  private void assertWhole(List<String> arguments) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String argument : arguments) {
      List<String> lines = Files.readAllLines(folder.resolve(argument.replace("--nodes=", "")));
      assertThat(lines).startsWith(HEADER);
      rows.addAll(lines.subList(1, lines.size()));
    }
    assertThat(rows).isEqualTo(IntStream.range(0, PARTS).mapToObj(String::valueOf).toList());
  }

  private record Watched(Folder real, Consumer<String> beforeChange) implements Folder {
    @Override
    public void write(String name, Content content) {
      beforeChange.accept(name);
      real.write(name, content);
    }

    @Override
    public void remove(String name) {
      beforeChange.accept(name);
      real.remove(name);
    }

    @Override
    public InputStream read(String name) throws IOException {
      return real.read(name);
    }

    @Override
    public List<String> names() {
      return real.names();
    }
  }
}
