package dev.graphloom.store.neo4j;

import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one statement of a {@link BoltFill}. The parameters of each vertex type start with its {@link
 * #prefix}. Where columns are null, each row's properties are a map.
 */
final class FillCypher {
  /** This plan owes nothing to the store's counts, whose growth would have it made again. */
  private static final String PLAN_ONCE = "CYPHER replan=skip ";

  private FillCypher() {}

  static String prefix(int type) {
    return "v" + type + "_";
  }

  /**
   * An edge names its ends by their places among the new vertices, which are in the order of their
   * types, and then {@code $rows.ends}. It returns the ids of the new vertices, and no row unless
   * every one of those ends was found.
   */
  static String create(
      List<VertexTable> types,
      Function<VertexTable, @Nullable List<String>> vertexColumns,
      @Nullable List<String> edgeColumns) {
    return PLAN_ONCE
        + each(types, " ", n -> createVertices(n, types.get(n), vertexColumns.apply(types.get(n))))
        + " WITH "
        + each(types, " + ", n -> "made" + n)
        + " AS made "
        + findEnds(types)
        + " WITH made, made + found AS ends WHERE size(found) = size($rows.ends) CALL (ends) { "
        + Cypher.ROWS
        + "WITH i, ends[$rows.a[i]] AS a, ends[$rows.b[i]] AS b"
        + " CREATE (a)-[r:$($rows.labels[$rows.table[i]])"
        + inline("", edgeColumns)
        + "]->(b)"
        + (edgeColumns == null ? " SET r = $rows.properties[i]" : "")
        + " } RETURN [n IN made | id(n)]";
  }

  private static String createVertices(int n, VertexTable type, @Nullable List<String> columns) {
    return "CALL () { "
        + Cypher.rows(prefix(n))
        + "CREATE (a:"
        + Syntax.quote(type.label())
        + inline(prefix(n), columns)
        + ")"
        + (columns == null ? " SET a = $rows." + prefix(n) + "properties[i]" : "")
        + Cypher.label(prefix(n), type)
        + " RETURN collect(a) AS made"
        + n
        + " }";
  }

  /**
   * Each must have its type and key. That test is no predicate, so that the planner cannot prefer a
   * scan of a label.
   */
  private static String findEnds(List<VertexTable> types) {
    return "CALL () { UNWIND range(0, size($rows.ends) - 1) AS k MATCH (n) WHERE id(n) = $rows.ends[k]"
        + " RETURN collect(CASE"
        + each(types, "", n -> " WHEN $rows.type[k] = " + n + isEnd(types.get(n)) + " THEN n")
        + " END) AS found }";
  }

  private static String isEnd(VertexTable type) {
    return " AND n:"
        + Syntax.quote(type.label())
        + each(
            type.identity(),
            "",
            n -> " AND n." + Syntax.quote(type.identity().get(n)) + " = $rows.k" + n + "[k]");
  }

  private static String inline(String prefix, @Nullable List<String> columns) {
    return columns == null || columns.isEmpty()
        ? ""
        : " " + Cypher.keyMap(prefix + "p", columns, "i");
  }

  private static String each(List<?> items, String separator, IntFunction<String> text) {
    return IntStream.range(0, items.size()).mapToObj(text).collect(Collectors.joining(separator));
  }
}
