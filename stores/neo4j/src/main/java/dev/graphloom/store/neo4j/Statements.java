package dev.graphloom.store.neo4j;

import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.SchemaRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The Cypher of a layout, for people to read. */
public final class Statements {
  private Statements() {}

  /**
   * The statements with which a load creates the schema and merges the elements of these tables.
   */
  public static List<String> of(Layout layout, Collection<Table> written) {
    List<String> statements = new ArrayList<>();
    SchemaRule.of(layout).forEach(rule -> statements.add(rule.create()));
    for (Table table : written) {
      if (!(table instanceof EdgeTable edges)) {
        statements.add(Cypher.mergeVertices((VertexTable) table));
      } else if (edges.keys().size() == 1) {
        boolean bare = edges.columns().isEmpty();
        statements.add(Cypher.mergeEdges(edges, bare ? List.of() : edges.keys().get(0), !bare));
      } else {
        statements.addAll(
            List.of(
                Cypher.lockPairs(edges),
                Cypher.findEdges(edges, Projection.from(edges, false)),
                Cypher.UPDATE_EDGES,
                Cypher.createEdges(edges)));
      }
    }
    return statements;
  }
}
