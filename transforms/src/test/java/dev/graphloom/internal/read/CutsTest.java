package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is cut, it gives the same records, on the same lines. */
class CutsTest {
  private static final List<String> REFUSED = List.of("refused");

  @TempDir Path folder;

  @Test
  void csv() {
    List<String> cells =
        List.of(
            "a",
            "b",
            "c",
            "d",
            "e",
            "f",
            "",
            "5\" disk",
            " \"spaced, too\"",
            "\"two\nlines\"",
            "\"x\"\"\r\n1,2,3\n4,5,6\n\"",
            "\"\"");
    assertSame(
        "rows.csv",
        dice ->
            (dice.nextBoolean() ? "\ufeff" : "Title\n\n")
                + "id,name,note\n"
                + repeat(
                    120,
                    () ->
                        switch (dice.nextInt(40)) {
                          case 0 -> "broken\n";
                          case 1 -> "a,short\n";
                          case 2 -> "1,2,3,surplus\n";
                          case 3 -> dice.nextInt(10) == 0 ? "\"stray\" quote,b,c\n" : "\r\n";
                          default ->
                              dice.pick(cells)
                                  + ","
                                  + dice.pick(cells)
                                  + ","
                                  + dice.pick(cells)
                                  + dice.pick(List.of("\n", "\r\n"));
                        }));
  }

  @Test
  void aFirstPartOfEmptyRowsIsNoEmptyFile() throws IOException {
    Files.writeString(folder.resolve("rows.csv"), "id,name\n" + ",\n".repeat(20) + "1,Ada\n");
    Reading cut = Reading.of(folder, "path: rows.csv", Limits.DEFAULT, 20, OptionalLong.empty());
    assertThat(cut.survey.splits()).hasSizeGreaterThan(1);
    assertThat(cut.records).hasSize(1);
    assertThat(cut.notes).isEmpty();
  }

  @Test
  void xml() {
    List<String> parts =
        List.of(
            "<row id='1' a=\"x > '/\"/>",
            "<row>é<b/>\r\n<row>inner</row></row >",
            "<!-- <row> >\n-->",
            "<row><![CDATA[</row><row> ]] >]]]></row>",
            "\n",
            "\r\n",
            "\r",
            "<?pi <row> ?>",
            "<row\n x:nil='true'\n/>",
            "<row></row>");
    assertSame(
        "rows.xml",
        dice ->
            (dice.nextBoolean() ? "<?xml version='1.0'?>\r\n<!-- <a> -->\n" : "\ufeff")
                + "<rows\n xmlns:x='http://www.w3.org/2001/XMLSchema-instance'>"
                + repeat(80, () -> dice.pick(parts))
                + "</rows>\n");
  }

  @Test
  void xmlLinesAreCountedOnceWhereABufferEnds() throws IOException {
    for (int shift = 0; shift < 16; shift++) {
      Files.writeString(
          folder.resolve("rows.xml"),
          "<rows>" + " ".repeat(shift) + "<row id='1'/>\r\r\n".repeat(9_000) + "</rows>");
      Plan plan = plan("rows.xml");
      Survey cut = survey(plan, 40_000);
      assertThat(cut.splits()).hasSizeGreaterThan(2);
      assertThat(read(cut)).isEqualTo(read(survey(plan, 1 << 20)));
    }
  }

  @Test
  void jsonLines() {
    List<String> lines =
        List.of(
            "{\"id\": 1}",
            " {\"id\": \"é\\n\", \"name\": [{}]}\t",
            "",
            "[1]",
            "{\"id\":",
            "\ufeff{}");
    assertSame(
        "rows.jsonl",
        dice ->
            "{\"id\": 0}\n"
                + repeat(120, () -> dice.pick(lines) + dice.pick(List.of("\n", "\r\n", "\r"))));
  }

  /** One file in four is damaged too. */
  private void assertSame(String name, Function<Dice, String> content) {
    Plan plan = plan(name);
    AtomicLong splits = new AtomicLong();
    Fuzz.run(
        200,
        dice -> {
          String text = content.apply(dice);
          boolean damaged = dice.oneIn(4);
          Files.write(
              folder.resolve(name), dice.shown(damaged ? dice.damage(text) : text).getBytes(UTF_8));
          List<String> whole = readOrRefuse(() -> survey(plan, 1 << 20));
          List<String> cut =
              readOrRefuse(
                  () -> {
                    Survey survey = survey(plan, dice.shown(20 + dice.nextInt(200)));
                    splits.addAndGet(survey.splits().size());
                    return survey;
                  });
          assertThat(cut).containsExactlyElementsOf(whole);
          assertThat(damaged || !whole.equals(REFUSED)).as("a sound file is read").isTrue();
        });
    assertThat(splits).hasValueGreaterThan(600);
  }

  private static Plan plan(String name) {
    return new ManifestSource(
            null,
            "sources: {rows: " + name + "}\nvertices: {Row: {identity: id, properties: [name]}}",
            Map.of(),
            Limits.DEFAULT)
        .compile(ManifestCompiler.Purpose.LOAD)
        .plan();
  }

  private Survey survey(Plan plan, long splitBytes) {
    return new Surveyor(folder.toString(), Limits.DEFAULT, Map.of(), splitBytes)
        .survey(List.of(Feed.of(plan.resources().get(0))), OptionalLong.empty());
  }

  private static List<String> readOrRefuse(Supplier<Survey> survey) {
    try {
      return read(survey.get());
    } catch (LoadException e) {
      return REFUSED;
    }
  }

  private static List<String> read(Survey survey) {
    List<String> read = new ArrayList<>();
    for (Split split : survey.splits()) {
      Disk.writing(
          "",
          () ->
              split.read(
                  new RecordSink() {
                    @Override
                    public void record(long line, long ordinal, Value record) {
                      read.add(line + " " + ordinal + " " + record);
                    }

                    @Override
                    public void broken(long line, long ordinal, Broken record) {
                      read.add(line + " " + ordinal + " " + record.reason());
                    }

                    @Override
                    public void note(long line, String what) {
                      read.add(line + " " + what);
                    }
                  }));
    }
    return read;
  }

  private static String repeat(int times, Supplier<String> part) {
    return Stream.generate(part).limit(times).collect(Collectors.joining());
  }
}
