package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The two ends of an edge. */
record Pair(Identity source, Identity target) {
  static Pair of(Edge edge) {
    return new Pair(edge.source(), edge.target());
  }

  /** Groups edges by their ends, in the order of their first appearance. */
  static Map<Pair, List<Edge>> group(List<Edge> edges) {
    return edges.stream()
        .collect(Collectors.groupingBy(Pair::of, LinkedHashMap::new, Collectors.toList()));
  }
}
