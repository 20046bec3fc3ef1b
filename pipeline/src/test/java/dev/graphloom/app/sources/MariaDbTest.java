package dev.graphloom.app.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Follow;
import dev.graphloom.Graphloom;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.source.sql.SqlDatabase;
import dev.graphloom.spi.Enough;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testservers.MariaDbServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of the two drivers is chosen by its kind of URL. */
@Tag("slow")
class MariaDbTest {
  @TempDir private Path folder;
  private MariaDbServer server;
  private Map<String, String> environment;

  @BeforeEach
  void start() throws IOException {
    server = MariaDbServer.shared();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void readsNumbersWithEveryDigit(String driver) throws SQLException {
    create(
        driver,
        """
        CREATE TABLE t (a TINYINT UNSIGNED, b INT(5) UNSIGNED ZEROFILL, c BIGINT UNSIGNED, d BIGINT, e DECIMAL(30, 2), f FLOAT,
                        g BOOLEAN, h BIT, i BIT(64), j YEAR);
        INSERT INTO t VALUES (1, 7, 0, 0, 0.5, 1.1, 5, 0, 5, 0), (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
          (255, 4294967295, 18446744073709551615, -9223372036854775808, 1234567890123456789012.10, -2, TRUE, 1, 18446744073709551615, 2025)
        """);

    assertThat(read("{table: t}"))
        .containsExactly(
            "{'a':1,'b':7,'c':0,'d':0,'e':0.50,'f':1.1,'g':5,'h':false,'i':5,'j':0}",
            "{'a':2,'b':null,'c':null,'d':null,'e':null,'f':null,'g':null,'h':null,'i':null,'j':null}",
            "{'a':255,'b':4294967295,'c':18446744073709551615,'d':-9223372036854775808,'e':1234567890123456789012.10,'f':-2.0,'g':true,'h':true,'i':18446744073709551615,'j':2025}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void aFloatKeepsMoreDigitsThanTheServerPrints(String driver) throws SQLException {
    create(driver, "CREATE TABLE t (x FLOAT); INSERT INTO t VALUES (16777215), (1.1), (NULL)");

    assertThatThrownBy(() -> read("{query: 'SELECT x FROM t ORDER BY x'}"))
        .hasMessageContaining("`x` as a FLOAT");
    assertThat(read("{table: t}")).containsExactly("{'x':null}", "{'x':1.1}", "{'x':1.6777215E7}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void readsTimesAlikeInEveryZone(String driver) throws SQLException {
    create(
        driver,
        """
        SET sql_mode = 'ALLOW_INVALID_DATES';
        CREATE TABLE t (id INT, d DATE, local DATETIME(6), instant TIMESTAMP NULL, t TIME(1));
        INSERT INTO t VALUES (1, '0000-00-00', '0000-00-00', '0000-00-00', '-00:30:00.5'),
          (2, '2020-00-15', '2021-02-30 10:00', NULL, '838:59:59'),
          (3, '1500-03-01', '1500-03-01 00:00:01', NULL, NULL),
          (4, '2021-03-28', '2021-03-28 02:30:01.000007', '2021-03-28 07:30:01', '09:05:01')
        """);
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      assertThat(read("{table: t}"))
          .map(row -> row.replace("10:00:00.000000", "10:00:00"))
          .containsExactly(
              "{'id':1,'d':null,'local':null,'instant':null,'t':'PT-30M-0.5S'}",
              "{'id':2,'d':'2020-00-15','local':'2021-02-30 10:00:00','instant':null,'t':'PT838H59M59S'}",
              "{'id':3,'d':'1500-03-01','local':'1500-03-01T00:00:01','instant':null,'t':null}",
              "{'id':4,'d':'2021-03-28','local':'2021-03-28T02:30:01.000007','instant':'2021-03-28T02:30:01Z','t':'09:05:01'}");
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void readsJsonColumnsAsValues() throws SQLException {
    create(
        "mariadb",
        """
        CREATE TABLE t (id INT, doc JSON, words LONGTEXT, kind ENUM('z', 'a'), raw BLOB);
        INSERT INTO t VALUES (1, '{"tags": [1, "é😀"]}', '[1]', 'a', x'00ff')
        """);

    assertThat(read("{table: t}"))
        .containsExactly("{'id':1,'doc':{'tags':[1,'é😀']},'words':'[1]','kind':'a','raw':'AP8='}");
    assertThat(read("{query: 'SELECT doc FROM t LIMIT 5'}"))
        .containsExactly("{'doc':{'tags':[1,'é😀']}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void quotesItsOwnNamesAndLeavesTheAuthorsSqlAlone(String driver) throws SQLException {
    create(
        driver,
        """
        CREATE TABLE `order` (`key` INT, `a "b" ``c``?` TEXT, name VARCHAR(9));
        INSERT INTO `order` VALUES (1, 'x', 'name'), (2, 'y', 'it''s ok?');
        CREATE TABLE `line items` (`order` INT, `from` TEXT);
        INSERT INTO `line items` VALUES (1, 'here')
        """);

    assertThat(
            read(
                "{table: order, filters: [{field: 'a \"b\" `c`?', cmp_operator: '==', value: x}], joins: [{table: line items, alias: l, on_self: key, on_other: order}]}"))
        .singleElement()
        .asString()
        .startsWith("{'key':1,")
        .endsWith("'name':'name','l__order':1,'l__from':'here'}");
    assertThat(read("{query: 'SELECT `key` FROM `order` WHERE name = \"name\" # only the first'}"))
        .containsExactly("{'key':1}");
    assertThat(read("{query: 'SELECT `key` FROM `order` WHERE name = ''it\\''s ok?'' '}"))
        .containsExactly("{'key':2}");
    assertThat(read("{query: 'SELECT `key` FROM `order` ORDER BY 1 DESC'}"))
        .containsExactly("{'key':2}", "{'key':1}");
  }

  @Test
  void ordersTextByItsBytesAndFindsAnotherDatabase() throws SQLException {
    create(
        "mariadb",
        "CREATE TABLE t (a VARCHAR(9) CHARACTER SET latin1); INSERT INTO t VALUES ('é'), ('a'), ('B'), (NULL), ('A'), ('z')");
    server.create("other", "CREATE TABLE t (a INT); INSERT INTO t VALUES (7)");

    assertThat(read("{table: t, partition_by: a}"))
        .map(row -> row.replaceAll("\\{'a':|['}]", ""))
        .containsExactly("null", "A", "B", "a", "z", "é");
    assertThat(read("[{table: t, database: other}, {query: 'SELECT count(*) AS n FROM t'}]"))
        .containsExactly("{'n':6}", "{'a':7}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void streamsAndLetsGoOfRowsThatNoHeapHolds(String driver) throws SQLException {
    create(driver, "SELECT 1");
    SqlDatabase database =
        SqlDatabase.of(new Connector.Connection("jdbc", null, null), "", environment);
    List<Struct> first = new ArrayList<>();

    assertThatThrownBy(
            () ->
                database.readRows(
                    "numbers",
                    "SELECT seq, repeat('x', 1000) AS filler FROM seq_1_to_1000000000000",
                    new dev.graphloom.spi.Source.Output() {
                      @Override
                      public void record(long position, Struct record) {
                        first.add(record);
                        throw new Enough();
                      }

                      @Override
                      public void reject(
                          long position, String cause, String reason, String text, Struct added) {
                        throw new AssertionError(reason);
                      }
                    }))
        .isInstanceOf(Enough.class);
    assertThat(first.get(0).get("seq")).isEqualTo(Value.of(1));
  }

  @Test
  void readsAllTablesAtOneMoment() throws Exception {
    create(
        "mariadb",
        "CREATE TABLE a (n INT); CREATE TABLE b (n INT); INSERT INTO a VALUES (0); INSERT INTO b VALUES (0)");
    try (Connection writer = server.connect("shop");
        Statement statement = writer.createStatement()) {
      statement.execute("DO GET_LOCK('pause', 0)");
      CompletableFuture<List<String>> rows =
          CompletableFuture.supplyAsync(
              () ->
                  read(
                      "[{query: \"SELECT n FROM a WHERE GET_LOCK('pause', 60 + n) ORDER BY n\"}, {table: b}]"),
              work -> new Thread(work).start());
      while (!rows.isDone()
          && !statement
              .executeQuery(
                  "SELECT 1 FROM information_schema.processlist WHERE state = 'User lock'")
              .next()) {
        Pause.of(Duration.ofMillis(20));
      }
      statement.execute(
          "BEGIN; UPDATE a SET n = 1; UPDATE b SET n = 1; COMMIT; DO RELEASE_LOCK('pause')");

      assertThat(rows.get()).containsExactly("{'n':0}", "{'n':0}");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void isFollowedByAGrowingColumn(String driver) throws SQLException {
    create(
        driver,
        "CREATE TABLE t (id INT PRIMARY KEY, name TEXT, at TIMESTAMP(3) NULL); INSERT INTO t VALUES (1, 'a', '2025-01-01'), (2, 'b', '2025-01-02'), (3, 'c', 0)");
    Graphloom load =
        Graphloom.load(
                dev.graphloom.Manifest.parse(
                    "sources: {t: {table: t, record_key: id, changes: {after: at}}}\nvertices: {T: {identity: id, properties: [name]}}"))
            .withEnvironment(environment)
            .to("memory:" + UUID.randomUUID());
    assertThat(load.follow(folder.resolve("state")).once().ledger().recordsRead()).isEqualTo(3);

    server.execute(
        "shop",
        "UPDATE t SET name = 'new', at = '2025-01-03' WHERE id = 1; INSERT INTO t VALUES (4, 'd', '2025-01-03')");
    load.follow(folder.resolve("state")).once();

    Follow.export(folder.resolve("state"), folder.resolve("records"));
    assertThat(folder.resolve("records/t.jsonl"))
        .content()
        .hasLineCount(4)
        .contains("\"new\"")
        .doesNotContain("\"a\"");

    server.execute(
        "shop", "DELETE FROM t WHERE id = 2; INSERT INTO t VALUES (5, 'e', '2020-01-01')");
    Epoch late = load.follow(folder.resolve("state")).once();
    assertThat(List.of(late.added(), late.withdrawn())).containsExactly(1L, 0L);
    Epoch synced = load.withSync().withMaxDeletes(1).follow(folder.resolve("state")).once();
    assertThat(List.of(synced.added(), synced.withdrawn())).containsExactly(0L, 1L);
  }

  @Test
  void namesAWrongPasswordAndAMissingDriverWithoutTheSecret() throws SQLException {
    create("mariadb", "CREATE TABLE t (a INT)");
    environment.put("JDBC_PASSWORD", "wrong-sesame");
    assertThatThrownBy(() -> read("{table: t}"))
        .hasMessageContaining("Access denied")
        .hasMessageNotContaining("sesame");

    environment.put("JDBC_URL", "jdbc:sqlserver://127.0.0.1;password=sesame");
    assertThatThrownBy(() -> read("{table: t}"))
        .hasMessageContainingAll("mssql-jdbc", "GRAPHLOOM_CLASSPATH")
        .hasMessageNotContaining("sesame");
  }

  private void create(String driver, String script) throws SQLException {
    environment = new HashMap<>(server.create("shop", script));
    environment.put(
        "JDBC_URL",
        server
            .url("shop")
            .replace("mariadb", driver)
            .replace("=disable", driver.equals("mysql") ? "=DISABLED" : "=disable"));
  }

  private List<String> read(String source) {
    return Reading.of(folder, source, environment, Limits.DEFAULT).json();
  }
}
