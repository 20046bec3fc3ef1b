package dev.graphloom.internal.merge;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the edges at each vertex, and sends the partial counts to {@link Degrees}: first all its
 * edges, then those of each expectation on degrees.
 */
final class DegreeSender {
  private static final int MOST_HELD = 200_000;
  private static final int MOST_HELD_BYTES = 16 << 20;

  private final Merging merging;
  private final Outbox out;
  private final boolean isNeeded;
  private final List<Expectation.Degree> expected;
  private final KeyCounts held;
  private final ByteSink key = new ByteSink();

  /** The edges of one source come side by side. */
  private @Nullable Identity source;

  private int sourceNumber;

  DegreeSender(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.expected = expected(merging.plan);
    this.isNeeded = merging.countsDegrees();
    this.held = new KeyCounts(1 + expected.size());
  }

  static List<Expectation.Degree> expected(Plan plan) {
    return plan.expectations().stream()
        .filter(Expectation.Degree.class::isInstance)
        .map(Expectation.Degree.class::cast)
        .toList();
  }

  /** Says that the load makes this vertex, so that it is checked even if it has no edge. */
  void enrol(Identity vertex, long rank) {
    for (Expectation.Degree degree : expected) {
      if (degree.vertex().equals(vertex.type())) {
        Entry entry = out.entry();
        merging.writeIdentity(vertex, entry);
        endKey(entry, true);
        entry.writeCount(merging.isKept() ? 0 : rank);
        out.send(Merging.DEGREES, entry);
        return;
      }
    }
  }

  void count(Edge edge) {
    if (!isNeeded) {
      return;
    }
    if (!edge.source().equals(source)) {
      source = edge.source();
      sourceNumber = numberOf(source);
    }
    int targetNumber = numberOf(edge.target());
    count(edge, sourceNumber, true, targetNumber == sourceNumber);
    if (targetNumber != sourceNumber) {
      count(edge, targetNumber, false, true);
    }
    if (held.size() >= MOST_HELD || held.keyBytes() >= MOST_HELD_BYTES) {
      flush();
    }
  }

  void flush() {
    for (int number = 0; number < held.size(); number++) {
      Entry entry = out.entry();
      held.key(number).copyRest(entry);
      endKey(entry, false);
      held.writeCounts(number, entry);
      out.send(Merging.DEGREES, entry);
    }
    held.clear();
    source = null;
  }

  private int numberOf(Identity vertex) {
    key.clear();
    merging.writeIdentity(vertex, key);
    return held.numberOf(key);
  }

  private void count(Edge edge, int number, boolean outgoing, boolean incoming) {
    held.increment(number, 0);
    for (int i = 0; i < expected.size(); i++) {
      Expectation.Degree degree = expected.get(i);
      boolean directed =
          switch (degree.direction()) {
            case IN -> incoming;
            case OUT -> outgoing;
            case ANY -> true;
          };
      if (directed
          && degree
              .edges()
              .selectsEdge(edge.source().type(), edge.relation(), edge.target().type())) {
        held.increment(number, 1 + i);
      }
    }
  }

  private static void endKey(Entry entry, boolean enrols) {
    entry.endGroup();
    entry.writeFlag(enrols);
    entry.endKey();
  }
}
