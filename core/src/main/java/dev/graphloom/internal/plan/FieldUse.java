package dev.graphloom.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Labels;
import dev.graphloom.internal.diagnostic.Span;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Which fields of the data a pipeline reads. */
public final class FieldUse {
  private FieldUse() {}

  /** Every name that the pipeline could read at any level, whether or not the data must have it. */
  public static Set<String> everyName(Steps pipeline, List<Integer> inferred, Schema schema) {
    Set<String> names = new TreeSet<>();
    Set<Integer> types = new HashSet<>();
    pipeline
        .levels()
        .forEach(
            level -> {
              names.addAll(named(level).keySet());
              level
                  .own()
                  .flatMap(step -> expressions(step))
                  .flatMap(expression -> expression.members().stream())
                  .forEach(member -> names.add(member.substring(member.indexOf('.') + 1)));
              level.vertices().forEach(step -> types.add(step.type()));
              if (!level.routes().isEmpty()) {
                schema.vertices().forEach(type -> types.add(type.index()));
              }
              level.pairs().stream().flatMap(FieldUse::pairFields).forEach(names::add);
            });
    types.forEach(type -> names.addAll(fields(schema.vertex(type).properties())));
    boolean hasEdgeSteps =
        pipeline
            .levels()
            .anyMatch(level -> !level.pairs().isEmpty() || !level.connects().isEmpty());
    schema.edges().stream()
        .filter(edge -> hasEdgeSteps || inferred.contains(edge.index()))
        .forEach(edge -> names.addAll(fields(edge.properties())));
    return names;
  }

  /** The fields that fill the properties where no step names others. */
  public static List<String> fields(List<Property> properties) {
    return properties.stream()
        .flatMap(
            property ->
                Stream.concat(Stream.of(property.name()), property.parts().values().stream()))
        .filter(name -> !Labels.isReserved(name))
        .toList();
  }

  /**
   * The fields that one level needs from the data, each with a step that reads it: those that its
   * steps name and the keys of its vertices, less what the manifest computes.
   *
   * @param inherited the computed fields of the levels above
   */
  public static Map<String, Span> needed(Steps level, Set<String> inherited, Schema schema) {
    if (isOpaque(level)) {
      return Map.of();
    }
    Map<String, Span> needed = named(level);
    for (Step.MakeVertex step : level.vertices()) {
      VertexType type = schema.vertex(step.type());
      boolean keyed =
          !step.lookupOnly()
              && (type.ids() instanceof IdRule.Given || type.ids() instanceof IdRule.FirstOnly);
      type.identity().stream()
          .filter(
              field ->
                  keyed
                      && !step.extraction().maps(field)
                      && requireNonNull(type.property(field)).parts().isEmpty()
                      && requireNonNull(type.property(field)).fallback().isNull())
          .forEach(field -> needed.putIfAbsent(field, step.span()));
    }
    needed.keySet().removeAll(inherited);
    Set<String> read = new HashSet<>();
    for (Step step : level.own().toList()) {
      reads(step).forEach(read::add);
      outputs(step).filter(name -> !read.contains(name)).forEach(needed::remove);
    }
    return needed;
  }

  /** The fields from which an edge step takes its keys, relation and properties. */
  public static List<String> edgeFields(Step step, Schema schema) {
    Stream<String> named = step instanceof Step.Pair pair ? pairFields(pair) : inputs(step);
    Stream<String> declared =
        schema.edges().stream()
            .filter(edge -> Makers.mayWrite(step, edge, schema))
            .flatMap(
                edge ->
                    fields(edge.properties()).stream()
                        .map(name -> field(step, edge, name, schema)));
    return Stream.concat(named, declared).distinct().toList();
  }

  /** The fields that an {@code edge} step names. They may lie at its level or below. */
  public static Stream<String> pairFields(Step.Pair pair) {
    return Stream.concat(pair.properties().stream(), Stream.ofNullable(pair.relation().field()));
  }

  /** The paths that a step's {@code other_fields} leaves out. */
  public static Stream<List<String>> excepted(Step.MakeVertex step) {
    Step.OtherFields other = step.extraction().otherFields();
    return other == null ? Stream.empty() : other.except().stream().map(other::path);
  }

  public static List<List<String>> excepted(Steps level) {
    return level.vertices().stream().flatMap(FieldUse::excepted).toList();
  }

  private static String field(Step step, EdgeType edge, String property, Schema schema) {
    Step.Link link =
        step instanceof Step.Connect connect
            ? connect.link(
                schema.vertex(edge.source()).index(), schema.vertex(edge.target()).index())
            : null;
    return link == null ? property : link.properties().getOrDefault(property, property);
  }

  /** The paths in the data that a step's {@code when} depends on. */
  public static Set<List<String>> tested(Steps level, Step step) {
    Set<List<String>> origins = new LinkedHashSet<>();
    List<List<String>> paths =
        step.when() instanceof Condition.Holds holds
            ? holds.expression().paths()
            : step.when().fields().stream().map(List::of).toList();
    paths.forEach(path -> trace(level, path, new HashSet<>(), origins));
    return origins;
  }

  /** The names that a computed field or transform produces. */
  public static Stream<String> outputs(Step step) {
    if (step instanceof Step.Let let) {
      return Stream.of(let.name());
    }
    if (step instanceof Step.Call call) {
      Step.Call.Dress dress = call.dress();
      return dress != null
          ? Stream.of(dress.key(), dress.value())
          : call.groups().stream().flatMap(group -> group.outputs().stream());
    }
    return step instanceof Step.Rename rename ? rename.names().values().stream() : Stream.empty();
  }

  /** The paths in the data that a level makes a field of: its own, unless a step there gives it. */
  public static Set<List<String>> origins(Steps level, String field) {
    Set<List<String>> origins = new LinkedHashSet<>();
    trace(level, List.of(field), new HashSet<>(), origins);
    return origins;
  }

  private static void trace(
      Steps level, List<String> path, Set<String> traced, Set<List<String>> origins) {
    String name = path.get(0);
    List<Step> makers = level.own().filter(step -> outputs(step).anyMatch(name::equals)).toList();
    if (makers.isEmpty() || !traced.add(name)) {
      origins.add(path);
      return;
    }
    for (Step maker : makers) {
      Stream<List<String>> read =
          maker instanceof Step.Let let
              ? let.expression().paths().stream()
              : inputs(maker)
                  .filter(
                      input ->
                          !(maker instanceof Step.Rename rename)
                              || name.equals(rename.names().get(input)))
                  .map(List::of);
      read.forEach(input -> trace(level, input, traced, origins));
    }
  }

  /** Whether a call there may read or give any field. */
  public static boolean isOpaque(Steps level) {
    return level.transforms().stream()
        .anyMatch(step -> step instanceof Step.Call call && call.mode() != Step.Call.Mode.VALUES);
  }

  /** Calls back with each level and the computed fields that it inherits. */
  public static void forEachLevel(
      Steps level, Set<String> inherited, BiConsumer<Steps, Set<String>> visitor) {
    visitor.accept(level, inherited);
    for (Step.Descend descend : level.descends()) {
      Set<String> below = new HashSet<>(inherited);
      level.lets().forEach(let -> below.add(let.name()));
      Stream.ofNullable(descend.alias()).forEach(below::add);
      forEachLevel(descend.pipeline(), below, visitor);
    }
  }

  /**
   * The paths such as {@code home.town} that a level's expressions read, each with a step that
   * does.
   */
  public static Map<List<String>, Span> nested(Steps level) {
    Set<String> replaced = new HashSet<>(Set.of("params"));
    level.transforms().stream().flatMap(FieldUse::outputs).forEach(replaced::add);
    Map<List<String>, Span> paths = new LinkedHashMap<>();
    for (Step step : level.own().toList()) {
      expressions(step)
          .flatMap(expression -> expression.paths().stream())
          .filter(path -> path.size() > 1 && !replaced.contains(path.get(0)))
          .forEach(path -> paths.putIfAbsent(path, step.span()));
    }
    return paths;
  }

  private static Map<String, Span> named(Steps level) {
    Map<String, Span> names = new LinkedHashMap<>();
    level.own().forEach(step -> reads(step).forEach(name -> names.putIfAbsent(name, step.span())));
    return names;
  }

  public static Stream<Expression> expressions(Step step) {
    return Stream.concat(
        step.when() instanceof Condition.Holds holds
            ? Stream.of(holds.expression())
            : Stream.empty(),
        step instanceof Step.Let let ? Stream.of(let.expression()) : Stream.empty());
  }

  private static Stream<String> reads(Step step) {
    return Stream.concat(step.when().fields().stream(), inputs(step));
  }

  /** The fields that a step names, apart from its {@code when}. */
  public static Stream<String> inputs(Step step) {
    if (step instanceof Step.Let let) {
      return let.expression().fields().stream();
    }
    if (step instanceof Step.Descend descend) {
      return descend.keys().stream();
    }
    if (step instanceof Step.Rename rename) {
      return rename.names().keySet().stream();
    }
    if (step instanceof Step.Call call) {
      return call.groups().stream().flatMap(group -> group.inputs().stream());
    }
    if (step instanceof Step.MakeVertex vertex) {
      return inputs(vertex.extraction());
    }
    if (step instanceof Step.Route route) {
      return Stream.concat(
          Stream.of(route.typeField()),
          Stream.concat(Stream.of(route.extraction()), route.byType().values().stream())
              .flatMap(FieldUse::inputs));
    }
    if (step instanceof Step.Connect connect) {
      return Stream.of(
              connect.lookedUp().flatMap(candidate -> candidate.fields().stream()),
              connect.properties().values().stream(),
              connect.links().stream().flatMap(link -> link.properties().values().stream()),
              Stream.ofNullable(connect.relation().field()))
          .flatMap(names -> names);
    }
    return Stream.empty();
  }

  private static Stream<String> inputs(Step.Extraction extraction) {
    Step.OtherFields other = extraction.otherFields();
    return Stream.concat(
        Stream.concat(
            extraction.from().values().stream(),
            extraction.parts().values().stream().flatMap(parts -> parts.values().stream())),
        Stream.ofNullable(other == null ? null : other.of()));
  }
}
