package dev.graphloom.store.neo4j;

import dev.graphloom.spi.EdgeTable;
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
   * of those are found.
   */
  static String createEdges(EdgeTable table, @Nullable List<String> columns) {
    return PLAN_ONCE
        + "UNWIND $rows.ends AS id MATCH (n) WHERE id(n) = id WITH collect(n) AS ends WHERE size(ends) = size($rows.ends) "
        + Cypher.ROWS
        + "WITH i, ends[$rows.a[i]] AS a, ends[$rows.b[i]] AS b CREATE (a)-[r:"
        + Syntax.quote(table.label())
        + inline(columns)
        + "]->(b)"
        + (columns == null ? " SET r = $rows.properties[i]" : "")
        + " RETURN count(*)";
  }

  /** The test is no predicate, so that the planner cannot prefer a scan of the label. */
  static String countByIdAndKey(VertexTable type) {
    return PLAN_ONCE
        + Cypher.ROWS
        + "MATCH (a) WHERE id(a) = $rows.id[i] RETURN count(CASE WHEN a:"
        + Syntax.quote(type.label())
        + IntStream.range(0, type.identity().size())
            .mapToObj(
                n -> " AND a." + Syntax.quote(type.identity().get(n)) + " = $rows.a" + n + "[i]")
            .collect(Collectors.joining())
        + " THEN 1 END)";
  }

  private static String inline(@Nullable List<String> columns) {
    return columns == null || columns.isEmpty() ? "" : " " + Cypher.keyMap("p", columns, "i");
  }
}
