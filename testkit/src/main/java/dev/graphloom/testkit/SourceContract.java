package dev.graphloom.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.IncompleteLoadException;
import dev.graphloom.Manifest;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests that every source and format passes. Extend it, and say how records get into yours.
 *
 * <pre>{@code
 * class WordListTest extends SourceContract {
 *   protected Given hold(List<Struct> records, Path folder) throws IOException {
 *     Files.write(folder.resolve("people.words"), spell(records));
 *     return new Given("{path: people.words}");
 *   }
 * }
 * }</pre>
 */
public abstract class SourceContract {
  /** Each record has these, in this order: an integer, a text, a date, a double and an integer. */
  public static final List<String> FIELDS = List.of("id", "name", "born", "score", "boss");

  private static final String MANIFEST =
      """
      params: {token: {secret: true}}
      sources: {people: %s}
      vertices:
        Person: {identity: {id: INT}, properties: [name: %s, born: DATE, score: FLOAT]}
      edges: {%s}
      """;
  private static final List<String> NAMES =
      List.of("Ada", "Zoë \"Z\", O'Neil", "李 😀", "two\nlines", "007", "<a> & \\ b");

  @TempDir private Path folder;
  private int runs;

  /**
   * Where the records are.
   *
   * @param source a source of the short form, on one line. It may use the secret {@code ${token}}.
   * @param secrets what may be in no message or file
   */
  public record Given(String source, Map<String, String> environment, List<String> secrets) {
    /** One that needs no environment. */
    public Given(String source) {
      this(source, Map.of(), List.of());
    }
  }

  protected SourceContract() {}

  /** Makes the source hold just these records, at the same place each time. */
  protected abstract Given hold(List<Struct> records, Path folder) throws Exception;

  @Test
  void givesTheGraphThatCsvGives() throws Exception {
    List<Struct> people = people(25);
    Files.writeString(folder.resolve("reference.csv"), csv(people));
    load(new Given("reference.csv"), "STRING").run();
    List<String> reference = graph();

    Ledger ledger = load(hold(people, folder), "STRING").run();

    assertThat(graph()).hasSize(50).isEqualTo(reference);
    assertThat(ledger.recordsRead()).isEqualTo(25);
    assertThat(ledger.outcome()).isEqualTo(Ledger.Outcome.LOADED);
  }

  @Test
  void isReadAlikeUntilItChanges() throws Exception {
    Given given = hold(people(25), folder);
    Reading first = read(given, Limits.DEFAULT);
    Reading second = read(given, Limits.DEFAULT);

    assertThat(first.positions())
        .hasSize(25)
        .isSorted()
        .doesNotHaveDuplicates()
        .isEqualTo(second.positions());
    assertThat(second.records()).isEqualTo(first.records());
    assertThat(second.fingerprints()).isEqualTo(first.fingerprints());
    assertThat(read(hold(people(26), folder), Limits.DEFAULT).fingerprints())
        .isNotEqualTo(first.fingerprints());
  }

  @Test
  void mayHoldNothing() throws Exception {
    Reading reading = read(hold(List.of(), folder), Limits.DEFAULT);

    assertThat(reading.records()).isEmpty();
    assertThat(reading.rejects()).isEmpty();
  }

  @Test
  void stopsWhenEnoughIsRead() throws Exception {
    assertThat(load(hold(people(25), folder), "STRING").withMaxRows(1).run().recordsRead())
        .isEqualTo(1);
  }

  /** Either that record is rejected, or the load fails and names the limit. */
  @Test
  void keepsToTheLimitOfARecord() throws Exception {
    List<Struct> people = List.of(person(1, "x".repeat(5000)), person(2, "Ben"));
    Given given = hold(people, folder);
    Reading reading;
    try {
      reading = read(given, Limits.DEFAULT.withRecordBytes(4000));
    } catch (LoadException e) {
      assertThat(e).hasMessageContaining("--max-record-bytes");
      return;
    }
    assertThat(reading.rejects()).map(Reading.Rejected::cause).containsExactly("too-large");
    assertThat(reading.records()).hasSize(1);
  }

  @Test
  void isResumedAndMendedAndKeepsItsSecrets() throws Exception {
    Given given = hold(List.of(person(1, "10"), person(2, "twenty"), person(3, "30")), folder);
    Graphloom load = load(given, "INT");
    Path run = folder.resolve("run" + runs);

    assertThatThrownBy(() -> load.withMaxRejects(0).run())
        .isInstanceOf(IncompleteLoadException.class);
    assertNoSecretIn(run, given);
    Ledger resumed = load.resume(run);
    assertThat(List.of(resumed.recordsRead(), resumed.recordsRejected())).containsExactly(3L, 1L);

    Path rejects = run.resolve("rejects.jsonl");
    Files.writeString(rejects, Files.readString(rejects).replace("twenty", "20"));
    Ledger mended = load(given, "INT").retryRejects(run);
    assertThat(mended.recordsRejected()).isZero();
    assertThat(graph()).hasSize(6).anyMatch(line -> line.contains("\"name\":20"));
  }

  @Test
  void isFollowedToTheGraphOfOneLoad() throws Exception {
    Path state = folder.resolve("state");
    String followed = MemoryStore.target();
    load(hold(people(5), folder), "STRING", "").to(followed).withSync().follow(state).once();
    Given given =
        hold(
            List.of(person(1, "Ada"), person(2, "renamed"), people(3).get(2), person(9, "new")),
            folder);

    load(given, "STRING", "").to(followed).withSync().withMaxDeletes(2).follow(state).once();

    String loaded = MemoryStore.target();
    load(given, "STRING", "").to(loaded).run();
    assertThat(MemoryStore.of(followed).vertices())
        .hasSize(4)
        .containsExactlyInAnyOrderElementsOf(MemoryStore.of(loaded).vertices());
    assertNoSecretIn(state, given);
  }

  /** Each reports to the first. */
  public static List<Struct> people(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> person(id, NAMES.get(id % NAMES.size())))
        .toList();
  }

  private static Struct person(int id, String name) {
    return Struct.builder()
        .put("id", Value.of(9_000_000_000_000L + id))
        .put("name", Value.of(name))
        .put("born", new Value.Time(LocalDate.of(1950 + id, 2, 28)))
        .put("score", Value.of(id + 0.25))
        .put("boss", Value.of(9_000_000_000_001L))
        .build();
  }

  private static String csv(List<Struct> records) {
    return records.stream()
        .map(
            record ->
                record.values().stream()
                    .map(cell -> '"' + cell.asText().replace("\"", "\"\"") + '"')
                    .collect(Collectors.joining(",")))
        .collect(Collectors.joining("\n", String.join(",", FIELDS) + "\n", "\n"));
  }

  private Reading read(Given given, Limits limits) {
    return Reading.of(folder, given.source(), given.environment(), limits);
  }

  private Graphloom load(Given given, String nameType) {
    return load(given, nameType, "Person -REPORTS_TO-> Person: {to_key: boss}");
  }

  private Graphloom load(Given given, String nameType, String edges) {
    return Graphloom.load(
            Manifest.parse(MANIFEST.formatted(given.source(), nameType, edges))
                .withParam("token", Reading.TOKEN))
        .withData(folder.toString())
        .withEnvironment(given.environment())
        .withPipelineOptions(TestRunner.options(1))
        .withRunFolder(folder.resolve("run" + ++runs))
        .to("jsonl:" + folder.resolve("graph"));
  }

  private List<String> graph() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : Disk.list(folder.resolve("graph"))) {
      lines.addAll(Files.readAllLines(file));
    }
    Collections.sort(lines);
    return lines;
  }

  private static void assertNoSecretIn(Path root, Given given) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .as(file.toString())
            .doesNotContain(
                Stream.concat(Stream.of(Reading.TOKEN), given.secrets().stream()).toList());
      }
    }
  }
}
