package dev.graphloom.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Ends;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads Neo4j. It fetches only a table's own fields, whatever else others have stored there. */
record Neo4jReads(Bolt bolt, Supplier<Optional<String>> databaseId, ToLongFunction<Table> counters)
    implements Reads {
  @Override
  public Optional<String> id() {
    return databaseId.get();
  }

  @Override
  public long count(Table table) {
    return table instanceof VertexTable
        ? counters.applyAsLong(table)
        : bolt.list("MATCH " + Syntax.any(table) + " RETURN count(*)").get(0).get(0).asLong();
  }

  /** The count store answers for one label and a type, not for two labels. */
  @Override
  public String counter(EdgeTable table) {
    return Syntax.fromSource(table);
  }

  @Override
  public long readCounter(EdgeTable table) {
    return counters.applyAsLong(table);
  }

  @Override
  public void scan(Table table, boolean otherNames, Consumer<Element> consumer) {
    new TableScan(bolt, table, Projection.from(table, otherNames), consumer)
        .run(counters.applyAsLong(table));
  }

  @Override
  public List<Vertex> fetchVertices(VertexTable table, List<Struct> keys) {
    List<String> by = keys.get(0).names();
    Projection fields = Projection.from(table, false);
    // A lookup for each key would scan the label each time, where a test against all keys scans it
    // once.
    boolean seeks = isIndexed(table, by);
    Set<ByteBuffer> wanted =
        keys.stream().map(key -> Values.project(key, by)).collect(Collectors.toSet());
    return bolt.transact(
        null,
        transaction ->
            new Rows<>(keys)
                    .key("a", by, key -> key)
                    .with(fields.parameters())
                    .run(
                        transaction,
                        seeks
                            ? Cypher.findVertices(table, by, fields)
                            : Cypher.filterVertices(table, by, fields))
                    .stream()
                    .map(row -> fields.read(row.get(0)))
                    .filter(properties -> wanted.contains(Values.project(properties, by)))
                    .map(table::vertex)
                    .toList());
  }

  @Override
  public List<Edge> fetchEdges(EdgeTable table, List<Edge> like) {
    List<Ends> pairs = List.copyOf(Ends.group(like).keySet());
    List<List<StoredEdges.Found>> found =
        bolt.transact(
            null,
            transaction ->
                new StoredEdges(transaction, table)
                    .find(pairs, like.stream().map(table::stored).toList()));
    return IntStream.range(0, pairs.size())
        .boxed()
        .flatMap(
            p ->
                found.get(p).stream()
                    .map(
                        edge ->
                            new Edge(
                                pairs.get(p).source(),
                                table.relation(),
                                pairs.get(p).target(),
                                edge.properties(),
                                0)))
        .toList();
  }

  @Override
  public boolean isIndexed(VertexTable table, List<String> fields) {
    return StoreSchema.finds(bolt, table.label(), fields);
  }

  @Override
  public List<List<String>> uniqueKeys(Table table) {
    return requireNonNull(uniqueKeysOfEach(Set.of(table)).get(table));
  }

  @Override
  public Map<Table, List<List<String>>> uniqueKeysOfEach(Set<Table> tables) {
    return StoreSchema.uniqueKeys(bolt, tables);
  }

  @Override
  public List<Struct> held(VertexTable table, List<Struct> keys, List<EdgeTable> own) {
    boolean seeks = isIndexed(table, table.identity());
    Set<ByteBuffer> held =
        bolt.transact(
            null,
            transaction ->
                new Rows<>(keys)
                        .key("a", table.identity(), key -> key)
                        .run(transaction, Cypher.findHeldVertices(table, own, seeks))
                        .stream()
                        .map(
                            row ->
                                Values.project(
                                    BoltValues.fields(table.identity(), row::get, 0),
                                    table.identity()))
                        .collect(Collectors.toSet()));
    return keys.stream()
        .filter(key -> held.contains(Values.project(key, table.identity())))
        .toList();
  }

  @Override
  public Map<String, Long> otherRelations(
      VertexTable source, VertexTable target, List<String> labels) {
    return bolt.transact(
        null,
        transaction ->
            transaction
                .run(Cypher.countOtherEdges(source, target), Map.of("known", labels))
                .stream()
                .collect(
                    Collectors.toMap(row -> row.get(0).asString(), row -> row.get(1).asLong())));
  }
}
