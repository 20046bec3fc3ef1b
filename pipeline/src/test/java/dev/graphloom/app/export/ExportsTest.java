package dev.graphloom.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.spi.Layout;
import dev.graphloom.testkit.Night;
import dev.graphloom.testkit.Prepared;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the contract does not ask: names that collide, the richer types, and the refusals. */
class ExportsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arangodb-json", "typedb-csv"})
  void namesThatCollideOrAreReservedStayApart(String scheme) throws IOException {
    Night night =
        Night.of(
                folder,
                "{name: role, identity: [id], properties: [_id, _key, from, name, Name, labels], labels: [Actor, {field: Name}]},"
                    + " {name: Role, identity: [id, role]}, {name: \"7 $(x)'`\\\\\", identity: [id]}",
                "{source: role, relation: role, target: Role, properties: [from, _to]}, {source: role, relation: role, target: \"7 $(x)'`\\\\\", properties: [from, _to]},"
                    + " {source: role, relation: W, target: role, properties: [w]}, {source: role, relation: W, target: Role, properties: [w]}",
                "")
            .with(
                "rows.jsonl",
                "{vertex: role}, {vertex: Role, from: {id: name}}, {vertex: \"7 $(x)'`\\\\\"},"
                    + " {connect: {from: role, relation: role, to: Role}}, {connect: {from: role, relation: role, to: \"7 $(x)'`\\\\\"}},"
                    + " {connect: {from: role, relation: W, to: role, to_key: id, properties: {w: id}}}, {connect: {from: role, relation: W, to: Role, properties: {w: name}}}",
                "{'id':1,'_id':2,'_key':'','from':4,'name':'a','Name':'B','labels':5,'role':6,'_to':7}\n{'id':2,'name':'\\\\N'}");

    Ledger ledger = night.load(target(scheme)).run();

    assertThat(read(scheme, night))
        .containsExactlyInAnyOrder(
            "role {:labels=[Actor, B], Name=B, _id=2, _key=, from=4, id=1, labels=5, name=a}",
            "role {:labels=[Actor], id=2, name=\\N}",
            "Role {id=a, role=6}",
            "7 $(x)'`\\ {id=1}",
            "7 $(x)'`\\ {id=2}",
            "role {id: 1} -role-> Role {id: a, role: 6} {_to=7, from=4}",
            "role {id: 1} -role-> 7 $(x)'`\\ {id: 1} {_to=7, from=4}",
            "role {id: 2} -role-> 7 $(x)'`\\ {id: 2} {}",
            "role {id: 1} -W-> role {id: 1} {w=1}",
            "role {id: 2} -W-> role {id: 2} {w=2}",
            "role {id: 1} -W-> Role {id: a, role: 6} {w=a}");
    assertThat(ledger.notices()).anyMatch(notice -> notice.message().contains("contents.json"));
  }

  @Test
  void kuzuAndDuckDbComputeWithTheTypes() throws Exception {
    places().load(target("parquet")).run();

    try (KuzuImport kuzu = new KuzuImport(folder.resolve("out"))) {
      assertThat(
              kuzu
                  .rows(
                      "MATCH (p:P) RETURN p.id, p.at.y, array_inner_product(p.look, p.look), p.price * 2, p.took, p.at IS NULL ORDER BY p.id")
                  .stream()
                  .map(row -> new Value.Items(row).asText()))
          .containsExactly(
              "[1, 52.5, 25.0, 20.0, PT1H30M, false]", "[2, null, null, 5.0, null, true]");
    }
    assertThat(
            duckDb(
                "SELECT id, \"at\".x, look[2], price, took, typeof(seen), epoch(seen), seen_zone, labels FROM '%s/P.parquet' ORDER BY id"))
        .containsExactly(
            "1 13.4 4.0 10.0 PT1H30M TIMESTAMP WITH TIME ZONE 3600.0 Europe/Berlin [Town]",
            "2 null null 2.5 null TIMESTAMP WITH TIME ZONE null null [Town]");
  }

  @Test
  void parquetKeepsTheZonesOfAListOnAnEdge() throws Exception {
    List<ZonedDateTime> times =
        Stream.of("2024-01-01T00:00Z", "2024-01-01T00:00+05:45").map(ZonedDateTime::parse).toList();
    Vertex ada = Prepared.person(1);

    Prepared.of(
            folder,
            List.of(ada, Prepared.edge(ada, "knows", ada, 0, "at", times, "at_zone", "own")))
        .load(target("parquet"));

    assertThat(duckDb("SELECT at_zone, at_zone_ FROM '%s/knows.parquet'"))
        .containsExactly("own [Z, '+05:45']");
    assertThat(folder.resolve("out/contents.json"))
        .content()
        .contains("\"zones\":{\"at\":\"at_zone_\"}");
  }

  @Test
  void partsBecomeRowGroupsOfOneFile() throws Exception {
    List<Element> people =
        IntStream.range(0, 55_000).<Element>mapToObj(ExportsTest::sparse).toList();
    Prepared prepared =
        Prepared.of(
            folder,
            Prepared.MANIFEST.replace(
                "[id, name, age]", "[id, name, {name: look, type: VECTOR, dimension: 2}]"),
            people);
    prepared.load(target("parquet"));

    assertThat(
            duckDb(
                "SELECT count(DISTINCT id), count(*) FILTER (look[1] = id), count(tags) FROM '%s/Person.parquet'"))
        .containsExactly("55000 27500 11000");
    assertThat(
            duckDb(
                "SELECT count(DISTINCT row_group_id) > 1 FROM parquet_metadata('%s/Person.parquet')"))
        .containsExactly("true");
    try (KuzuImport kuzu = new KuzuImport(folder.resolve("out"))) {
      Set<Element> found = new HashSet<>(kuzu.elements(prepared.layout()));
      assertThat(people.stream().filter(person -> !found.contains(person)).limit(3)).isEmpty();
      assertThat(found.size()).isEqualTo(people.size());
    }
  }

  @Test
  void arangoGetsAnIndexOnANameThatItWouldReadAsAPath() throws IOException {
    Night night =
        Night.of(
                folder,
                "{name: P, identity: [p.id], properties: [e.mail, e_mail, a.b]}",
                "",
                "{vertex_indexes: {P: [{fields: [e.mail], unique: true}]}}")
            .with("p.jsonl", "{vertex: P}", "{'p.id':1,'e.mail':'x','e_mail':'y','a.b':2}");
    night.load(target("arangodb-json")).run();

    assertThat(read("arangodb-json", night))
        .containsExactly("P {a.b=2, e.mail=x, e_mail=y, p.id=1}");
    assertThat(
            new ArangoImport(folder.resolve("out"))
                .constant("indexes.js", "collections")
                .findValues("fields"))
        .map(fields -> fields.get(0).asText())
        .containsExactly("p_id", "e_mail_");
    assertThat(folder.resolve("out/P.jsonl")).content().contains("\"e_mail_\":\"x\"", "\"a.b\":2");
  }

  @Test
  void arangoGetsGeoJsonAndEveryIndex() throws IOException {
    Night night = places();
    night.load(target("arangodb-json")).run();

    assertThat(read("arangodb-json", night))
        .contains(
            "P {:labels=[Town], at={type: Point, coordinates: [13.4, 52.5]}, id=1, look=[3.0, 4.0], price=10, seen=1970-01-01T02:00:00+01:00, took=PT1H30M}");
    JsonNode indexes =
        new ArangoImport(folder.resolve("out"))
            .constant("indexes.js", "collections")
            .get(0)
            .get("indexes");
    assertThat(indexes.valueStream().map(index -> index.toString().replace("\"", "")))
        .containsExactly(
            "{type:persistent,unique:true,sparse:true,fields:[id]}",
            "{type:geo,geoJson:true,fields:[at]}",
            "{type:vector,sparse:true,params:{metric:cosine,dimension:2},fields:[look]}");
  }

  @Test
  void typeDbGetsItsOwnTimesAndDurations() throws IOException {
    Night night = places();
    night.load(target("typedb-csv")).run();

    assertThat(read("typedb-csv", night))
        .contains(
            "P {:labels=[Town], at=POINT(13.4 52.5), id=1, look=[3.0,4.0], price=10.0, seen=1970-01-01T02:00:00+01:00[Europe/Berlin], took=PT1H30M}");
    assertThat(folder.resolve("out/schema.tql"))
        .content()
        .contains("attribute took,\n  value duration;", "value datetime-tz");
  }

  @Test
  void anArangoKeyFollowsFromItsElementAlone() throws IOException {
    List<Element> few =
        List.of(
            Prepared.person(7),
            Prepared.book("a b", 2),
            Prepared.edge(Prepared.person(7), "read", Prepared.book("a b", 2), 1));
    Prepared.of(folder, few).load(target("arangodb-json"));
    Set<String> before = new ArangoImport(folder.resolve("out")).handles();
    List<Element> more =
        new ArrayList<>(
            List.of(
                Prepared.person("7"), Prepared.person("'7'"), Prepared.person("é".repeat(200))));
    more.addAll(few);
    more.add(Prepared.edge(Prepared.person(7), "read", Prepared.book("a b", 2), 0));

    Prepared.of(folder, more).load(target("arangodb-json"));

    assertThat(before).hasSize(3).contains("Person/7", "book/a%20b,2");
    assertThat(new ArangoImport(folder.resolve("out")).handles())
        .hasSize(7)
        .containsAll(before)
        .contains("Person/'7'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "typedb-csv"})
  void aPropertyThatNoOneTypeHoldsStopsAtTheGate(String scheme) {
    Night night =
        Night.of(folder, "{name: P, identity: [id], properties: [code, size]}", "", "")
            .with(
                "rows.jsonl",
                "{vertex: P}",
                "{'id':1,'code':7,'size':0.5}\n{'id':2,'code':'x','size':9007199254740993}");

    assertThat(Night.stop(night.load(target(scheme))))
        .contains(
            "`code` of P has values of the kinds INT, TEXT",
            "`size` of P has values of the kinds INT, FLOAT");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  private static Vertex sparse(int id) {
    return Prepared.person(
        id,
        "name",
        "n" + id % 7,
        "look",
        id % 2 == 0 ? List.of((double) id, 0.5) : null,
        "at",
        id % 3 == 0 ? new Value.Point(false, Collections.nCopies(2 + id % 2, (double) id)) : null,
        "tags",
        id % 5 == 0 ? Collections.nCopies(id % 4, "t" + id) : null);
  }

  private Night places() {
    return Night.of(
            folder,
            "{name: P, identity: [id], labels: [Town], properties: [price, {name: at, type: POINT}, {name: took, type: DURATION},"
                + " {name: look, type: VECTOR, dimension: 2}, {name: seen, type: DATETIME, zone: Europe/Berlin}]}",
            "",
            "{vertex_indexes: {P: [{fields: [at], type: point}, {fields: [look], type: vector}]}}")
        .with(
            "rows.jsonl",
            "{vertex: P}",
            "{'id':1,'price':10,'at':'POINT(13.4 52.5)','took':'90 min','look':[3,4],'seen':'1970-01-01T02:00'}\n{'id':2,'price':2.5}");
  }

  private String target(String scheme) {
    return scheme + ":" + folder.resolve("out");
  }

  private List<String> read(String scheme, Night night) throws IOException {
    FileStoreReader reader =
        switch (scheme) {
          case "parquet" -> new ParquetContractTest()::readFolder;
          case "arangodb-json" -> new ArangoContractTest()::readFolder;
          default -> new TypeDbContractTest()::readFolder;
        };
    return reader.read(folder.resolve("out"), Prepared.layout(night.manifest(), List.of())).stream()
        .map(ExportsTest::line)
        .toList();
  }

  private static String line(Element element) {
    Map<String, String> properties = new TreeMap<>();
    element
        .properties()
        .names()
        .forEach(name -> properties.put(name, element.properties().get(name).asText()));
    return (element instanceof Edge edge
            ? edge.source() + " -" + edge.relation() + "-> " + edge.target()
            : ((Vertex) element).type())
        + " "
        + properties;
  }

  private List<String> duckDb(String query) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query.formatted(folder.resolve("out")))) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  private interface FileStoreReader {
    List<Element> read(Path export, Layout layout) throws IOException;
  }
}
