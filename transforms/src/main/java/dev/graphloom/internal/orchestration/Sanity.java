package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.merge.Review;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.plan.Makers;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stops a load whose counts are those of a wrong manifest.
 *
 * @param canSearch whether references could look in the target
 * @param isSample whether only the first records were read
 */
public record Sanity(Plan plan, boolean canSearch, boolean isSample) {
  /** Fewer prove nothing. */
  static final int ENOUGH = 20;

  public Tally check(Tally prepared) {
    Tally objections = new Tally();
    for (Resource resource : plan.resources()) {
      Subject subject = Subject.resource(resource.name());
      Counter barren = prepared.counter(Metric.BARREN, subject);
      if (barren.count() >= ENOUGH && prepared.total(Metric.FRUITFUL, subject) == 0) {
        objections.tell(
            Metric.BLOCKER,
            "not one of the "
                + Printable.count(barren.count(), "record")
                + " of `"
                + resource.name()
                + "` makes a vertex or an edge; check the manifest's field names against these, or if that is meant, give it a `where` that passes them over",
            barren);
      } else {
        checkDirection(resource, prepared, objections);
        if (!isSample) {
          new AbsentKeys(plan, prepared).check(resource, objections);
          new MistypedFields(plan, prepared).check(resource, objections);
        }
      }
      FailingCalls.check(resource, prepared, objections);
    }
    for (EdgeType type : plan.schema().edges()) {
      checkReferences(type, prepared, objections);
    }
    return objections;
  }

  /** A resource makes nothing, and its reader has seen what was probably meant. */
  private void checkDirection(Resource resource, Tally prepared, Tally objections) {
    Subject subject = Subject.resource(resource.name());
    if (prepared.total(Metric.FRUITFUL, subject) > 0) {
      return;
    }
    for (String sign : prepared.details(Metric.MISDIRECTED, subject).keySet()) {
      String told = "`" + resource.name() + "` makes no vertex or edge: " + sign;
      if (prepared.total(Metric.BARREN, subject) > 0) {
        objections.tell(Metric.BLOCKER, told);
      } else if (prepared.total(Metric.READ, subject) == 0) {
        Products.of(plan, resource.pipeline().own())
            .waiver()
            .ifPresent(waiver -> objections.tell(Metric.BLOCKER, told + "; " + waiver));
      }
    }
  }

  private void checkReferences(EdgeType type, Tally prepared, Tally objections) {
    List<Subject> own =
        prepared.subjects(Metric.LOOKED_UP).stream()
            .filter(edge -> declaration(edge) == type.index())
            .toList();
    long references = own.stream().mapToLong(edge -> prepared.total(Metric.LOOKED_UP, edge)).sum();
    if (references < ENOUGH
        || isSample
        || own.stream().anyMatch(this::hasMatchRate)
        || isExcused(type)) {
      return;
    }
    Set<Integer> alternatives = alternatives(type);
    if (prepared.subjects(Metric.LOOKED_UP).stream()
        .noneMatch(
            edge ->
                alternatives.contains(declaration(edge)) && Review.resolved(edge, prepared) > 0)) {
      Subject subject = Subject.edge(type.source(), type.relation(), type.target());
      objections.tell(
          Metric.BLOCKER,
          "none of the "
              + Printable.count(references, "reference")
              + " of "
              + subject
              + " finds its end; check the field and the key that it names, or if that is meant, add `{"
              + Products.selector(type)
              + ", match_rate: 0}` to `expect`",
          prepared.sum(Metric.UNMATCHED, key -> own.contains(key.subject())));
    }
  }

  private int declaration(Subject edge) {
    EdgeType type = plan.schema().admitting(edge.name(), edge.relation(), edge.target());
    return type == null ? -1 : type.index();
  }

  private boolean hasMatchRate(Subject edge) {
    return plan.expectations().stream()
        .anyMatch(
            expectation ->
                expectation instanceof Expectation.MatchRate rate
                    && rate.of().selectsEdge(edge.name(), edge.relation(), edge.target()));
  }

  /**
   * Whether an end's vertices were out of reach: in a store that cannot be searched, or past a
   * {@code max_rows}.
   */
  private boolean isExcused(EdgeType type) {
    List<VertexType> ends =
        List.of(plan.schema().vertex(type.source()), plan.schema().vertex(type.target()));
    boolean limited =
        plan.resources().stream()
            .anyMatch(
                resource ->
                    resource.maxRows() < Long.MAX_VALUE
                        && ends.stream()
                            .anyMatch(
                                end ->
                                    plan.searchedInStore().contains(end)
                                        && Makers.names(resource, end)));
    boolean stored =
        ends.stream()
                .anyMatch(
                    end ->
                        plan.searchedInStore().contains(end) && (!plan.names(end) || end.shared()))
            || steps(type).anyMatch(step -> step.search() == Step.Search.ALWAYS);
    return limited || (stored && !canSearch);
  }

  /** A key that may find one of several types counts under the first of them if it finds none. */
  private Set<Integer> alternatives(EdgeType type) {
    List<Step.Connect> choosing =
        steps(type)
            .filter(
                step ->
                    Stream.of(step.source(), step.target())
                        .anyMatch(end -> end.isReference() && end.candidates().size() > 1))
            .toList();
    return plan.schema().edges().stream()
        .filter(
            other ->
                other.index() == type.index()
                    || choosing.stream()
                        .anyMatch(step -> Makers.mayWrite(step, other, plan.schema())))
        .map(EdgeType::index)
        .collect(Collectors.toSet());
  }

  private Stream<Step.Connect> steps(EdgeType type) {
    return plan.steps(Step.Connect.class)
        .filter(step -> Makers.mayWrite(step, type, plan.schema()));
  }
}
