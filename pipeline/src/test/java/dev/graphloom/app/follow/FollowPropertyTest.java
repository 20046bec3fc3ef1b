package dev.graphloom.app.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.IncompleteLoadException;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testkit.MemoryStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After every epoch of a random history, the store equals a fresh load of the current records. */
class FollowPropertyTest {
  private static final long SEED = Long.getLong("follow.seed", 20261229);

  @TempDir Path folder;

  @Test
  void inAFewHistories() {
    compare(0, 3, 6);
  }

  @Test
  @Tag("slow")
  void inManyHistories() {
    compare(1_000, Integer.getInteger("follow.histories", 25), 10);
  }

  /** Only here are there summaries of summaries. */
  @Test
  @Tag("slow")
  void inGroupsOfManyThousands() {
    Random random = new Random(SEED);
    Supplier<String> sale =
        () ->
            "{\"day\": \"mon\", \"till\": 1, \"total\": %d, \"odd\": %b}"
                .formatted(random.nextInt(1_000), random.nextInt(20) == 0);
    List<String> lines = new ArrayList<>(Stream.generate(sale).limit(10_000).toList());
    Till till =
        Till.in(folder)
            .with(
                "manifest.yaml",
                """
      sources: {sales: sales.jsonl}
      vertices:
        Till: {identity: till}
        Note: {blank: true, when: odd && total < 500}
        Day:
          identity: day
          properties:
            takings: {field: total, merge: sum}
            opening: {field: total, merge: first}
            closing: {field: total, merge: last}
            least: {field: total, merge: min}
            sales: {field: total, merge: count}
            rare: {value: "total % 7", merge: set}
      edges:
        Till -TOOK-> Day: {distinct: true, on_duplicate: upsert, properties: [total: {merge: sum}, last: {field: total, merge: last}]}
        Till -RANG-> Day: {when: odd}
      """);
    for (int epoch = 0; epoch < 12; epoch++) {
      Epoch result =
          till.with("sales.jsonl", String.join("\n", lines) + "\n")
              .load()
              .withSync()
              .follow(till.file("state"))
              .once();
      assertThat(result.ledger().run().runner().equals("none")).isEqualTo(epoch > 0);
      till.assertEqualsAFreshLoad();
      for (int change = random.nextInt(3); change >= 0; change--) {
        int at = List.of(0, lines.size() - 1, random.nextInt(lines.size())).get(random.nextInt(3));
        lines
            .subList(at, Math.min(lines.size(), at + List.of(0, 1, 100).get(random.nextInt(3))))
            .clear();
        lines.addAll(at, Stream.generate(sale).limit(1 + random.nextInt(2) * 70L).toList());
      }
    }
  }

  @Test
  @Tag("slow")
  void inARealStore() {
    for (long seed = SEED; seed < SEED + 4; seed++) {
      if (History.sharesTags(seed)) {
        continue;
      }
      Neo4jServer server = Neo4jServer.shared();
      History history = new History(folder.resolve("neo4j-" + seed), seed);
      for (int epoch = 0; epoch < 8; epoch++) {
        history.advance();
        follow(history, server.uri());
      }
      List<String> followed = server.graph();
      server.clear();
      if (run(() -> history.freshLoad(server.uri()).run()).outcome() == Ledger.Outcome.LOADED) {
        assertThat(followed).as("seed %d %s", seed, history).isEqualTo(server.graph());
      }
    }
  }

  private void compare(int first, int histories, int epochs) {
    int compared =
        IntStream.range(first, first + histories).map(i -> inMemory(SEED + i, epochs)).sum();

    assertThat(compared)
        .as("epochs that passed the gate and were no backfill")
        .isGreaterThan(histories * epochs / 2);
  }

  /** Returns how many epochs were worked out from their changes alone. */
  private int inMemory(long seed, int epochs) {
    String followed = MemoryStore.target();
    History history = new History(folder.resolve(Long.toString(seed)), seed);
    int incremental = 0;
    for (int epoch = 0; epoch < epochs; epoch++) {
      String fresh = MemoryStore.target();
      String story = "seed " + seed + " " + history;
      List<String> before = MemoryStore.of(followed).lines();
      Ledger actual;
      try {
        actual = follow(history, followed);
      } catch (RuntimeException e) {
        throw new AssertionError(story, e);
      }
      Ledger expected = run(() -> history.freshLoad(fresh).run());

      assertThat(actual.outcome())
          .as("%s%s%s", story, actual.notices(), expected.notices())
          .isEqualTo(expected.outcome());
      if (expected.outcome() == Ledger.Outcome.STOPPED) {
        assertThat(MemoryStore.of(followed).lines()).as(story).isEqualTo(before);
        break;
      }
      List<String> wanted = new ArrayList<>(MemoryStore.of(fresh).lines());
      if (History.sharesTags(seed)) {
        before.stream()
            .filter(line -> line.startsWith("Tag{"))
            .forEach(
                tag -> {
                  if (wanted.stream()
                      .noneMatch(
                          line ->
                              line.startsWith("Tag{")
                                  && line.endsWith(tag.substring(tag.indexOf("name="))))) {
                    wanted.add(tag);
                  }
                });
        Collections.sort(wanted);
      }
      assertThat(MemoryStore.of(followed).lines()).as(story).containsExactlyElementsOf(wanted);
      assertThat(counts(actual)).as(story).containsExactlyElementsOf(counts(expected));
      incremental += actual.run().runner().equals("none") ? 1 : 0;
      MemoryStore.drop(fresh);
      history.advance();
    }
    MemoryStore.drop(followed);
    Disk.remove(folder.resolve(Long.toString(seed)));
    return incremental;
  }

  /** Does as it is told if the follower asks for archived files. */
  private static Ledger follow(History history, String target) {
    Ledger ledger = run(() -> history.follower(target).once().ledger());
    if (history.mayWantDroppedVersions() && ledger.notices().toString().contains("are not kept")) {
      history.restore();
      return run(() -> history.follower(target).once().ledger());
    }
    return ledger;
  }

  /** Those that expectations judge. */
  private static List<String> counts(Ledger ledger) {
    return Stream.concat(ledger.vertices().stream(), ledger.edges().stream())
        .filter(type -> type.seen() > 0)
        .map(
            type ->
                "%s: %d seen, %d skipped, %d written, conflicts %s, matched %s"
                    .formatted(
                        type.type(),
                        type.seen(),
                        type.skipped(),
                        type.written(),
                        type.conflicts().stream()
                            .map(conflict -> conflict.what() + "=" + conflict.count())
                            .toList(),
                        type.references() == null
                            ? ""
                            : type.references().matched() + " of " + type.references().lookedUp()))
        .toList();
  }

  private static Ledger run(Supplier<Ledger> work) {
    try {
      return work.get();
    } catch (IncompleteLoadException e) {
      return e.ledger();
    }
  }
}
