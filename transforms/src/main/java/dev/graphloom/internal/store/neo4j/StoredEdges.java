package dev.graphloom.internal.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.driver.Transaction;

/** The relationships between given pairs of vertices, within one transaction. */
final class StoredEdges {
  private final Transaction transaction;
  private final EdgeShape shape;

  /** The id is valid only in this transaction. */
  record Found(String id, Struct properties) {}

  private record Update(String id, Struct properties) {}

  StoredEdges(Transaction transaction, EdgeShape shape) {
    this.transaction = transaction;
    this.shape = shape;
  }

  /**
   * For each pair, its relationships.
   *
   * @param wanted the properties of the edges sought; a crowded pair need not send the others
   */
  List<List<Found>> find(List<Pair> pairs, Stream<Struct> wanted) {
    List<Value> values =
        shape
            .distinguishing()
            .map(
                field ->
                    wanted.map(edge -> edge.get(field)).filter(value -> !value.isNull()).toList())
            .orElse(List.of());
    List<List<Found>> found =
        Stream.<List<Found>>generate(ArrayList::new).limit(pairs.size()).toList();
    new Rows<>(pairs)
        .ends(shape, pair -> pair)
        .constant(
            "wanted",
            values.stream().allMatch(BoltValues::isFindable) ? new Value.Items(values) : Value.NULL)
        .run(transaction, Cypher.findEdges(shape))
        .forEachRemaining(
            row ->
                found
                    .get(row.get(0).asInt())
                    .add(new Found(row.get(1).asString(), BoltValues.struct(row.get(2).asMap()))));
    return found;
  }

  /**
   * Updates or creates each edge under a lock on its source, and returns those that lack an end.
   */
  List<Edge> merge(List<Edge> edges) {
    Map<Pair, List<Edge>> byPair = Pair.group(edges);
    List<Pair> pairs = lock(List.copyOf(byPair.keySet()));
    List<List<Struct>> wanted =
        pairs.stream()
            .map(pair -> requireNonNull(byPair.remove(pair)).stream().map(shape::stored).toList())
            .toList();
    List<List<Found>> stored = find(pairs, wanted.stream().flatMap(List::stream));
    List<Update> updates = new ArrayList<>();
    List<Map.Entry<Pair, Struct>> missing = new ArrayList<>();
    for (int p = 0; p < pairs.size(); p++) {
      int[] matches =
          EdgeMatcher.match(
              shape, wanted.get(p), stored.get(p).stream().map(Found::properties).toList());
      for (int w = 0; w < matches.length; w++) {
        Struct properties = wanted.get(p).get(w);
        if (matches[w] == EdgeMatcher.NONE) {
          missing.add(Map.entry(pairs.get(p), properties));
        } else if (!EdgeMatcher.holds(stored.get(p).get(matches[w]).properties(), properties)) {
          updates.add(new Update(stored.get(p).get(matches[w]).id(), properties));
        }
      }
    }
    if (!updates.isEmpty()) {
      new Rows<>(updates)
          .column("id", update -> Value.of(update.id()))
          .column("properties", Update::properties)
          .run(transaction, Cypher.UPDATE_EDGES)
          .consume();
    }
    if (!missing.isEmpty()
        && !new Rows<>(missing)
            .ends(shape, Map.Entry::getKey)
            .column("properties", Map.Entry::getValue)
            .matchOnce(transaction, Cypher.createEdges(shape))) {
      throw new LoadException(
          "an end of "
              + shape.subject()
              + " was removed or doubled by another writer during the load");
    }
    return byPair.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Deletes one relationship for each edge. Here an edge has all the properties that are stored,
   * and its copy number says how many equal relationships must stay, which makes a replay harmless.
   */
  void delete(List<Edge> edges) {
    Map<Pair, List<Edge>> byPair = Pair.group(edges);
    List<Pair> pairs = lock(List.copyOf(byPair.keySet()));
    List<List<Found>> stored = find(pairs, edges.stream().map(Edge::properties));
    List<String> ids = new ArrayList<>();
    for (int p = 0; p < pairs.size(); p++) {
      Map<Struct, Deque<Found>> equal =
          stored.get(p).stream()
              .collect(
                  Collectors.groupingBy(
                      Found::properties, Collectors.toCollection(ArrayDeque::new)));
      for (Edge edge : requireNonNull(byPair.get(pairs.get(p)))) {
        Deque<Found> left = equal.get(edge.properties());
        if (left != null && left.size() > edge.copy()) {
          ids.add(left.pop().id());
        }
      }
    }
    new Rows<>(ids).column("id", Value::of).run(transaction, Cypher.DELETE_EDGES).consume();
  }

  /** Returns the pairs whose ends both exist. */
  private List<Pair> lock(List<Pair> pairs) {
    return new Rows<>(pairs)
        .ends(shape, pair -> pair).run(transaction, Cypher.lockPairs(shape)).stream()
            .map(row -> row.get(0).asInt())
            .distinct()
            .map(pairs::get)
            .toList();
  }
}
