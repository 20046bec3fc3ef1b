package dev.graphloom.source.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Confidential;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Sql;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.Source;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database with its credentials, which no message or {@code toString} shows.
 *
 * @param settings how the manifest names it
 * @param snapshot one that PostgreSQL has exported, in which all reading is done
 */
public record SqlDatabase(
    Connector.Connection settings,
    String url,
    @Nullable String user,
    @Nullable String password,
    @Nullable String snapshot)
    implements Confidential {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final String POSTGRES = "jdbc:postgresql:";
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  /**
   * SQL states that pass: a connection that fails without being refused, a server that stops,
   * starts or is full, a deadlock, and a lock or slot that another holds.
   */
  private static final Pattern PASSING =
      Pattern.compile("08(?!004)...|57P0[1235]|53300|40...|55P03|55006");

  /** SQLite's codes for a database that is busy or locked. */
  private static final Set<Integer> SQLITE_PASSING = Set.of(5, 6);

  /** Finds the database in the environment, or else in the manifest. */
  public static SqlDatabase of(
      Connector.Connection settings, String dataFolder, Map<String, String> environment) {
    String url = environment.getOrDefault(settings.variable("URL"), "");
    String folder = "";
    if (url.isBlank()) {
      url = settings.url();
      folder = dataFolder;
    }
    if (url == null) {
      throw new LoadException(
          "set %s to the JDBC URL of the database `%s`, and %s and %s if it needs them"
              .formatted(
                  settings.variable("URL"),
                  settings.label(),
                  settings.variable("USER"),
                  settings.variable("PASSWORD")));
    }
    String file = sqliteFile(url).orElse(null);
    if (file != null
        && ObjectStores.isRemote(
            file.startsWith("/") || ObjectStores.isRemote(file) ? file : folder)) {
      throw new LoadException(
          "SQLite reads only from a disk; copy the database `%s` there, and set %s"
              .formatted(settings.label(), settings.variable("URL")));
    } else if (file != null) {
      url = SQLITE + Path.of(folder).resolve(file).toAbsolutePath();
    } else if (settings.database() != null) {
      url =
          url.replaceFirst(
              "^(jdbc:postgresql://[^/?]*)[^?]*",
              "$1/" + URLEncoder.encode(settings.database(), UTF_8));
    }
    return new SqlDatabase(
        settings,
        url,
        environment.get(settings.variable("USER")),
        environment.get(settings.variable("PASSWORD")),
        null);
  }

  SqlDatabase inSnapshot(String exported) {
    return new SqlDatabase(settings, url, user, password, exported);
  }

  /** The path in a SQLite URL of the plain form. */
  public static Optional<String> sqliteFile(String url) {
    return url.matches(SQLITE + "(?!file:|:).+")
        ? Optional.of(url.substring(SQLITE.length()))
        : Optional.empty();
  }

  public boolean isPostgres() {
    return url.startsWith(POSTGRES);
  }

  public boolean isSqlite() {
    return url.startsWith(SQLITE);
  }

  /** Whether it is MySQL or MariaDB. */
  public boolean isMySql() {
    return url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:");
  }

  /** Whether nothing is known of it but what JDBC promises. */
  boolean isOther() {
    return !isPostgres() && !isSqlite() && !isMySql();
  }

  /** Work on an open connection. */
  public interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /**
   * Does the work in one read-only transaction.
   *
   * @param subject what is being read, for the message if that fails
   */
  public <T> T read(String subject, Work<T> work) {
    try (Connection connection = connect()) {
      begin(connection, Connection.TRANSACTION_REPEATABLE_READ);
      if (snapshot != null) {
        importSnapshot(connection, snapshot, subject);
      }
      T result = work.on(connection);
      if (isOther() && !connection.getAutoCommit()) {
        // Some refuse to close within a transaction.
        connection.rollback();
      }
      return result;
    } catch (SQLException e) {
      throw unreadable(subject, e);
    }
  }

  /** Begins a read-only transaction, in PostgreSQL at the given level. */
  void begin(Connection connection, int isolation) throws SQLException {
    if (isOther()) {
      try {
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
      } catch (SQLException ignored) {
        // Not every driver has transactions, or can change the mode of an open connection.
      }
      return;
    }
    // PostgreSQL uses a cursor only inside a transaction.
    connection.setAutoCommit(false);
    if (!isSqlite()) {
      connection.setReadOnly(true);
    }
    if (isPostgres()) {
      connection.setTransactionIsolation(isolation);
      execute(connection, "SET TIME ZONE 'UTC'");
    } else if (isMySql()) {
      MySql.setUp(connection);
      MySql.use(connection, settings.database());
    }
  }

  private void importSnapshot(Connection connection, String exported, String subject)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TRANSACTION SNAPSHOT '" + exported.replace("'", "''") + "'");
    } catch (SQLException e) {
      throw away(
          subject,
          "the load's snapshot is not there (%s); either the connection that held it was cut, or the URL does not always lead to the same server"
              .formatted(withoutSecrets(e)));
    }
    limitLockWaits(connection);
  }

  /**
   * A statement that needs a table for itself waits for the snapshot's holder, and new readers wait
   * behind it. The server cannot see that the holder waits for those readers in turn.
   */
  static void limitLockWaits(Connection connection) throws SQLException {
    ask(
        connection,
        "SELECT set_config('lock_timeout', coalesce(nullif(current_setting('lock_timeout'), '0'), '10s'), true)");
  }

  /** A {@link ChangeLog.Unavailable} if it is worth trying again. */
  LoadException unreadable(String subject, SQLException failure) {
    String reason =
        LOCK_NOT_AVAILABLE.equals(failure.getSQLState())
            ? "another session wants the table for itself, as TRUNCATE and ALTER TABLE do; load again once that has ended"
            : withoutSecrets(failure);
    boolean passes =
        failure instanceof SQLTransientException
            || failure instanceof SQLRecoverableException
            || PASSING.matcher(String.valueOf(failure.getSQLState())).matches()
            || (isSqlite() && SQLITE_PASSING.contains(failure.getErrorCode() & 0xff));
    // The failure itself is left out: a driver may quote the URL.
    return passes ? away(subject, reason) : new LoadException(cannotRead(subject, reason));
  }

  private LoadException away(String subject, String reason) {
    String message = cannotRead(subject, reason);
    return new ChangeLog.Unavailable(message, new SQLTransientException(message));
  }

  private String cannotRead(String subject, String reason) {
    return "cannot read %s from the database `%s`: %s".formatted(subject, settings.label(), reason);
  }

  /** Reads a query's rows, in the database's own order. */
  public void readRows(String subject, String query, Source.Output sink) {
    read(
        subject,
        connection ->
            TableSplit.unsurveyed(subject, this, Limits.DEFAULT, Sql.of(query))
                .readUnchecked(connection, sink));
  }

  Connection connect() throws SQLException {
    return connect(Map.of());
  }

  /** With further properties for the driver. */
  Connection connect(Map<String, String> further) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(further);
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    if (isPostgres()) {
      // A bound text then takes the type of the column that it is compared with.
      properties.setProperty("stringtype", "unspecified");
      // From its sixth use a statement's results would come in binary, and be spelled otherwise.
      properties.setProperty("prepareThreshold", "0");
      properties.putAll(
          Map.of("loginTimeout", "10", "tcpKeepAlive", "true", "ApplicationName", "graphloom"));
    } else if (isSqlite()) {
      // Read only, or a mistyped path would create an empty database.
      properties.setProperty("open_mode", "1");
    } else if (isMySql()) {
      properties.putAll(MySql.PROPERTIES);
    }
    return Drivers.connect(isMySql() ? MySql.spellings(url) : List.of(url), properties);
  }

  private String withoutSecrets(SQLException failure) {
    String message =
        String.valueOf(failure.getMessage()).lines().findFirst().orElse("").replace(url, "its URL");
    for (String secret :
        Stream.concat(Stream.ofNullable(password), Connector.Connection.passwordsIn(url).stream())
            .toList()) {
      message = secret.isEmpty() ? message : message.replace(secret, "***");
    }
    return message;
  }

  static void execute(Connection connection, String command) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(command);
    }
  }

  /** Changes settings of a PostgreSQL session. */
  static void configure(Connection connection, Map<String, String> settings) throws SQLException {
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      execute(connection, "SET " + setting.getKey() + " = '" + setting.getValue() + "'");
    }
  }

  static void closeQuietly(Connection connection) {
    try {
      connection.close();
    } catch (SQLException ignored) {
      // It is broken, so it holds nothing.
    }
  }

  /** The first column of a query's rows. */
  static List<String> list(Connection connection, Sql query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (ResultSet rows = query(connection, query, 0)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  /** The one value that a query gives. */
  static String ask(Connection connection, String query) throws SQLException {
    try (ResultSet answer = query(connection, Sql.of(query), 0)) {
      answer.next();
      return answer.getString(1);
    }
  }

  /** Runs a query. Closing the result closes its statement. */
  static ResultSet query(Connection connection, Sql sql, int fetchSize) throws SQLException {
    DatabaseMetaData driver = connection.getMetaData();
    PreparedStatement statement =
        connection.prepareStatement(
            "`".equals(driver.getIdentifierQuoteString()) ? sql.backquoted() : sql.text());
    try {
      statement.setFetchSize(MySql.fetchSize(driver, fetchSize));
      statement.closeOnCompletion();
    } catch (SQLFeatureNotSupportedException ignored) {
      // The statement then goes with its connection.
    }
    int position = 0;
    for (Value value : sql.values()) {
      statement.setObject(++position, parameter(value));
    }
    return statement.executeQuery();
  }

  private static @Nullable Object parameter(Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    }
    if (value instanceof Value.Real number) {
      return number.value();
    }
    if (value instanceof Value.Bool flag) {
      return flag.value();
    }
    if (value instanceof Value.Bytes bytes) {
      return bytes.toArray();
    }
    if (Values.isNumber(value)) {
      return Values.decimal(value);
    }
    return value.isNull() ? null : value.asText();
  }

  @Override
  public Optional<String> secret() {
    return (password == null || password.isEmpty())
            && Connector.Connection.passwordsIn(url).isEmpty()
        ? Optional.empty()
        : Optional.of("the password of the database `" + settings.label() + "`");
  }

  @Override
  public String toString() {
    return settings.label();
  }
}
