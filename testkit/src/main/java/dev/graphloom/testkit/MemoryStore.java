package dev.graphloom.testkit;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.Access;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Deletes;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.PrimitiveStore;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.Upserts;
import dev.graphloom.spi.VertexTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code memory:NAME}: a store in the heap, for tests that need thousands of them. */
public final class MemoryStore implements PrimitiveStore {
  private static final Map<String, Graph> GRAPHS = new ConcurrentHashMap<>();

  public MemoryStore() {}

  /** A new target. */
  public static String target() {
    return "memory:" + UUID.randomUUID();
  }

  public static Graph of(String target) {
    return GRAPHS.computeIfAbsent(target.substring("memory:".length()), name -> new Graph());
  }

  public static void drop(String target) {
    GRAPHS.remove(target.substring("memory:".length()));
  }

  @Override
  public String scheme() {
    return "memory";
  }

  @Override
  public Connection open(Access access) {
    return of("memory:" + access.location());
  }

  private record Node(String label, ByteBuffer key) {
    static Node of(VertexTable table, Struct key) {
      return new Node(table.label(), Values.project(key, table.identity()));
    }
  }

  private record Pair(Node source, String label, Node target) {
    static Pair of(EdgeTable table, Edge edge) {
      return new Pair(
          Node.of(table.source(), edge.source().key()),
          table.label(),
          Node.of(table.target(), edge.target().key()));
    }
  }

  /** One database. */
  public static final class Graph implements Connection, Upserts, Deletes, Reads {
    private final String id = UUID.randomUUID().toString();
    private final Map<Node, Struct> nodes = new HashMap<>();
    private final Map<Pair, List<Struct>> pairs = new HashMap<>();

    /** How many elements it was sent. */
    public long written;

    /** Told of each batch before it is applied. */
    public volatile Consumer<List<?>> meddler = batch -> {};

    public volatile boolean isAway;

    @Override
    public void check() {
      if (isAway) {
        throw new StoreException(StoreException.Kind.OUTAGE, "", "the store is away", null);
      }
    }

    /** The properties of each vertex. */
    public synchronized List<Struct> vertices() {
      return List.copyOf(nodes.values());
    }

    /** A sorted line for each element. */
    public synchronized List<String> lines() {
      return Stream.concat(
              nodes.keySet().stream().map(this::show),
              pairs.entrySet().stream()
                  .flatMap(
                      pair ->
                          pair.getValue().stream()
                              .map(
                                  edge ->
                                      show(pair.getKey().source())
                                          + " -"
                                          + pair.getKey().label()
                                          + show(edge)
                                          + "-> "
                                          + show(pair.getKey().target()))))
          .sorted()
          .toList();
    }

    @Override
    public Optional<Upserts> upserts() {
      return Optional.of(this);
    }

    @Override
    public Optional<Deletes> deletes() {
      return Optional.of(this);
    }

    @Override
    public Optional<Reads> reads() {
      return Optional.of(this);
    }

    @Override
    public synchronized void upsertVertices(
        VertexTable table, List<Vertex> batch, boolean probablyNew) {
      take(batch);
      for (Vertex vertex : batch) {
        requireUnique(table, vertex);
        Struct before = nodes.getOrDefault(Node.of(table, vertex.identity().key()), Struct.EMPTY);
        Set<String> labels = new TreeSet<>(Labels.of(before));
        labels.addAll(Labels.of(vertex.properties()));
        Labels.dropped(vertex.properties()).forEach(labels::remove);
        nodes.put(
            Node.of(table, vertex.identity().key()),
            Labels.with(overlay(before, vertex.properties()), labels));
      }
    }

    @Override
    public synchronized List<Edge> upsertEdges(
        EdgeTable table, List<Edge> batch, boolean probablyNew) {
      take(batch);
      List<Edge> missing = new ArrayList<>();
      batch.stream()
          .collect(Collectors.groupingBy(edge -> Pair.of(table, edge)))
          .forEach(
              (pair, edges) -> {
                if (!nodes.containsKey(pair.source()) || !nodes.containsKey(pair.target())) {
                  missing.addAll(edges);
                  return;
                }
                List<Struct> stored = pairs.computeIfAbsent(pair, absent -> new ArrayList<>());
                List<Struct> wanted = edges.stream().map(table::stored).toList();
                int[] matches = table.match(wanted, stored);
                for (int i = 0; i < matches.length; i++) {
                  if (matches[i] == EdgeTable.ABSENT) {
                    stored.add(Values.withoutNulls(wanted.get(i)));
                  } else {
                    stored.set(matches[i], overlay(stored.get(matches[i]), wanted.get(i)));
                  }
                }
              });
      return missing;
    }

    @Override
    public synchronized void deleteVertices(VertexTable table, List<Struct> keys) {
      take(keys);
      Set<Node> joined =
          pairs.keySet().stream()
              .flatMap(pair -> Stream.of(pair.source(), pair.target()))
              .collect(Collectors.toSet());
      keys.stream()
          .map(key -> Node.of(table, key))
          .filter(node -> !joined.contains(node))
          .forEach(nodes::remove);
    }

    @Override
    public synchronized void deleteEdges(EdgeTable table, List<Edge> batch) {
      take(batch);
      batch.stream()
          .collect(Collectors.groupingBy(edge -> Pair.of(table, edge)))
          .forEach(
              (pair, gone) ->
                  pairs.computeIfPresent(
                      pair,
                      (same, stored) -> {
                        table.doomed(gone, stored).stream()
                            .sorted(Comparator.reverseOrder())
                            .forEach(index -> stored.remove((int) index));
                        return stored.isEmpty() ? null : stored;
                      }));
    }

    @Override
    public Optional<String> id() {
      return Optional.of(id);
    }

    @Override
    public synchronized long count(Table table) {
      return elements(table).count();
    }

    @Override
    public synchronized void scan(Table table, boolean otherNames, Consumer<Element> consumer) {
      elements(table).forEach(consumer);
    }

    @Override
    public synchronized List<Vertex> fetchVertices(VertexTable table, List<Struct> keys) {
      List<String> fields = keys.get(0).names();
      Set<ByteBuffer> wanted =
          keys.stream().map(key -> Values.project(key, fields)).collect(Collectors.toSet());
      return elements(table)
          .map(Vertex.class::cast)
          .filter(vertex -> wanted.contains(Values.project(vertex.properties(), fields)))
          .toList();
    }

    @Override
    public synchronized List<Edge> fetchEdges(EdgeTable table, List<Edge> like) {
      Set<Pair> wanted =
          like.stream().map(edge -> Pair.of(table, edge)).collect(Collectors.toSet());
      return elements(table)
          .map(Edge.class::cast)
          .filter(edge -> wanted.contains(Pair.of(table, edge)))
          .toList();
    }

    @Override
    public boolean isIndexed(VertexTable table, List<String> fields) {
      return true;
    }

    @Override
    public List<List<String>> uniqueKeys(Table table) {
      return List.of();
    }

    @Override
    public synchronized List<Struct> held(
        VertexTable table, List<Struct> keys, List<EdgeTable> own) {
      Set<Node> held =
          pairs.keySet().stream()
              .filter(pair -> own.stream().noneMatch(edges -> holds(edges, pair)))
              .flatMap(pair -> Stream.of(pair.source(), pair.target()))
              .collect(Collectors.toSet());
      return keys.stream().filter(key -> held.contains(Node.of(table, key))).toList();
    }

    @Override
    public Map<String, Long> otherRelations(
        VertexTable source, VertexTable target, List<String> labels) {
      return Map.of();
    }

    private void requireUnique(VertexTable table, Vertex vertex) {
      Node own = Node.of(table, vertex.identity().key());
      for (Table.Index index : table.indexes()) {
        Struct wanted = Values.withoutNulls(Values.pick(vertex.properties(), index.fields()));
        if (index.kind() == Table.Index.Kind.UNIQUE
            && wanted.size() == index.fields().size()
            && nodes.entrySet().stream()
                .anyMatch(
                    other ->
                        other.getKey().label().equals(own.label())
                            && !other.getKey().equals(own)
                            && Values.pick(other.getValue(), index.fields()).equals(wanted))) {
          throw new StoreException(
              StoreException.Kind.REFUSAL, "Unique", wanted + " is taken", null);
        }
      }
    }

    private void take(List<?> batch) {
      meddler.accept(batch);
      written += batch.size();
    }

    private Stream<Element> elements(Table table) {
      if (table instanceof EdgeTable edges) {
        return pairs.entrySet().stream()
            .filter(pair -> holds(edges, pair.getKey()))
            .flatMap(
                pair ->
                    pair.getValue().stream()
                        .map(
                            edge ->
                                new Edge(
                                    edges
                                        .source()
                                        .vertex(stored(pair.getKey().source()))
                                        .identity(),
                                    edges.relation(),
                                    edges
                                        .target()
                                        .vertex(stored(pair.getKey().target()))
                                        .identity(),
                                    own(table, edge),
                                    0)));
      }
      return nodes.entrySet().stream()
          .filter(node -> node.getKey().label().equals(table.label()))
          .map(node -> ((VertexTable) table).vertex(own(table, node.getValue())));
    }

    private static boolean holds(EdgeTable table, Pair pair) {
      return pair.label().equals(table.label())
          && pair.source().label().equals(table.source().label())
          && pair.target().label().equals(table.target().label());
    }

    private static Struct own(Table table, Struct properties) {
      return Labels.with(
          Values.withoutNulls(Values.pick(properties, table.fields())), Labels.of(properties));
    }

    private static Struct overlay(Struct before, Struct written) {
      return Values.withoutNulls(before.toBuilder().putAll(written).build());
    }

    private String show(Node node) {
      return node.label() + show(stored(node));
    }

    private Struct stored(Node node) {
      return requireNonNull(nodes.get(node));
    }

    private static String show(Struct properties) {
      return properties.names().stream()
          .sorted()
          .map(name -> name + "=" + Json.toText(properties.get(name)))
          .collect(Collectors.joining(" ", "{", "}"));
    }
  }
}
