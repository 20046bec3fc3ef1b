package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Ends;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Values;

/**
 * The parameters of one batch: a list per column, which is lighter to send than a map per row. They
 * travel in one map, {@code $rows}, since Neo4j plans a statement again for each order of magnitude
 * of each list that is a parameter by itself.
 */
final class Rows<T> {
  private final List<T> rows;
  private final Map<String, @Nullable Object> parameters = new HashMap<>();

  Rows(List<T> rows) {
    this.rows = rows;
    parameters.put("size", rows.size());
  }

  Rows<T> column(String name, Function<T, Value> cell) {
    org.neo4j.driver.Value[] cells = new org.neo4j.driver.Value[rows.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = Values.value(BoltValues.toDriver(cell.apply(rows.get(i))));
    }
    parameters.put(name, Values.value(cells));
    return this;
  }

  Rows<T> constant(String name, Value value) {
    parameters.put(name, BoltValues.toDriver(value));
    return this;
  }

  /** A column for each field by which the statement finds {@code variable}. */
  Rows<T> key(String variable, List<String> fields, Function<T, Struct> key) {
    for (int n = 0; n < fields.size(); n++) {
      String field = fields.get(n);
      column(variable + n, row -> key.apply(row).get(field));
    }
    return this;
  }

  Rows<T> ends(EdgeTable table, Function<T, Ends> pair) {
    return key("a", table.source().identity(), row -> pair.apply(row).source().key())
        .key("b", table.target().identity(), row -> pair.apply(row).target().key());
  }

  Rows<T> with(Map<String, Object> more) {
    parameters.putAll(more);
    return this;
  }

  /** Adds the columns of other rows, which may be more in number. */
  Rows<T> columnsOf(Rows<?> other) {
    return columnsOf("", other);
  }

  /** The same under other names, so that their {@code size} comes too. */
  Rows<T> columnsOf(String prefix, Rows<?> other) {
    other.parameters.forEach((name, column) -> parameters.putIfAbsent(prefix + name, column));
    return this;
  }

  Result run(Transaction transaction, String statement) {
    return transaction.run(statement, Map.of("rows", parameters));
  }

  /** Runs a statement that counts its matches, and says whether each row had exactly one. */
  boolean matchOnce(Transaction transaction, String statement) {
    return matchedOnce(run(transaction, statement).single(), rows.size());
  }

  static boolean matchedOnce(Record counts, int rows) {
    return counts.get(0).asLong() == rows && counts.get(1).asLong() == rows;
  }
}
