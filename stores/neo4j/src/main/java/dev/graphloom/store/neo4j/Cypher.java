package dev.graphloom.store.neo4j;

import static dev.graphloom.store.neo4j.syntax.Syntax.any;
import static dev.graphloom.store.neo4j.syntax.Syntax.anyVertex;
import static dev.graphloom.store.neo4j.syntax.Syntax.arrow;
import static dev.graphloom.store.neo4j.syntax.Syntax.columns;
import static dev.graphloom.store.neo4j.syntax.Syntax.hasAll;
import static dev.graphloom.store.neo4j.syntax.Syntax.quote;
import static java.util.stream.Collectors.joining;

import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The statements that read and write elements. Names are quoted into them, so that the planner can
 * use indexes; values are parameters, laid out by {@link Rows}.
 */
final class Cypher {
  static final String ROWS = rows("");

  /** Both equal the number of rows if each row found exactly one element. */
  private static final String MATCHED = " RETURN count(*), count(DISTINCT i)";

  static final String UPDATE_EDGES =
      ROWS + "MATCH ()-[r]->() WHERE elementId(r) = $rows.id[i] SET r += $rows.properties[i]";
  static final String DELETE_EDGES =
      ROWS + "MATCH ()-[r]->() WHERE elementId(r) = $rows.id[i] DELETE r";

  private Cypher() {}

  static String createVertices(VertexTable type) {
    return ROWS
        + "CREATE "
        + anyVertex(type)
        + " SET a = $rows.properties[i]"
        + label(type)
        + MATCHED;
  }

  static String mergeVertices(VertexTable type) {
    return ROWS
        + "MERGE "
        + byKey("a", type)
        + " SET a += $rows.properties[i]"
        + label(type)
        + (type.isLabelled() ? " REMOVE a:$($rows.dropped[i])" : "")
        + MATCHED;
  }

  static String findVertices(VertexTable type, List<String> by, Projection fields) {
    return ROWS
        + "MATCH (a:"
        + quote(type.label())
        + " "
        + keyMap("a", by, "i")
        + ") RETURN "
        + fields.of("a");
  }

  /** Finds at least those vertices, in one pass over the label. */
  static String filterVertices(VertexTable type, List<String> by, Projection fields) {
    return filter(type, by) + " RETURN " + fields.of("a");
  }

  private static String filter(VertexTable type, List<String> by) {
    return "MATCH "
        + anyVertex(type)
        + " WHERE "
        + IntStream.range(0, by.size())
            .mapToObj(n -> "a." + quote(by.get(n)) + " IN $rows.a" + n)
            .collect(joining(" AND "));
  }

  /**
   * Leaves a vertex that has a relationship, and takes only its own labels from one that has
   * others.
   */
  static String deleteVertices(VertexTable type) {
    return ROWS
        + "MATCH "
        + byKey("a", type)
        + " WHERE NOT EXISTS { (a)--() }"
        + (type.isLabelled()
            ? " WITH a, [l IN labels(a) WHERE l IN $rows.own"
                + (type.labelsFromData() ? " OR NOT l IN $rows.foreign" : "")
                + "] AS own REMOVE a:$(own)"
            : " REMOVE a:" + quote(type.label()))
        + " WITH a WHERE size(labels(a)) = 0 DELETE a";
  }

  /**
   * The keys of at least those vertices that have a relationship which is not one of these edges.
   *
   * @param seeks whether an index finds them, or else one pass over the label
   */
  static String findHeldVertices(VertexTable type, List<EdgeTable> edges, boolean seeks) {
    return (seeks ? ROWS + "MATCH " + byKey("a", type) : filter(type, type.identity()))
        + " WITH a WHERE EXISTS { MATCH (a)-[r]->(b) WHERE NOT ("
        + isOneOf(edges, type, EdgeTable::source, EdgeTable::target)
        + ") } OR EXISTS { MATCH (a)<-[r]-(b) WHERE NOT ("
        + isOneOf(edges, type, EdgeTable::target, EdgeTable::source)
        + ") } RETURN "
        + columns("a", type.identity());
  }

  /** With no key, a parallel edge must not take another occurrence for itself. */
  static String mergeEdges(EdgeTable table, List<String> key, boolean hasProperties) {
    return ends(table)
        + " MERGE (a)"
        + arrow(table, key.isEmpty() ? "" : " " + keyMap("r", key, "i"))
        + "(b)"
        + (hasProperties ? " SET r += $rows.properties[i]" : "")
        + (table.isParallel() && key.isEmpty()
            ? " WITH i, r WHERE r." + EdgeTable.OCCURRENCE + " IS NULL"
            : "")
        + MATCHED;
  }

  static String createEdges(EdgeTable table) {
    return ends(table)
        + " CREATE (a)"
        + arrow(table, "")
        + "(b) SET r = $rows.properties[i]"
        + MATCHED;
  }

  /**
   * Row {@code s} is a source, and row {@code i} an edge. Also returns the sources that it served.
   */
  static String createFirstEdges(EdgeTable table, boolean hasProperties) {
    return "UNWIND range(0, $rows.size - 1) AS s MATCH "
        + byKey("a", table.source(), "s")
        + lockSource(table)
        + " WITH s, a WHERE NOT EXISTS { (a)-[:"
        + quote(table.label())
        + "]->(:"
        + quote(table.target().label())
        + ") } UNWIND range($rows.starts[s], $rows.starts[s + 1] - 1) AS i MATCH "
        + byKey("b", table.target())
        + " CREATE (a)"
        + arrow(table, "")
        + "(b)"
        + (hasProperties ? " SET r = $rows.properties[i]" : "")
        + MATCHED
        + ", collect(DISTINCT s)";
  }

  /** Returns the rows whose ends both exist. */
  static String lockPairs(EdgeTable table) {
    return ends(table) + lockSource(table) + " RETURN i";
  }

  /** With both ends bound first, the search starts from the one with fewer relationships. */
  static String findEdges(EdgeTable table, Projection fields) {
    return ends(table)
        + " WITH i, a, b MATCH (a)"
        + arrow(table, "")
        + "(b)"
        + table
            .distinguishing()
            .map(Syntax::quote)
            .map(
                field ->
                    " WHERE $rows.wanted IS NULL OR r."
                        + field
                        + " IS NULL OR r."
                        + field
                        + " IN $rows.wanted")
            .orElse("")
        + " RETURN i, elementId(r), "
        + fields.of("r");
  }

  static String countOtherEdges(VertexTable source, VertexTable target) {
    return "MATCH "
        + anyVertex(source)
        + "-[r]->(:"
        + quote(target.label())
        + ") WHERE NOT type(r) IN $known RETURN type(r), count(*)";
  }

  private static String isOneOf(
      List<EdgeTable> edges,
      VertexTable type,
      Function<EdgeTable, VertexTable> near,
      Function<EdgeTable, VertexTable> far) {
    StringJoiner any = new StringJoiner(" OR ").setEmptyValue("false");
    edges.stream()
        .filter(edge -> near.apply(edge).type().equals(type.type()))
        .collect(
            Collectors.groupingBy(
                far,
                LinkedHashMap::new,
                Collectors.mapping(edge -> quote(edge.label()), joining("|"))))
        .forEach(
            (end, types) ->
                any.add(
                    "(r:"
                        + types
                        + " AND b:"
                        + quote(end.label())
                        + " AND "
                        + hasAll("b", end.identity())
                        + ")"));
    return any.toString();
  }

  private static String label(VertexTable type) {
    return label("", type);
  }

  static String label(String prefix, VertexTable type) {
    return type.isLabelled() ? " SET a:$($rows." + prefix + "labels[i])" : "";
  }

  /** Numbers the rows whose parameters start with the prefix. */
  static String rows(String prefix) {
    return "UNWIND range(0, $rows." + prefix + "size - 1) AS i ";
  }

  private static String ends(EdgeTable table) {
    return ROWS + "MATCH " + byKey("a", table.source()) + " MATCH " + byKey("b", table.target());
  }

  /** Setting a property to itself takes the write lock. */
  private static String lockSource(EdgeTable table) {
    String field = columns("a", table.source().identity().subList(0, 1));
    return " SET " + field + " = " + field;
  }

  private static String byKey(String variable, VertexTable type) {
    return byKey(variable, type, "i");
  }

  private static String byKey(String variable, VertexTable type, String row) {
    return "("
        + variable
        + ":"
        + quote(type.label())
        + " "
        + keyMap(variable, type.identity(), row)
        + ")";
  }

  static String keyMap(String variable, List<String> fields, String row) {
    return IntStream.range(0, fields.size())
        .mapToObj(n -> quote(fields.get(n)) + ": $rows." + variable + n + "[" + row + "]")
        .collect(joining(", ", "{", "}"));
  }
}
