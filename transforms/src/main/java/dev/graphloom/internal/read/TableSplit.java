package dev.graphloom.internal.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.plan.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * A table or one key range of it, read through a cursor.
 *
 * @param before the number of rows in earlier ranges
 * @param rows how many rows the survey counted
 * @param rowBytes the size of an average row
 */
record TableSplit(
    int resource,
    int source,
    String name,
    SqlDatabase database,
    Limits limits,
    Sql query,
    long before,
    long rows,
    long rowBytes)
    implements Split {
  private static final long FETCH_BYTES = 4 << 20;
  private static final long FETCH_ROWS = 2000;

  @Override
  public long estimatedBytes() {
    return rows * rowBytes;
  }

  @Override
  public void read(RecordSink sink) {
    long count = readRows(sink);
    if (count != rows) {
      throw new LoadException(
          "%s changed while it was read: %d rows were counted and %d came; load from a table that is at rest"
              .formatted(name, rows, count));
    }
  }

  /** Returns how many there were. */
  long readRows(RecordSink sink) {
    int fetched = (int) Math.max(1, Math.min(FETCH_ROWS, FETCH_BYTES / rowBytes));
    return database.read(
        name,
        connection -> {
          try (ResultSet cursor = SqlDatabase.query(connection, query, fetched)) {
            return readRows(cursor, sink);
          }
        });
  }

  private long readRows(ResultSet cursor, RecordSink sink) throws SQLException {
    List<SqlColumn> columns = SqlColumn.of(cursor, database);
    Struct.Builder names = Struct.builder();
    columns.forEach(column -> names.put(column.name(), Value.NULL));
    Struct template = names.build();
    Value[] values = new Value[columns.size()];
    long count = 0;
    while (cursor.next()) {
      long row = before + ++count;
      sink.advancedTo(Math.min(count, rows) * rowBytes);
      try {
        for (int i = 0; i < values.length; i++) {
          values[i] = columns.get(i).read(cursor, i + 1, limits.depth() - 1);
        }
        RowLimits.deliver(template.withValues(values), row, limits, sink);
      } catch (JsonProcessingException e) {
        sink.broken(
            row,
            row,
            Broken.json(
                JsonRecords.cause(e),
                JsonRecords.reason(e),
                Json.toText(SqlColumn.asText(cursor, columns)),
                limits));
      }
    }
    return count;
  }

  @Override
  public void checkReachable() {
    database.read(name, connection -> connection.isValid(0));
  }
}
