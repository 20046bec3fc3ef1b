package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.plan.Makers;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.VertexType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that some steps write. An expectation on their number says that none may be right. */
record Products(Plan plan, List<VertexType> vertices, List<EdgeType> edges) {
  /** Of the steps, and all below them. */
  static Products of(Plan plan, Stream<Step> steps) {
    Schema schema = plan.schema();
    List<Step> all =
        steps
            .flatMap(
                step ->
                    step instanceof Step.Descend descend
                        ? descend.pipeline().levels().flatMap(Steps::own)
                        : Stream.of(step))
            .toList();
    return new Products(
        plan,
        schema.vertices().stream()
            .filter(
                type ->
                    all.stream()
                        .anyMatch(
                            step ->
                                step instanceof Step.Route
                                    || (step instanceof Step.MakeVertex vertex
                                        && vertex.type() == type.index())))
            .toList(),
        schema.edges().stream()
            .filter(type -> all.stream().anyMatch(step -> Makers.mayWrite(step, type, schema)))
            .toList());
  }

  /** How to go on without them; empty if the manifest allows that already, or there are none. */
  Optional<String> waiver() {
    return waiver(Long.MAX_VALUE);
  }

  /** The same for a mistake that leaves their number as it is, so that a minimum cannot find it. */
  Optional<String> explicitWaiver() {
    return waiver(0);
  }

  private Optional<String> waiver(long highestMinimum) {
    if (plan.expectations().stream()
        .anyMatch(
            expectation ->
                expectation instanceof Expectation.Total total
                    && total.bounds().min() <= highestMinimum
                    && has(total.of()))) {
      return Optional.empty();
    }
    return Stream.concat(
            vertices.stream().map(type -> "vertex: " + type.name()),
            edges.stream().map(Products::selector))
        .findFirst()
        .map(type -> "if that is meant, add `{" + type + ", count: {min: 0}}` to `expect`");
  }

  /** As an expectation names it. */
  static String selector(EdgeType type) {
    return type.relation() != null
        ? "edge: " + type.relation()
        : "edge: {source: " + type.source() + ", target: " + type.target() + "}";
  }

  private boolean has(Expectation.Selector selector) {
    return vertices.stream().anyMatch(type -> type.name().equals(selector.vertex()))
        || edges.stream()
            .anyMatch(type -> selector.selectsEdge(type.source(), type.relation(), type.target()));
  }
}
