package dev.graphloom.store.arcadedb;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.fields;
import static dev.graphloom.testkit.Prepared.messages;
import static dev.graphloom.testkit.Prepared.person;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Queries;
import dev.graphloom.spi.StoreException;
import dev.graphloom.testkit.Prepared;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users' statements. */
@Tag("slow")
class ArcadeQueriesTest extends InNewDatabase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cypher|MATCH (n) RETURN n", "cypher|match p = (a)-->(b) return p",
            "cypher|/* all */ CREATE (:A)", "cypher|CREATE INDEX FOR (a:A) ON (a.x)",
            "cypher|EXPLAIN UNWIND [1] AS x RETURN x",
        "sql|SELECT FROM A", "sql|MATCH {type: A, as: a} RETURN a", "sql|CREATE VERTEX A",
            "sql|CREATE INDEX ON A (x) UNIQUE", "sql|update A set merge = 1"
      })
  void theLanguageIsToldFromTheStatement(String language, String statement) {
    try (Connection connection = open(target, OPTIONS)) {
      assertThat(connection.queries().orElseThrow().languageOf(statement)).isEqualTo(language);
    }
  }

  @Test
  void statementsInEitherLanguageRunAfterTheLoad() {
    String manifest =
        Prepared.MANIFEST
            + """
            after_load:
              - run: UPDATE Person SET seen = 'a &amp; b'
              - check: SELECT id FROM Person WHERE seen IS NOT NULL AND name IS NULL
              - check: MATCH (p:Person) WHERE p.name = 'Ann' RETURN p.name AS name
              - check: DELETE FROM Person
            """;

    List<String> blockers =
        messages(
            Prepared.of(folder, manifest, List.of(person(1, "name", "Ann"), person(42)))
                .load(target),
            Metric.BLOCKER);

    assertThat(hand.column("SELECT seen FROM Person")).containsExactly("a &amp; b", "a &amp; b");
    assertThat(blockers)
        .hasSize(3)
        .anyMatch(text -> text.contains("1 offender") && text.contains("42"))
        .anyMatch(text -> text.contains("not idempotent"))
        .anyMatch(
            text -> text.contains(server.isRecent() ? "{name: \"Ann\"}" : "does not speak cypher"));
  }

  @Test
  void anImportersConfigurationRunsItsCommands() throws IOException {
    Files.writeString(folder.resolve("tags.csv"), "Id,Name\n1,java\n");
    Files.writeString(
        folder.resolve("import.json"),
        """
        {"vertices": [{"type": "Tag", "file": "tags.csv", "id": "Id", "properties": {"Id": "int:Id", "Name": "Name"}}],
         "postImportCommands": [{"language": "sql", "command": "UPDATE Tag SET Name = Name.toUpperCase()"}]}
        """);

    Graphloom.load(Manifest.read(folder.resolve("import.json")))
        .to(target)
        .withRunFolder(folder.resolve("run"))
        .run();

    assertThat(graph()).containsExactly("(:Tag {Id: 1, Name: 'JAVA'})");
  }

  @Test
  void aResultIsWholeAndAFaultyStatementIsItsOwnFault() {
    load(IntStream.range(0, 20_001).mapToObj(Prepared::person).toList());
    List<Struct> rows = new ArrayList<>();

    try (Connection connection = open(target, OPTIONS)) {
      Queries queries = connection.queries().orElseThrow();
      queries.run(
          "sql",
          "SELECT id FROM Person",
          true,
          (columns, result) -> result.forEachRemaining(rows::add));

      assertThat(rows).hasSize(20_001).contains(fields("id", 20_000));
      assertThatThrownBy(
              () -> queries.run("sql", "SELECT FROM Nobody", false, (columns, result) -> {}))
          .isInstanceOfSatisfying(
              StoreException.class,
              e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.REFUSAL))
          .hasMessageContaining("Nobody");
    }
  }
}
