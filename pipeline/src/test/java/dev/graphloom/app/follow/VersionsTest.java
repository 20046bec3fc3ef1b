package dev.graphloom.app.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.testkit.MemoryStore;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Which version of a record counts: in a load, in a follower that gets them bit by bit, and in
 * {@code explain}.
 */
class VersionsTest {
  private static final String SCHEMA =
      """
      {'fields': [{'field': 'after', 'fields': [{'field': 'v', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '0'}},\
       {'field': 'on', 'name': 'io.debezium.time.Date'}]}]}""";

  @TempDir Path folder;
  private final String topic = "t" + UUID.randomUUID();
  private Till till;

  @Test
  void numbersAndTimesInTextAreOrderedAsSuchAndATieGoesToTheLater() {
    read("path: rows.jsonl, record_key: id, latest_by: at, deleted_when: v == 0");
    append(
        3,
        "{'id': 1, 'v': 1, 'at': '10'}",
        "{'id': 2, 'v': 1, 'at': '2026-01-01T09:30:00Z'}",
        "{'id': 3, 'v': 1, 'at': 5}",
        "{'id': 4, 'v': 0, 'at': 5}",
        "{'id': 5, 'v': 'bad', 'at': 1}",
        "{'id': 6, 'v': 1, 'at': 1}",
        "{'id': 7, 'v': 1, 'at': '2026-02-01'}");
    append(
        3,
        "{'id': '1', 'v': 2, 'at': '9.5'}",
        "{'id': 2, 'v': 2, 'at': '2026-01-01T10:00:00+01:00'}",
        "{'id': 3, 'v': 2, 'at': '5.0'}",
        "{'id': 4, 'v': 2, 'at': 4}",
        "{'id': 5, 'v': 2, 'at': 2}",
        "{'id': 6, 'v': 'bad', 'at': 2}",
        "{'id': 7, 'v': 2, 'at': '2026-01-31 23:00'}",
        "{'id': 1, 'v': 3}",
        "{'v': 3, 'at': 1}");
    assertGraph("id=1 v=1", "id=2 v=1", "id=3 v=2", "id=5 v=2", "id=7 v=1");
    assertThat(till.text("state/rejects.jsonl").lines()).hasSize(3);

    assertThat(explain("--record", "rows.jsonl:8").exits(0).out())
        .contains("is replaced by the later version at rows.jsonl:1")
        .doesNotContain("Vertices");
    assertThat(explain("--vertex", "Row:3").exits(0).out())
        .contains("1 occurrence", "v = 2", "rows.jsonl:10");
    assertThat(explain("--vertex", "Row:4").exits(1).err()).contains("is deleted by rows.jsonl:4");
  }

  @Test
  void offsetsOrderAPartitionAndTimestampsOrderTwo() {
    read("source: topic, options: {name: " + topic + "}, record_key: id");
    for (int id = 1; id <= 5; id++) {
      Topic.send(topic, 1, 100, "k" + id, "{'id': %d, 'v': 1}".formatted(id));
    }
    till.once().exits(0);
    Topic.send(topic, 1, 50, "k1", "{'id': 1, 'v': 2}");
    Topic.send(topic, 0, 50, "k2", null);
    Topic.send(topic, 0, 150, "k3", null);
    Topic.send(topic, 1, 50, "k4", null);
    Topic.send(topic, 0, 150, "k5", null);
    Topic.send(topic, 0, 150, "k6", null);
    till.once().exits(0);
    Topic.send(topic, 1, 200, "k5", "{'id': 5, 'v': 2}");
    Topic.send(topic, 1, 100, "k6", "{'id': 6, 'v': 2}");
    till.once().exits(0);
    assertGraph("id=1 v=2", "id=2 v=1", "id=5 v=2");
    assertThat(explain("--vertex", "Row:3").exits(1).err())
        .contains("is deleted by the tombstone at p0:8");

    read("source: topic, options: {name: " + topic + "}, record_key: [id, v]");
    assertThat(till.once().exits(1).err()).contains("replaced in p1", "a new --state");
    till.once("--overwrite").exits(0);
    till.once().exits(0);
  }

  @Test
  void changeEventsInAFileCountInCommitOrder() {
    read("path: rows.jsonl, envelope: debezium, record_key: id");
    append(
        0,
        "{'schema': "
            + SCHEMA
            + ", 'payload': "
            + event("c", 20, 20, "{'id': 1, 'v': 'AQA=', 'on': 1}")
            + "}");
    append(
        0,
        event("r", 10, 15, "{'id': 2, 'v': 1}"),
        event("r", 10, 15, "{'id': 3, 'v': 1}"),
        event("d", 30, 30, "{'id': 4}"),
        "null",
        "{'schema': null, 'payload': null}");
    append(
        0,
        event("u", 19, 20, "{'id': 1, 'v': 9}"),
        // The first ended before the snapshot came to its table, and the second began before the
        // snapshot did.
        event("u", 11, 12, "{'id': 2, 'v': 2}"),
        event("u", 9, 16, "{'id': 3, 'v': 2, 'unread': '__debezium_unavailable_value'}"),
        event("u", 29, 29, "{'id': 4, 'v': 2}"));
    assertGraph("id=1 on=\"1970-01-02\" v=256", "id=2 v=2", "id=3 v=2");
    assertThat(explain("--record", "rows.jsonl:1").exits(0).out()).contains("v = 256");

    append(3, event("u", 40, 40, "{'id': 2, 'v': 3, 'on': '__debezium_unavailable_value'}"));
    assertThat(till.text("state/rejects.jsonl")).contains("REPLICA IDENTITY FULL");
    append(1, event("t", 50, 50, "null"));
    assertThatThrownBy(() -> till.load().to(MemoryStore.target()).run())
        .hasMessageContaining("truncated");
    till.once("--max-rejects", "1").exits(0);
    assertGraph("id=1 on=\"1970-01-02\" v=256", "id=3 v=2");
  }

  @Test
  void aChangeEventsOwnFieldMaySayWhichIsLatestAndADeleteNeedsNone() {
    read("path: rows.jsonl, envelope: debezium, record_key: id, latest_by: source.ts_ms");
    append(0, event("c", 1, 9, "{'id': 1, 'v': 1}"), event("u", 2, 8, "{'id': 1, 'v': 2}"));
    assertGraph("id=1 v=1");

    read("path: rows.jsonl, envelope: debezium, record_key: id, latest_by: v");
    append(0, event("c", 3, 9, "{'id': 2, 'v': 5}"), event("d", 4, 9, "{'id': 2, 'v': 0}"));
    assertGraph("id=1 v=2");
  }

  @Test
  void changeEventsInATopicAreKeyedByTheirMessages() {
    read("source: topic, options: {name: " + topic + "}, envelope: debezium");
    Topic.send(topic, 0, 1, "{\"id\": 1}", event("c", 1, 1, "{'id': 1, 'v': 1}"));
    Topic.send(topic, 0, 1, "{\"id\": 2}", event("c", 1, 1, "{'id': 2, 'v': 1}"));
    till.once().exits(0);
    Topic.send(
        topic,
        1,
        2,
        "{\"schema\": {}, \"payload\": {\"id\": 1}}",
        "{'schema': "
            + SCHEMA
            + ", 'payload': "
            + event("u", 2, 2, "{'id': 1, 'v': 'Ag=='}")
            + "}");
    Topic.send(topic, 0, 2, "{\"id\": 2}", event("d", 2, 2, "null"));
    Topic.send(topic, 0, 2, "{\"id\": 2}", null);
    Topic.send(topic, 0, 2, null, event("c", 2, 2, "{'id': 3, 'v': 1}"));
    till.once().exits(3);
    assertGraph("id=1 v=2");
  }

  private static String event(String operation, int position, int time, String row) {
    return "{'op': '%s', '%s': %s, 'source': {'lsn': %d, 'ts_ms': %d}}"
        .formatted(operation, operation.equals("d") ? "before" : "after", row, position, time);
  }

  private void read(String source) {
    till =
        (till == null ? new Till(folder, MemoryStore.target()) : till)
            .with(
                "manifest.yaml",
                "sources: {rows: {"
                    + source
                    + "}}\nvertices: {Row: {identity: {id: INT}, properties: [v: INT, 'on']}}\n");
  }

  private void append(int exitCode, String... lines) {
    till.append("rows.jsonl", String.join("\n", lines).replace('\'', '"') + "\n")
        .once()
        .exits(exitCode);
  }

  private void assertGraph(String... rows) {
    assertThat(till.graph())
        .containsExactlyElementsOf(Stream.of(rows).map(row -> "Row{" + row + "}").toList());
    till.assertEqualsAFreshLoad();
  }

  private Till.Result explain(String option, String choice) {
    return Till.run("explain", till.file("manifest.yaml").toString(), option, choice);
  }
}
