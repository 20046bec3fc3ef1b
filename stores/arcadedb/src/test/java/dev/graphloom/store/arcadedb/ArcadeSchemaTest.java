package dev.graphloom.store.arcadedb;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.book;
import static dev.graphloom.testkit.Prepared.messages;
import static dev.graphloom.testkit.Prepared.person;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testkit.Library;
import dev.graphloom.testkit.Night;
import dev.graphloom.testkit.Prepared;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The schema that a load makes, and what it does about one that others made. */
@Tag("slow")
class ArcadeSchemaTest extends InNewDatabase {
  @Test
  void aLoadMakesTheDatabaseItsTypesPropertiesAndIndexes() {
    String manifest =
        Prepared.MANIFEST.replace(
            "{person: Person}",
            "{person: Person}\n    vertex_indexes: {person: [{fields: [age]}, {fields: [name], type: fulltext}]}");
    Vertex ann =
        person(
            1,
            "name",
            "Ann Lee",
            "age",
            2.5,
            "born",
            LocalDate.of(1965, 8, 1),
            "seen",
            LocalDateTime.parse("2024-02-29T12:00:00.000001"),
            "left",
            ZonedDateTime.parse("2024-02-29T12:00+01:00"),
            "tags",
            List.of(0.1));

    Prepared.of(folder, manifest, List.of(ann, book("sf", 2))).load(target);

    assertThat(described("properties", "name", "type"))
        .containsExactly(
            "age DOUBLE",
            "born DATE",
            "id LONG",
            "left STRING",
            "name STRING",
            "seen DATETIME_MICROS",
            "tags LIST");
    assertThat(described("indexes", "name", "type", "unique"))
        .containsExactly(
            "Person[age] LSM_TREE false",
            "Person[id] LSM_TREE true",
            "Person[name] FULL_TEXT false");
    assertThat(hand.column("SELECT name FROM schema:types"))
        .containsExactlyInAnyOrder("Person", "book", "read", "rated", "lent", "knows");
    assertThat(hand.column("SELECT `left` FROM Person"))
        .containsExactly("2024-02-29T12:00:00+01:00");
    assertThat(hand.column("SELECT born.javaType() FROM Person"))
        .containsExactly("java.time.LocalDate");
    assertThat(hand.column("SELECT seen.javaType() FROM Person"))
        .containsExactly("java.time.LocalDateTime");
  }

  @Test
  void aDryRunCreatesNoDatabase() {
    assertThat(Prepared.of(folder, Library.of(1)).preview(target, OPTIONS).total(Metric.CREATED))
        .isEqualTo(9);
    assertThat(server.folder(target)).doesNotExist();
  }

  @Test
  void whatArcadeDbWouldChangeIsRejectedWithItsRecord() {
    Ledger ledger =
        Night.of(
                folder,
                "{name: T, identity: [id], properties: [{name: at, type: DATETIME}]}",
                "",
                "")
            .with(
                "t.csv",
                "{vertex: T}",
                "id,at\n1,1960-01-01T00:00:00\n2,1960-01-01T00:00:00.5\n3,2020-01-01T00:00:00.0000001\nPOINT (1 2),2020-01-01T00:00:00\n")
            .load(target)
            .run();

    assertThat(ledger.recordsRejected()).isEqualTo(3);
    assertThat(graph()).containsExactly("(:T {at: '1960-01-01T00:00:00', id: '1'})");
  }

  @Test
  void whatItCannotHoldStopsAtTheGateAndSaysWhy() {
    assertThat(blockers(Prepared.MANIFEST, person(7), person("7")))
        .contains("unique index on Person(id)", "INT and TEXT", "`type`");
    assertThat(blockers(Prepared.MANIFEST.replace("person: Person", "person: read"), person(1)))
        .contains("a vertex type and a relation", "read");
    assertThat(blockers(Prepared.MANIFEST.replace("person: Person", "person: 'a,b'"), person(1)))
        .contains("type named \"a,b\"");
    assertThat(blockers(Prepared.MANIFEST, person(1, "@rid", 1)))
        .contains("property named \"@rid\"");
    assertThat(blockers(Prepared.RICH_MANIFEST.replace("labels: [{field: kind}],", ""), person(1)))
        .contains("point index", "vector index");
    assertThat(server.folder(target)).doesNotExist();
  }

  @Test
  void aNarrowerTypeOfSomebodyElsesRefusesOnlyWhatItWouldChange() {
    hand.sql(
        "CREATE VERTEX TYPE Person BUCKETS 3; CREATE PROPERTY Person.age INTEGER; CREATE PROPERTY Person.name STRING");

    assertThat(blockers(Prepared.MANIFEST, person(1, "name", 7)))
        .contains("Person.name is stored as STRING", "DROP PROPERTY");
    Tally loaded = load(List.of(person(1, "age", 30), person(2, "age", 1L << 40), person(3)));

    assertThat(messages(loaded, Metric.REFUSED))
        .singleElement()
        .asString()
        .contains("declared as INTEGER");
    assertThat(graph()).containsExactly("(:Person {age: 30, id: 1})", "(:Person {id: 3})");
  }

  @Test
  void aKeyOfAnotherKindThanTheStoredOnesStopsTheLoad() {
    load(List.of(person(7)));

    assertThat(blockers(Prepared.MANIFEST, person("7")))
        .contains("Person.id is stored as LONG", "DROP INDEX `Person[id]`");
  }

  @Test
  void aPlainIndexOnTheIdentityIsNamed() {
    hand.sql(
        "CREATE VERTEX TYPE Person; CREATE PROPERTY Person.id LONG; CREATE INDEX ON Person (id) NOTUNIQUE");

    assertThat(blockers(Prepared.MANIFEST, person(1))).contains("DROP INDEX `Person[id]`");
  }

  @Test
  void aVertexOfASubtypeIsUpdatedAndNeverRemoved() {
    load(List.of(person(1), person(2)));
    hand.sql(
        "CREATE VERTEX TYPE Staff EXTENDS Person; INSERT INTO Staff SET id = 3; INSERT INTO Staff SET id = 4");

    Tally synced =
        load(
            List.of(person(1), person(3, "name", "Cy")), OPTIONS.withSync(true).withMaxDeletes(9L));

    assertThat(messages(synced, Metric.BLOCKER)).isEmpty();
    assertThat(hand.column("SELECT id FROM Person ORDER BY id")).containsExactly("1", "3", "4");
    assertThat(hand.column("SELECT name FROM Staff WHERE id = 3")).containsExactly("Cy");
  }

  @Test
  void withoutSchemaRightsItSaysWhatToCreate() {
    WriteOptions verifyOnly = OPTIONS.withCreateSchema(false);
    assertThat(messages(load(Library.of(1), verifyOnly), Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("does not exist yet");
    hand.sql("SELECT 1");

    List<String> blockers = messages(load(Library.of(1), verifyOnly), Metric.BLOCKER);

    assertThat(hand.schema()).isEmpty();
    for (String what : List.of("lacks the type", "lacks the property", "lacks the unique index")) {
      blockers.stream()
          .filter(message -> message.contains(what))
          .forEach(message -> hand.sql(message.substring(message.indexOf("CREATE"))));
    }
    assertThat(load(Library.of(1), verifyOnly).total(Metric.CONFIRMED)).isEqualTo(9);
  }

  private String blockers(String manifest, Element... elements) {
    return String.join(
        "\n",
        messages(Prepared.of(folder, manifest, List.of(elements)).load(target), Metric.BLOCKER));
  }

  private List<String> described(String part, String... fields) {
    return ((Value.Items)
            hand.sql("SELECT FROM schema:types WHERE name = 'Person'").get(0).get(part))
        .values().stream()
            .map(
                item ->
                    Stream.of(fields)
                        .map(field -> ((Struct) item).get(field).asText())
                        .collect(Collectors.joining(" ")))
            .sorted()
            .toList();
  }
}
