package dev.graphloom.internal.read;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Sql;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A table or query, with the order and the key ranges in which its rows are read. */
record TableOrigin(Connector.Table table, SqlDatabase database, Limits limits) implements Origin {
  private static final String ROWS = "graphloom_rows";
  private static final int FETCH_ROWS = 1000;

  @Override
  public String name() {
    return table.name();
  }

  @Override
  public boolean hasRows() {
    return true;
  }

  @Override
  public Measured measure(int resource, int source, long splitBytes) {
    return database.read(
        name(),
        connection -> {
          Sql query =
              table
                  .select()
                  .toSql(
                      joined ->
                          database
                              .read(
                                  joined,
                                  other -> columns(other, Sql.of("SELECT * FROM " + joined)))
                              .stream()
                              .map(SqlColumn::name)
                              .toList());
          List<SqlColumn> columns = columns(connection, query);
          Content content = content(connection, query, columns);
          long rowBytes = Math.max(1, content.bytes() / Math.max(1, content.rows()));
          String key = table.partitionBy();
          List<Split> splits = new ArrayList<>();
          if (key == null) {
            Sql ordered =
                table.orderBy().isEmpty() && ordersItself(query.text())
                    ? query
                    : select("*", query).within("", orderBy(columns));
            splits.add(
                new TableSplit(
                    resource,
                    source,
                    name(),
                    database,
                    limits,
                    ordered,
                    0,
                    content.rows(),
                    rowBytes));
          } else {
            long before = 0;
            for (Sql range :
                ranges(connection, query, sortKey(find(key, columns)), content.rows())) {
              long rows = count(connection, select("count(*)", query).then(range));
              splits.add(
                  new TableSplit(
                      resource,
                      source,
                      name(),
                      database,
                      limits,
                      select("*", query).then(range).within("", orderBy(columns)),
                      before,
                      rows,
                      rowBytes));
              before += rows;
            }
          }
          return new Measured(
              Digests.hex(columns + content.digest()).substring(0, 16) + "-" + content.rows(),
              splits);
        });
  }

  private static Sql select(String items, Sql query) {
    // The line break ends a comment that the query may end with.
    return query.within("SELECT " + items + " FROM (", "\n) " + Sql.quote(ROWS));
  }

  private List<SqlColumn> columns(Connection connection, Sql query) throws SQLException {
    try (ResultSet none =
        SqlDatabase.query(connection, select("*", query).within("", " WHERE 1 = 0"), 0)) {
      return SqlColumn.of(none, database);
    }
  }

  private record Content(long rows, long bytes, String digest) {}

  /** Sums a hash of each row, which needs no order. PostgreSQL does that without sending rows. */
  private Content content(Connection connection, Sql query, List<SqlColumn> columns)
      throws SQLException {
    if (database.isPostgres()) {
      String sums =
          "count(*), sum(octet_length(%1$s::text)), sum(hashtextextended(%1$s::text, 0))"
              .formatted(ROWS);
      try (ResultSet totals = SqlDatabase.query(connection, select(sums, query), 0)) {
        totals.next();
        return new Content(
            totals.getLong(1), totals.getLong(2), String.valueOf(totals.getString(3)));
      }
    }
    long rows = 0;
    long bytes = 0;
    long sum = 0;
    try (ResultSet all = SqlDatabase.query(connection, query, FETCH_ROWS)) {
      for (; all.next(); rows++) {
        Value row = SqlColumn.asText(all, columns);
        bytes += RowLimits.size(row);
        sum += ByteBuffer.wrap(Digests.of(row)).getLong();
      }
    }
    return new Content(rows, bytes, Long.toHexString(sum));
  }

  /** Whether the query has an ORDER BY outside any parentheses, quotes and comments. */
  private static boolean ordersItself(String query) {
    int depth = 0;
    Matcher token =
        Pattern.compile("(?is)'[^']*'|\"[^\"]*\"|--[^\\n]*|/\\*.*?\\*/|[()]|(\\border\\s+by\\b)")
            .matcher(query);
    while (token.find()) {
      if (depth == 0 && token.group(1) != null) {
        return true;
      }
      depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
    }
    return false;
  }

  /** The declared order, with every column after it to settle ties. */
  private String orderBy(List<SqlColumn> columns) {
    Map<String, String> terms = new LinkedHashMap<>();
    String nulls = database.isPostgres() ? " NULLS FIRST" : "";
    Stream<Connector.Order> rest =
        Stream.concat(Stream.ofNullable(table.partitionBy()), columns.stream().map(SqlColumn::name))
            .map(name -> new Connector.Order(name, false));
    Stream.concat(table.orderBy().stream(), rest)
        .forEach(
            order ->
                terms.putIfAbsent(
                    order.column(),
                    sortKey(find(order.column(), columns))
                        + (order.descending() ? " DESC" + nulls.replace("FIRST", "LAST") : nulls)));
    return " ORDER BY " + String.join(", ", terms.values());
  }

  /** Orders text by its bytes, whatever the database's collation. */
  private String sortKey(SqlColumn column) {
    String name = Sql.column(ROWS, column.name());
    if (database.isPostgres() && !column.hasNaturalOrder()) {
      return "CAST(" + name + " AS text) COLLATE \"C\"";
    }
    return database.isSqlite() ? name + " COLLATE BINARY" : name;
  }

  private SqlColumn find(String name, List<SqlColumn> columns) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new LoadException(
                    "%s gives no column `%s` to order or partition by; the closest is `%s`"
                        .formatted(
                            name(),
                            name,
                            Nearest.to(name, columns.stream().map(SqlColumn::name).toList())
                                .orElse(""))));
  }

  /** WHERE clauses that share out the rows about evenly. Rows without a key are in the first. */
  private List<Sql> ranges(Connection connection, Sql query, String key, long rows)
      throws SQLException {
    long step = Math.max(1, (rows + table.partitions() - 1) / table.partitions());
    Sql numbered =
        select("%1$s AS bound, row_number() OVER (ORDER BY %1$s) AS place".formatted(key), query)
            .within("", " WHERE " + key + " IS NOT NULL");
    Set<Value> bounds = new LinkedHashSet<>();
    try (ResultSet found =
        SqlDatabase.query(
            connection,
            select("bound", numbered)
                .within("", " WHERE place > 1 AND (place - 1) % " + step + " = 0 ORDER BY place"),
            0)) {
      while (found.next()) {
        bounds.add(
            database.isPostgres()
                ? Value.of(found.getString(1))
                : SqlColumn.plain(found.getObject(1)));
      }
    }
    List<Sql> ranges = new ArrayList<>();
    Sql lower = null;
    for (Value bound : bounds) {
      Sql upper = Sql.bind(bound).within(key + " < ", "");
      ranges.add(
          lower == null
              ? upper.within(" WHERE " + key + " IS NULL OR ", "")
              : lower.then(upper.within(" AND ", "")));
      lower = Sql.bind(bound).within(" WHERE " + key + " >= ", "");
    }
    ranges.add(lower == null ? Sql.of("") : lower);
    return ranges;
  }

  private static long count(Connection connection, Sql query) throws SQLException {
    try (ResultSet count = SqlDatabase.query(connection, query, 0)) {
      count.next();
      return count.getLong(1);
    }
  }
}
