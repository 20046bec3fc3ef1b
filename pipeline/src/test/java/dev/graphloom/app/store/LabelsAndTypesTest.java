package dev.graphloom.app.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.IncompleteLoadException;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testkit.Night;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Labels, points, durations and vectors in a real Neo4j. */
@Tag("slow")
class LabelsAndTypesTest {
  private static final String PLACE =
      "{name: P, identity: [id], properties: [{name: at, type: POINT, lat: n, lon: e}, {name: took, type: DURATION},"
          + " {name: look, type: VECTOR, dimension: %d}]}";
  private static final String INDEXES =
      "{vertex_indexes: {P: [{fields: [at], type: point}, {fields: [look], type: vector, name: looks}]}}";

  @TempDir Path folder;
  private final Neo4jServer server = Neo4jServer.shared();

  @Test
  void theStoreComputesWithThemAndItsIndexesFindThem() {
    places(
            2,
            "{'id':1,'n':52.5,'e':13.4,'took':'1:30:00','look':[1,0]}\n{'id':2,'n':48.9,'e':2.4,'look':[0,1]}")
        .run();

    assertThat(
            server.rows(
                "MATCH (p:P) USING POINT INDEX p:P(at) WHERE point.distance(p.at, point({latitude: 52.51, longitude: 13.4})) < 2000"
                    + " RETURN p.id, p.took.minutes, p.at, p.took"))
        .containsExactly("1 90 POINT(13.4 52.5) PT1H30M");
    assertThat(
            server.rows(
                "CALL db.index.vector.queryNodes('looks', 1, [0.1, 0.9]) YIELD node RETURN node.id"))
        .containsExactly("2");
    assertThat(Night.stop(places(3, "{'id':1,'look':[1,0,0]}")))
        .contains("another dimension", "DROP INDEX `looks`");
    assertThat(Night.stop(places(5000, "{'id':1}"))).contains("4,096 dimensions");
  }

  @Test
  void aLoadAddsLabelsAndASyncTakesAwayThoseThatItNames() {
    people("1 Cook", "2 Cook", "3 Rare", "4 old", "5 Gone", "6 Gone").run();
    server.query("CREATE CONSTRAINT FOR (v:Vip) REQUIRE v.id IS UNIQUE");
    server.query("MATCH (p:P) WHERE p.id IN [2, 6] SET p:Vip");

    assertThat(people("1 Baker", "2 Cook").run().vertex("P").changes().unchanged()).isEqualTo(1);
    assertThat(server.graph()).contains("(:Agent:Baker:Cook:P {id: 1})");

    Ledger synced = people("1 Baker", "2 Cook", "3 Cook", "4 ").withSync().withMaxDeletes(9).run();

    assertThat(server.graph())
        .containsExactlyInAnyOrder(
            "(:Agent:Baker:P {id: 1})",
            "(:Agent:Cook:P:Vip {id: 2})",
            "(:Agent:Cook:P:Rare {id: 3})",
            "(:Agent:P {id: 4})",
            "(:Vip {id: 6})");
    assertThat(synced.notices())
        .anyMatch(notice -> notice.message().contains("keeps its stored label Rare"));
    assertThat(
            people("1 Baker", "2 Cook", "3 Cook", "4 ")
                .withSync()
                .run()
                .vertex("P")
                .changes()
                .unchanged())
        .isEqualTo(4);
  }

  @Test
  void aVertexDoesNotTakeALabelWithItThatMayBeAnothers() {
    people("1 Cook", "2 Cook").run();
    server.query("MATCH (p:P {id: 2}) SET p:Vip");

    assertThat(Night.stop(people("1 Cook").withSync())).contains("the label Vip", "{id: 2");
    assertThat(Night.stop(people("1 Cook").withClear())).contains("the label Vip");

    server.query("CREATE CONSTRAINT FOR (v:Vip) REQUIRE v.id IS UNIQUE");
    people("1 Cook").withSync().run();
    assertThat(server.graph())
        .containsExactlyInAnyOrder("(:Agent:Cook:P {id: 1})", "(:Vip {id: 2})");
  }

  @Test
  void aStoredFieldShowsThatItsLabelIsTheLoadsOwn() {
    cooks("{'id':1,'kind':'Rare'}\n{'id':2,'kind':'Gone'}\n").run();

    cooks("{'id':1,'kind':'Cook'}\n").withSync().run();

    assertThat(server.graph()).containsExactly("(:Cook:P {id: 1, kind: 'Cook'})");
  }

  @Test
  void aFollowerTakesAwayOnlyTheLabelsThatItGave() {
    Night night = Night.of(folder, "{name: P, identity: [id], labels: [{field: kind}]}", "", "");
    String kept = "{'id':1,'kind':'Cook'}\n";
    Consumer<String> follow =
        rows ->
            night
                .with("p.jsonl", "{vertex: P}", rows)
                .load(server.uri())
                .withSync()
                .withMaxDeletes(9)
                .follow(folder.resolve("state"))
                .once();
    follow.accept(kept + "{'id':2,'kind':'Rare'}\n{'id':3,'kind':'Gone'}\n");
    server.query("MATCH (p:P {id: 2}) SET p:Vip");

    follow.accept(kept);

    assertThat(server.graph()).containsExactlyInAnyOrder("(:Cook:P {id: 1})", "(:Vip {id: 2})");
  }

  @Test
  void aSyncStopsWhereTheFieldOfTheLabelsIsLost() {
    people("1 old", "2 old", "3 old").run();

    assertThat(Night.stop(people("1 ", "2 ", "3 ").withSync()))
        .contains("would erase :labels from 3 of the 3");
  }

  @Test
  void labelsFromDataAreHeldToTheLimitOnNames() {
    String[] rows = IntStream.range(0, 1001).mapToObj(i -> i + " L" + i).toArray(String[]::new);

    assertThatThrownBy(people(rows)::run)
        .satisfies(
            e ->
                assertThat(
                        e.getMessage()
                            + (e instanceof IncompleteLoadException stop
                                ? stop.ledger().notices()
                                : ""))
                    .contains("--max-data-names"));
    assertThat(server.vertices()).isZero();
  }

  private Graphloom places(int dimension, String rows) {
    return Night.of(folder, PLACE.formatted(dimension), "", INDEXES)
        .with("p.jsonl", "{vertex: P}", rows)
        .load(server.uri());
  }

  private Graphloom cooks(String rows) {
    return Night.of(
            folder,
            "{name: P, identity: [id], properties: [kind], labels: [{field: kind}]}",
            "",
            "")
        .with("p.jsonl", "{vertex: P}", rows)
        .load(server.uri());
  }

  private Graphloom people(String... idAndKind) {
    return Night.of(
            folder,
            "{name: P, identity: [id], labels: [Agent, {field: kind, map: {old: Retired}}]}",
            "",
            "")
        .with(
            "p.jsonl",
            "{vertex: P}",
            Night.lines(
                idAndKind.length, i -> "{'id':" + idAndKind[i].replace(" ", ",'kind':'") + "'}"))
        .load(server.uri());
  }
}
