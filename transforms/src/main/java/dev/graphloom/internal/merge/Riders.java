package dev.graphloom.internal.merge;

import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The edges of one record that lack nothing but one generated id. They ride with that vertex to the
 * group that numbers its copies, and so skip the lookup.
 */
final class Riders {
  /** They make one entry of the shuffle, which should stay small. */
  private static final int MOST_OF_A_VERTEX = 16;

  private final Merging merging;
  private final Outbox out;

  /** Both go by the order of a vertex in its record. */
  private final Map<Integer, List<OpenEdge>> byVertex = new HashMap<>();

  private final BitSet askedAfter = new BitSet();

  Riders(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
  }

  /** Starts the next record. */
  void clear() {
    byVertex.clear();
    askedAfter.clear();
  }

  /** False if the edge is not one of these. A follower keeps each question by itself. */
  boolean take(MadeEdge made, OpenEdge edge) {
    boolean forSource = edge.target() instanceof OpenEdge.Known;
    if (!merging.isKept()
        && (forSource || edge.source() instanceof OpenEdge.Known)
        && (forSource ? made.source() : made.target()) instanceof MadeEdge.Local end
        && end.vertex().isGenerated()) {
      List<OpenEdge> edges =
          byVertex.computeIfAbsent(end.vertex().order(), order -> new ArrayList<>(1));
      if (edges.size() < MOST_OF_A_VERTEX) {
        edges.add(edge);
        return true;
      }
    }
    noteQuestion(edge.source());
    noteQuestion(edge.target());
    return false;
  }

  /** Sends the vertex with its riders; false if it has none. */
  boolean send(Position at, Occurrence vertex) {
    List<OpenEdge> edges = byVertex.isEmpty() ? null : byVertex.remove(vertex.order());
    if (edges == null) {
      return false;
    }
    VertexEntry.Kind kind =
        askedAfter.get(vertex.order())
            ? VertexEntry.Kind.GENERATED_AND_AWAITED
            : VertexEntry.Kind.GENERATED;
    new VertexEntry(kind, 1, vertex.properties(), List.of(), edges)
        .send(merging, vertex.type(), at, 0, out);
    return true;
  }

  private void noteQuestion(OpenEdge.End end) {
    if (end instanceof OpenEdge.Awaited awaited) {
      askedAfter.set(awaited.order());
    }
  }
}
