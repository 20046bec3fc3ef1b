package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Values;

/** The transactions of a {@link BoltFill}, each of which is one statement. */
final class FillBatch {

  /** Beyond these, most properties are absent from any one element. */
  private static final int MOST_VERTEX_COLUMNS = 24;

  private static final int MOST_EDGE_COLUMNS = 12;

  private final List<VertexTable> types;
  private final List<String> labels;
  private final @Nullable List<String> edgeColumns;
  private final String statement;

  FillBatch(Layout layout) {
    this.types = layout.vertices();
    this.labels = layout.tables().stream().map(Table::label).toList();
    this.edgeColumns =
        columns(
            layout.edges().stream()
                .flatMap(
                    table ->
                        table.fields().stream()
                            .filter(
                                field -> table.isParallel() || !field.equals(EdgeTable.OCCURRENCE)))
                .distinct()
                .toList(),
            MOST_EDGE_COLUMNS);
    this.statement = FillCypher.create(types, FillBatch::columns, edgeColumns);
  }

  /** Has the server plan the statement while the graph is being cut. */
  void plan(Transaction transaction) {
    new Rows<>(List.of()).run(transaction, "EXPLAIN " + statement).consume();
  }

  /**
   * Makes a batch ready to send, which needs no earlier batch to have been written.
   *
   * <p>Neo4j promises an id only within one transaction: another writer may have deleted a vertex,
   * and a new one got its id. So the ends from earlier batches come with their types and keys.
   *
   * @param ids where the transaction notes the ids of its vertices, and finds those of earlier ones
   * @return the work of the transaction. It is false, with no edge created, if an end is no longer
   *     the vertex that an earlier batch made.
   */
  Predicate<Transaction> prepare(NumberedGraph graph, Neighbourhoods.Batch batch, long[] ids) {
    int[] edges = batch.edges();
    Rows<Struct> rows =
        rows(IntStream.of(edges).mapToObj(graph.edges::properties).toList(), edgeColumns);
    int[] ends = new int[batch.vertices().length + 2 * edges.length];
    Map<Integer, Integer> places = new HashMap<>(2 * ends.length);
    Map<Integer, List<Integer>> byType =
        IntStream.of(batch.vertices())
            .boxed()
            .collect(Collectors.groupingBy(vertex -> graph.vertices.tables[vertex]));
    for (int type = 0; type < types.size(); type++) {
      List<Integer> vertices = byType.getOrDefault(type, List.of());
      vertices.forEach(vertex -> place(vertex, places, ends));
      rows.columnsOf(FillCypher.prefix(type), vertices(graph, types.get(type), vertices));
    }
    int[] sources = new int[edges.length];
    int[] targets = new int[edges.length];
    int[] tables = new int[edges.length];
    for (int i = 0; i < edges.length; i++) {
      sources[i] = place(graph.sources[edges[i]], places, ends);
      targets[i] = place(graph.targets[edges[i]], places, ends);
      tables[i] = graph.edges.tables[edges[i]];
    }
    int[] earlier = Arrays.copyOfRange(ends, batch.vertices().length, places.size());
    rows.with(Map.of("a", Values.value(sources), "b", Values.value(targets)))
        .with(Map.of("table", Values.value(tables), "labels", labels))
        .columnsOf(earlierEnds(graph, earlier));
    return transaction -> {
      long[] earlierIds = IntStream.of(earlier).mapToLong(end -> ids[end]).toArray();
      List<Record> answer =
          rows.with(Map.of("ends", earlierIds)).run(transaction, statement).list();
      for (Record row : answer) {
        org.neo4j.driver.Value made = row.get(0);
        for (int i = 0; i < made.size(); i++) {
          ids[ends[i]] = made.get(i).asLong();
        }
      }
      return !answer.isEmpty();
    };
  }

  private static Rows<Struct> vertices(
      NumberedGraph graph, VertexTable type, List<Integer> numbers) {
    Rows<Struct> rows =
        rows(numbers.stream().map(graph.vertices::properties).toList(), columns(type));
    return type.isLabelled()
        ? rows.column("labels", stored -> Labels.list(Labels.of(stored)))
        : rows;
  }

  private Rows<Struct> earlierEnds(NumberedGraph graph, int[] ends) {
    Rows<Struct> rows =
        new Rows<>(IntStream.of(ends).mapToObj(graph::key).toList())
            .with(
                Map.of(
                    "type",
                    Values.value(
                        IntStream.of(ends).map(end -> graph.vertices.tables[end]).toArray())));
    int widest = types.stream().mapToInt(type -> type.identity().size()).max().orElse(0);
    for (int n = 0; n < widest; n++) {
      int field = n;
      rows.column("k" + field, key -> field < key.size() ? key.value(field) : Value.NULL);
    }
    return rows;
  }

  private static int place(int vertex, Map<Integer, Integer> places, int[] ends) {
    Integer known = places.putIfAbsent(vertex, places.size());
    if (known != null) {
      return known;
    }
    ends[places.size() - 1] = vertex;
    return places.size() - 1;
  }

  private static Rows<Struct> rows(List<Struct> stored, @Nullable List<String> columns) {
    Rows<Struct> rows = new Rows<>(stored);
    if (columns == null) {
      return rows.column("properties", Labels::without);
    }
    for (int n = 0; n < columns.size(); n++) {
      String field = columns.get(n);
      // A column that is left out reads as null.
      if (stored.stream().anyMatch(properties -> properties.has(field))) {
        rows.column("p" + n, properties -> properties.get(field));
      }
    }
    return rows;
  }

  private static @Nullable List<String> columns(VertexTable type) {
    return columns(type.fields(), MOST_VERTEX_COLUMNS);
  }

  /** Null if each row is to be a map. */
  private static @Nullable List<String> columns(List<String> fields, int most) {
    return fields.size() > most
        ? null
        : fields.stream().filter(field -> !Labels.isReserved(field)).toList();
  }
}
