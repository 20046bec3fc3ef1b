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
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.Feed;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.testservers.PostgresServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PostgresReaderTest {
  private static final String MANIFEST =
      """
      schema:
        metadata: {name: test}
        graph: {vertex_config: {vertices: [{name: thing, identity: [id]}]}, edge_config: {edges: []}}
      ingestion_model: {resources: [{name: things, pipeline: [{vertex: thing}]}]}
      bindings: {conn_proxy: shop, connectors: [{resource_name: things, %s}]}
      """;

  private static @Nullable String url;

  private final List<Survey> surveys = new ArrayList<>();
  private final List<Value> rows = new ArrayList<>();
  private final List<Long> positions = new ArrayList<>();

  @BeforeEach
  void createTablesOnce() throws IOException, SQLException {
    url =
        url != null
            ? url
            : PostgresServer.shared()
                .create(
                    "readers",
                    """
        CREATE TYPE mood AS ENUM ('glad');
        CREATE SCHEMA "Other";
        CREATE TABLE "Other"."Odd ""Name" AS SELECT 1 AS "the id";
        CREATE TABLE things AS SELECT i AS id, nullif(i % 10, 0) AS grp, 'n' || i % 7 AS name, json_build_object('i', i) AS doc,
          date '2025-01-01' + i AS made, i % 2 = 0 AS even FROM generate_series(500, 1, -1) i;
        CREATE TABLE busy AS SELECT 1 AS id;
        """);
  }

  @AfterEach
  void closeSurveys() {
    surveys.forEach(Survey::close);
  }

  private Survey survey(String connector, String password, OptionalLong maxRows) {
    Compilation compiled =
        ManifestCompiler.compile(
            "manifest.yaml",
            MANIFEST.formatted(connector),
            Map.of(),
            Limits.DEFAULT,
            ManifestCompiler.Purpose.LOAD);
    Resource resource = requireNonNull(compiled.plan(), compiled::render).resources().get(0);
    Survey survey =
        new Surveyor(
                ".",
                Limits.DEFAULT,
                Map.of(
                    "SHOP_URL",
                    requireNonNull(url),
                    "SHOP_USER",
                    PostgresServer.USER,
                    "SHOP_PASSWORD",
                    password))
            .survey(
                List.of(new Feed(0, "things", "UTF-8", resource.connectors(), List.of())), maxRows);
    surveys.add(survey);
    return survey;
  }

  private Survey survey(String connector) {
    return survey(connector, PostgresServer.PASSWORD, OptionalLong.empty());
  }

  private List<Value> read(Survey survey) throws IOException {
    rows.clear();
    positions.clear();
    for (Split split : survey.splits()) {
      split.read(new Collector());
    }
    return List.copyOf(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      9007199254740993::bigint              | Int     | 9007199254740993
      12.30::numeric                        | Decimal | 12.30
      1e20::numeric                         | BigInt  | 100000000000000000000
      'NaN'::numeric                        | Real    | NaN
      0.1::real                             | Real    | 0.1
      true                                  | Bool    | true
      B'101'                                | Text    | 101
      'glad'::mood                          | Text    | glad
      '1 day'::interval                     | Text    | 1 day
      '12.5'::money                         | Decimal | 12.50
      'ab'::char(4)                         | Text    | ab
      md5('')::uuid                         | Text    | d41d8cd9-8f00-b204-e980-0998ecf8427e
      'a'::bytea                            | Bytes   | YQ==
      '1500-02-03'::date                    | Time    | 1500-02-03
      'infinity'::date                      | Text    | infinity
      '10:00+02'::timetz                    | Time    | 10:00:00+02:00
      '2025-03-30 02:30'::timestamp         | Time    | 2025-03-30T02:30:00
      '2025-03-30 02:30+02'::timestamptz    | Time    | 2025-03-30T00:30:00Z
      jsonb_build_object('a', ARRAY[1, 2])  | Struct  | {a: [1, 2]}
      ARRAY[[1, 2], [3, NULL]]              | Items   | [[1, 2], [3, null]]
      ARRAY[json_build_object('a', 1)]      | Items   | [{a: 1}]
      ARRAY['2025-01-01'::date]             | Items   | [2025-01-01]
      ARRAY['a,b', 'NULL']                  | Items   | [a,b, NULL]
      NULL::int                             | Null    | null
      """)
  void eachColumnTypeIsMappedOnPurpose(String cell, String kind, String text) throws IOException {
    Value value = ((Struct) read(survey("query: \"SELECT " + cell + " AS id\"")).get(0)).get("id");
    assertThat(value.getClass().getSimpleName() + " " + value.asText())
        .isEqualTo(kind + " " + text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "grp", "name", "made", "even"})
  void keyRangesGiveEveryRowOnceInTheOrderOfOneRead(String key) throws IOException {
    List<Value> whole = read(survey("table: things, order_by: " + key));
    Survey ranges = survey("table: things, partitions: 4, partition_by: " + key);
    assertThat(ranges.splits()).hasSizeGreaterThan(1);
    assertThat(read(ranges)).hasSize(500).isEqualTo(whole);
    assertThat(positions).isSorted().doesNotHaveDuplicates().startsWith(1L).endsWith(500L);
  }

  @Test
  void namesAreQuotedAndValuesAreBound() throws IOException {
    assertThat(read(survey("schema: Other, table: 'Odd \"Name'")))
        .containsExactly(Struct.of("the id", Value.of(1)));
    assertThat(
            read(
                survey(
                    "table: things, filters: [{field: name, foo: __eq__, value: \"' OR ''='\"}]")))
        .isEmpty();
    assertThat(
            read(
                survey(
                    "table: things, time_filter: {column: made, start: 2025-01-02, interval: 7D}")))
        .hasSize(7);
  }

  @Test
  void jsonOperatorsAreNotTakenForPlaceholders() throws IOException {
    assertThat(
            read(survey("query: \"SELECT id FROM things WHERE doc::jsonb ? 'i' AND name <> '?'\"")))
        .hasSize(500);
  }

  @Test
  void aQueryCannotWrite() throws IOException, SQLException {
    PostgresServer.shared().execute("readers", "CREATE SEQUENCE counter");
    assertThatThrownBy(() -> survey("query: \"SELECT nextval('counter')\""))
        .hasMessageContaining("read-only");
  }

  @Test
  void maxRowsStopsTheCursor() throws IOException {
    assertThat(read(survey("table: things", PostgresServer.PASSWORD, OptionalLong.of(2))))
        .map(row -> ((Struct) row).get("id"))
        .containsExactly(Value.of(1), Value.of(2));
  }

  @Test
  void aChangeShowsInTheNextSurveyAndNotInThisOne() throws IOException, SQLException {
    Survey before = survey("table: busy");
    PostgresServer.shared().execute("readers", "INSERT INTO busy VALUES (2)");
    assertThat(survey("table: busy").sources()).isNotEqualTo(before.sources());
    assertThat(read(before)).containsExactly(Struct.of("id", Value.of(1)));
  }

  @Test
  void aWrongPasswordIsOneSentenceWithoutIt() {
    assertThatThrownBy(() -> survey("table: things", "mistyped", OptionalLong.empty()))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("mistyped")
        .hasNoCause();
    assertThat(survey("table: things").toString()).doesNotContain(PostgresServer.PASSWORD);
  }

  private final class Collector implements RecordSink {
    @Override
    public void record(long line, long ordinal, Value record) {
      rows.add(record);
      positions.add(line);
    }

    @Override
    public void broken(long line, long ordinal, Broken record) {
      throw new AssertionError(record.reason());
    }
  }
}
