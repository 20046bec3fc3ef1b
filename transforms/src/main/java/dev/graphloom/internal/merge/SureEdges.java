package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.Arrays;

/**
 * Edges whose reference creates its end if need be. Their ends are known without asking, so they
 * skip the lookup, and one question for each key creates that and counts for them all.
 */
final class SureEdges {
  private static final int MOST_KEYS = 100_000;
  private static final int MOST_BYTES = 16 << 20;

  private final Merging merging;
  private final Outbox out;
  private final EdgeSender edges;
  private final ByteSink asked = new ByteSink();

  /**
   * How many edges wait for each question. It is all bytes, which the garbage collector passes
   * over.
   */
  private final KeyCounts held = new KeyCounts(1);

  /** The earliest edge of each question, from its place in {@link #starts}. */
  private final ByteSink earliest = new ByteSink();

  private int[] starts = new int[1];
  private Position furthest = Position.NOWHERE;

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
          Question.of(OpenEdge.read(merging, earliest(number)), held.count(number, 0));
      LookupEntry.ask(merging, requireNonNull(question.key()), question, out);
    }
    held.clear();
    earliest.clear();
    furthest = Position.NOWHERE;
  }

  private void hold(OpenEdge edge) {
    int number = held.numberOf(asked);
    if (number == starts.length) {
      starts = Arrays.copyOf(starts, 2 * number);
    }
    boolean isInOrder = edge.at().compareTo(furthest) >= 0;
    if (held.count(number, 0) == 0
        || (!isInOrder && edge.at().compareTo(Position.read(earliest(number))) < 0)) {
      starts[number] = earliest.size();
      edge.writeTo(merging, earliest);
    }
    furthest = isInOrder ? edge.at() : furthest;
    held.increment(number, 0);
    if (held.size() >= MOST_KEYS || earliest.size() >= MOST_BYTES) {
      flush();
    }
  }

  /** The edge, which starts with its position. */
  private ByteSource earliest(int number) {
    return new ByteSource(earliest.buffer(), starts[number], earliest.size());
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
