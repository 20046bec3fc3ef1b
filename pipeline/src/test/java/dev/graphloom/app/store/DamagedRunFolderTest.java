package dev.graphloom.app.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.workspace.Sealed;
import dev.graphloom.testkit.Night;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each file of a run folder, damaged in turn at each stage, gives the right graph or a refusal. */
@Tag("slow")
class DamagedRunFolderTest {
  private final Neo4jServer server = Neo4jServer.shared();
  private final Random random = new Random(20261229);
  @TempDir Path folder;

  private enum Damage {
    EMPTIED,
    CUT,
    FLIPPED,
    REMOVED
  }

  private enum Stage {
    AT_THE_GATE,
    WRITING,
    FINISHED
  }

  @Test
  void onceWritingHasBegunAResumeNeedsNoInput() throws IOException {
    List<String> expected = undisturbed();
    AtomicReference<Path> halted = new AtomicReference<>();
    try (CommitProxy proxy = halting(halted)) {
      Night night = tonight();
      Graphloom load = reach(Stage.WRITING, night, proxy, halted);
      Files.delete(night.folder().resolve("p.csv"));

      load.resume(night.run());

      assertThat(server.graph()).isEqualTo(expected);
    }
  }

  @Test
  void aRunFolderIsItsOwnersAlone() throws IOException {
    Night night = tonight();
    Night.stop(night.load(server.uri()).withMaxRejects(0));

    assertThat(Stream.of("", "work", "run.json", "report.json", "rejects.jsonl"))
        .map(
            name ->
                PosixFilePermissions.toString(
                    Files.getPosixFilePermissions(night.run().resolve(name))))
        .allMatch(rights -> rights.endsWith("------"));
  }

  @ParameterizedTest
  @EnumSource(Stage.class)
  void aResumeGivesTheRightGraphOrRefuses(Stage stage) throws IOException {
    List<String> expected = undisturbed();
    AtomicReference<Path> halted = new AtomicReference<>();
    int resumed = 0;
    int refused = 0;
    try (CommitProxy proxy = halting(halted)) {
      for (int number = 0, files = 1; number < files; number++) {
        for (Damage damage : Damage.values()) {
          Night night = tonight();
          Graphloom load = reach(stage, night, proxy, halted);
          List<Path> all = files(night.run());
          files = all.size();
          Path file = all.get(number % files);
          damage(file, damage);
          try {
            load.resume(night.run());
            resumed++;
            assertThat(server.graph()).as(damage + " " + file).isEqualTo(expected);
          } catch (LoadException | IllegalArgumentException e) {
            refused++;
            assertThat(e).as(damage + " " + file).hasMessageNotContaining("unexpected");
          }
        }
      }
    }
    assertThat(resumed).isPositive();
    assertThat(refused).isPositive();
  }

  /**
   * Leaves last night's graph in the store and tonight's load at the stage, and returns how to
   * resume it.
   */
  private Graphloom reach(
      Stage stage, Night night, CommitProxy proxy, AtomicReference<Path> halted) {
    server.query("MATCH (n) DETACH DELETE n");
    server.query(
        "CREATE (a:P {id: '1', mail: 'b'})-[:R]->(:P {id: '2', mail: 'a'}), (a)-[:R]->(:P {id: '9', mail: 'c'})");
    Graphloom load = night.load(proxy.uri()).withClear().withMaxRejects(1);
    if (stage != Stage.AT_THE_GATE) {
      Disk.commit(
          night.folder().resolve("p.csv"), "id,mail,to\n1,a,2\n2,b,3\n3,c,1\n".getBytes(UTF_8));
      load = night.load(proxy.uri()).withSync().withMaxDeletes(9);
    }
    switch (stage) {
      case AT_THE_GATE -> Night.stop(load.withMaxRejects(0));
      case WRITING -> {
        halted.set(night.run());
        assertThatThrownBy(load::run).hasMessage("halted");
      }
      case FINISHED -> load.run();
    }
    return load;
  }

  /** Stops a load once it has created a vertex. */
  private CommitProxy halting(AtomicReference<Path> run) throws IOException {
    return new CommitProxy(
        server.uri(),
        sent -> {
          Path stopped = sent.contains("CREATE (a:`P`)") ? run.getAndSet(null) : null;
          if (stopped != null) {
            Sealed.write(stopped.resolve("work/halt"), "halted".getBytes(UTF_8));
          }
          return false;
        });
  }

  private Night tonight() {
    return Night.of(
            folder,
            "{name: P, identity: [id], properties: [mail]}",
            "{source: P, relation: R, target: P}",
            "{vertex_indexes: {P: [{fields: [mail], unique: true}]}}")
        .with(
            "p.csv",
            "{vertex: P}, {connect: {from: P, to: P, to_key: to}}",
            "id,mail,to\n1,a,2\n2,b,3\n3,c,1\n4,d,1,surplus\n");
  }

  private List<String> undisturbed() {
    tonight().load(server.uri()).run();
    return server.graph();
  }

  private static List<Path> files(Path run) throws IOException {
    try (Stream<Path> files = Files.walk(run)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private void damage(Path file, Damage damage) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case EMPTIED -> Files.write(file, new byte[0]);
      case CUT ->
          Files.write(file, Arrays.copyOf(bytes, random.nextInt(Math.max(1, bytes.length))));
      case FLIPPED -> {
        if (bytes.length > 0) {
          bytes[random.nextInt(bytes.length)] ^= 1;
        }
        Files.write(file, bytes);
      }
      case REMOVED -> Files.delete(file);
    }
  }
}
