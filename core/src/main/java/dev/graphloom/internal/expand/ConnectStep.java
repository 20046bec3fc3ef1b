package dev.graphloom.internal.expand;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Runs one {@code connect} step on one level: an edge that names its ends outright. */
final class ConnectStep {
  private final Schema schema;
  private final EdgeMaker maker;
  private final Step.Connect step;
  private final Level level;
  private final Expansion out;

  /**
   * One end, or why there is none.
   *
   * @param types what it may turn out to be
   * @param vertex if it is a vertex of the record
   */
  private record Found(
      MadeEdge.@Nullable End end,
      List<VertexType> types,
      @Nullable Occurrence vertex,
      Skip otherwise) {
    @Override
    public String toString() {
      return String.valueOf(end != null ? end : vertex != null ? vertex : types.get(0).name());
    }
  }

  ConnectStep(Schema schema, EdgeMaker maker, Step.Connect step, Level level, Expansion out) {
    this.schema = schema;
    this.maker = maker;
    this.step = step;
    this.level = level;
    this.out = out;
  }

  void run() {
    if (step.optional()
        && (isAbsent(step.source(), step.target()) || isAbsent(step.target(), step.source()))) {
      return;
    }
    List<Found> sources = find(step.source(), step.target());
    List<Found> targets = find(step.target(), step.source());
    if (isBelow(sources.get(0)) && isBelow(targets.get(0))) {
      Map<Location, List<Found>> from = byLocation(sources);
      Map<Location, List<Found>> to = byLocation(targets);
      for (Pairing.Pair pair :
          Pairing.of(level.location, List.copyOf(from.keySet()), List.copyOf(to.keySet()), out)) {
        linkAll(requireNonNull(from.get(pair.source())), requireNonNull(to.get(pair.target())));
      }
    } else {
      linkAll(sources, targets);
    }
  }

  private boolean isAbsent(Step.End end, Step.End other) {
    return !end.isReference() && nearest(end, other).isEmpty();
  }

  private void linkAll(List<Found> sources, List<Found> targets) {
    out.checkRoomFor((long) sources.size() * targets.size());
    for (Found source : sources) {
      for (Found target : targets) {
        link(source, target);
      }
    }
  }

  private void link(Found source, Found target) {
    out.admitOne();
    String named = relation(source, target);
    boolean unnamed =
        named == null && (step.relation().field() != null || step.relation().fromKey());
    List<MadeEdge.Variant> variants = new ArrayList<>(1);
    EdgeType first = null;
    for (VertexType from : source.types()) {
      for (VertexType to : target.types()) {
        Step.Link link = step.link(from.index(), to.index());
        if (link == null) {
          continue;
        }
        String given = named == null ? link.relation() : named;
        List<EdgeType> declared = maker.declared(from, to);
        String relation =
            given == null && !unnamed && declared.size() == 1 ? declared.get(0).relation() : given;
        EdgeType type = maker.admitting(from, relation, to);
        if (type == null) {
          continue;
        }
        first = first == null ? type : first;
        if (source.end() != null && target.end() != null) {
          variants.add(
              maker.variant(
                  type,
                  relation,
                  link.properties().keySet(),
                  name -> field(link.properties().getOrDefault(name, name), source, target),
                  out));
        }
      }
    }
    Skip why;
    if (source.end() == null || target.end() == null) {
      why = (source.end() == null ? source : target).otherwise();
    } else if (variants.isEmpty()) {
      why = unnamed ? Skip.NO_RELATION : Skip.UNDECLARED;
    } else {
      MadeEdge.Policy policy = new MadeEdge.Policy(step.missing(), step.ambiguity(), step.search());
      maker.add(new MadeEdge(source.end(), target.end(), variants, policy, step.span()), out);
      return;
    }
    out.skip(
        first == null
            ? maker.subject(source.types().get(0), named, target.types().get(0))
            : Subject.edge(first.source(), first.relation(), first.target()),
        why,
        step.span(),
        () -> EdgeMaker.describe(source, named, target));
  }

  private @Nullable String relation(Found source, Found target) {
    Step.Relation relation = step.relation();
    String named = null;
    if (relation.field() != null) {
      named = EdgeMaker.relation(relation, field(relation.field(), source, target));
    } else if (relation.fromKey()) {
      Occurrence below =
          isBelow(target) ? target.vertex() : isBelow(source) ? source.vertex() : null;
      named = EdgeMaker.relation(relation, (below == null ? level : below.level).location);
    }
    return named == null ? relation.name() : named;
  }

  private Value field(String name, Found source, Found target) {
    Value value = level.get(name);
    for (Found end : List.of(target, source)) {
      if (value.isNull() && isBelow(end)) {
        value = requireNonNull(end.vertex()).level.get(name);
      }
    }
    return value;
  }

  private boolean isBelow(Found end) {
    return end.vertex() != null && end.vertex().level.location.depth > level.location.depth;
  }

  private static Map<Location, List<Found>> byLocation(List<Found> ends) {
    Map<Location, List<Found>> grouped = new LinkedHashMap<>();
    ends.forEach(
        end ->
            grouped
                .computeIfAbsent(requireNonNull(end.vertex()).location, key -> new ArrayList<>())
                .add(end));
    return grouped;
  }

  /** Never empty: what is missing is counted. */
  private List<Found> find(Step.End end, Step.End other) {
    List<Found> found = new ArrayList<>(1);
    if (end.isReference()) {
      List<String> fields = end.candidates().get(0).fields();
      if (fields.size() == 1 && level.get(fields.get(0)) instanceof Value.Items list) {
        out.checkRoomFor(list.values().size());
        list.values().forEach(item -> found.add(reference(end, item)));
      } else {
        return List.of(reference(end, null));
      }
    } else {
      for (Occurrence vertex : nearest(end, other)) {
        MadeEdge.End local = maker.end(vertex, VertexType.PRIMARY);
        found.add(new Found(local, List.of(vertex.type()), vertex, EdgeMaker.whyNoEnd(vertex)));
      }
    }
    return found.isEmpty() ? List.of(nothing(end)) : found;
  }

  private Found nothing(Step.End end) {
    List<VertexType> types = new ArrayList<>(1);
    for (Step.Candidate candidate : end.candidates()) {
      types.add(schema.vertex(candidate.type()));
    }
    return new Found(
        null, types, null, end.isReference() ? Skip.END_WITHOUT_KEY : Skip.END_NOT_IN_RECORD);
  }

  private List<Value> given(Step.Candidate candidate) {
    Value[] given = new Value[candidate.fields().size()];
    for (int i = 0; i < given.length; i++) {
      given[i] = level.get(candidate.fields().get(i));
    }
    return Arrays.asList(given);
  }

  /** By one item of a list of keys, or else by each candidate's own fields. */
  private Found reference(Step.End end, @Nullable Value item) {
    List<MadeEdge.Wanted> keys = new ArrayList<>(1);
    List<VertexType> types = new ArrayList<>(1);
    Rejection failure = null;
    for (Step.Candidate candidate : end.candidates()) {
      try {
        MadeEdge.Wanted wanted =
            maker.reference(candidate, item != null ? List.of(item) : given(candidate));
        if (wanted != null) {
          keys.add(wanted);
          types.add(wanted.type());
        }
      } catch (Rejection e) {
        // A key that cannot be one type's may still be another's.
        failure = e.about("the reference in `" + String.join(", ", candidate.fields()) + "`");
      }
    }
    if (keys.isEmpty() && failure != null) {
      throw failure;
    }
    return keys.isEmpty()
        ? nothing(end)
        : new Found(new MadeEdge.Reference(keys), types, null, Skip.END_WITHOUT_KEY);
  }

  /** Those of this level, else of the nearest level above that has any, else all those below. */
  private List<Occurrence> nearest(Step.End end, Step.End other) {
    String role = end.role();
    List<Occurrence> found = new ArrayList<>(1);
    for (Level at = level; at != null && found.isEmpty(); at = at.parent) {
      collect(at, end, Objects::equals, role, found);
      if (found.isEmpty() && role == null) {
        collect(at, end, (its, taken) -> !Objects.equals(its, taken), other.role(), found);
      }
    }
    if (found.isEmpty() && role == null) {
      List<Level> levels = level.withAllBelow();
      for (Level below : levels.subList(1, levels.size())) {
        collect(below, end, (its, any) -> true, null, found);
      }
    }
    return found;
  }

  /** The test is of a vertex's role and the given one. */
  private static void collect(
      Level at,
      Step.End end,
      BiPredicate<@Nullable String, @Nullable String> fits,
      @Nullable String role,
      List<Occurrence> found) {
    for (int i = 0; i < at.made.size(); i++) {
      Occurrence made = at.made.get(i);
      Occurrence vertex = made.earlier == null ? made : made.earlier;
      for (Step.Candidate candidate : end.candidates()) {
        if (candidate.type() == vertex.type().index()
            && fits.test(vertex.role, role)
            && (vertex == made || vertex.level != at)) {
          found.add(vertex);
        }
      }
    }
  }
}
