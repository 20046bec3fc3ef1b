package dev.graphloom.source.sql;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.internal.plan.Sql;
import dev.graphloom.spi.Source;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table or query, with the order and the key ranges in which its rows are read. */
record TableOrigin(Connector.Table table, SqlDatabase database, Limits limits) {
  private static final String ROWS = "graphloom_rows";
  private static final int FETCH_ROWS = 1000;
  private static final String ORDERING = "to order or partition by";
  private static final String SUMS =
      "count(*), sum(octet_length(%1$s::text)), sum(hashtextextended(%1$s::text, 0))"
          .formatted(ROWS);

  static TableOrigin of(Source.Request request) {
    Connector.Table table = SourceRequest.connector(request, Connector.Table.class);
    return new TableOrigin(
        table,
        SqlDatabase.of(table.connection(), request.dataFolder(), request.environment()),
        request.limits());
  }

  String name() {
    return table.name();
  }

  /** Takes a reader's lock on all that the query names, until the transaction ends. */
  void lock(Connection connection) throws SQLException {
    // With a false condition in place of the limit, partitions would be left out.
    SqlDatabase.query(connection, select("*", query(connection)).within("", " LIMIT 0"), 0).close();
  }

  /** Fingerprints the content and cuts it into splits. */
  Source.Part measure() {
    return database.read(
        name(),
        connection -> {
          Sql query = query(connection);
          List<SqlColumn> columns = columns(connection, query);
          Content content =
              database.isPostgres()
                  ? summedByPostgres(connection, query, columns)
                  : summedHere(connection, statements(connection, query, columns));
          long rowBytes = Math.max(1, content.bytes() / Math.max(1, content.rows()));
          List<Source.Split> splits = new ArrayList<>();
          long before = 0;
          for (TableSplit.Range range : content.ranges()) {
            splits.add(new TableSplit(name(), database, limits, range, before, rowBytes));
            before += range.rows();
          }
          return new Source.Part(
              name(),
              Digests.hex(columns + content.digest()).substring(0, 16) + "-" + content.rows(),
              splits);
        });
  }

  Sql query(Connection connection) {
    Sql query = declared(connection);
    return database.isMySql() ? withWholeFloats(connection, query) : query;
  }

  private Sql withWholeFloats(Connection connection, Sql query) {
    List<String> items = new ArrayList<>();
    String single = null;
    try (ResultSet none =
        SqlDatabase.query(connection, select("*", query).within("", " WHERE 1 = 0"), 0)) {
      ResultSetMetaData facts = none.getMetaData();
      for (int i = 1; i <= facts.getColumnCount(); i++) {
        String name = facts.getColumnLabel(i);
        boolean isSingle = facts.getColumnType(i) == Types.REAL;
        single = isSingle ? name : single;
        items.add(
            (isSingle ? MySql.wholeFloat(column(name)) : column(name)) + " AS " + Sql.quote(name));
      }
    } catch (SQLException e) {
      throw database.unreadable(name(), e);
    }
    if (single != null && keepsOwnOrder(query)) {
      // The server would drop the order of an inner query.
      throw new LoadException(
          "%s gives `%s` as a FLOAT, of which the server sends six digits; select CAST(... AS DOUBLE), or move its ORDER BY to `order_by`"
              .formatted(name(), single));
    }
    return single == null ? query : select(String.join(", ", items), query);
  }

  private Sql declared(Connection connection) {
    return table
        .select()
        .toSql(
            joined -> {
              try {
                return columns(connection, Sql.of("SELECT * FROM " + joined)).stream()
                    .map(SqlColumn::name)
                    .toList();
              } catch (SQLException e) {
                throw database.unreadable(joined, e);
              }
            });
  }

  /** The rows of one split, as they are counted and as they are read. */
  private record Statement(Sql unordered, Sql ordered) {}

  private List<Statement> statements(Connection connection, Sql query, List<SqlColumn> columns)
      throws SQLException {
    String key = table.partitionBy();
    if (keepsOwnOrder(query)) {
      return List.of(new Statement(query, query));
    }
    List<Sql> ranges =
        key == null
            ? List.of(Sql.of(""))
            : ranges(connection, query, sortKey(find(key, columns, ORDERING)));
    String order = orderBy(Optional.empty(), orderable(connection, query, columns));
    return ranges.stream()
        .map(select("*", query)::then)
        .map(rows -> new Statement(rows, rows.within("", order)))
        .toList();
  }

  /** One statement for the rows of all ranges. */
  Sql allInOrder(Connection connection) throws SQLException {
    Sql query = query(connection);
    return keepsOwnOrder(query)
        ? query
        : select("*", query).within("", orderBy(Optional.empty(), columns(connection, query)));
  }

  private boolean keepsOwnOrder(Sql query) {
    return table.partitionBy() == null && table.orderBy().isEmpty() && ordersItself(query.text());
  }

  /** Many databases cannot order by large objects, and JDBC does not say which. */
  List<SqlColumn> orderable(Connection connection, Sql query, List<SqlColumn> columns) {
    if (!database.isOther() || canOrder(connection, query, columns)) {
      return columns;
    }
    return columns.stream().filter(column -> canOrder(connection, query, List.of(column))).toList();
  }

  private static boolean canOrder(Connection connection, Sql query, List<SqlColumn> columns) {
    String terms =
        columns.stream().map(column -> column(column.name())).collect(Collectors.joining(", "));
    try {
      SqlDatabase.query(
              connection, select("*", query).within("", " WHERE 1 = 0 ORDER BY " + terms), 0)
          .close();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  static Sql select(String items, Sql query) {
    // The line break ends a comment that the query may end with.
    return query.within("SELECT " + items + " FROM (", "\n) " + Sql.quote(ROWS));
  }

  List<SqlColumn> columns(Connection connection, Sql query) throws SQLException {
    try (ResultSet none =
        SqlDatabase.query(connection, select("*", query).within("", " WHERE 1 = 0"), 0)) {
      return SqlColumn.of(none, database);
    }
  }

  /** A column of the rows in {@link #select}. */
  static String column(String name) {
    return Sql.column(ROWS, name);
  }

  /** Changes with the content of some rows, and not with their order. */
  String digest(Connection connection, Sql rows) throws SQLException {
    if (!database.isPostgres()) {
      Content content = summedHere(connection, List.of(new Statement(rows, rows)));
      return content.digest() + "-" + content.rows();
    }
    try (ResultSet totals = SqlDatabase.query(connection, select(SUMS, rows), 0)) {
      totals.next();
      return totals.getString(3) + "-" + totals.getLong(1);
    }
  }

  private record Content(long rows, long bytes, String digest, List<TableSplit.Range> ranges) {}

  /** PostgreSQL sums a hash of each row without sending any. */
  private Content summedByPostgres(Connection connection, Sql query, List<SqlColumn> columns)
      throws SQLException {
    List<Statement> statements = statements(connection, query, columns);

    try (ResultSet totals = SqlDatabase.query(connection, select(SUMS, query), 0)) {
      totals.next();
      long rows = totals.getLong(1);
      List<TableSplit.Range> ranges = new ArrayList<>();
      if (isFrozen(connection)) {
        for (Statement statement : statements) {
          long own = statements.size() == 1 ? rows : count(connection, statement.unordered());
          ranges.add(new TableSplit.Range(statement.ordered(), own, null));
        }
      } else {
        ranges.addAll(summedHere(connection, statements).ranges());
      }
      return new Content(rows, totals.getLong(2), String.valueOf(totals.getString(3)), ranges);
    }
  }

  /** Whether a snapshot holds all that this transaction has read. None holds a foreign table. */
  private boolean isFrozen(Connection connection) throws SQLException {
    String foreign =
        "SELECT 1 FROM pg_locks JOIN pg_class ON pg_class.oid = relation WHERE pid = pg_backend_pid() AND relkind = 'f'";
    return database.snapshot() != null && count(connection, Sql.of(foreign)) == 0;
  }

  /** Runs the very statements that the workers will, since another plan may give other cells. */
  private Content summedHere(Connection connection, List<Statement> statements)
      throws SQLException {
    long rows = 0;
    long bytes = 0;
    long hash = 0;
    List<TableSplit.Range> ranges = new ArrayList<>();
    for (Statement statement : statements) {
      TableSum sum = new TableSum();
      try (ResultSet all = SqlDatabase.query(connection, statement.ordered(), FETCH_ROWS)) {
        sum.addRest(all, SqlColumn.of(all, database));
      }
      ranges.add(new TableSplit.Range(statement.ordered(), sum.rows(), sum.hash()));
      rows += sum.rows();
      bytes += sum.bytes();
      hash += sum.hash();
    }
    return new Content(rows, bytes, Long.toHexString(hash), ranges);
  }

  /** Whether the query has an ORDER BY outside any parentheses, quotes and comments. */
  private static boolean ordersItself(String query) {
    int depth = 0;
    Matcher token =
        Pattern.compile(
                "(?is)'[^']*'|\"[^\"]*\"|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|[()]|(\\border\\s+by\\b)")
            .matcher(query);
    while (token.find()) {
      if (depth == 0 && token.group(1) != null) {
        return true;
      }
      depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
    }
    return false;
  }

  /** The declared order, after any first column, and with every column after it to settle ties. */
  String orderBy(Optional<String> first, List<SqlColumn> columns) {
    Map<String, String> terms = new LinkedHashMap<>();
    String nulls = database.isPostgres() ? " NULLS FIRST" : "";
    Stream<Connector.Order> rest =
        Stream.concat(Stream.ofNullable(table.partitionBy()), columns.stream().map(SqlColumn::name))
            .map(name -> new Connector.Order(name, false));
    Stream.of(
            first.map(name -> new Connector.Order(name, false)).stream(),
            table.orderBy().stream(),
            rest)
        .flatMap(orders -> orders)
        .forEach(
            order ->
                terms.putIfAbsent(
                    order.column(),
                    sortKey(find(order.column(), columns, ORDERING))
                        + (order.descending() ? " DESC" + nulls.replace("FIRST", "LAST") : nulls)));
    List<String> all = new ArrayList<>(terms.values());
    if (database.isMySql()) {
      // It sorts by the first kilobyte of each cell.
      columns.stream()
          .filter(column -> !column.hasNaturalOrder() || column.kind() == SqlColumn.Kind.BYTES)
          .forEach(column -> all.add("CRC32(" + column(column.name()) + ")"));
    }
    return all.isEmpty() ? "" : " ORDER BY " + String.join(", ", all);
  }

  /** Orders text by its bytes, whatever the database's collation. */
  private String sortKey(SqlColumn column) {
    String name = column(column.name());
    if (database.isPostgres() && !column.hasNaturalOrder()) {
      return "CAST(" + name + " AS text) COLLATE \"C\"";
    }
    if (database.isMySql()) {
      return MySql.sortKey(column, name);
    }
    return database.isSqlite() ? name + " COLLATE BINARY" : name;
  }

  SqlColumn find(String name, List<SqlColumn> columns, String purpose) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new LoadException(
                    "%s gives no column `%s` %s; the closest is `%s`"
                        .formatted(
                            name(),
                            name,
                            purpose,
                            Nearest.to(name, columns.stream().map(SqlColumn::name).toList())
                                .orElse(""))));
  }

  /** WHERE clauses that share out the rows about evenly. Rows without a key are in the first. */
  private List<Sql> ranges(Connection connection, Sql query, String key) throws SQLException {
    long rows = count(connection, query);
    long step = Math.max(1, (rows + table.partitions() - 1) / table.partitions());
    Set<Value> bounds = bounds(connection, query, key, step);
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

  /** Every so many-th key. Where the SQL for that is not known, all keys are fetched. */
  private Set<Value> bounds(Connection connection, Sql query, String key, long step)
      throws SQLException {
    String known = " WHERE " + key + " IS NOT NULL";
    Sql numbered =
        select("%1$s AS bound, row_number() OVER (ORDER BY %1$s) AS place".formatted(key), query)
            .within("", known);
    Sql keys =
        database.isOther()
            ? select(key, query).within("", known + " ORDER BY " + key)
            : select("bound", numbered)
                .within("", " WHERE place > 1 AND (place - 1) % " + step + " = 0 ORDER BY place");
    Set<Value> bounds = new LinkedHashSet<>();
    try (ResultSet found = SqlDatabase.query(connection, keys, FETCH_ROWS)) {
      for (long before = 0; found.next(); before++) {
        if (!database.isOther() || (before > 0 && before % step == 0)) {
          bounds.add(
              database.isPostgres()
                  ? Value.of(found.getString(1))
                  : SqlColumn.plain(found.getObject(1)));
        }
      }
    }
    return bounds;
  }

  private static long count(Connection connection, Sql query) throws SQLException {
    try (ResultSet count = SqlDatabase.query(connection, select("count(*)", query), 0)) {
      count.next();
      return count.getLong(1);
    }
  }
}
