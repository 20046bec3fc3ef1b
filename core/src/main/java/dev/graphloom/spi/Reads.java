package dev.graphloom.spi;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Reads a store. Values come back exactly as they were written, and absent properties are left out.
 * A table that the store does not have yet is empty.
 */
public interface Reads {
  /**
   * Differs from that of any other database, even a later one of its name; empty if it is yet to be
   * created.
   */
  Optional<String> id();

  /** How many elements are stored. */
  long count(Table table);

  /**
   * Names a counter that the store can read without a scan, and that includes these edges. Tables
   * for which it cannot tell them apart share one.
   */
  default String counter(EdgeTable table) {
    return table.toString();
  }

  /** The value of the table's {@link #counter}. */
  default long readCounter(EdgeTable table) {
    return count(table);
  }

  /**
   * Streams every stored element with its {@link Table#fields}, and nothing else. An edge's copy
   * number is 0, and a key's missing field is null. {@link Labels#PROPERTY} lists every further
   * label, whoever gave it.
   *
   * @param otherNames whether to add the name of each other property, with a null
   */
  void scan(Table table, boolean otherNames, Consumer<Element> consumer);

  /**
   * At least the vertices that have one of these keys. All keys have the same fields, which need
   * not be the identity.
   */
  List<Vertex> fetchVertices(VertexTable table, List<Struct> keys);

  /**
   * The edges between the ends of any of these, each once. It may leave out those that differ from
   * all of them in the {@link EdgeTable#distinguishing} property.
   */
  List<Edge> fetchEdges(EdgeTable table, List<Edge> like);

  /** Whether the store finds a vertex by these fields without a scan. */
  boolean isIndexed(VertexTable table, List<String> fields);

  /** The fields that the store holds unique together, whoever asked for that. */
  List<List<String>> uniqueKeys(Table table);

  /** The same for each of several tables, which a store may find with one question. */
  default Map<Table, List<List<String>>> uniqueKeysOfEach(Set<Table> tables) {
    return tables.stream().collect(Collectors.toMap(table -> table, this::uniqueKeys));
  }

  /**
   * Those of the keys whose vertex has an edge that is in none of these tables, or whose other end
   * lacks its identity.
   */
  List<Struct> held(VertexTable table, List<Struct> keys, List<EdgeTable> own);

  /** How many edges with each other label than these join the two types. */
  Map<String, Long> otherRelations(VertexTable source, VertexTable target, List<String> labels);
}
