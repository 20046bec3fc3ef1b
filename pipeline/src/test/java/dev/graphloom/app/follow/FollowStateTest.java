package dev.graphloom.app.follow;

import static dev.graphloom.app.follow.Till.sale;
import static dev.graphloom.app.follow.Till.sales;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.files.Disk;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.testkit.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A follower's state is users' data. */
class FollowStateTest {
  @TempDir Path folder;
  private Till till;

  @BeforeEach
  void followTenSales() {
    till = Till.in(folder).keyed().with("sales.jsonl", sales(0, 10));
    till.once().exits(0);
  }

  @Test
  void itBelongsToOneTargetAndIsForgottenOnRequest() {
    assertThat(new Till(folder, MemoryStore.target()).once().exits(2).err())
        .contains("belongs to " + till.target());
    assertThat(
            Till.run(
                    "follow",
                    till.file("manifest.yaml").toString(),
                    "--to",
                    "jsonl:" + till.file("out"),
                    "--once",
                    "--state",
                    till.file("other").toString())
                .exits(2)
                .err())
        .contains("follow needs a database");
    Till.run(till.command("--forget")).exits(0);
    assertThat(till.file("state")).doesNotExist();
    assertThat(till.takings()).isEqualTo(100);
  }

  @Test
  void itMovesOnRequestAndAMistypedTargetDoesNotBindIt() {
    Till moved = new Till(folder, MemoryStore.target());
    moved.once("--move").exits(0);
    moved.assertEqualsAFreshLoad();
    till.once().exits(2);

    Disk.remove(till.file("state"));
    new Till(folder, "jsonl:" + till.file("out")).once().exits(2);
    till.once().exits(0);
  }

  @Test
  void anOldHeadDoesNotCostTheRecords() {
    String old = till.text("state/state.json");
    till.edit("manifest.yaml", "[total: INT]", "[total: INT, day]").once().exits(0);
    String head = till.text("state/state.json");
    assertThat(till.with("state/state.json", old).once().exits(1).err()).contains("is damaged");
    till.with("state/state.json", head).once().exits(0);
  }

  @Test
  void whileItRunsItIsLockedAndCanBePreviewedCopiedAndExported() throws InterruptedException {
    BlockingQueue<Epoch> epochs = new LinkedBlockingQueue<>();
    Thread follower = new Thread(() -> till.load().follow(till.file("state")).run(epochs::add));
    follower.start();
    try {
      till.append("sales.jsonl", sale(1, 1, 20) + sale(2, 1, 0));
      assertThat(epochs.poll(1, TimeUnit.MINUTES).removed()).isEqualTo(2);
      assertThat(till.once().exits(1).err()).contains("is in use by");
      till.once("--dry-run").exits(0);
      assertThat(state("status", "--json").out())
          .contains("\"running\" : true", "\"records\" : 11");
      state("state", "backup", till.file("backup").toString());
      state("state", "export", till.file("export").toString());
      assertThat(till.text("export/sales.jsonl"))
          .hasLineCount(9)
          .endsWith("{\"number\":1,\"buyer\":1,\"total\":20,\"day\":\"mon\"}\n");

      till.append("sales.jsonl", sale(1, 1, 30));
      assertThat(epochs.poll(1, TimeUnit.MINUTES).changed()).isEqualTo(2);
    } finally {
      follower.interrupt();
      follower.join();
    }

    // The copy never saw 30, and no epoch of its own would undo that.
    Disk.remove(till.file("state"));
    till.move("backup", "state").append("sales.jsonl", sale(1, 1, 20)).once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void damageIsRefusedOrRebuiltAndNeverPassedOver() throws IOException {
    till.move("sales.jsonl", "archived").with("sales-2.jsonl", sales(10, 12)).once().exits(0);
    Path sound = till.file("sound");
    FileUtils.copyDirectory(till.file("state").toFile(), sound.toFile());
    List<Path> files;
    try (Stream<Path> all = Files.walk(sound)) {
      files =
          all.filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
              .map(sound::relativize)
              .toList();
    }
    int refused = 0;
    for (Path name : files) {
      byte[] whole = Disk.read(sound.resolve(name));
      byte[] flipped = whole.clone();
      flipped[whole.length / 3] ^= 0x55;
      for (byte[] damaged : Arrays.asList(flipped, Arrays.copyOf(whole, whole.length / 2), null)) {
        Disk.remove(till.file("state"));
        FileUtils.copyDirectory(sound.toFile(), till.file("state").toFile());
        Files.delete(till.file("state").resolve(name));
        if (damaged != null) {
          Files.write(till.file("state").resolve(name), damaged);
        }
        MemoryStore.drop(till.target());
        Till.Result result = till.once();
        if (result.code() == 0) {
          assertThat(till.takings()).as(name + result.err()).isEqualTo(120);
        } else {
          refused++;
          assertThat(result.err()).as(name.toString()).contains("is damaged");
          assertThat(till.graph()).isEmpty();
        }
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  @Tag("slow")
  void memoryOpenFilesAndSizeStayLevel() {
    long[] half = new long[2];
    long[] end = new long[2];
    // A leak raises the least that is in use; the most depends on what earlier tests left running.
    long[] leastHeap = {Long.MAX_VALUE, Long.MAX_VALUE};
    int[] epochs = {0};
    Runnable change =
        () ->
            till.append(
                "sales.jsonl",
                IntStream.range(0, 10)
                    .mapToObj(number -> sale(number, 1 + epochs[0] % 2, 11 + epochs[0]))
                    .collect(Collectors.joining()));
    change.run();
    till.load()
        .follow(till.file("state"))
        .withInterval(Duration.ZERO)
        .run(
            epoch -> {
              long[] peak = ++epochs[0] <= 1_000 ? half : end;
              if (epochs[0] % 50 == 0) {
                System.gc();
                if ((epochs[0] - 1) % 1_000 >= 500) {
                  int round = epochs[0] <= 1_000 ? 0 : 1;
                  leastHeap[round] =
                      Math.min(
                          leastHeap[round],
                          Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
                }
                long[] now = {
                  ((com.sun.management.UnixOperatingSystemMXBean)
                          java.lang.management.ManagementFactory.getOperatingSystemMXBean())
                      .getOpenFileDescriptorCount(),
                  dev.graphloom.internal.follow.Status.read(till.file("state")).stateBytes()
                };
                Arrays.setAll(peak, i -> Math.max(peak[i], now[i]));
              }
              if (epochs[0] == 2_000) {
                Thread.currentThread().interrupt();
              } else {
                change.run();
              }
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(leastHeap[1]).as("heap").isLessThan(leastHeap[0] + (2 << 20));
    assertThat(end[0]).as("open files").isLessThan(half[0] + 5);
    // RocksDB's own list of files is started anew at 128 KB.
    assertThat(end[1]).as("state").isLessThan(half[1] + (128 << 10)).isLessThan(512 << 10);
    till.assertEqualsAFreshLoad();
  }

  private Till.Result state(String... command) {
    return Till.run(
            Stream.concat(Stream.of(command), Stream.of("--state", till.file("state").toString()))
                .toArray(String[]::new))
        .exits(0);
  }
}
