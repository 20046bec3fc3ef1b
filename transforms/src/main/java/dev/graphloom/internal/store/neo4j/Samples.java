package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.tally.Counter;

/** Names elements in messages. */
final class Samples {
  private Samples() {}

  static String of(Element element) {
    return element instanceof Edge edge
        ? Values.show(edge.source())
            + (edge.relation() == null ? " -> " : " -" + edge.relation() + "-> ")
            + Values.show(edge.target())
        : Values.show(((Vertex) element).identity());
  }

  /** Counts the element, with a sample that does not depend on the order of arrival. */
  static void count(Counter counter, Element element, String detail) {
    int rank =
        element instanceof Edge edge
            ? Pair.of(edge).hashCode()
            : ((Vertex) element).identity().hashCode();
    counter.add(rank, () -> of(element) + detail);
  }
}
