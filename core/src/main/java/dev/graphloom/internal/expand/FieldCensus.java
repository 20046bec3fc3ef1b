package dev.graphloom.internal.expand;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the fields that the manifest uses and no record has, with the nearest that exist. */
public final class FieldCensus {
  /** Names that are remembered for each level, to suggest one. */
  private static final int MOST_NAMES = 1_000;

  /** Stands among a level's fields once one of its values has had any. */
  private static final String OBJECTS = "\0";

  private final Plan plan;
  private final Resource resource;
  private final Steps filters;
  private final IdentityHashMap<Steps, Names> levels = new IdentityHashMap<>();

  private record Names(Set<String> wanted, Set<String> seen, NestedFields nested) {
    /** A field that the manifest uses under its own name is seldom what another was meant to be. */
    boolean mayBeMeant(String name, String other) {
      if (wanted.contains(other)) {
        return name.length() > 2 && Nearest.isTypo(name, other);
      }
      int longer = Math.max(name.length(), other.length());
      int shorter = Math.min(name.length(), other.length());
      return longer - Nearest.distance(name, other) > shorter / 2;
    }
  }

  FieldCensus(Plan plan, Resource resource) {
    this.plan = plan;
    this.resource = resource;
    this.filters = resource.filters();
  }

  /** Sees a record that may yet be passed over. */
  void seeUnfiltered(Level top) {
    if (!filters.descends().isEmpty()) {
      see(filters, top);
    }
  }

  void see(Level run) {
    see(run.steps, run);
  }

  private void see(Steps level, Level run) {
    Names names = levels.get(level);
    if (names == null) {
      names = new Names(wanted(plan, level), new HashSet<>(), new NestedFields(level));
      levels.put(level, names);
    }
    names.nested().see(run);
    if (!(run.value instanceof Struct fields)) {
      // A transform takes a plain value under whatever name it asks for.
      if (!level.transforms().isEmpty()) {
        names.seen().addAll(names.wanted());
      }
      return;
    }
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.name(i);
      if (!names.seen().contains(name)
          && (names.seen().size() < MOST_NAMES || names.wanted().contains(name))) {
        names.seen().add(name);
      }
    }
  }

  /** Adds what this worker has seen. */
  void addTo(Tally tally) {
    Subject subject = Subject.resource(resource.name());
    levels.forEach(
        (level, names) -> {
          tally.counter(Metric.FIELD, subject, level.path()).add(1);
          names.nested().addTo(tally, subject);
          if (!names.seen().isEmpty()) {
            tally.counter(Metric.FIELD, subject, detail(level, OBJECTS)).add(1);
          }
          for (String name : names.wanted()) {
            if (names.seen().contains(name)) {
              tally.counter(Metric.FIELD, subject, detail(level, name)).add(1);
            } else {
              Counter near = tally.counter(Metric.NEAR_FIELD, subject, detail(level, name));
              Nearest.to(
                      name,
                      names.seen().stream().filter(other -> names.mayBeMeant(name, other)).toList())
                  .ifPresent(found -> near.add(Nearest.distance(name, found), () -> found));
            }
          }
        });
  }

  /** Warns of each field that no worker saw, and each property that no element has. */
  public static void warn(Plan plan, Tally tally) {
    Set<String> reported = new HashSet<>();
    for (Resource resource : plan.resources()) {
      Subject subject = Subject.resource(resource.name());
      Set<String> seen = tally.details(Metric.FIELD, subject).keySet();
      FieldUse.forEachLevel(
          resource.pipeline(),
          Set.of(),
          (level, inherited) -> {
            FieldUse.needed(level, inherited, plan.schema())
                .forEach(
                    (name, span) -> {
                      if (seen.contains(level.path()) && !seen.contains(detail(level, name))) {
                        reported.add(name);
                        tally.tell(
                            Metric.WARNING,
                            absent(resource, level, name, span)
                                + advice(plan, tally, subject, level, name));
                      }
                    });
            FieldUse.nested(level)
                .forEach(
                    (path, span) ->
                        NestedFields.advice(tally, subject, level, path)
                            .filter(
                                advice ->
                                    !(Expression.RESERVED.contains(path.get(0))
                                        && reported.contains(path.get(1))))
                            .ifPresent(
                                advice ->
                                    tally.tell(
                                        Metric.WARNING,
                                        absent(resource, level, String.join(".", path), span)
                                            + "; "
                                            + advice)));
          });
    }
    for (VertexType type : plan.schema().vertices()) {
      warnUnfilled(
          type.properties(),
          Subject.vertex(type.name())::equals,
          type.name() + " vertex",
          reported,
          tally);
      warnUnlabelled(type, tally);
    }
    for (EdgeType type : plan.schema().edges()) {
      warnUnfilled(
          type.properties(),
          subject ->
              subject.kind() == Subject.Kind.EDGE
                  && type.equals(
                      plan.schema()
                          .admitting(subject.name(), subject.relation(), subject.target())),
          Subject.edge(type.source(), type.relation(), type.target()) + " edge",
          reported,
          tally);
    }
  }

  /**
   * A field that the manifest uses and no record has.
   *
   * @param told as the warning words it
   * @param isMistyped whether records have nearly this name, and the manifest does not use that
   * @param isUnread whether the values there have no field at all that the manifest uses
   */
  public record Absence(String told, boolean isMistyped, boolean isUnread) {}

  /** Empty if a record has this path of the level's own data, or that cannot be told. */
  public static Optional<Absence> absence(
      Plan plan, Tally tally, Resource resource, Steps level, List<String> path, Span span) {
    Subject subject = Subject.resource(resource.name());
    Set<String> seen = tally.details(Metric.FIELD, subject).keySet();
    Set<String> wanted = wanted(plan, level);
    String name = path.get(0);
    if (!seen.contains(level.path()) || FieldUse.isOpaque(level)) {
      return Optional.empty();
    }
    if (!wanted.contains(name) || seen.contains(detail(level, name))) {
      return NestedFields.advice(tally, subject, level, path)
          .map(
              advice ->
                  new Absence(
                      absent(resource, level, String.join(".", path), span) + "; " + advice,
                      NestedFields.isMistyped(level, path, advice),
                      false));
    }
    return Optional.of(
        new Absence(
            absent(resource, level, name, span) + advice(plan, tally, subject, level, name),
            tally
                .sum(
                    Metric.NEAR_FIELD,
                    key ->
                        key.subject().equals(subject) && key.detail().equals(detail(level, name)))
                .samples()
                .stream()
                .map(Counter.Sample::text)
                .anyMatch(
                    near ->
                        Nearest.isSlip(name, near)
                            && !resource.fieldNames().contains(near)
                            && !FieldUse.excepted(level).contains(List.of(near))),
            !level.isTop()
                && !level.path().endsWith("[]")
                && seen.contains(detail(level, OBJECTS))
                && wanted.stream().noneMatch(other -> seen.contains(detail(level, other)))));
  }

  /** Whether a record of any resource has the field where the manifest looks for it. */
  public static boolean isSeenAnywhere(Tally tally, String field) {
    return tally.sum(Metric.FIELD, key -> key.detail().endsWith("\0" + field)).count() > 0;
  }

  private static String absent(Resource resource, Steps level, String field, Span span) {
    return "no record of `%s` has the field `%s`%s, which line %s of the manifest uses"
        .formatted(
            resource.name(),
            field,
            level.isTop() ? "" : " under `" + level.path() + "`",
            span.line());
  }

  private static void warnUnfilled(
      List<Property> properties,
      Predicate<Subject> owner,
      String what,
      Set<String> reported,
      Tally tally) {
    if (properties.isEmpty() || tally.total(Metric.PREPARED, owner) == 0) {
      return;
    }
    Set<String> filled = new HashSet<>(reported);
    tally.subjects(Metric.FILLED).stream()
        .filter(owner)
        .forEach(subject -> filled.addAll(tally.details(Metric.FILLED, subject).keySet()));
    for (Property property : properties) {
      String name = property.name();
      if (property.stored()
          && !Labels.isReserved(name)
          && !filled.contains(name)
          && filled.stream().noneMatch(flat -> flat.startsWith(name + "_"))) {
        tally.tell(
            Metric.WARNING,
            "no " + what + " has the property `" + name + "`" + nearestField(tally, property));
      }
    }
  }

  private static void warnUnlabelled(VertexType type, Tally tally) {
    Subject subject = Subject.vertex(type.name());
    Property labels = type.property(Labels.PROPERTY);
    if (labels != null
        && !labels.parts().isEmpty()
        && tally.total(Metric.PREPARED, subject) > 0
        && type.labels().fixed().containsAll(tally.details(Metric.LABELLED, subject).keySet())) {
      tally.tell(
          Metric.WARNING,
          "no "
              + type.name()
              + " vertex has a label from `"
              + String.join("` or `", labels.parts().values())
              + "`"
              + nearestField(tally, labels));
    }
  }

  private static String nearestField(Tally tally, Property property) {
    List<String> fields = FieldUse.fields(List.of(property));
    return nearest(
        tally, key -> fields.stream().anyMatch(field -> key.detail().endsWith("\0" + field)));
  }

  private static String advice(Plan plan, Tally tally, Subject subject, Steps level, String name) {
    if (name.matches("[A-Za-z_]\\w*(\\.\\w+)+") || name.equals("key") || name.equals("index")) {
      return "; only an expression reads `"
          + name
          + "` as more than a field's name, so "
          + (plan.shortForm() ? "write {value: " + name + "}" : "compute it with `let`");
    }
    if (!level.isTop()
        && !tally.details(Metric.FIELD, subject).containsKey(detail(level, OBJECTS))) {
      return "; the values there have no fields, so "
          + (plan.shortForm()
              ? "write `" + name + ": {field: this}`"
              : "name them with `as: " + name + "`");
    }
    return nearest(
        tally, key -> key.subject().equals(subject) && key.detail().equals(detail(level, name)));
  }

  private static String nearest(Tally tally, Predicate<Tally.Key> chosen) {
    // A worker's guess does not count where another worker saw the field itself.
    Counter near =
        tally.sum(
            Metric.NEAR_FIELD,
            chosen.and(
                key -> !tally.details(Metric.FIELD, key.subject()).containsKey(key.detail())));
    return near.samples().stream()
        .findFirst()
        .map(sample -> "; the nearest field that records have is `" + sample.text() + "`")
        .orElse("");
  }

  private static Set<String> wanted(Plan plan, Steps level) {
    Set<String> wanted = new HashSet<>(FieldUse.needed(level, Set.of(), plan.schema()).keySet());
    Stream.concat(
            level.vertices().stream().map(step -> plan.schema().vertex(step.type()).properties()),
            plan.schema().edges().stream().map(EdgeType::properties))
        .forEach(properties -> wanted.addAll(FieldUse.fields(properties)));
    plan.steps(Step.Pair.class).flatMap(FieldUse::pairFields).forEach(wanted::add);
    FieldUse.excepted(level).forEach(path -> wanted.add(path.get(0)));
    return wanted;
  }

  private static String detail(Steps level, String name) {
    return level.path() + "\0" + name;
  }
}
