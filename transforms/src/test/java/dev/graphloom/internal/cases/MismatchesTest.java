package dev.graphloom.internal.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class MismatchesTest {
  private static final Vertex ANN = person("ann", 30);
  private static final Vertex BO = person("bo", 30);
  private static final List<Element> GRAPH =
      List.of(
          ANN,
          BO,
          new Edge(
              ANN.identity(),
              "knows",
              BO.identity(),
              Struct.of("since", new Value.Time(LocalDate.of(2020, 1, 2))),
              0));

  @Test
  void aVagueExpectationDoesNotTakeWhatAPreciseOneNeeds() {
    assertThat(difference("vertices: {person: [{age: 30}, {id: ann}]}")).isEmpty();
  }

  @Test
  void oneElementMeetsOneExpectation() {
    assertThat(difference("vertices: {person: [{id: ann}, {id: ann}]}"))
        .containsExactly(
            "person vertices differ", "  - {id: \"ann\"}", "  + {id: \"bo\", age: 30}");
  }

  @Test
  void textIsNotANumberAndNullMeansAbsent() {
    assertThat(
            difference(
                "vertices: {person: [{id: ann, age: 30.0, town: null}, {id: bo, age: '30'}]}"))
        .contains("  - {id: \"bo\", age: \"30\"}")
        .hasSize(3);
    assertThat(difference("vertices: {person: [{id: ann, age: null}, {id: bo}]}"))
        .contains("  - {id: \"ann\", age: null}");
  }

  @Test
  void anEndIsAKeyOrSomeProperties() {
    assertThat(
            difference(
                "edges: {knows: [{from: ann, to: {age: 30}, properties: {since: 2020-01-02}}]}"))
        .isEmpty();
    assertThat(difference("edges: {person -knows-> person: [{from: bo}]}"))
        .containsExactly(
            "person -knows-> person edges differ",
            "  - {from: \"bo\"}",
            "  + {from: \"ann\", to: \"bo\", properties: {since: \"2020-01-02\"}}");
  }

  @Test
  void anExactCaseNamesEveryTypeAndProperty() {
    assertThat(difference("{exact: true, vertices: {person: [{age: 30}, {id: bo}]}}"))
        .contains("  - {id: \"bo\"}", "person -knows-> person edges: expected 0, found 1");
  }

  @Test
  void rejectsAndStopsFailACaseThatDoesNotExpectThem() {
    Outcome outcome =
        new Outcome(
            List.of(),
            List.of(new Reject("people", "a.csv", 3, 0, "conversion", "no number", Value.NULL)),
            List.of("a conflict"));

    assertThat(Mismatches.between(CasesParser.parseExpected("vertices: {person: 0}"), outcome))
        .containsExactly(
            "the load stops",
            "  + a conflict",
            "rejects: expected 0, found 1",
            "  + a.csv:3: no number");
    assertThat(Mismatches.between(CasesParser.parseExpected("rejects: [no date]"), outcome))
        .contains("rejects differ", "  - no date");
  }

  private static List<String> difference(String expected) {
    return Mismatches.between(
        CasesParser.parseExpected(expected), new Outcome(GRAPH, List.of(), List.of()));
  }

  private static Vertex person(String id, int age) {
    Struct key = Struct.of("id", Value.of(id));
    return new Vertex(
        new Identity("person", key), key.toBuilder().put("age", Value.of(age)).build());
  }
}
