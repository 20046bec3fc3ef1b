package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
    Rows<Integer> rows = rows(numbers, columns, vertex -> graph.vertices.properties[vertex]);
    if (type.isLabelled()) {
      rows.column("labels", vertex -> Labels.list(Labels.of(graph.vertices.properties[vertex])));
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
    Rows<Integer> earlier =
        new Rows<>(IntStream.of(ends).limit(places.size()).skip(own).boxed().toList())
            .column("type", vertex -> Value.of(graph.vertices.tables[vertex]));
    int widest = types.stream().mapToInt(type -> type.identity().size()).max().orElse(0);
    for (int n = 0; n < widest; n++) {
      int field = n;
      earlier.column("k" + field, vertex -> keyField(graph, vertex, field));
    }
    long[] endIds = IntStream.of(ends).limit(places.size()).mapToLong(end -> ids[end]).toArray();
    return rows(IntStream.of(edges).boxed().toList(), edgeColumns, e -> graph.edges.properties[e])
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

  private Value keyField(NumberedGraph graph, int vertex, int field) {
    List<String> identity = types.get(graph.vertices.tables[vertex]).identity();
    return field < identity.size()
        ? graph.vertices.properties[vertex].get(identity.get(field))
        : Value.NULL;
  }

  private static Rows<Integer> rows(
      List<Integer> numbers, @Nullable List<String> columns, Function<Integer, Struct> stored) {
    Rows<Integer> rows = new Rows<>(numbers);
    if (columns == null) {
      return rows.column("properties", number -> Labels.without(stored.apply(number)));
    }
    for (int n = 0; n < columns.size(); n++) {
      String field = columns.get(n);
      // A column that is left out reads as null.
      if (numbers.stream().anyMatch(number -> stored.apply(number).has(field))) {
        rows.column("p" + n, number -> stored.apply(number).get(field));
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
