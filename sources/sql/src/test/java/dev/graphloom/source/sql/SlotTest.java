package dev.graphloom.source.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.testservers.PostgresServer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a follower needs of the server, keeps there, and refuses to pass over. */
@Tag("slow")
class SlotTest extends LoggedDatabase {
  private static final String LEFT =
      "SELECT (SELECT count(*)" + OUR_SLOT + ") + (SELECT count(*) FROM pg_publication)";

  @Test
  void anIdleFollowerLetsTheLogGoAndForgettingLeavesNothing() throws Exception {
    execute("CREATE TABLE busy (n int)");
    keeper.open(THINGS).epoch();
    Struct quiet = keeper.cursor;
    assertThat(keeper.epoch()).isEmpty();
    assertThat(keeper.cursor).isEqualTo(quiet);

    execute("INSERT INTO busy SELECT generate_series(1, 20000)");
    String written = ask("SELECT pg_current_wal_lsn()");
    assertThat(keeper.log().lag(keeper.cursor).get("shop")).isGreaterThan(1_000_000);
    assertThat(keeper.reopen(false).log().read(quiet, keeper)).isNotEqualTo(quiet);
    String sender = ask("SELECT active_pid" + OUR_SLOT);
    assertThat(keeper.giveUp()).isEmpty();
    assertThat(ask("SELECT active_pid" + OUR_SLOT)).as("the stream goes on").isEqualTo(sender);
    // As from cron, where a process reads once and ends.
    do {
      execute("CHECKPOINT");
      assertThat(keeper.reopen(false).epoch()).isEmpty();
      keeper.close();
    } while (ask("SELECT restart_lsn >= '" + written + "'" + OUR_SLOT).equals("f"));

    keeper.reopen(false).log().forget();
    assertThat(ask(LEFT)).isEqualTo("0");
  }

  @Test
  void aDryRunMakesAndMovesNothing() throws Exception {
    assertThat(keeper.open(THINGS).reopen(true).giveUp()).hasSize(3);
    assertThat(ask(LEFT)).isEqualTo("0");

    keeper.reopen(false).epoch();
    keeper.close();
    execute(
        "CREATE TABLE more (id int PRIMARY KEY); INSERT INTO more VALUES (7); DELETE FROM things WHERE id = 1");
    String facts =
        "SELECT confirmed_flush_lsn || ' ' || (SELECT count(*) FROM pg_publication_rel)" + OUR_SLOT;
    String before = ask(facts);

    assertThat(keeper.open(THINGS, "table: more, changes: log").reopen(true).giveUp())
        .containsExactly("remove 0 {id: 1}", "truncate 1", "put 1 {id: 7}");
    keeper.close();
    assertThat(ask(facts)).isEqualTo(before);
  }

  @Test
  void aSlotThatIsAheadOrGoneIsRefused() throws Exception {
    keeper.open(THINGS).epoch();
    Struct backup = keeper.cursor;
    execute("DELETE FROM things");
    keeper.epoch();
    Struct latest = keeper.cursor;

    keeper.reopen(false).cursor = backup;
    assertRefused("the state is an older copy");

    keeper.cursor = latest;
    await("SELECT count(*)" + OUR_SLOT + " AND active", "0");
    execute("SELECT pg_drop_replication_slot(slot_name)" + OUR_SLOT);
    assertRefused("is not there");
  }

  @Test
  void soIsOneThatHasLostLog() throws Exception {
    keeper.open(THINGS).epoch();
    keeper.close();
    execute("ALTER SYSTEM SET max_slot_wal_keep_size = 0");
    try {
      execute("SELECT pg_reload_conf()");
      while (!ask("SELECT wal_status" + OUR_SLOT).equals("lost")) {
        execute("UPDATE things SET name = 'c'; SELECT pg_switch_wal()");
        execute("CHECKPOINT");
      }
    } finally {
      execute("ALTER SYSTEM RESET max_slot_wal_keep_size");
      execute("SELECT pg_reload_conf()");
    }
    keeper.reopen(false);
    assertRefused("max_slot_wal_keep_size");
  }

  @Test
  void aUserWhoOnlyReadsIsToldWhatToAskFor() throws Exception {
    execute(
        "CREATE ROLE clerk LOGIN PASSWORD '"
            + PostgresServer.PASSWORD
            + "'; GRANT SELECT ON things TO clerk");
    keeper.as("clerk").open(THINGS);

    for (String advice :
        List.of("ALTER ROLE clerk REPLICATION", "CREATE PUBLICATION graphloom FOR TABLE things")) {
      assertRefused("run `" + advice + "`");
      execute(advice);
    }

    assertThat(keeper.epoch()).hasSize(3);
    execute("DELETE FROM things WHERE id = 1");
    assertThat(keeper.epoch()).containsExactly("remove 0 {id: 1}");
    keeper.log().forget();
    assertThat(ask(LEFT)).as("the owner's publication stays").isEqualTo("1");
  }

  @Test
  void aTableThatTheLogCannotNameIsNotPublished() throws SQLException {
    execute(
        """
        CREATE TABLE heap (n int); CREATE TABLE late (id int PRIMARY KEY DEFERRABLE);
        CREATE TABLE mute (id int PRIMARY KEY); ALTER TABLE mute REPLICA IDENTITY NOTHING;
        CREATE VIEW seen AS SELECT * FROM things; CREATE UNLOGGED TABLE brief (id int PRIMARY KEY);
        CREATE TABLE heir () INHERITS (things)
        """);

    Map.of(
            "heap",
            "no primary key",
            "late",
            "deferrable",
            "mute",
            "REPLICA IDENTITY DEFAULT",
            "seen",
            "views",
            "brief",
            "unlogged",
            "things",
            "inherit",
            "absent",
            "no such table")
        .forEach(
            (table, reason) -> {
              keeper.open("changes: log, table: " + table);
              assertRefused(reason);
            });

    assertThat(ask(LEFT)).isEqualTo("0");
  }

  @Test
  void aServerThatIsDownIsWaitedForAndOneThatIsNotReadyIsToldWhatToSet() throws Exception {
    keeper.open(THINGS);
    server.stop();
    try {
      assertThatThrownBy(keeper::epoch).isInstanceOf(ChangeLog.Unavailable.class);
      server.start("wal_level=replica", "max_replication_slots=0");
      assertRefused(
          "run `ALTER SYSTEM SET wal_level = logical` and restart the server; run `ALTER SYSTEM SET max_replication_slots = 4`");
    } finally {
      server.stop();
      server.start();
    }
  }

  private void assertRefused(String reason) {
    assertThatThrownBy(keeper::epoch)
        .isExactlyInstanceOf(LoadException.class)
        .hasMessageContaining(reason);
  }
}
