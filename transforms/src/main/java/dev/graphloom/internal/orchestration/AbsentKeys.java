package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.expand.FieldCensus;
import dev.graphloom.internal.expand.Skip;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stops a load in which no record has a field that identifies a vertex, refers to one, or leads to
 * a place. A part of the data may rightly lack such a field, so its absence alone proves nothing.
 */
record AbsentKeys(Plan plan, Tally prepared) {
  void check(Resource resource, Tally objections) {
    FieldUse.forEachLevel(
        resource.pipeline(),
        Set.of(),
        (level, inherited) -> {
          for (Step step : level.own().toList()) {
            keys(step)
                .flatMap(key -> absence(resource, level, inherited, key, step).stream())
                .filter(absence -> isMistake(absence, step))
                .findFirst()
                .ifPresent(absence -> object(absence, step, objections));
          }
        });
  }

  private Stream<String> keys(Step step) {
    if (step instanceof Step.Descend descend) {
      return descend.keys().stream();
    }
    if (step instanceof Step.Connect connect) {
      return connect.lookedUp().flatMap(candidate -> candidate.fields().stream());
    }
    if (!(step instanceof Step.MakeVertex vertex)) {
      return Stream.empty();
    }
    VertexType type = plan.schema().vertex(vertex.type());
    boolean given = type.ids() instanceof IdRule.Given || type.ids() instanceof IdRule.FirstOnly;
    return (given ? type.identity() : type.ids().digested())
        .stream()
            .flatMap(name -> Stream.ofNullable(type.property(name)))
            .filter(key -> key.fallback().isNull() && key.parts().isEmpty())
            .map(key -> vertex.extraction().from().getOrDefault(key.name(), key.name()));
  }

  /** A computed key is absent only if all that it is computed from is. */
  private Optional<FieldCensus.Absence> absence(
      Resource resource, Steps level, Set<String> inherited, String key, Step step) {
    Set<List<String>> origins = FieldUse.origins(level, key);
    List<FieldCensus.Absence> absent =
        origins.stream()
            .filter(path -> !inherited.contains(path.get(0)))
            .flatMap(
                path ->
                    FieldCensus.absence(plan, prepared, resource, level, path, step.span())
                        .stream())
            .toList();
    return absent.size() == origins.size() ? absent.stream().findFirst() : Optional.empty();
  }

  /** The field is there under nearly its name, or many vertices went with their other values. */
  private boolean isMistake(FieldCensus.Absence absence, Step step) {
    if (absence.isMistyped()) {
      return true;
    }
    if (!(step instanceof Step.MakeVertex vertex) || vertex.lookupOnly()) {
      return false;
    }
    Subject type = Subject.vertex(plan.schema().vertex(vertex.type()).name());
    // Skips are counted by type, so where other steps make it too they may be theirs.
    boolean areItsOwn =
        prepared.total(Metric.PREPARED, type) == 0
            || plan.resources().stream()
                    .flatMap(resource -> resource.steps(Step.MakeVertex.class))
                    .filter(other -> other.type() == vertex.type())
                    .count()
                == 1;
    return areItsOwn
        && skipped(type, Skip.NO_IDENTITY)
                + skipped(type, Skip.PARTIAL_IDENTITY)
                + (absence.isUnread() ? skipped(type, Skip.NO_VALUE) : 0)
            >= Sanity.ENOUGH;
  }

  private long skipped(Subject type, Skip why) {
    return prepared
        .sum(Metric.SKIPPED, key -> key.subject().equals(type) && key.detail().equals(why.cause()))
        .count();
  }

  private void object(FieldCensus.Absence absence, Step step, Tally objections) {
    Products.of(plan, Stream.of(step))
        .waiver()
        .ifPresent(
            waiver ->
                objections.tell(
                    Metric.BLOCKER,
                    absence.told() + ". It is a key, so mend its name, or " + waiver));
  }
}
