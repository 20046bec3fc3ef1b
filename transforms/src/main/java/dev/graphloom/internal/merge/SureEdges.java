package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Edges whose reference creates its end if need be. Their ends are known without asking, so they
 * skip the lookup, and one question for each key creates that and counts for them all.
 */
final class SureEdges {
  private static final int MOST_KEYS = 100_000;

  private final Merging merging;
  private final Outbox out;
  private final EdgeSender edges;
  private final Map<Asked, Earliest> held = new HashMap<>();

  private record Asked(
      int edgeType, @Nullable String relation, boolean forSource, Struct key, Step.Search search) {
    // Written out, because the generated ones are slow until the JIT compiler has caught up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Asked that
          && edgeType == that.edgeType
          && forSource == that.forSource
          && search == that.search
          && Objects.equals(relation, that.relation)
          && key.equals(that.key);
    }

    @Override
    public int hashCode() {
      return 31 * (key.hashCode() + edgeType) + Objects.hashCode(relation);
    }
  }

  private static final class Earliest {
    OpenEdge edge;
    long edges;

    Earliest(OpenEdge edge) {
      this.edge = edge;
    }
  }

  SureEdges(Merging merging, Outbox out, EdgeSender edges) {
    this.merging = merging;
    this.out = out;
    this.edges = edges;
  }

  /** False if the edge is not one of these. A follower keeps each question by itself. */
  boolean send(OpenEdge edge) {
    boolean forSource = edge.target() instanceof OpenEdge.Known;
    if (merging.isKept()
        || edge.variants().size() != 1
        || !((forSource ? edge.target() : edge.source()) instanceof OpenEdge.Known known)
        || !((forSource ? edge.source() : edge.target()) instanceof OpenEdge.Sought sought)
        || !Question.creates(edge, sought)) {
      return false;
    }
    MadeEdge.Wanted key = sought.reference().keys().get(0);
    MadeEdge.Variant variant = edge.variants().get(0);
    if (!hasOneSpelling(key)
        || !key.type()
            .name()
            .equals(forSource ? variant.type().source() : variant.type().target())) {
      return false;
    }
    Identity end = new Identity(key.type().name(), key.values());
    edges.send(
        edge.at(), forSource ? end : known.vertex(), forSource ? known.vertex() : end, variant);
    Asked asked =
        new Asked(
            variant.type().index(),
            variant.relation(),
            forSource,
            key.values(),
            edge.policy().search());
    Earliest earliest = held.get(asked);
    if (earliest == null) {
      earliest = new Earliest(edge);
      held.put(asked, earliest);
    }
    earliest.edges++;
    if (edge.at().compareTo(earliest.edge.at()) < 0) {
      earliest.edge = edge;
    }
    if (held.size() >= MOST_KEYS) {
      flush();
    }
    return true;
  }

  void flush() {
    for (Earliest earliest : held.values()) {
      Question question = Question.of(earliest.edge, earliest.edges);
      LookupEntry.ask(merging, requireNonNull(question.key()), question, out);
    }
    held.clear();
  }

  /** Otherwise the vertex may have 1.0 where the reference has 1. */
  private static boolean hasOneSpelling(MadeEdge.Wanted key) {
    for (int i = 0; i < key.values().size(); i++) {
      if (!(key.values().value(i) instanceof Value.Text)
          && requireNonNull(key.type().property(key.values().name(i))).type() != ValueType.INT) {
        return false;
      }
    }
    return true;
  }
}
