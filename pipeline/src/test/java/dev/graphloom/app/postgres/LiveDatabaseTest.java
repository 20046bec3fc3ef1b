package dev.graphloom.app.postgres;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.Feed;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.testservers.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Reads a PostgreSQL that others are using. */
@Timeout(120)
@Tag("slow")
class LiveDatabaseTest {
  private static final String MANIFEST =
      """
      schema:
        metadata: {name: test}
        graph: {vertex_config: {vertices: [{name: thing, identity: [id]}]}, edge_config: {edges: []}}
      ingestion_model: {resources: [{name: things, pipeline: [{vertex: thing}]}]}
      bindings: {conn_proxy: bank, connectors: [%s]}
      """;
  private static final String ACCOUNTS = "table: accounts, partition_by: balance, partitions: 8";
  private static final String OURS =
      " FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'graphloom'";
  private static final String WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted";

  private static int databases;

  private final Map<String, String> environment = new HashMap<>();
  private String name;
  private String url;
  private Connection other;

  @BeforeEach
  void createDatabase() throws IOException, SQLException {
    name = "bank" + ++databases;
    url =
        PostgresServer.shared()
            .create(
                name,
                """
                CREATE TABLE accounts AS SELECT i AS id, i AS balance FROM generate_series(1, 200) i;
                CREATE TABLE deposits (id serial, account int) PARTITION BY RANGE (account);
                CREATE TABLE low PARTITION OF deposits FOR VALUES FROM (0) TO (100);
                CREATE TABLE high PARTITION OF deposits DEFAULT;
                """);
    other = connect();
    use("BANK", url, PostgresServer.USER);
  }

  @AfterEach
  void nothingIsLeftOpen() throws Exception {
    await("SELECT count(*)" + OURS, 0);
    other.close();
  }

  @Test
  void allTablesAndRangesAreOfOneMomentWhileAnotherWrites() throws Exception {
    use("ALIAS", url + "?connectTimeout=20", PostgresServer.USER);
    AtomicBoolean stop = new AtomicBoolean();
    Semaphore commits = new Semaphore(0);
    Future<?> writer =
        elsewhere(
            () -> {
              try (Connection own = connect()) {
                for (int i = 0; !stop.get(); i++) {
                  execute(
                      own,
                      "UPDATE accounts SET balance = balance + 50 WHERE id = %1$d; INSERT INTO deposits (account) VALUES (%1$d)"
                          .formatted(i % 200 + 1));
                  commits.release();
                }
              }
              return null;
            });
    commits.acquire(5);
    List<Struct> rows = new ArrayList<>();
    try (Survey survey = survey(ACCOUNTS, "table: deposits, conn_proxy: alias")) {
      assertThat(survey.splits()).hasSizeGreaterThan(4);
      for (Split split : survey.splits()) {
        commits.drainPermits();
        commits.acquire(5);
        execute(other, "VACUUM accounts");
        rows.addAll(read(split));
      }
    } finally {
      stop.set(true);
      writer.get();
    }

    Map<Long, Long> deposits =
        rows.stream()
            .filter(row -> row.has("account"))
            .collect(Collectors.groupingBy(row -> number(row, "account"), Collectors.counting()));
    assertThat(deposits).isNotEmpty();
    assertThat(rows.stream().filter(row -> row.has("balance")))
        .hasSize(200)
        .allMatch(
            row ->
                number(row, "balance")
                    == number(row, "id") + 50 * deposits.getOrDefault(number(row, "id"), 0L))
        .map(row -> row.get("id"))
        .doesNotHaveDuplicates();
  }

  @Test
  void aPartitionThatIsBeingRefilledIsNotTakenForEmpty() throws Exception {
    other.setAutoCommit(false);
    execute(other, "TRUNCATE high; INSERT INTO high VALUES (1, 150)");
    Future<Survey> surveying = elsewhere(() -> survey("table: accounts", "table: deposits"));
    await(WAITING, 1);
    other.setAutoCommit(true);

    try (Survey survey = surveying.get()) {
      assertThat(read(survey)).hasSize(201);
    }
  }

  @Test
  void aTruncateThatWaitsForTheLoadStopsItAndThenGoesAhead() throws Exception {
    execute(other, "ALTER DATABASE " + name + " SET lock_timeout = '200ms'");
    Future<?> truncate;
    try (Survey survey = survey("table: accounts")) {
      truncate =
          elsewhere(
              () -> {
                try (Connection own = connect()) {
                  execute(own, "SET lock_timeout = 0; TRUNCATE accounts");
                }
                return null;
              });
      await(WAITING, 1);
      assertThatThrownBy(() -> read(survey))
          .hasMessageContaining("another session wants the table for itself");
    }
    truncate.get();
  }

  @Test
  void aWorkerNeverWaitsForALockWithoutEnd() throws IOException {
    try (Survey survey = survey("query: \"SELECT current_setting('lock_timeout') AS id\"")) {
      assertThat(read(survey)).containsExactly(Struct.of("id", Value.of("10s")));
    }
  }

  @Test
  void theSnapshotOutlastsTheServersPatienceWithIdleTransactions() throws Exception {
    execute(other, "ALTER DATABASE " + name + " SET idle_in_transaction_session_timeout = '1s'");
    try (Survey survey = survey("table: accounts")) {
      execute(other, "DELETE FROM accounts; SELECT pg_sleep(1.5)");
      assertThat(read(survey)).hasSize(200);
    }
  }

  @Test
  void aLostSnapshotStopsTheLoad() throws Exception {
    try (Survey survey = survey("table: accounts")) {
      execute(other, "SELECT pg_terminate_backend(pid)" + OURS);
      await("SELECT count(*)" + OURS, 0);
      assertThatThrownBy(() -> read(survey))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("the load's snapshot is not there");
    }
  }

  @Test
  void aSurveyThatFailsLetsGo() {
    assertThatThrownBy(() -> survey("table: accounts", "table: deposits, order_by: acount"))
        .hasMessageContaining("the closest is `account`");
  }

  @Test
  void aQueryMayStampItsRowsWithTheTime() throws IOException {
    try (Survey survey = survey("query: 'SELECT id, now() AS seen FROM accounts'")) {
      assertThat(read(survey)).hasSize(200);
    }
  }

  @Test
  void aForeignTableMustStayAsItWasSurveyed() throws Exception {
    execute(
        other,
        """
        CREATE EXTENSION postgres_fdw;
        CREATE SERVER itself FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '%d', dbname '%s');
        CREATE USER MAPPING FOR CURRENT_USER SERVER itself OPTIONS (user '%s', password '%s');
        CREATE FOREIGN TABLE far (id int, balance int) SERVER itself OPTIONS (table_name 'accounts');
        """
            .formatted(ask("SHOW port"), name, PostgresServer.USER, PostgresServer.PASSWORD));
    assertThatAChangeIsNoticed("table: far, partition_by: id");
  }

  @Test
  void soMustEveryTableWhereNoSnapshotCanBeHad() throws Exception {
    execute(
        other,
        """
        CREATE ROLE clerk LOGIN PASSWORD '%s';
        GRANT SELECT ON accounts TO clerk;
        REVOKE EXECUTE ON FUNCTION pg_export_snapshot FROM PUBLIC;
        """
            .formatted(PostgresServer.PASSWORD));
    use("BANK", url, "clerk");
    assertThatAChangeIsNoticed("table: accounts, partition_by: id");
  }

  private void assertThatAChangeIsNoticed(String connector) throws Exception {
    try (Survey survey = survey(connector)) {
      assertThat(read(survey)).hasSize(200);
      execute(other, "UPDATE accounts SET balance = 0 WHERE id = 170");
      assertThatThrownBy(() -> read(survey)).hasMessageContaining("changed while it was read");
    }
  }

  private void use(String proxy, String address, String user) {
    environment.put(proxy + "_URL", address);
    environment.put(proxy + "_USER", user);
    environment.put(proxy + "_PASSWORD", PostgresServer.PASSWORD);
  }

  private Survey survey(String... connectors) {
    String listed =
        Arrays.stream(connectors)
            .collect(
                Collectors.joining("}, {resource_name: things, ", "{resource_name: things, ", "}"));
    Compilation compiled =
        ManifestCompiler.compile(
            "manifest.yaml",
            MANIFEST.formatted(listed),
            Map.of(),
            Limits.DEFAULT,
            ManifestCompiler.Purpose.LOAD);
    Feed feed =
        new Feed(
            0,
            "things",
            "UTF-8",
            requireNonNull(compiled.plan(), compiled::render).resources().get(0).connectors(),
            List.of());
    return new Surveyor(".", Limits.DEFAULT, environment)
        .survey(List.of(feed), OptionalLong.empty());
  }

  private static List<Struct> read(Survey survey) throws IOException {
    List<Struct> rows = new ArrayList<>();
    for (Split split : survey.splits()) {
      rows.addAll(read(split));
    }
    return rows;
  }

  /** From a serialized copy, which is all that a worker has. */
  private static List<Struct> read(Split split) throws IOException {
    List<Struct> rows = new ArrayList<>();
    SerializableUtils.clone(split)
        .read(
            new RecordSink() {
              @Override
              public void record(long line, long ordinal, Value record) {
                rows.add((Struct) record);
              }

              @Override
              public void broken(long line, long ordinal, Broken record) {
                throw new AssertionError(record.reason());
              }
            });
    return rows;
  }

  private static long number(Struct row, String column) {
    return ((Value.Int) row.get(column)).value();
  }

  private static <T> Future<T> elsewhere(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(url, PostgresServer.USER, PostgresServer.PASSWORD);
  }

  private static void execute(Connection connection, String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  private long ask(String query) throws SQLException {
    try (Statement statement = other.createStatement();
        ResultSet answer = statement.executeQuery(query)) {
      answer.next();
      return answer.getLong(1);
    }
  }

  private void await(String query, long answer) throws SQLException, InterruptedException {
    while (ask(query) != answer) {
      Thread.sleep(10);
    }
  }
}
