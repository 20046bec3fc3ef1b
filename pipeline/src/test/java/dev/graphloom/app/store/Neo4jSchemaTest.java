package dev.graphloom.app.store;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.messages;
import static dev.graphloom.testkit.Prepared.person;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.app.Neo4jServer;
import dev.graphloom.app.describe.PlanCypher;
import dev.graphloom.graph.Element;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.testkit.Library;
import dev.graphloom.testkit.Prepared;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a load does in Neo4j beyond the contract of every store. */
@Tag("slow")
class Neo4jSchemaTest {
  private final Neo4jServer server = Neo4jServer.shared();
  @TempDir Path folder;

  @Test
  void eachIdentityGetsAConstraint() {
    load(Library.of(1), OPTIONS);

    assertThat(server.rows("SHOW CONSTRAINTS YIELD labelsOrTypes, properties"))
        .containsExactly("[Person] [id]", "[book] [shelf, place]");
  }

  @Test
  void aValueTooLongForSomebodyElsesIndexCostsOneElement() {
    server.query("CREATE INDEX FOR (p:Person) ON (p.name)");
    server.query("CALL db.awaitIndexes()");

    Tally loaded =
        load(List.of(person(1), person(2, "name", "x".repeat(20_000)), person(3)), OPTIONS);

    assertThat(loaded.total(Metric.REFUSED)).isEqualTo(1);
    assertThat(server.graph()).containsExactly("(:Person {id: 1})", "(:Person {id: 3})");
  }

  @Test
  void withoutSchemaRightsItSaysWhatToCreate() {
    WriteOptions verifyOnly = OPTIONS.withCreateSchema(false);

    List<String> blockers = messages(load(Library.of(1), verifyOnly), Metric.BLOCKER);

    assertThat(server.query("SHOW CONSTRAINTS")).isEmpty();
    assertThat(blockers).hasSize(2);
    blockers.forEach(message -> server.query(message.substring(message.indexOf("CREATE"))));
    assertThat(load(Library.of(1), verifyOnly).total(Metric.CONFIRMED)).isEqualTo(9);
  }

  @Test
  void aSyncIntoAStoreWithoutIndexesKeepsWhatOthersHoldOnTo() {
    server.query("CREATE (:Person {id: 2})-[:OWNS]->(:Car), (:Person {id: 3})");

    Tally synced = load(List.of(person(1)), OPTIONS.withSync(true).withMaxDeletes(9L));

    assertThat(synced.total(Metric.KEPT)).isEqualTo(1);
    assertThat(server.rows("MATCH (p:Person) RETURN p.id")).containsExactly("1", "2");
  }

  @Test
  void aPlainIndexOnTheIdentityIsNamed() {
    server.query("CREATE INDEX old FOR (p:Person) ON (p.id)");

    assertThat(messages(load(Library.of(1), OPTIONS), Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("DROP INDEX `old`");
  }

  @Test
  void statementsRunAfterTheLoadAndAFailedCheckShowsOffenders() {
    String manifest =
        Prepared.MANIFEST
            + """
            after_load:
              - run: MATCH (p:Person) SET p.seen = true
              - check: MATCH (p:Person) WHERE p.seen AND p.name IS NULL RETURN p.id AS id
            """;

    Tally loaded =
        Prepared.of(folder, manifest, List.of(person(1, "name", "Ann"), person(42)))
            .load(server.uri());

    assertThat(messages(loaded, Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("1 offender", "42");
  }

  @Test
  void anUnknownDatabaseIsNamed() {
    assertThatThrownBy(() -> load(List.of(), OPTIONS.withDatabase("sales")))
        .hasMessageContaining("no database named sales");
  }

  @Test
  void everyStatementThatExplainShowsIsValid() {
    List<String> statements = PlanCypher.of(Prepared.plan(Prepared.MANIFEST));

    assertThat(statements).anyMatch(statement -> statement.contains("MERGE (a:`Person`"));
    assertThat(statements)
        .allSatisfy(statement -> assertThat(server.query("EXPLAIN " + statement)).isEmpty());
  }

  private Tally load(List<Element> elements, WriteOptions options) {
    return Prepared.of(folder, elements).load(server.uri(), options);
  }
}
