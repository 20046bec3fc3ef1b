package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.expand.FieldCensus;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stops a load in which the manifest names a field that no record has, while records have nearly
 * that name and nothing reads it. {@link AbsentKeys} judges the keys.
 */
record MistypedFields(Plan plan, Tally prepared) {
  void check(Resource resource, Tally objections) {
    check(resource, resource.filters(), Set.of(), objections);
    FieldUse.forEachLevel(
        resource.pipeline(),
        Set.of(),
        (level, inherited) -> check(resource, level, inherited, objections));
  }

  private void check(Resource resource, Steps level, Set<String> inherited, Tally objections) {
    for (Step step : level.own().toList()) {
      Stream.concat(
              paths(level, step)
                  .filter(path -> !inherited.contains(path.get(0)))
                  .flatMap(path -> absence(resource, level, path, step)),
              step instanceof Step.Pair pair ? absentBelow(resource, level, pair) : Stream.empty())
          .filter(FieldCensus.Absence::isMistyped)
          .findFirst()
          .flatMap(
              absence ->
                  Products.of(plan, Stream.of(step))
                      .explicitWaiver()
                      .map(waiver -> absence.told() + ". Mend its name, or " + waiver))
          .ifPresent(message -> objections.tell(Metric.BLOCKER, message));
    }
  }

  private Stream<FieldCensus.Absence> absence(
      Resource resource, Steps level, List<String> path, Step step) {
    return FieldCensus.absence(plan, prepared, resource, level, path, step.span()).stream();
  }

  private Stream<FieldCensus.Absence> absentBelow(Resource resource, Steps level, Step.Pair step) {
    return FieldUse.pairFields(step)
        .filter(
            field ->
                !FieldCensus.isSeenAnywhere(prepared, field) && !mayBeComputed(resource, field))
        .flatMap(
            field ->
                level.levels().flatMap(below -> absence(resource, below, List.of(field), step)));
  }

  private static boolean mayBeComputed(Resource resource, String field) {
    return resource.pipeline().levels().anyMatch(FieldUse::isOpaque)
        || resource.steps(Step.class).flatMap(FieldUse::outputs).anyMatch(field::equals)
        || resource.steps(Step.Descend.class).anyMatch(descend -> field.equals(descend.alias()));
  }

  private Stream<List<String>> paths(Steps level, Step step) {
    return Stream.of(
            FieldUse.tested(level, step).stream(),
            fields(step).flatMap(field -> FieldUse.origins(level, field).stream()),
            step instanceof Step.MakeVertex vertex
                ? otherFields(level, vertex)
                : Stream.<List<String>>empty())
        .flatMap(paths -> paths);
  }

  private static Stream<List<String>> otherFields(Steps level, Step.MakeVertex step) {
    Step.OtherFields other = step.extraction().otherFields();
    return Stream.concat(
        FieldUse.excepted(step),
        Stream.ofNullable(other == null ? null : other.of())
            .flatMap(of -> FieldUse.origins(level, of).stream()));
  }

  /** A step takes every declared property by its name, so another may be meant to fill it. */
  private Stream<String> fields(Step step) {
    if (step instanceof Step.Connect connect) {
      List<String> keys =
          connect.lookedUp().flatMap(candidate -> candidate.fields().stream()).toList();
      return FieldUse.edgeFields(connect, plan.schema()).stream()
          .filter(field -> !keys.contains(field))
          .filter(field -> !isFilled(field, type -> type.kind() == Subject.Kind.EDGE));
    }
    if (step instanceof Step.Route) {
      return FieldUse.inputs(step);
    }
    if (!(step instanceof Step.MakeVertex vertex) || vertex.lookupOnly()) {
      return Stream.empty();
    }
    VertexType type = plan.schema().vertex(vertex.type());
    Step.Extraction taken = vertex.extraction();
    return type.properties().stream()
        .filter(property -> !type.identity().contains(property.name()))
        .filter(property -> !type.ids().digested().contains(property.name()))
        .flatMap(
            property -> {
              String name = property.name();
              if (taken.from().containsKey(name)) {
                return Stream.ofNullable(taken.from().get(name));
              }
              // A default fills a property whether or not any record has its field.
              return taken.takes(name)
                      && taken.otherFields() == null
                      && !(property.fallback().isNull()
                          ? isFilled(name, Subject.vertex(type.name())::equals)
                          : FieldCensus.isSeenAnywhere(prepared, name))
                  ? FieldUse.fields(List.of(property)).stream()
                  : Stream.empty();
            });
  }

  private boolean isFilled(String property, Predicate<Subject> owner) {
    return prepared
            .sum(Metric.FILLED, key -> key.detail().equals(property) && owner.test(key.subject()))
            .count()
        > 0;
  }
}
