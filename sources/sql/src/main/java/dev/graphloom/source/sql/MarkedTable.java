package dev.graphloom.source.sql;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Mark;
import dev.graphloom.internal.plan.Recheck;
import dev.graphloom.internal.plan.SeenKeys;
import dev.graphloom.internal.plan.Sql;
import dev.graphloom.internal.plan.TableChanges;
import dev.graphloom.spi.ChangeLog;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Follows one table by its {@code after} column. Its position is the mark, and a digest of the
 * window: the rows from the overlap on, and those without a value. A late commit changes that
 * digest. One that is later still is found by a {@link Recheck}, which a digest of all rows spares
 * a table that is at rest.
 */
final class MarkedTable {
  private static final String WHOLE = "whole";

  private final FollowedTable table;
  private final TableChanges.After after;
  private final Pace marks = new Pace();
  private final Pace windows = new Pace();
  private final Recheck recheck = new Recheck(Duration.ZERO);

  MarkedTable(FollowedTable table) {
    this.table = table;
    this.after = (TableChanges.After) requireNonNull(table.origin().table().changes());
  }

  FollowedTable table() {
    return table;
  }

  /** Reports what has changed since the position, which is empty at first, and returns the next. */
  Struct read(Connection connection, Struct position, ChangeLog.Changes changes)
      throws SQLException {
    boolean rechecks = recheck.isDue(position.get(Recheck.DUE), changes.syncs());
    if (!position.isEmpty() && !rechecks && !marks.isDue()) {
      return position;
    }
    long began = System.nanoTime();
    TableOrigin origin = table.origin();
    Sql query = origin.query(connection);
    List<SqlColumn> columns = origin.columns(connection, query);
    table.recordKey().forEach(name -> origin.find(name, columns, "for `record_key`"));
    Mark mark =
        Marks.of(connection, query, origin.find(after.column(), columns, "for `after`"), after);
    Struct.Builder next =
        Struct.builder()
            .put("table", Value.of(origin.name()))
            .put("key", new Value.Items(table.recordKey().stream().map(Value::of).toList()))
            .put(
                "columns",
                Value.of(
                    Digests.hex(after.column() + table.latestBy().orElse("") + columns)
                        .substring(0, 16)))
            .put("mark", Value.of(mark.text()))
            .put("from", mark.from());
    boolean sameKey = next.get("key").equals(position.get("key"));
    boolean sameColumns = sameKey && next.get("columns").equals(position.get("columns"));
    if (sameColumns && next.get("mark").equals(position.get("mark"))) {
      marks.foundNothing(began);
      if (!rechecks && !windows.isDue()) {
        return position;
      }
    }
    // Before the rows: where there is no snapshot, one that arrives between is then found next
    // time.
    began = System.nanoTime();
    Sql window = TableOrigin.select("*", query).then(where(List.of(mark.from())));
    Struct seen = next.put("window", Value.of(origin.digest(connection, window))).build();
    boolean unchanged = seen.equals(Values.pick(position, seen.names()));
    if (unchanged) {
      windows.foundNothing(began);
    }
    if (unchanged && !rechecks) {
      return position;
    } else if (!sameKey) {
      changes.truncate(table.connector());
    }
    String order = order(origin.orderable(connection, query, columns));
    if (rechecks || !sameColumns) {
      Instant start = Instant.now();
      Sql all = TableOrigin.select("*", query);
      Struct.Builder reached = seen.toBuilder();
      if (unchanged) {
        reached.put(WHOLE, Value.of(origin.digest(connection, all) + " " + changes.syncs()));
        if (reached.get(WHOLE).equals(position.get(WHOLE))) {
          recheck.postpone(start, position.get(Recheck.DUE));
          return position;
        }
      }
      putAll(connection, all.within("", order), sameKey, changes);
      return reached.put(Recheck.DUE, recheck.done(start)).build();
    }
    for (Sql rows : changed(query, List.of(position.get("from"), mark.from()))) {
      put(connection, rows.within("", order), true, changes, key -> {});
    }
    return seen.toBuilder().put(Recheck.DUE, position.get(Recheck.DUE)).build();
  }

  /** The rows from the earliest of the starts on. A null one is before all. */
  private Sql where(List<Value> starts) {
    if (starts.stream().anyMatch(Value::isNull)) {
      return Sql.of("");
    }
    String column = TableOrigin.column(after.column());
    return Sql.join(
            " OR ",
            starts.stream()
                .distinct()
                .map(start -> Sql.bind(start).within(column + " >= ", ""))
                .toList())
        .within(" WHERE (", " OR " + column + " IS NULL)");
  }

  /** Every row that shares its key with one in the window, since an older one may be the latest. */
  private List<Sql> changed(Sql query, List<Value> starts) {
    Sql all = TableOrigin.select("*", query);
    Sql window = where(starts);
    if (window.text().isEmpty()) {
      return List.of(all);
    }
    List<String> key = table.recordKey().stream().map(TableOrigin::column).toList();
    String listed = String.join(", ", key);
    return List.of(
        all.then(
            TableOrigin.select(listed, query)
                .then(window)
                .within(" WHERE (" + listed + ") IN (", ")")),
        all.then(window).within("", " AND (" + String.join(" IS NULL OR ", key) + " IS NULL)"));
  }

  /** So that, of the rows with one key, the last is the one that a load keeps. */
  private String order(List<SqlColumn> columns) {
    return table
        .origin()
        .orderBy(
            table
                .latestBy()
                .filter(name -> columns.stream().anyMatch(column -> column.name().equals(name))),
            columns);
  }

  private void putAll(Connection connection, Sql all, boolean compares, ChangeLog.Changes changes)
      throws SQLException {
    SeenKeys seen = new SeenKeys();
    put(connection, all, compares, changes, changes.syncs() ? seen::add : key -> {});
    changes.retain(table.connector(), seen.finish());
  }

  private void put(
      Connection connection,
      Sql query,
      boolean compares,
      ChangeLog.Changes changes,
      Consumer<Struct> seen)
      throws SQLException {
    int connector = table.connector();
    try (FollowedRows rows = new FollowedRows(table, connection, query, 0)) {
      while (rows.next()) {
        Struct key = key(rows);
        seen.accept(key);
        rows.readOrReject(key, changes)
            .filter(row -> !compares || !changes.current(connector, key).equals(Optional.of(row)))
            .ifPresent(row -> changes.put(connector, key, row));
      }
    }
  }

  /** Rows that lack their key are kept apart, for each to be rejected as a load rejects it. */
  private Struct key(FollowedRows rows) throws SQLException {
    Struct.Builder key = Struct.builder();
    for (String name : table.recordKey()) {
      Value cell = rows.keyCell(name);
      if (cell.isNull()) {
        return Mark.keyless(rows.unparsed());
      }
      key.put(name, cell);
    }
    return key.build();
  }
}
