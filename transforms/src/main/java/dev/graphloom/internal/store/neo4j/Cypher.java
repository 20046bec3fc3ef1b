package dev.graphloom.internal.store.neo4j;

import static java.util.stream.Collectors.joining;

import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.VertexType;
import java.util.HexFormat;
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
public final class Cypher {
  private static final String ROWS = "UNWIND range(0, $size - 1) AS i ";

  /** Both equal the number of rows if each row found exactly one element. */
  private static final String MATCHED = " RETURN count(*), count(DISTINCT i)";

  static final String UPDATE_EDGES =
      ROWS + "MATCH ()-[r]->() WHERE elementId(r) = $id[i] SET r += $properties[i]";
  static final String DELETE_EDGES = ROWS + "MATCH ()-[r]->() WHERE elementId(r) = $id[i] DELETE r";

  private Cypher() {}

  /** A label, type or property name. Cypher decodes Unicode escapes even inside backticks. */
  public static String quote(String name) {
    StringBuilder quoted = new StringBuilder("`");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '\\' || Character.isISOControl(c)) {
        quoted.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      } else {
        quoted.append(c == '`' ? "``" : c);
      }
    }
    return quoted.append('`').toString();
  }

  /** Binds {@code a} to each vertex of the type. */
  public static String anyVertex(VertexType type) {
    return "(a:" + quote(type.label()) + ")";
  }

  /** Binds {@code r} to each edge of the shape, and {@code a} and {@code b} to its ends. */
  public static String anyEdge(EdgeShape shape) {
    return anyVertex(shape.source())
        + arrow(shape, "")
        + "(b:"
        + quote(shape.target().label())
        + ")";
  }

  static String createVertices(VertexType type) {
    return ROWS + "CREATE " + anyVertex(type) + " SET a = $properties[i]" + MATCHED;
  }

  static String mergeVertices(VertexType type) {
    return ROWS + "MERGE " + byKey("a", type) + " SET a += $properties[i]" + MATCHED;
  }

  static String findVertices(VertexType type) {
    return ROWS + "MATCH " + byKey("a", type) + " RETURN i, properties(a)";
  }

  static String scanVertices(VertexType type) {
    return "MATCH " + anyVertex(type) + " RETURN properties(a)";
  }

  static String scanFields(VertexType type, List<String> fields) {
    return "MATCH " + anyVertex(type) + " RETURN " + columns("a", fields);
  }

  /** Leaves a vertex that has a relationship, and takes only its label from one that has others. */
  static String deleteVertices(VertexType type) {
    return ROWS
        + "MATCH "
        + byKey("a", type)
        + " WHERE NOT EXISTS { (a)--() } REMOVE a:"
        + quote(type.label())
        + " WITH a WHERE size(labels(a)) = 0 DELETE a";
  }

  /** The rows whose vertex has a relationship that is not one of these edges. */
  static String findHeldVertices(VertexType type, List<EdgeShape> edges) {
    return ROWS
        + "MATCH "
        + byKey("a", type)
        + " WHERE EXISTS { MATCH (a)-[r]->(b) WHERE NOT ("
        + isOneOf(edges, type, EdgeShape::source, EdgeShape::target)
        + ") } OR EXISTS { MATCH (a)<-[r]-(b) WHERE NOT ("
        + isOneOf(edges, type, EdgeShape::target, EdgeShape::source)
        + ") } RETURN i";
  }

  /** With no key, a parallel edge must not take another occurrence for itself. */
  static String mergeEdges(EdgeShape shape, List<String> key, boolean hasProperties) {
    return ends(shape)
        + " MERGE (a)"
        + arrow(shape, key.isEmpty() ? "" : " " + keyMap("r", key, "i"))
        + "(b)"
        + (hasProperties ? " SET r += $properties[i]" : "")
        + (shape.isParallel() && key.isEmpty()
            ? " WITH i, r WHERE r." + EdgeType.OCCURRENCE + " IS NULL"
            : "")
        + MATCHED;
  }

  static String createEdges(EdgeShape shape) {
    return ends(shape) + " CREATE (a)" + arrow(shape, "") + "(b) SET r = $properties[i]" + MATCHED;
  }

  /**
   * Row {@code s} is a source, and row {@code i} an edge. Also returns the sources that it served.
   */
  static String createFirstEdges(EdgeShape shape, boolean hasProperties) {
    return "UNWIND range(0, $size - 1) AS s MATCH "
        + byKey("a", shape.source(), "s")
        + lockSource(shape)
        + " WITH s, a WHERE NOT EXISTS { (a)-[:"
        + quote(shape.type())
        + "]->(:"
        + quote(shape.target().label())
        + ") } UNWIND range($starts[s], $starts[s + 1] - 1) AS i MATCH "
        + byKey("b", shape.target())
        + " CREATE (a)"
        + arrow(shape, "")
        + "(b)"
        + (hasProperties ? " SET r = $properties[i]" : "")
        + MATCHED
        + ", collect(DISTINCT s)";
  }

  /** Returns the rows whose ends both exist. */
  static String lockPairs(EdgeShape shape) {
    return ends(shape) + lockSource(shape) + " RETURN i";
  }

  /** With both ends bound first, the search starts from the one with fewer relationships. */
  static String findEdges(EdgeShape shape) {
    return ends(shape)
        + " WITH i, a, b MATCH (a)"
        + arrow(shape, "")
        + "(b)"
        + shape
            .distinguishing()
            .map(Cypher::quote)
            .map(
                field ->
                    " WHERE $wanted IS NULL OR r."
                        + field
                        + " IS NULL OR r."
                        + field
                        + " IN $wanted")
            .orElse("")
        + " RETURN i, elementId(r), properties(r)";
  }

  static String scanEdges(EdgeShape shape) {
    return "MATCH "
        + anyEdge(shape)
        + " RETURN properties(r), "
        + columns("a", shape.source().identity())
        + ", "
        + columns("b", shape.target().identity());
  }

  static String countOtherEdges(VertexType source, VertexType target) {
    return "MATCH "
        + anyVertex(source)
        + "-[r]->(:"
        + quote(target.label())
        + ") WHERE NOT type(r) IN $known RETURN type(r), count(*)";
  }

  static String countVertices(VertexType type) {
    return "MATCH " + anyVertex(type) + " RETURN count(a)";
  }

  /** The count store answers for one label and a type, not for two labels. */
  static String countEdgesFromSource(EdgeShape shape) {
    return "MATCH " + anyVertex(shape.source()) + arrow(shape, "") + "() RETURN count(r)";
  }

  static String columns(String variable, List<String> fields) {
    return fields.stream().map(field -> variable + "." + quote(field)).collect(joining(", "));
  }

  static String hasAll(String variable, List<String> fields) {
    return fields.stream()
        .map(field -> variable + "." + quote(field) + " IS NOT NULL")
        .collect(joining(" AND "));
  }

  private static String isOneOf(
      List<EdgeShape> edges,
      VertexType type,
      Function<EdgeShape, VertexType> near,
      Function<EdgeShape, VertexType> far) {
    StringJoiner any = new StringJoiner(" OR ").setEmptyValue("false");
    edges.stream()
        .filter(edge -> near.apply(edge).index() == type.index())
        .collect(
            Collectors.groupingBy(
                far,
                LinkedHashMap::new,
                Collectors.mapping(edge -> quote(edge.type()), joining("|"))))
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

  private static String ends(EdgeShape shape) {
    return ROWS + "MATCH " + byKey("a", shape.source()) + " MATCH " + byKey("b", shape.target());
  }

  /** Setting a property to itself takes the write lock. */
  private static String lockSource(EdgeShape shape) {
    String field = columns("a", shape.source().identity().subList(0, 1));
    return " SET " + field + " = " + field;
  }

  private static String arrow(EdgeShape shape, String properties) {
    return "-[r:" + quote(shape.type()) + properties + "]->";
  }

  private static String byKey(String variable, VertexType type) {
    return byKey(variable, type, "i");
  }

  private static String byKey(String variable, VertexType type, String row) {
    return "("
        + variable
        + ":"
        + quote(type.label())
        + " "
        + keyMap(variable, type.identity(), row)
        + ")";
  }

  private static String keyMap(String variable, List<String> fields, String row) {
    return IntStream.range(0, fields.size())
        .mapToObj(n -> quote(fields.get(n)) + ": $" + variable + n + "[" + row + "]")
        .collect(joining(", ", "{", "}"));
  }
}
