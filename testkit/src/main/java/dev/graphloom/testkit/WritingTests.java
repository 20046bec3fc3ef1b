package dev.graphloom.testkit;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.book;
import static dev.graphloom.testkit.Prepared.edge;
import static dev.graphloom.testkit.Prepared.fields;
import static dev.graphloom.testkit.Prepared.messages;
import static dev.graphloom.testkit.Prepared.person;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads that nothing disturbs. */
interface WritingTests extends Rigged {
  @Test
  default void storesElementsUnderTheirLabelsAndTypes() {
    Rig rig = rig();
    Vertex ann = person(1, "name", "Ann");
    Vertex dune = book("sf", 2);
    List<Element> elements =
        List.of(
            ann,
            dune,
            edge(ann, "read", dune, 0),
            edge(ann, "read", dune, 1),
            edge(ann, "rated", dune, 0, "year", 1999));

    Tally loaded = rig.load(elements);

    rig.assertHolds(elements);
    assertThat(loaded.total(Metric.CONFIRMED))
        .as("only what the store was asked about")
        .isEqualTo(rig.compares() ? 5 : 0);
    if (rig.compares()) {
      String from = "(:Person {id: 1, name: 'Ann'})";
      String to = "(:book {place: 2, shelf: 'sf'})";
      assertThat(rig.lines())
          .containsExactlyInAnyOrder(
              from,
              to,
              from + "-[:read]->" + to,
              from + "-[:read {_occurrence: '#1'}]->" + to,
              from + "-[:rated {year: 1999}]->" + to);
      Layout layout = Prepared.layout(Prepared.MANIFEST, elements);
      assertThat(new Snapshot(OwnReads.of(rig.target(), List.of(layout))).lines())
          .isEqualTo(rig.lines());
    }
  }

  @Test
  default void loadsNothingAndVerticesAlone() {
    assertThat(rig().load(List.of()).entries()).isEmpty();
    assertThat(rig().lines()).isEmpty();
    rig().load(List.of(person(1)));
    rig().assertHolds(List.of(person(1)));
  }

  @Test
  default void loadingAgainMakesNoWrite() {
    Rig rig = rig();
    rig.load(Library.of(5));
    Optional<Object> writes = rig.backdoor().map(Backdoor::writes);
    Optional<List<String>> schema = rig.backdoor().map(Backdoor::schema);

    Tally again = rig.load(Library.of(5));

    rig.assertHolds(Library.of(5));
    if (rig.compares()) {
      assertThat(again.total(Metric.UNCHANGED)).isEqualTo(45);
      assertThat(again.total(Metric.CONFIRMED)).isEqualTo(45);
    }
    assertThat(rig.backdoor().map(Backdoor::writes)).isEqualTo(writes);
    assertThat(rig.backdoor().map(Backdoor::schema)).isEqualTo(schema);
    rig.backdoor()
        .ifPresent(
            hand -> {
              hand.addVertex("other", Struct.EMPTY);
              assertThat(Optional.of(hand.writes())).isNotEqualTo(writes);
            });
  }

  @Test
  default void relationsBetweenTheSameVerticesAreReadApart() {
    Rig rig = rig().comparing();
    Element read = edge(person(1), "read", book("a", 0), 0, "year", 1990, "note", "x");
    Element rated = edge(person(1), "rated", book("a", 0), 0, "year", 1990, "note", "x");
    Element lent = edge(person(2), "lent", book("a", 0), 0, "year", 1990, "note", "x");
    List<Element> elements =
        new ArrayList<>(List.of(person(1), person(2), book("a", 0), read, rated, lent));
    rig.load(elements);
    elements.add(edge(person(1), "lent", book("a", 0), 0, "year", 1990, "note", "x"));

    Tally again = rig.load(elements);

    assertThat(again.total(Metric.UNCHANGED)).isEqualTo(6);
    assertThat(again.total(Metric.CREATED)).isOne();
    rig.assertHolds(elements);
  }

  @Tag("slow")
  @ParameterizedTest(name = "in a store of {0} people")
  @ValueSource(ints = {2, 20})
  default void aLaterLoadUndoesEditsByHand(int stored) {
    Rig rig = rig().comparing();
    Backdoor hand = rig.byHand();
    rig.load(Library.of(stored));
    Snapshot before = rig.graph();
    Stored one = before.vertex("Person", "id", 1);
    hand.set(one, "name", Value.of("edited"));
    hand.set(before.edgesFrom(one, "rated").get(0), "note", Value.NULL);
    before.edgesFrom(one, "read").stream()
        .filter(edge -> edge.properties().isEmpty())
        .forEach(edge -> hand.deleteEdge(edge.id()));

    Tally again = rig.load(Library.of(2), OPTIONS.withOverwrite(true));

    assertThat(rig.lines()).isEqualTo(before.lines());
    assertThat(again.total(Metric.CREATED)).isEqualTo(1);
    assertThat(again.total(Metric.CHANGED)).isEqualTo(2);
    assertThat(messages(again, Metric.CHANGED_PROPERTY))
        .anyMatch(text -> text.contains("\"edited\" becomes \"p1\""));
  }

  @Tag("slow")
  @Test
  default void aLaterLoadErasesNothingAndOverwritesNoOtherEdge() {
    Rig rig = rig().comparing();
    Vertex dune = book("sf", 2);
    rig.load(
        List.of(person(1, "name", "Ann"), dune, edge(person(1), "read", dune, 0, "year", 1990)));

    rig.load(
        List.of(
            person(1, "age", 30),
            dune,
            edge(person(1), "read", dune, 0, "year", 2020),
            edge(person(1), "read", dune, 0)));

    assertThat(rig.lines()).contains("(:Person {age: 30, id: 1, name: 'Ann'})");
    assertThat(rig.graph().edgeRows("year")).containsExactly("1990", "2020", "null");
  }

  @Tag("slow")
  @Test
  default void eightWritersOnAHubGiveTheGraphOfOne() {
    List<Element> elements = Library.of(500);
    Prepared prepared = rig().prepare(elements);

    Tally loaded =
        prepared.load(rig().target(), Prepared.WITHOUT_BULK.withWriters(8).withBatchRows(50));

    rig().assertHolds(elements);
    if (rig().compares()) {
      assertThat(prepared.checkpoints())
          .as("a parcel for each writer")
          .filteredOn(file -> String.valueOf(file.getFileName()).startsWith("edges"))
          .hasSizeGreaterThanOrEqualTo(8);
      assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(elements.size());
    }
  }

  @Tag("slow")
  @ParameterizedTest(name = "in batches of {0}")
  @ValueSource(ints = {3, 10, 1000})
  default void aFirstLoadGivesTheGraphOfALaterOne(int batchRows) {
    Rig rig = rig().comparing();
    List<Element> elements = Library.of(4);
    elements.add(edge(person(0), "knows", person(1), 0, "year", 1990));
    elements.add(edge(person(1), "read", book("a", 0), 0));
    rig.load(elements.subList(0, 3));
    rig.load(elements);
    List<String> merged = rig.lines();
    rig.reset();

    Tally first = rig.load(elements, OPTIONS.withBatchRows(batchRows));

    assertThat(first.total(Metric.CONFIRMED)).isEqualTo(38);
    assertThat(rig.lines()).hasSize(38).isEqualTo(merged);
  }

  @Tag("slow")
  @ParameterizedTest(name = "after a first load: {0}")
  @ValueSource(booleans = {false, true})
  default void aHundredThousandParallelEdgesStayThatMany(boolean later) {
    Vertex ann = person(1);
    Vertex dune = book("sf", 2);
    List<Element> elements = new ArrayList<>(List.of(ann, dune));
    if (later) {
      rig().comparing().load(List.of(ann, dune, edge(ann, "read", dune, 0, "year", 0)));
    }
    for (int i = 0; i < 100_000; i++) {
      elements.add(edge(ann, "read", dune, i % 1000, "year", i / 1000));
    }

    assertLoadedOnce(elements);
  }

  @Tag("slow")
  @Test
  default void hubsGainEdgesInBothDirections() {
    Vertex hub = person(0);
    rig().load(List.of(hub, edge(hub, "knows", hub, 0)));
    List<Element> elements = new ArrayList<>(List.of(hub, edge(hub, "knows", hub, 0)));
    for (int i = 1; i <= 25_000; i++) {
      elements.addAll(
          List.of(person(i), edge(hub, "knows", person(i), 0), edge(person(i), "knows", hub, 0)));
    }

    assertLoadedOnce(elements);
  }

  @Tag("slow")
  @Test
  default void aRefusedTargetCostsOnlyItsOwnEdges() {
    Rig rig = rig().comparing();
    rig.byHand().requireUnique("book", "title");
    rig.byHand().addVertex("book", fields("title", "t1"));
    List<Element> elements = Library.of(3);
    elements.add(edge(person(1), "read", book("a", 2), 0));

    Tally loaded = rig.load(elements);

    assertThat(loaded.total(Metric.REFUSED)).as("the book and its edges").isEqualTo(7);
    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(21);
    assertThat(rig.graph().edges()).hasSize(16);
  }

  @Tag("slow")
  @Test
  default void whatTheStoreRefusesIsIsolatedAndListed() throws IOException {
    Rig rig = rig().comparing();
    rig.byHand().requireUnique("Person", "name");
    rig.byHand().addVertex("Person", fields("id", 1000, "name", "p7"));
    Prepared prepared = rig.prepare(Library.of(20));

    Tally loaded = prepared.load(rig.target());

    assertThat(loaded.total(Metric.REFUSED, Subject.vertex("person"))).isEqualTo(1);
    assertThat(loaded.total(Metric.REFUSED)).as("the vertex and its edges").isEqualTo(8);
    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(172);
    assertThat(rig.graph().size()).isEqualTo(173);
    assertThat(
            Files.readAllLines(
                prepared.jobs().folder().root().resolve("refused-vertices-00000.jsonl")))
        .singleElement()
        .asString()
        .contains("\"id\":7")
        .containsPattern("\"reason\":\".*p7");
  }

  @Test
  default void storedDuplicatesAreNamedBeforeAnyWrite() {
    Rig rig = rig().comparing();
    Stream.of(5, 5, 6).forEach(id -> rig.byHand().addVertex("Person", fields("id", id)));

    Tally stopped = rig.load(Library.of(1));

    assertThat(messages(stopped, Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("Person(id)", "5", "stored 2 times");
    assertThat(rig.graph().size()).isEqualTo(3);
  }

  private void assertLoadedOnce(List<Element> elements) {
    rig().load(elements);

    rig().assertHolds(elements);
    if (rig().compares()) {
      assertThat(rig().load(elements).total(Metric.UNCHANGED)).isEqualTo(elements.size());
    }
  }
}
