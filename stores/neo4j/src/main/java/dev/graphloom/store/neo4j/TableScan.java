package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.Map;
import java.util.function.Consumer;
import org.neo4j.driver.Result;
import org.neo4j.driver.Value;

/**
 * One reading of a whole table. A row of a result costs both sides more than an element does, so
 * each holds many, if the server has room to list the table's ids first.
 */
final class TableScan {

  private static final long MOST_LISTED = 1_000_000;
  private static final int ELEMENTS_PER_ROW = 200;

  private final Bolt bolt;
  private final Table table;
  private final Projection fields;
  private final Consumer<Element> consumer;
  private boolean hasBegun;

  TableScan(Bolt bolt, Table table, Projection fields, Consumer<Element> consumer) {
    this.bolt = bolt;
    this.table = table;
    this.fields = fields;
    this.consumer = consumer;
  }

  void run(long mostStored) {
    if (mostStored <= MOST_LISTED) {
      try {
        read(inSlices(), ELEMENTS_PER_ROW);
        return;
      } catch (StoreException e) {
        if (hasBegun || e.kind() != StoreException.Kind.TOO_LARGE) {
          throw e;
        }
      }
    }
    read("MATCH " + Syntax.any(table) + " RETURN [" + cells("a", "b") + "]", 1);
  }

  private String inSlices() {
    return ("MATCH %1$s WITH collect(%2$s) AS found UNWIND range(0, size(found) - 1, %3$s) AS s"
            + " RETURN [%2$s IN found[s..s + %3$s] | %4$s]")
        .formatted(
            Syntax.any(table),
            table instanceof EdgeTable ? "r" : "a",
            ELEMENTS_PER_ROW,
            cells("startNode(r)", "endNode(r)"));
  }

  /** The properties and, for an edge, the fields of its ends' keys. */
  private String cells(String source, String target) {
    return table instanceof EdgeTable edges
        ? "[%s, %s, %s]"
            .formatted(
                fields.of("r"),
                Syntax.columns(source, edges.source().identity()),
                Syntax.columns(target, edges.target().identity()))
        : fields.of("a");
  }

  private void read(String statement, int elementsPerRow) {
    bolt.transact(
        null,
        Bolt.FETCHED_ROWS / elementsPerRow,
        transaction -> {
          Result rows = transaction.run(statement, Map.of("rows", fields.parameters()));
          while (rows.hasNext()) {
            Value slice = rows.next().get(0);
            hasBegun = true;
            for (int i = 0; i < slice.size(); i++) {
              consumer.accept(element(slice.get(i)));
            }
          }
          return rows;
        });
  }

  private Element element(Value cells) {
    if (!(table instanceof EdgeTable edges)) {
      return ((VertexTable) table).vertex(fields.read(cells));
    }
    return new Edge(
        end(edges.source(), cells, 1),
        edges.relation(),
        end(edges.target(), cells, 1 + edges.source().identity().size()),
        fields.read(cells.get(0)),
        0);
  }

  private static Identity end(VertexTable type, Value cells, int first) {
    return new Identity(type.type(), BoltValues.fields(type.identity(), cells::get, first));
  }
}
