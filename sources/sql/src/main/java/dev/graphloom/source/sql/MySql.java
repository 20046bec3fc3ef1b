package dev.graphloom.source.sql;

import dev.graphloom.graph.Value;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** What is particular to MySQL and MariaDB, through the driver of either. */
final class MySql {
  static final Map<String, String> PROPERTIES =
      Map.of(
          "connectTimeout", "10000",
          "tcpKeepAlive", "true",
          "allowLocalInfile", "false",
          "useServerPrepStmts", "false",
          "preserveInstants", "false",
          "yearIsDateType", "false",
          "netTimeoutForStreamingResults", "0");

  /** Options of a URL with which the drivers would spell cells otherwise. */
  private static final String OVERRULED =
      "(?i)\\b(useServerPrepStmts|useCursorFetch|preserveInstants|yearIsDateType)=true";

  /** A server hangs up on a reader that pauses, and sorts wide rows only in a large buffer. */
  private static final String SESSION =
      "SET time_zone = '+00:00', net_write_timeout = 86400, sql_select_limit = 18446744073709551615,"
          + " sort_buffer_size = 33554432";

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private MySql() {}

  /** The URL, and then as the other driver takes it. */
  static List<String> spellings(String url) {
    String own = url.replaceAll(OVERRULED, "$1=false");
    return List.of(
        own,
        own.startsWith("jdbc:mysql:")
            ? own.replaceFirst("mysql", "mariadb")
            : own.replaceFirst("mariadb", "mysql"));
  }

  static void setUp(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    SqlDatabase.execute(connection, SESSION);
  }

  /** Goes to a database of the server, within the same transaction. */
  static void use(Connection connection, @Nullable String database) throws SQLException {
    if (database != null && !database.isEmpty()) {
      connection.setCatalog(database);
    }
  }

  /** MySQL's driver streams only at one size, which every other driver refuses. */
  static int fetchSize(DatabaseMetaData driver, int rows) throws SQLException {
    return rows > 0 && driver.getDriverName().startsWith("MySQL Connector")
        ? Integer.MIN_VALUE
        : rows;
  }

  /** A column as it is ordered by its bytes, whatever its collation. */
  static String sortKey(SqlColumn column, String name) {
    return column.hasNaturalOrder() ? name : "CAST(CONVERT(" + name + " USING utf8mb4) AS BINARY)";
  }

  /**
   * A FLOAT as a double. The server prints six digits of it, which are taken only if they are
   * nearer than the next float, one part in 2^24.
   */
  static String wholeFloat(String column) {
    return "IF(ABS(CONCAT(%1$s) - %1$s) <= ABS(%1$s) / 16777216e0, CONCAT(%1$s) + 0e0, %1$s + 0e0)"
        .formatted(column);
  }

  /** Empty for a type that is as in other databases. */
  static Optional<SqlColumn.Kind> kind(ResultSetMetaData facts, int column) throws SQLException {
    String name = facts.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    int type = facts.getColumnType(column);
    return Optional.ofNullable(
        switch (name) {
          case "date" -> SqlColumn.Kind.LOOSE_DATE;
          case "datetime" -> SqlColumn.Kind.LOOSE_TIMESTAMP;
          case "timestamp" -> SqlColumn.Kind.UTC_TIMESTAMP;
          case "time" -> SqlColumn.Kind.SPAN;
          case "year" -> SqlColumn.Kind.INTEGER;
          case "bit" -> facts.getPrecision(column) > 1 ? SqlColumn.Kind.BITS : SqlColumn.Kind.FLAG;
          default -> type == Types.BIT || type == Types.BOOLEAN ? SqlColumn.Kind.FLAG : null;
        });
  }

  /** {@code BOOLEAN} is {@code TINYINT(1)}, which also holds other numbers. */
  static Value flag(long number) {
    return number >>> 1 == 0 ? Value.of(number == 1) : Value.of(number);
  }

  /** A zero date is how MySQL says none. Any other that no calendar has stays text. */
  static Value date(String text) {
    try {
      return text.startsWith("0000-00-00") ? Value.NULL : new Value.Time(LocalDate.parse(text));
    } catch (DateTimeException e) {
      return Value.of(text);
    }
  }

  static Value timestamp(ResultSet row, int column, String text, boolean inUtc)
      throws SQLException {
    Value day = date(text.substring(0, Math.min(10, text.length())));
    if (!(day instanceof Value.Time)) {
      return day.isNull() ? day : Value.of(text);
    }
    // MariaDB's driver takes every other reading through this machine's zone, which skips hours.
    GregorianCalendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    utc.setGregorianChange(java.util.Date.from(Instant.ofEpochMilli(Long.MIN_VALUE)));
    OffsetDateTime time = row.getTimestamp(column, utc).toInstant().atOffset(ZoneOffset.UTC);
    return new Value.Time(inUtc ? time : time.toLocalDateTime());
  }

  /** A timestamp as the server spells it. */
  static String spelled(ResultSet row, int column, String text) throws SQLException {
    return timestamp(row, column, text, false) instanceof Value.Time time
        ? STAMP.format(time.value())
        : text;
  }

  /** {@code TIME} is a time of day, or else a length of time. */
  static Value span(String text) {
    if (text.matches("([01]\\d|2[0-3]):.*")) {
      return new Value.Time(LocalTime.parse(text));
    }
    java.time.Duration length =
        java.time.Duration.parse(text.replaceFirst("(-?)(\\d+):(\\d+):(.*)", "$1PT$2H$3M$4S"));
    return new Value.Duration(0, 0, length.getSeconds(), length.getNano());
  }
}
