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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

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
   * Creates a batch, and notes the ids of its vertices.
   *
   * @return false, with no edge created, if an end is no longer the vertex that an earlier batch
   *     made
   */
  boolean write(
      NumberedGraph graph, Neighbourhoods.Batch batch, long[] ids, Transaction transaction) {
    IntStream.of(batch.vertices())
        .boxed()
        .collect(Collectors.groupingBy(vertex -> graph.vertices.tables[vertex]))
        .forEach(
            (table, numbers) -> createVertices(graph, types.get(table), numbers, ids, transaction));
    return batch.edges().length == 0 || createEdges(graph, batch, ids, transaction);
  }

  private static void createVertices(
      NumberedGraph graph,
      VertexTable type,
      List<Integer> numbers,
      long[] ids,
      Transaction transaction) {
    List<String> columns = columns(type);
    Rows<Struct> rows = rows(numbers.stream().map(graph.vertices::properties).toList(), columns);
    if (type.isLabelled()) {
      rows.column("labels", stored -> Labels.list(Labels.of(stored)));
    }
    org.neo4j.driver.Value created =
        rows.run(transaction, FillCypher.createVertices(type, columns)).single().get(0);
    for (int i = 0; i < numbers.size(); i++) {
      ids[numbers.get(i)] = created.get(i).asLong();
    }
  }

  /**
   * Neo4j promises an id only within one transaction: another writer may have deleted a vertex, and
   * a new one got its id. So the ends from earlier batches come last, with their types and keys.
   */
  private boolean createEdges(
      NumberedGraph graph, Neighbourhoods.Batch batch, long[] ids, Transaction transaction) {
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
    int[] others = Arrays.copyOfRange(ends, own, places.size());
    Rows<Struct> earlier =
        new Rows<>(IntStream.of(others).mapToObj(graph::key).toList())
            .with(
                Map.of(
                    "type", IntStream.of(others).map(end -> graph.vertices.tables[end]).toArray()));
    int widest = types.stream().mapToInt(type -> type.identity().size()).max().orElse(0);
    for (int n = 0; n < widest; n++) {
      int field = n;
      earlier.column("k" + field, key -> field < key.size() ? key.value(field) : Value.NULL);
    }
    long[] endIds = IntStream.of(ends).limit(places.size()).mapToLong(end -> ids[end]).toArray();
    return rows(IntStream.of(edges).mapToObj(graph.edges::properties).toList(), edgeColumns)
            .with(Map.of("a", sources, "b", targets, "table", tables, "labels", labels))
            .with(Map.of("ends", endIds, "own", own))
            .columnsOf(earlier)
            .run(transaction, edgeStatement)
            .single()
            .get(0)
            .asLong()
        == edges.length;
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
