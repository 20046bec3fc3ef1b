package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Values;

/**
 * The transactions of a {@link BoltFill}: a statement for each vertex type, and one for all edges.
 * Planning a statement costs a fresh server as much as creating many thousands of elements.
 */
final class FillBatch {

  /** Beyond these, most properties are absent from any one element. */
  private static final int MOST_VERTEX_COLUMNS = 24;

  private static final int MOST_EDGE_COLUMNS = 12;

  private final List<VertexTable> types;
  private final List<String> labels;
  private final @Nullable List<String> edgeColumns;
  private final String edgeStatement;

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
    this.edgeStatement = FillCypher.createEdges(types, edgeColumns);
  }

  /** Has the server plan each statement, which every writer would otherwise do at once. */
  void plan(Transaction transaction) {
    new Rows<>(List.of()).with(Map.of("ends", List.of())).run(transaction, edgeStatement).consume();
    for (VertexTable type : types) {
      if (type.rows() > 0) {
        new Rows<>(List.of())
            .run(transaction, FillCypher.createVertices(type, columns(type)))
            .consume();
      }
    }
  }

  /**
   * Makes a batch ready to send, which needs no earlier batch to have been written.
   *
   * @param ids where the transaction notes the ids of its vertices, and finds those of earlier ones
   * @return the work of the transaction. It is false, with no edge created, if an end is no longer
   *     the vertex that an earlier batch made.
   */
  Predicate<Transaction> prepare(NumberedGraph graph, Neighbourhoods.Batch batch, long[] ids) {
    List<NewVertices> vertices = new ArrayList<>();
    IntStream.of(batch.vertices())
        .boxed()
        .collect(Collectors.groupingBy(vertex -> graph.vertices.tables[vertex]))
        .forEach((table, numbers) -> vertices.add(vertices(graph, types.get(table), numbers)));
    Predicate<Transaction> edges =
        batch.edges().length == 0 ? transaction -> true : edges(graph, batch, ids);
    return transaction -> {
      for (NewVertices ofType : vertices) {
        ofType.create(transaction, ids);
      }
      return edges.test(transaction);
    };
  }

  private record NewVertices(List<Integer> numbers, Rows<Struct> rows, String statement) {
    void create(Transaction transaction, long[] ids) {
      org.neo4j.driver.Value created = rows.run(transaction, statement).single().get(0);
      for (int i = 0; i < numbers.size(); i++) {
        ids[numbers.get(i)] = created.get(i).asLong();
      }
    }
  }

  private static NewVertices vertices(
      NumberedGraph graph, VertexTable type, List<Integer> numbers) {
    List<String> columns = columns(type);
    Rows<Struct> rows = rows(numbers.stream().map(graph.vertices::properties).toList(), columns);
    if (type.isLabelled()) {
      rows.column("labels", stored -> Labels.list(Labels.of(stored)));
    }
    return new NewVertices(numbers, rows, FillCypher.createVertices(type, columns));
  }

  /**
   * Neo4j promises an id only within one transaction: another writer may have deleted a vertex, and
   * a new one got its id. So the ends from earlier batches come last, with their types and keys.
   */
  private Predicate<Transaction> edges(
      NumberedGraph graph, Neighbourhoods.Batch batch, long[] ids) {
    int[] edges = batch.edges();
    int own = batch.vertices().length;
    int[] ends = new int[own + 2 * edges.length];
    Map<Integer, Integer> places = new HashMap<>(2 * ends.length);
    for (int vertex : batch.vertices()) {
      place(vertex, places, ends);
    }
    int[] sources = new int[edges.length];
    int[] targets = new int[edges.length];
    int[] tables = new int[edges.length];
    for (int i = 0; i < edges.length; i++) {
      sources[i] = place(graph.sources[edges[i]], places, ends);
      targets[i] = place(graph.targets[edges[i]], places, ends);
      tables[i] = graph.edges.tables[edges[i]];
    }
    int count = places.size();
    Rows<Struct> rows =
        rows(IntStream.of(edges).mapToObj(graph.edges::properties).toList(), edgeColumns)
            .with(
                Map.of(
                    "a",
                    Values.value(sources),
                    "b",
                    Values.value(targets),
                    "table",
                    Values.value(tables)))
            .with(Map.of("labels", labels, "own", own))
            .columnsOf(earlierEnds(graph, Arrays.copyOfRange(ends, own, count)));
    return transaction -> {
      long[] endIds = Arrays.stream(ends, 0, count).mapToLong(end -> ids[end]).toArray();
      return rows.with(Map.of("ends", endIds))
              .run(transaction, edgeStatement)
              .single()
              .get(0)
              .asLong()
          == edges.length;
    };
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
