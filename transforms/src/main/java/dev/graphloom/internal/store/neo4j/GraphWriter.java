package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.store.WriteOptions;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Writes and removes elements. Everything that it sends is safe to send twice, also at the same
 * time. A property whose value is null is erased.
 */
public final class GraphWriter {
  /** MERGE walks all edges of a pair for each one, so more than this many are matched in Java. */
  private static final int CROWDED = 16;

  private final Schema schema;
  private final Batcher batcher;
  private final List<Refusal> refusals = new ArrayList<>();

  /**
   * An element that the store did not take.
   *
   * @param cause groups refusals
   */
  public record Refusal(Element element, String cause, String reason) {
    @Override
    public String toString() {
      return Samples.of(element) + ": " + reason;
    }
  }

  /** How an edge is found: by MERGE on these properties, or in Java if they are null. */
  private record Route(@Nullable List<String> key) {}

  /**
   * @param lanes how many writers share the rate limit
   */
  public GraphWriter(Connection connection, Schema schema, WriteOptions options, int lanes) {
    this.schema = schema;
    this.batcher =
        new Batcher(
            connection,
            options,
            lanes,
            (element, failure) ->
                refusals.add(new Refusal(element, Fault.name(failure), Fault.reason(failure))));
  }

  /** What was refused so far. Every other element that was written is in the store. */
  public List<Refusal> refusals() {
    return List.copyOf(refusals);
  }

  /** Merges vertices and edges into what is stored. */
  public void merge(List<? extends Element> elements) {
    vertices(elements)
        .forEach((type, vertices) -> batcher.send(vertices, batch -> mergeVertices(type, batch)));
    edges(elements).forEach(this::mergeEdges);
  }

  /** As {@link #merge}, and quicker, for elements that are probably not stored. */
  public void create(List<Element> elements) {
    vertices(elements)
        .forEach((type, vertices) -> batcher.send(vertices, batch -> createVertices(type, batch)));
    edges(elements).forEach(this::createEdges);
  }

  /** Removes edges as {@link StoredEdges#delete} takes them, and vertices that have no edges. */
  void remove(List<Element> elements) {
    edges(elements)
        .forEach(
            (shape, edges) ->
                batcher.send(
                    edges,
                    batch ->
                        batcher.commit(
                            transaction -> {
                              new StoredEdges(transaction, shape).delete(batch);
                              return batch;
                            })));
    vertices(elements)
        .forEach(
            (type, vertices) ->
                batcher.send(
                    vertices,
                    batch ->
                        batcher.commit(
                            transaction ->
                                keys(type, batch)
                                    .run(transaction, Cypher.deleteVertices(type))
                                    .consume())));
  }

  private void createVertices(VertexType type, List<Vertex> batch) {
    try {
      store(type, new Rows<>(batch), Cypher.createVertices(type));
    } catch (Neo4jException e) {
      // The identity's constraint is what makes CREATE safe: a replay ends up here.
      if (Fault.of(e) != Fault.REFUSAL) {
        throw e;
      }
      mergeVertices(type, batch);
    }
  }

  private void mergeVertices(VertexType type, List<Vertex> batch) {
    store(type, keys(type, batch), Cypher.mergeVertices(type));
  }

  private void store(VertexType type, Rows<Vertex> rows, String statement) {
    rows.column("properties", Vertex::properties);
    if (!commitIfExact(rows, statement)) {
      throw new LoadException(
          "the store holds two "
              + type.label()
              + " vertices with one identity, so their constraint was dropped during the load");
    }
  }

  /** Stops trying once most of a batch has to be merged after all, as in a replay. */
  private void createEdges(EdgeShape shape, List<Edge> edges) {
    AtomicBoolean worthTrying = new AtomicBoolean(true);
    batcher.send(
        edges,
        batch -> {
          List<Edge> left =
              worthTrying.get() ? batcher.commit(new FirstEdges(shape, batch)::create) : batch;
          worthTrying.set(2 * left.size() <= batch.size());
          mergeEdges(shape, left);
        });
  }

  private void mergeEdges(EdgeShape shape, List<Edge> edges) {
    Map<Route, List<Edge>> routes = new LinkedHashMap<>();
    for (List<Edge> ofPair : Pair.group(edges).values()) {
      for (Edge edge : ofPair) {
        Route route = new Route(ofPair.size() > CROWDED ? null : mergeKey(shape, edge));
        routes.computeIfAbsent(route, unused -> new ArrayList<>()).add(edge);
      }
    }
    // Bare edges go first: once a pair has an edge with an occurrence, a bare MERGE finds that one.
    Stream.of(new Route(List.of()), new Route(shape.keys().get(0)), new Route(null))
        .distinct()
        .forEach(
            route ->
                batcher.send(
                    routes.getOrDefault(route, List.of()),
                    batch -> {
                      if (route.key() == null || !mergeInCypher(shape, route.key(), batch)) {
                        batcher
                            .commit(transaction -> new StoredEdges(transaction, shape).merge(batch))
                            .forEach(
                                edge ->
                                    refusals.add(
                                        new Refusal(
                                            edge,
                                            "MissingEnd",
                                            "one of its ends is not in the store")));
                      }
                    }));
  }

  private static @Nullable List<String> mergeKey(EdgeShape shape, Edge edge) {
    Struct properties = edge.properties();
    if (shape.isParallel()) {
      if (properties.isEmpty()) {
        return edge.copy() == 0 ? List.of() : shape.keys().get(0);
      }
      return properties.values().contains(Value.NULL) ? null : shape.keys().get(0);
    }
    List<String> key = shape.keys().get(0);
    return shape.keys().size() == 1
            && key.stream().map(properties::get).allMatch(BoltValues::isFindable)
        ? key
        : null;
  }

  private boolean mergeInCypher(EdgeShape shape, List<String> key, List<Edge> batch) {
    boolean hasProperties = batch.stream().anyMatch(edge -> !edge.properties().isEmpty());
    Rows<Edge> rows = new Rows<>(batch).ends(shape, Pair::of).key("r", key, shape::stored);
    if (hasProperties) {
      rows.column("properties", Edge::properties);
    }
    return commitIfExact(rows, Cypher.mergeEdges(shape, key, hasProperties));
  }

  private boolean commitIfExact(Rows<?> rows, String statement) {
    return batcher.commit(
        (Transaction transaction) -> {
          boolean exact = rows.matchOnce(transaction, statement);
          if (!exact) {
            transaction.rollback();
          }
          return exact;
        });
  }

  private static Rows<Vertex> keys(VertexType type, List<Vertex> batch) {
    return new Rows<>(batch).key("a", type.identity(), vertex -> vertex.identity().key());
  }

  private Map<VertexType, List<Vertex>> vertices(List<? extends Element> elements) {
    return byType(elements, Vertex.class, subject -> schema.vertex(subject.name()));
  }

  private Map<EdgeShape, List<Edge>> edges(List<? extends Element> elements) {
    return byType(elements, Edge.class, subject -> EdgeShape.of(schema, subject));
  }

  private static <T, E extends Element> Map<T, List<E>> byType(
      List<? extends Element> elements, Class<E> kind, Function<Subject, T> type) {
    Map<T, List<E>> groups = new LinkedHashMap<>();
    elements.stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .collect(Collectors.groupingBy(Subject::of, LinkedHashMap::new, Collectors.toList()))
        .forEach((subject, group) -> groups.put(type.apply(subject), group));
    return groups;
  }
}
