package dev.graphloom.store.neo4j;

import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a {@link BoltFill}. Where {@code columns} is null, each row's properties are a
 * map.
 */
final class FillCypher {
  /** These plans owe nothing to the store's counts, whose growth would have them made again. */
  private static final String PLAN_ONCE = "CYPHER replan=skip ";

  private FillCypher() {}

  /** Returns the ids, in the order of the rows. */
  static String createVertices(VertexTable type, @Nullable List<String> columns) {
    return PLAN_ONCE
        + Cypher.ROWS
        + "CREATE (a:"
        + Syntax.quote(type.label())
        + inline(columns)
        + ")"
        + (columns == null ? " SET a = $rows.properties[i]" : "")
        + Cypher.label(type)
        + " RETURN collect(id(a))";
  }

  /**
   * An edge names its ends by their places among {@code $rows.ends}. It creates nothing unless all
   * of those are found, and each past the first {@code $rows.own} has its type and key. That test
   * is no predicate, so that the planner cannot prefer a scan of a label.
   */
  static String createEdges(List<VertexTable> types, @Nullable List<String> columns) {
    return PLAN_ONCE
        + "UNWIND range(0, size($rows.ends) - 1) AS j MATCH (n) WHERE id(n) = $rows.ends[j]"
        + " WITH n, j - $rows.own AS k WITH collect(CASE WHEN k < 0 THEN n"
        + IntStream.range(0, types.size())
            .mapToObj(type -> " WHEN $rows.type[k] = " + type + isEnd(types.get(type)) + " THEN n")
            .collect(Collectors.joining())
        + " END) AS ends WHERE size(ends) = size($rows.ends) "
        + Cypher.ROWS
        + "WITH i, ends[$rows.a[i]] AS a, ends[$rows.b[i]] AS b"
        + " CREATE (a)-[r:$($rows.labels[$rows.table[i]])"
        + inline(columns)
        + "]->(b)"
        + (columns == null ? " SET r = $rows.properties[i]" : "")
        + " RETURN count(*)";
  }

  private static String isEnd(VertexTable type) {
    return " AND n:"
        + Syntax.quote(type.label())
        + IntStream.range(0, type.identity().size())
            .mapToObj(
                n -> " AND n." + Syntax.quote(type.identity().get(n)) + " = $rows.k" + n + "[k]")
            .collect(Collectors.joining());
  }

  private static String inline(@Nullable List<String> columns) {
    return columns == null || columns.isEmpty() ? "" : " " + Cypher.keyMap("p", columns, "i");
  }
}
