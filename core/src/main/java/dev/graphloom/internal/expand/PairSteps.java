package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the edge steps of one record that pair its vertices, and then infers the other edges. */
final class PairSteps {
  private final Schema schema;
  private final EdgeMaker maker;
  private final List<Occurrence> vertices;
  private final Expansion out;
  private final BitSet present = new BitSet();
  private final BitSet paired = new BitSet();
  private final IdentityHashMap<Step.Weight, Optional<Occurrence>> shallowest =
      new IdentityHashMap<>(2);

  PairSteps(Schema schema, EdgeMaker maker, List<Occurrence> vertices, Expansion out) {
    this.schema = schema;
    this.maker = maker;
    this.vertices = vertices;
    this.out = out;
    for (Occurrence vertex : vertices) {
      present.set(vertex.type().index());
    }
  }

  /** The top-level step as which a declaration acts. */
  static Step.Pair inferred(EdgeType edge, Schema schema) {
    List<Integer> keys = Collections.nCopies(schema.vertices().size(), VertexType.PRIMARY);
    return new Step.Pair(
        new Step.Side(schema.vertex(edge.source()).index(), null, List.of(), false, null, keys),
        new Step.Side(schema.vertex(edge.target()).index(), null, List.of(), false, null, keys),
        new Step.Relation(edge.relation(), null, Map.of(), false),
        List.of(),
        List.of(),
        Step.Ambiguity.ALL,
        false,
        Condition.ALWAYS,
        edge.span());
  }

  void run(Step.Pair step, Level level) {
    for (int source : types(step, step.source(), level)) {
      for (int target : types(step, step.target(), level)) {
        if (join(step, level, source, target)) {
          markPaired(source, target);
        }
      }
    }
  }

  void markPaired(int source, int target) {
    paired.set(source * schema.vertices().size() + target);
  }

  void infer(Step.Pair step, Level top) {
    if (!paired.get(step.source().type() * schema.vertices().size() + step.target().type())) {
      join(step, top, step.source().type(), step.target().type());
    }
  }

  private List<Integer> types(Step.Pair step, Step.Side side, Level level) {
    if (side.role() == null) {
      return List.of(side.type());
    }
    List<Occurrence> inRole = level.location.child(side.role(), 0).vertices;
    if (inRole.isEmpty()) {
      out.note("edges not made because a role is empty", step.span(), side::role);
    }
    return inRole.stream().map(vertex -> vertex.type().index()).distinct().toList();
  }

  private boolean join(Step.Pair step, Level level, int sourceType, int targetType) {
    if (!present.get(sourceType) || !present.get(targetType)) {
      return false;
    }
    List<Location> sources = locations(level, step.source(), sourceType);
    List<Location> targets = locations(level, step.target(), targetType);
    if (sources.isEmpty() || targets.isEmpty()) {
      return false;
    }
    boolean toldApart = step.source().singledOut() && step.target().singledOut();
    List<Pairing.Pair> pairs =
        sourceType != targetType || toldApart
            ? Pairing.of(level.location, sources, targets, out)
            : Pairing.ofOneType(level.location, sources, targets, out);
    boolean namedBySource = sources.get(0).depth > targets.get(0).depth;
    for (Pairing.Pair pair : pairs) {
      boolean withItself = sourceType == targetType && pair.source() == pair.target();
      List<Occurrence> from = pair.source().vertices;
      List<Occurrence> to = pair.target().vertices;
      for (int i = 0; i < from.size(); i++) {
        Occurrence source = from.get(i);
        for (int j = withItself ? i + 1 : 0; j < to.size() && isEnd(source, sourceType); j++) {
          Occurrence target = to.get(j);
          if (isEnd(target, targetType) || (withItself && target.earlier == source)) {
            link(step, level, source, target, namedBySource);
          }
        }
      }
    }
    return !pairs.isEmpty();
  }

  private static boolean isEnd(Occurrence vertex, int type) {
    return vertex.type().index() == type && vertex.earlier == null;
  }

  private static List<Location> locations(Level level, Step.Side side, int type) {
    List<Location> found = new ArrayList<>();
    level.location.forEach(
        location -> {
          if (location.holds(type)
              && (side.exclude() == null || !location.passesThrough(side.exclude()))
              && (side.matches().isEmpty()
                  || side.matches().stream().allMatch(location::passesThrough))) {
            found.add(location);
          }
        });
    found.sort(Location.PAIRING_ORDER);
    return found;
  }

  private void link(
      Step.Pair step, Level level, Occurrence source, Occurrence target, boolean namedBySource) {
    out.admitOne();
    String relation = relation(step, level, source, target, namedBySource);
    EdgeType type = maker.admitting(source.type(), relation, target.type());
    MadeEdge.End from = maker.end(source, step.source().keys().get(source.type().index()));
    MadeEdge.End to = maker.end(target, step.target().keys().get(target.type().index()));
    Skip why;
    if (target.earlier == source) {
      why = Skip.SAME_VERTEX;
    } else if (from == null || to == null) {
      why = EdgeMaker.whyNoEnd(from == null ? source : target);
    } else if (relation == null
        && (step.relation().fromKey() || (type == null && step.relation().field() != null))) {
      why = Skip.NO_RELATION;
    } else if (type == null || (step.strict() && !Objects.equals(type.relation(), relation))) {
      why = Skip.UNDECLARED;
    } else {
      MadeEdge.Policy policy =
          new MadeEdge.Policy(Step.Missing.SKIP, step.ambiguity(), Step.Search.UNRESOLVED);
      maker.add(
          new MadeEdge(
              from,
              to,
              List.of(variant(step, type, relation, source, target)),
              policy,
              step.span()),
          out);
      return;
    }
    out.skip(
        maker.subject(source.type(), relation, target.type()),
        why,
        step.span(),
        () -> EdgeMaker.describe(source, relation, target));
  }

  private static @Nullable String relation(
      Step.Pair step, Level level, Occurrence source, Occurrence target, boolean namedBySource) {
    Step.Relation relation = step.relation();
    String field = relation.field();
    String named = null;
    if (field != null && step.hasRoleEnd()) {
      named = EdgeMaker.relation(relation, level.get(field));
    } else if (field != null && relation.name() == null) {
      named = EdgeMaker.relation(relation, nearby(field, source, target));
    }
    if (named == null && relation.fromKey()) {
      return EdgeMaker.relation(relation, (namedBySource ? source : target).location);
    }
    return named == null ? relation.name() : named;
  }

  private MadeEdge.Variant variant(
      Step.Pair step,
      EdgeType type,
      @Nullable String relation,
      Occurrence source,
      Occurrence target) {
    if (step.weights().isEmpty()) {
      return maker.variant(
          type, relation, step.properties(), name -> property(name, source, target), out);
    }
    Struct.Builder copied = Struct.builder();
    for (Step.Weight weight : step.weights()) {
      weighted(weight, source, target)
          .ifPresent(
              vertex ->
                  weight
                      .names()
                      .forEach((own, name) -> copied.put(name, vertex.atLocation.get(own))));
    }
    Struct weights = copied.build();
    Set<String> added = new LinkedHashSet<>(step.properties());
    added.addAll(weights.names());
    return maker.variant(
        type,
        relation,
        added,
        name -> weights.has(name) ? weights.get(name) : property(name, source, target),
        out);
  }

  private Optional<Occurrence> weighted(Step.Weight weight, Occurrence source, Occurrence target) {
    Predicate<Occurrence> ofType = vertex -> vertex.type().index() == weight.type();
    Predicate<Occurrence> passes =
        vertex ->
            weight.filter().names().stream()
                .allMatch(
                    name -> Values.same(vertex.atLocation.get(name), weight.filter().get(name)));
    if (ofType.test(target) || ofType.test(source)) {
      return Stream.of(target, source).filter(ofType.and(passes)).findFirst();
    }
    return shallowest.computeIfAbsent(
        weight,
        key ->
            vertices.stream()
                .filter(ofType.and(passes).and(vertex -> vertex.skipped != Skip.FILTERED))
                .min(Comparator.comparing(vertex -> vertex.location, Location.PAIRING_ORDER)));
  }

  /** The first that has it: the ends' batches, the ends themselves, the levels around them. */
  private static Value property(String name, Occurrence source, Occurrence target) {
    Value value = leftOver(name, target);
    value = value.isNull() ? leftOver(name, source) : value;
    value = value.isNull() ? target.atLocation.get(name) : value;
    value = value.isNull() ? source.atLocation.get(name) : value;
    return value.isNull() ? nearby(name, source, target) : value;
  }

  private static Value leftOver(String name, Occurrence vertex) {
    Value output = vertex.origin == null ? null : vertex.origin.find(name, Batch.END);
    return output == null ? Value.NULL : output;
  }

  private static Value nearby(String name, Occurrence source, Occurrence target) {
    Value value = upwards(name, source.level, false);
    value = value.isNull() ? upwards(name, target.level, false) : value;
    value = value.isNull() ? upwards(name, source.level, true) : value;
    return value.isNull() ? upwards(name, target.level, true) : value;
  }

  private static Value upwards(String name, Level start, boolean restored) {
    for (Level level = start; level != null; level = level.parent) {
      if (restored || level.moment != Batch.START) {
        Value value = level.get(name, restored ? Batch.START : level.moment);
        if (!value.isNull()) {
          return value;
        }
      }
    }
    return Value.NULL;
  }
}
