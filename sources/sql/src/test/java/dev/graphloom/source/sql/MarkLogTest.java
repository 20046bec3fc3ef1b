package dev.graphloom.source.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Recheck;
import dev.graphloom.testservers.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class MarkLogTest {
  private static int databases;

  @TempDir Path folder;
  private String url;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          postgres | timestamptz | 30s | '2025-03-01 10:00+02'  | '2025-03-01 11:00+02'    | '2025-03-01 10:59:31+02' | 'infinity'
          postgres | timestamp   |     | '2025-03-01 10:00'     | '2025-03-01 11:00:00.25' | '2025-03-01 10:56'       | '9999-01-01'
          postgres | date        |     | '2025-03-01'           | '2025-03-05'             | '2025-03-04'             | '9999-01-01'
          postgres | numeric     | 2   | 1                      | 10.5                     | 9                        | NULL
          sqlite   | integer     |     | 1                      | 5000                     | 4000                     | NULL
          sqlite   | text        | 60  | '2025-03-01T10:00:00Z' | '2025-03-01T11:00:00Z'   | '2025-03-01T10:59:00Z'   | '2999-01-01T00:00:00Z'
          sqlite   | text        |     | '01A'                  | '01C'                    | '01C'                    | NULL
          """)
  void findsNewRowsAndLateCommitsWhateverAnOddRowSays(
      String kind, String type, String overlap, String old, String mark, String late, String odd)
      throws Exception {
    create(
        kind,
        "CREATE TABLE things (id int, name text, at %s); INSERT INTO things VALUES (1, 'a', %s), (9, 'odd', %s)"
            .formatted(type, old, odd));
    try (Keeper keeper = new Keeper(url)) {
      keeper.open("table: things, changes: {after: at, overlap: %s}".formatted(overlap));
      assertThat(keeper.epoch()).containsExactly("truncate 0", "put 0 {id: 1}", "put 0 {id: 9}");

      execute("INSERT INTO things VALUES (2, 'b', " + mark + ")");
      assertThat(keeper.giveUp()).containsExactly("put 0 {id: 2}");
      assertThat(keeper.epoch()).containsExactly("put 0 {id: 2}");
      assertThat(keeper.reopen(false).epoch()).isEmpty();
      Struct idle = keeper.cursor;
      assertThat(keeper.reopen(false).epoch()).isEmpty();
      assertThat(keeper.cursor).isEqualTo(idle);

      execute("INSERT INTO things VALUES (3, 'late', " + late + "), (4, 'unstamped', NULL)");
      assertThat(putOffRechecks(keeper).epoch()).containsExactly("put 0 {id: 3}", "put 0 {id: 4}");
      keeper.assertEqualsALoad();

      execute("UPDATE things SET name = 'c' WHERE id IN (1, 2)");
      assertThat(putOffRechecks(keeper).epoch())
          .as("the old row is not looked at")
          .containsExactly("put 0 {id: 2}");
    }
  }

  @Test
  void aTransactionLongerThanTheOverlapIsFoundAndADeleteOnlyByASync() throws Exception {
    create(
        "postgres",
        "CREATE TABLE things (id int, name text, at int); INSERT INTO things VALUES (1, 'a', 1), (2, 'b', 2)");
    try (Keeper keeper = new Keeper(url).open("table: things, changes: {after: at}");
        Connection slow = connect();
        java.sql.Statement statement = slow.createStatement()) {
      slow.setAutoCommit(false);
      statement.executeUpdate(
          "UPDATE things SET name = 'late', at = 3 WHERE id = 1; INSERT INTO things VALUES (3, 'c', 4)");
      execute("INSERT INTO things VALUES (4, 'd', 5000)");
      keeper.epoch();
      slow.commit();

      assertThat(keeper.reopen(false).giveUp()).containsExactly("put 0 {id: 1}", "put 0 {id: 3}");
      assertThat(keeper.epoch()).containsExactly("put 0 {id: 1}", "put 0 {id: 3}");
      keeper.assertEqualsALoad();

      execute("DELETE FROM things WHERE id = 2");
      assertThat(keeper.reopen(false).epoch()).isEmpty();
      keeper.syncs = true;
      assertThat(putOffRechecks(keeper).epoch()).containsExactly("remove 0 {id: 2}");
      keeper.assertEqualsALoad();
    }
  }

  /** As after a table that takes long to read. */
  private static Keeper putOffRechecks(Keeper keeper) {
    Struct position = (Struct) keeper.cursor.value(0);
    keeper.cursor =
        keeper.cursor.withValues(
            new Value[] {
              position.toBuilder().put(Recheck.DUE, Value.of("2999-01-01T00:00:00Z")).build()
            });
    return keeper.reopen(false);
  }

  @Test
  void newColumnsAndANewKeyReadAllAndAnOlderVersionNeverWins() throws Exception {
    create(
        "sqlite",
        "CREATE TABLE things (id int, version int, at int); INSERT INTO things VALUES (1, 2, 1), (2, 1, 10)");
    String connector = "query: SELECT * FROM things, changes: {after: at, overlap: 0}";
    try (Keeper keeper = new Keeper(url).keyedBy(Optional.of("version"), "id").open(connector)) {
      keeper.epoch();
      execute("INSERT INTO things VALUES (1, 1, 20), (NULL, 1, 20), (NULL, 2, 20)");
      keeper.epoch();
      assertThat(keeper.rows(0)).hasSize(4);
      assertThat(keeper.rows(0).get(Struct.of("id", Value.of(1))).get("version"))
          .isEqualTo(Value.of(2));

      execute(
          "DELETE FROM things WHERE at = 20; ALTER TABLE things ADD doc JSON DEFAULT '{}'; UPDATE things SET doc = '{' WHERE id = 2");
      assertThat(keeper.epoch()).containsExactly("reject 0 {id: 2} malformed", "put 0 {id: 1}");
      assertThat(keeper.keyedBy(Optional.empty(), "id", "version").open(connector).epoch())
          .startsWith("truncate 0")
          .hasSize(3);
      keeper.assertEqualsALoad();
    }
  }

  @Test
  void whatDoesNotFitTheTableIsNamed() throws Exception {
    create("sqlite", "CREATE TABLE things (id int, stamp int); INSERT INTO things VALUES (1, 1)");
    try (Keeper keeper = new Keeper(url)) {
      Map.of(
              "{after: stmp}", "no column `stmp` for `after`; the closest is `stamp`",
              "{after: stamp, overlap: 5min}", "write `overlap` as a number",
              "log", "needs PostgreSQL")
          .forEach(
              (changes, message) ->
                  assertThatThrownBy(
                          () -> keeper.open("table: things, changes: " + changes).epoch())
                      .isExactlyInstanceOf(LoadException.class)
                      .hasMessageContaining(message));
    }
  }

  private void create(String kind, String script) throws IOException, SQLException {
    url =
        kind.equals("sqlite")
            ? "jdbc:sqlite:" + folder.resolve("shop.db")
            : PostgresServer.shared().create("marked" + ++databases, "SELECT 1");
    execute(script);
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(url, PostgresServer.USER, PostgresServer.PASSWORD);
  }

  private void execute(String script) throws SQLException {
    try (Connection connection = connect();
        java.sql.Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }
}
