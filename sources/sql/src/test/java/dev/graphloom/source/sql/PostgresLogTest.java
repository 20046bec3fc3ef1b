package dev.graphloom.source.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the log reports of each kind of change. */
@Tag("slow")
class PostgresLogTest extends LoggedDatabase {
  @Test
  void aSnapshotIsFollowedByJustWhatChanged() throws Exception {
    assertThat(keeper.open(THINGS).epoch())
        .containsExactly("truncate 0", "put 0 {id: 1}", "put 0 {id: 2}");
    assertThat(keeper.epoch()).isEmpty();

    execute(
        "INSERT INTO things VALUES (3, 'c'); UPDATE things SET id = 9 WHERE id = 1; DELETE FROM things WHERE id = 2");

    List<String> givenUp = keeper.giveUp();
    assertThat(keeper.reopen(false).giveUp()).isEqualTo(givenUp);
    assertThat(keeper.epoch())
        .isEqualTo(givenUp)
        .containsExactlyInAnyOrder(
            "put 0 {id: 3}", "put 0 {id: 9}", "remove 0 {id: 1}", "remove 0 {id: 2}");
    assertThat(keeper.reopen(false).epoch()).isEmpty();
    keeper.assertEqualsALoad();
  }

  @Test
  void everyValueIsAsALoadReadsItAlsoInAKeyAndWhereTheLogLeavesItOut() throws Exception {
    execute(
        """
        CREATE TYPE mood AS ENUM ('glad');
        CREATE DOMAIN code AS char(4) NOT NULL;
        CREATE SCHEMA "Other";
        CREATE TABLE "Other"."Odd ""Name" (
          "the id" numeric, at timestamptz, flag bool, code code, data bytea, mood mood, host inet, ratio real,
          n int, twice int GENERATED ALWAYS AS (n * 2) STORED, doc jsonb, grid int[], price money, span interval, large text,
          PRIMARY KEY ("the id", at, flag, code, data, mood, host, ratio) INCLUDE (n));
        ALTER TABLE "Other"."Odd ""Name" ALTER large SET STORAGE EXTERNAL
        """);
    String table = "\"Other\".\"Odd \"\"Name\"";
    keeper.open("schema: Other, table: 'Odd \"Name', changes: log").epoch();

    for (String change :
        List.of(
            """
            INSERT INTO %s ("the id", at, flag, code, data, mood, host, ratio, n, doc, grid, price, span, large)
            SELECT i, '2025-03-30 02:30+02', true, 'é', '\\x00ff', 'glad', '10.0.0.1', 0.1,
              i, '{"a": [1.50]}', '{{1,NULL}}', 12.5, '1 day', repeat('x', 20000) FROM generate_series(1, 3) i""",
            "UPDATE %s SET n = n + 1",
            "UPDATE %s SET \"the id\" = 1.00 WHERE \"the id\" = 1",
            "DELETE FROM %s WHERE \"the id\" = 2")) {
      execute(change.formatted(table));
      assertThat(keeper.epoch()).isNotEmpty().doesNotContain("truncate 0");
      keeper.assertEqualsALoad();
    }
    assertThat(keeper.rows(0)).hasSize(2);
  }

  @Test
  void rowsEnterAndLeaveAConnectorsFiltersWhileAnotherIsAddedOrAltered() throws Exception {
    String filtered =
        THINGS + ", select_columns: [name], filters: [{field: name, foo: __ne__, value: %s}]";
    keeper.open(filtered.formatted("b")).epoch();
    execute(
        "UPDATE things SET name = CASE id WHEN 1 THEN 'b' ELSE 'c' END; CREATE TABLE more (id int PRIMARY KEY); INSERT INTO more VALUES (7)");

    assertThat(keeper.open("table: more, changes: log", filtered.formatted("b")).epoch())
        .containsExactlyInAnyOrder(
            "truncate 0", "put 0 {id: 7}", "remove 1 {id: 1}", "put 1 {id: 2}");
    execute("INSERT INTO more VALUES (8)");
    assertThat(keeper.open("table: more, changes: log", filtered.formatted("c")).epoch())
        .containsExactlyInAnyOrder("put 0 {id: 8}", "truncate 1", "put 1 {id: 1}");
    keeper.assertEqualsALoad();
  }

  @Test
  void whatChangesRowsWithoutLoggingThemReadsTheTableAgain() throws Exception {
    execute("CREATE TYPE mood AS ENUM ('glad')");
    keeper.open(THINGS).epoch();

    for (String change :
        List.of(
            "ALTER TABLE things ADD mood mood DEFAULT 'glad'",
            "ALTER TYPE mood RENAME VALUE 'glad' TO 'happy'",
            "ALTER TABLE things ALTER name TYPE text USING upper(name)",
            "UPDATE things SET name = 'q'; ALTER TABLE things RENAME id TO key",
            "ALTER TABLE things DROP name",
            "TRUNCATE things; INSERT INTO things VALUES (5)",
            "DROP TABLE things; CREATE TABLE things (id text PRIMARY KEY); INSERT INTO things VALUES ('new')")) {
      execute(change);
      assertThat(keeper.epoch()).as(change).startsWith("truncate 0");
      keeper.assertEqualsALoad();
    }
    execute("INSERT INTO things VALUES ('newer')");
    assertThat(keeper.epoch()).containsExactly("put 0 {id: newer}");
  }

  @Test
  void partitionsAndOtherReplicaIdentitiesAreFollowed() throws Exception {
    execute(
        """
        ALTER TABLE things REPLICA IDENTITY FULL;
        CREATE TABLE coded (code text NOT NULL CONSTRAINT once UNIQUE);
        ALTER TABLE coded REPLICA IDENTITY USING INDEX once;
        CREATE TABLE parted (id int PRIMARY KEY, name text) PARTITION BY RANGE (id);
        CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (2000);
        CREATE TABLE high (name text, id int PRIMARY KEY);
        ALTER TABLE parted ATTACH PARTITION high DEFAULT
        """);
    keeper.open(THINGS, "table: coded, changes: log", "table: parted, changes: log").epoch();

    execute(
        "INSERT INTO coded VALUES ('x'), ('y'); INSERT INTO parted SELECT generate_series(1, 2500); UPDATE things SET id = id + 10");
    assertThat(keeper.epoch()).hasSize(2506);
    execute(
        "UPDATE parted SET id = 7000 WHERE id = 1; DELETE FROM high WHERE id = 2100; UPDATE coded SET code = 'z' WHERE code = 'x'");
    assertThat(keeper.epoch()).hasSize(5);
    keeper.assertEqualsALoad();
    for (String change : List.of("TRUNCATE low", "ALTER TABLE parted DETACH PARTITION high")) {
      execute(change);
      assertThat(keeper.epoch()).startsWith("truncate 2");
      keeper.assertEqualsALoad();
    }
  }

  @Test
  void aRowThatCannotBeReadIsRejectedUnderItsKey() throws SQLException {
    execute("ALTER TABLE things ADD doc json");
    keeper.open(THINGS).epoch();

    execute("UPDATE things SET doc = (repeat('[', 300) || repeat(']', 300))::json WHERE id = 2");

    assertThat(keeper.epoch()).containsExactly("reject 0 {id: 2} too-deep");
  }

  @Test
  void aCommitThatIsLoggedAndNotYetVisibleIsWaitedForAlsoAcrossARestart() throws Exception {
    keeper.open(THINGS).epoch();
    execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
    try (Connection slow = server.connect(name)) {
      execute("SELECT pg_reload_conf(); SET synchronous_commit = local; SELECT pg_sleep(0.3)");
      Future<?> commit =
          CompletableFuture.runAsync(
              () ->
                  assertThatCode(() -> SqlDatabase.execute(slow, "INSERT INTO things VALUES (3)"))
                      .doesNotThrowAnyException());
      String waiting = " FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
      await("SELECT count(*)" + waiting, "1");
      execute("INSERT INTO things VALUES (4)");

      assertThat(keeper.epoch()).containsExactly("put 0 {id: 4}");
      assertThat(keeper.reopen(false).epoch()).isEmpty();
      execute("SELECT pg_cancel_backend(pid)" + waiting);
      commit.get();
      assertThat(keeper.giveUp()).containsExactly("put 0 {id: 3}");
      assertThat(keeper.epoch()).containsExactly("put 0 {id: 3}");
    } finally {
      execute("ALTER SYSTEM RESET synchronous_standby_names");
      execute("SELECT pg_reload_conf()");
    }
  }

  @Test
  void aTableThatIsAddedWaitsForItsOpenWriters() throws Exception {
    execute("CREATE TABLE more (id int PRIMARY KEY)");
    keeper.open(THINGS).epoch();
    try (Connection writer = server.connect(name)) {
      writer.setAutoCommit(false);
      SqlDatabase.execute(writer, "INSERT INTO more VALUES (1)");
      keeper.open(THINGS, "table: more, changes: log");
      Future<List<String>> epoch = CompletableFuture.supplyAsync(keeper::epoch);
      await(
          "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'SELECT virtualtransaction%'",
          "1");
      writer.commit();

      assertThat(epoch.get()).containsExactly("truncate 1", "put 1 {id: 1}");
    }
  }

  @Test
  void anOpenTransactionWhoseLogIsHalfWrittenHoldsNothingUp() throws Exception {
    keeper.open(THINGS).epoch();
    try (Connection writer = server.connect(name)) {
      writer.setAutoCommit(false);
      SqlDatabase.execute(writer, "INSERT INTO things SELECT generate_series(10, 2000)");
      execute("SELECT pg_sleep(0.5)");
      assertThat(keeper.epoch()).isEmpty();
      writer.commit();
    }
    assertThat(keeper.epoch()).hasSize(1991);
  }
}
