package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.shuffle.Outbox;

/**
 * Edges whose reference creates its end if need be. Their ends are known without asking, so they
 * skip the lookup, and one question for each key creates that and counts for them all.
 */
final class SureEdges {
  private final Merging merging;
  private final Outbox out;
  private final EdgeSender edges;
  private final ByteSink asked = new ByteSink();

  /** The edges that wait for each question. */
  private final Repeats held = new Repeats();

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
    asked.clear();
    asked.writeCount(variant.type().index());
    merging.codec.writeName(variant.relation(), asked);
    asked.writeFlag(forSource);
    asked.writeCount(OpenEdge.SEARCH.indexOf(edge.policy().search()));
    merging.codec.writeStruct(key.values(), asked);
    hold(edge);
    return true;
  }

  void flush() {
    for (int number = 0; number < held.size(); number++) {
      Question question =
          Question.of(OpenEdge.read(merging, held.earliest(number)), held.count(number));
      LookupEntry.ask(merging, requireNonNull(question.key()), question, out);
    }
    held.clear();
  }

  private void hold(OpenEdge edge) {
    ByteSink earliest = held.add(asked, edge.at());
    if (earliest != null) {
      edge.writeTo(merging, earliest);
    }
    if (held.isFull()) {
      flush();
    }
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
