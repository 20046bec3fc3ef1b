package dev.graphloom.app.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testkit.Night;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A wrong manifest does not pass for a good load. */
@Tag("slow")
class WrongManifestTest {
  @TempDir Path folder;

  @Test
  void referencesOfWhichNoneFindsItsEnd() {
    assertThat(Night.stop(files(staff(20, ""))))
        .contains("none of the 20 references", "{edge: UNDER, match_rate: 0}", "boss-0");

    assertThat(
            Stream.of(
                files(staff(19, "")),
                files(staff(20, ", if_missing: create")),
                files(staff(20, ", search_store: true")),
                files(staff(30, "")).withMaxRows(25),
                files(staff(20, "").and("expect: [{edge: UNDER, match_rate: 0}]"))))
        .map(load -> load.run().outcome())
        .containsOnly(Ledger.Outcome.LOADED);
  }

  @Test
  void createdEndsThatAreTwinsOfVertices() {
    Night night =
        fromAToB()
            .with(
                "a.csv",
                "{vertex: A}, {connect: {from: A, to: B, to_key: b, if_missing: create}}",
                "id,b\n" + Night.lines(20, i -> i + "," + i))
            .with("b.jsonl", "{vertex: B}", Night.lines(20, i -> "{'id':" + i + "}"));

    assertThat(Night.stop(files(night))).contains("none of the 20 references", "match_rate: 0");
  }

  @Test
  void anEndFromTheStoreIsExcusedOnlyWhereThatCannotBeSearched() {
    Night night =
        fromAToB()
            .with(
                "a.csv",
                "{vertex: A}, {connect: {from: A, to: B, to_key: b}}",
                "id,b\n" + Night.lines(20, i -> i + ",x"));

    assertThat(files(night).run().outcome()).isEqualTo(Ledger.Outcome.LOADED);
    assertThat(Night.stop(night.load(Neo4jServer.shared().uri())))
        .contains("{edge: {source: A, target: B}, match_rate: 0}");
    night
        .and("expect: [{edge: {source: A, target: B}, match_rate: 0}]")
        .load(Neo4jServer.shared().uri())
        .run();
  }

  @Test
  void aKeyOfSeveralTypesCountsAsOneReference() {
    Night night =
        Night.of(
                folder,
                "{name: A, identity: [id]}, {name: B, identity: [id]}, {name: C, identity: [id]}",
                "{source: A, relation: R, target: B}, {source: A, relation: R, target: C}",
                "")
            .with(
                "a.csv",
                "{vertex: A}, {connect: {from: A, to: [B, C], to_key: to}}",
                "id,to\n" + Night.lines(30, i -> i + ",k" + i))
            .with("b.csv", "{vertex: B}", "id,x\nother,1\n")
            .with("c.csv", "{vertex: C}", "id,x\nk1,1\n");

    assertThat(files(night).run().edgesWritten()).isEqualTo(1);
  }

  @Test
  void recordsOfWhichNoneMakesAnything() {
    IntFunction<Night> night =
        count ->
            Night.of(folder, "{name: T, identity: [id]}", "", "")
                .with("t.jsonl", "{vertex: T}", Night.lines(count, i -> "{'key':" + i + "}"));

    assertThat(Night.stop(files(night.apply(20))))
        .contains("not one of the 20 records", "t.jsonl:1: {key: 0}", "`where`");
    assertThat(files(night.apply(19)).run().verticesWritten()).isZero();
  }

  @Test
  void overAHundredRejectsThatAreOverATenth() {
    BiFunction<Integer, Integer, Graphloom> load =
        (good, bad) ->
            files(
                Night.of(folder, "{name: T, identity: [id]}", "", "")
                    .with(
                        "t.jsonl",
                        "{vertex: T}",
                        Night.lines(good, i -> "{'id':" + i + "}") + "{broken\n".repeat(bad)));

    assertThat(Night.stop(load.apply(908, 101)))
        .contains("101 of the 1,009 records", "--max-rejects 101");
    assertThat(load.apply(909, 101).run().outcome()).isEqualTo(Ledger.Outcome.LOADED_WITH_REJECTS);
    assertThat(load.apply(1, 100).run().outcome()).isEqualTo(Ledger.Outcome.LOADED_WITH_REJECTS);
    assertThat(load.apply(1, 101).withMaxRejects(101).run().outcome())
        .isEqualTo(Ledger.Outcome.LOADED);
  }

  @Test
  void commandsDoNotRunAfterALoadWithRejects() {
    Neo4jServer server = Neo4jServer.shared();
    Night night =
        Night.of(folder, "{name: T, identity: [id]}", "", "")
            .with("t.jsonl", "{vertex: T}", "{'id':1}\n{broken\n")
            .and("after_load: [{run: 'CREATE (:Published)'}]");

    assertThat(night.load(server.uri()).run().notices())
        .anyMatch(notice -> notice.message().contains("were not run"));
    assertThat(server.vertices()).isEqualTo(1);
    night.load(server.uri()).withMaxRejects(1).run();
    assertThat(server.vertices()).isEqualTo(2);
  }

  @Test
  void theStoreDecidesWhatAValueMayBeAndWhetherItIsConfirmed() throws IOException {
    String record =
        "{'id':1,'x':{'a':[1,null,{'b':123456789012345678901234567890}]},'y':0.12345678901234567890123}";
    Night night =
        Night.of(folder, "{name: T, identity: [id], properties: [x, y]}", "", "")
            .with("t.jsonl", "{vertex: T}", record);

    assertThat(files(night).run().vertex("T").confirmed()).isZero();
    assertThat(Files.readString(folder.resolve("out/vertices-00000.jsonl")))
        .contains(record.replace('\'', '"').substring(8, record.length() - 1));
    assertThat(
            night.load("neo4j-csv:" + folder.resolve("csv")).withDryRun().run().recordsRejected())
        .isEqualTo(1);
  }

  @Test
  void aDocumentWhoseRecordsAreInAList() {
    Night night =
        Night.of(folder, "{name: T, identity: [id]}", "", "")
            .with("t.json", "{vertex: T}", "{'data':[{'id':1},{'id':2}]}");

    assertThat(Night.stop(files(night))).contains("makes no vertex or edge", "record_path: [data]");
  }

  @Test
  void keysThatADoubleCannotTellApartAreRejected() {
    Night night =
        Night.of(folder, "{name: T, identity: [id]}", "{source: T, relation: R, target: T}", "")
            .with(
                "t.jsonl",
                "{vertex: T}, {connect: {from: T, to: T, to_key: of}}",
                "{'id':20250304123456.000001}\n{'id':20250304123456.000002}\n{'id':20250304123456}\n{'id':0.1,'of':20250304123456.000001}\n");
    Ledger ledger = night.load("neo4j-csv:" + folder.resolve("csv")).withDryRun().run();

    assertThat(ledger.recordsRejected()).isEqualTo(3);
    assertThat(ledger.vertex("T").written()).isEqualTo(1);
  }

  @Test
  void aDecimalIsRoundedOnlyWhereItsTypeSaysSo() {
    Night night =
        Night.of(
                folder,
                "{name: T, identity: [id], properties: [x, {name: y, type: FLOAT}]}",
                "",
                "")
            .with(
                "t.jsonl",
                "{vertex: T}",
                """
                {'id':1,'x':12345678901234567.89}
                {'id':2,'x':[0.12345678901234567890123]}
                {'id':3,'x':0.10000000000000001,'y':12345678901234567.89}
                {'id':4,'x':[-122.419415500000014,5.960464477539063e-08]}
                """);
    Ledger ledger = night.load("neo4j-csv:" + folder.resolve("csv")).withDryRun().run();

    assertThat(ledger.recordsRejected()).isEqualTo(2);
    assertThat(ledger.vertex("T").written()).isEqualTo(2);
  }

  @Test
  void aHeaderThatComesAgainInAnotherOrder() {
    Night night =
        Night.of(folder, "{name: T, identity: [id], properties: [name]}", "", "")
            .with("t.csv", "{vertex: T}", "id,name\n1,nut\nname,id\nbolt,2\n");

    assertThatThrownBy(() -> files(night).run()).hasMessageContainingAll("line 3", "another order");
  }

  private Night fromAToB() {
    return Night.of(
        folder,
        "{name: A, identity: [id]}, {name: B, identity: [id]}",
        "{source: A, target: B}",
        "");
  }

  private Night staff(int count, String more) {
    return Night.of(
            folder,
            "{name: Clerk, identity: [id]}",
            "{source: Clerk, relation: UNDER, target: Clerk}",
            "")
        .with(
            "s.csv",
            "{vertex: Clerk}, {connect: {from: Clerk, to: Clerk, to_key: boss" + more + "}}",
            "id,boss\n" + Night.lines(count, i -> i + ",boss-" + i));
  }

  private Graphloom files(Night night) {
    return night.load("jsonl:" + folder.resolve("out"));
  }
}
