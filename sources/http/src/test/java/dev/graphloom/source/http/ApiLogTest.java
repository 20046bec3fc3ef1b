package dev.graphloom.source.http;

import static dev.graphloom.source.http.LocalApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.source.http.LocalApi.Reply;
import dev.graphloom.testkit.MemoryStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiLogTest {
  private static final String MANIFEST =
      """
      sources:
        things: {path: /things, record_key: id, retries: 0, changes: {after: at, param: since, overlap: %s}}
      vertices: {Thing: {identity: id, properties: [name]}}
      """;

  private final LocalApi api = new LocalApi();
  private final String target = MemoryStore.target();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void asksFromTheMarkLessTheOverlapAndKeepsTheRest() {
    api.answers(
        json(
            "[{'id':1,'name':'a','at':'2024-03-01T09:00:00Z'},{'id':2,'name':'b','at':'2024-03-01T10:30:00+01:00'},{'id':3,'name':'c','at':'2999-01-01T00:00:00Z'}]"));
    follow("1h");
    assertThat(api.targets()).containsExactly("/v1/things");

    api.answers(Reply.status(503));
    assertThatThrownBy(() -> follow("1h")).hasMessageContaining("503");

    api.answers(
        json(
            "[{'id':2,'name':'B','at':'2024-03-02T00:00:00Z'},{'id':4,'name':'late','at':'2024-03-01T08:45:00Z'}]"));
    assertThat(follow("1h")).containsExactly("B", "a", "c", "late");
    assertThat(api.asked.get(0).param("since")).isEqualTo("2024-03-01T09:30:00+01:00");

    api.answers(json("[]"));
    follow("1h");
    assertThat(follow("1h")).hasSize(4);
    assertThat(api.asked)
        .map(request -> request.param("since"))
        .containsOnly("2024-03-01T23:00:00Z");
  }

  @Test
  void numbersAreMarksAndOtherTextIsNone() {
    api.answers(
        json("[{'id':1,'name':'a','at':9},{'id':2,'name':'b','at':'100'}]"),
        json("[{'id':1,'name':'A','at':'Tuesday'}]"));
    follow("10");
    follow("10");
    assertThat(follow("10")).containsExactly("A", "b");
    assertThat(api.asked).map(request -> request.param("since")).containsExactly("", "90", "");
  }

  @Test
  void aSyncStartsWithAWholeListingAndRemovesWhatThatLacks() {
    api.answers(json("[{'id':1,'name':'a','at':9},{'id':2,'name':'b','at':100}]"));
    follow("10");
    api.answers(json("[{'id':2,'name':'b','at':100},{'id':3,'name':'late','at':5}]"));

    Graphloom sync = load(MANIFEST.formatted("10")).withSync().withMaxDeletes(1);

    assertThat(follow(sync)).containsExactly("b", "late");
    assertThat(api.targets()).containsExactly("/v1/things");
  }

  @Test
  void anOlderVersionInALaterListingDoesNotWin() {
    Graphloom load = load(MANIFEST.formatted("1").replace("retries", "latest_by: v, retries"));
    api.answers(
        json("[{'id':1,'name':'new','v':2,'at':1},{'id':2,'name':'b','v':1,'at':50}]"),
        json("[{'id':1,'name':'old','v':1,'at':60}]"));
    follow(load);

    assertThat(follow(load)).containsExactly("b", "new");
  }

  private Graphloom load(String manifest) {
    return Graphloom.load(Manifest.parse(manifest)).withEnvironment(api.environment()).to(target);
  }

  private List<String> follow(String overlap) {
    return follow(load(MANIFEST.formatted(overlap)));
  }

  /** Returns the names in the graph. */
  private List<String> follow(Graphloom load) {
    load.follow(folder.resolve("state")).once();
    return MemoryStore.of(target).vertices().stream()
        .map(thing -> thing.get("name").asText())
        .sorted()
        .toList();
  }
}
