package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.ExpandRecords;
import dev.graphloom.Manifest;
import dev.graphloom.app.runner.Runners;
import dev.graphloom.app.sources.Buckets;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.testservers.S3Server;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.ToString;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shuffles that outgrow the heap of a process either wait on disk, or are refused in words. */
@Tag("slow")
class ShuffleMemoryTest {
  private static final String HEAP = "-Xmx256m";
  private static final int ROWS = 45_000;

  @TempDir Path folder;

  @Test
  void manyKeysGoToFlinkUnlessTheDirectRunnerIsAskedForWhichRefusesThem() throws Exception {
    Shop shop = withManyOrders();
    String[] load = {"load", "manifest.yaml", "--dry-run", "--shuffle=per-identity"};

    ends(1, shop, shop.spawn(HEAP, Shop.joined(new String[] {"--runner=direct"}, load)));
    assertThat(shop.text("log"))
        .contains("are over the limit of", "use the packed shuffle or Flink")
        .doesNotContain("\tat ");

    ends(0, shop, shop.spawn(HEAP, Shop.joined(new String[] {"--run-dir=run"}, load)));
    assertThat(shop.report("run").run().runner()).isEqualTo("flink");
    assertThat(shop.report("run").verticesWritten()).isEqualTo(ROWS + 3);
  }

  @Test
  void theDirectRunnerNeedsNoHeapForTheShuffleOfARunFolderInABucket() throws Exception {
    Shop shop = withLongNames(300).with("jvm.options", HEAP + " -Djava.io.tmpdir=temporary");
    Files.createDirectory(folder.resolve("temporary"));
    Buckets bucket = Buckets.create();
    Map<String, String> access = S3Server.shared().environment();

    ends(
        0,
        shop,
        shop.spawn(
            access,
            "@jvm.options",
            "load",
            "manifest.yaml",
            "--dry-run",
            "--runner=direct",
            "--run-dir=" + bucket.location("run")));

    assertThat(shop.text("log")).contains("direct runner", "6,003 vertices");
    assertThat(Disk.list(folder.resolve("temporary"))).isEmpty();
  }

  @Test
  void norForThatOfAPipelineOfTheUsers() throws Exception {
    Shop shop = withLongNames(100);

    ends(0, shop, shop.spawn(OwnPipeline.class, Map.of(), HEAP, "direct", "16"));

    assertThat(shop.text("vertices")).isEqualToIgnoringNewLines("2000");
  }

  @Test
  void thereFlinkRefusesAGroupThatItCannotHold() throws Exception {
    Shop shop = withLongNames(140);

    ends(1, shop, shop.spawn(OwnPipeline.class, Map.of(), HEAP, "flink", "1"));
    assertThat(shop.text("log"))
        .contains("one group of `records` has", "use more partitions")
        .doesNotContain("OutOfMemoryError");

    ends(0, shop, shop.spawn(OwnPipeline.class, Map.of(), HEAP, "flink", "64"));
    assertThat(shop.text("vertices")).isEqualToIgnoringNewLines("2800");
  }

  @Test
  void asItDoesAnIdentityThatIsItsOwnKey() throws Exception {
    Shop shop =
        withLongNames(140)
            .with(
                "manifest.yaml",
                """
        sources: {customers: customers.jsonl}
        vertices:
          Hub: {identity: hub}
        edges:
          Hub -SEEN-> Hub: {to_key: hub, properties: [name]}
        """);

    ends(1, shop, shop.spawn(HEAP, "load", "manifest.yaml", "--dry-run", "--shuffle=per-identity"));

    assertThat(shop.text("log"))
        .contains("error: Flink holds a group", "run a load with the packed shuffle");

    // In this heap the group is just under the limit.
    ends(
        0,
        shop,
        shop.spawn("-Xmx432m", "load", "manifest.yaml", "--dry-run", "--shuffle=per-identity"));
  }

  /** Takes a runner and a number of partitions, and counts into the file {@code vertices}. */
  static final class OwnPipeline {
    public static void main(String[] arguments) {
      ExpandRecords<String> expand =
          ExpandRecords.ofJson(Manifest.parse(Shop.MANIFEST), "customers")
              .withPackedShuffle(Integer.parseInt(arguments[1]));
      Runners.choice(arguments[0], null, List.of())
          .choose(0, new RunFolder(Path.of("own").toAbsolutePath().toString()))
          .run(
              "own",
              1,
              pipeline ->
                  pipeline
                      .apply(TextIO.read().from("customers.jsonl"))
                      .apply(expand)
                      .vertices()
                      .apply(Count.globally())
                      .apply(ToString.elements())
                      .apply(TextIO.write().to("vertices").withoutSharding()));
    }
  }

  private Shop withManyOrders() {
    return Shop.in(folder)
        .with(
            "orders.jsonl",
            IntStream.range(0, ROWS)
                .mapToObj(n -> "{\"number\": \"n%d\", \"buyer\": 1}\n".formatted(n))
                .collect(Collectors.joining()));
  }

  /** Twenty customers to the megabyte, whose names do not compress. */
  private Shop withLongNames(int megabytes) throws Exception {
    Random random = new Random(1);
    byte[] name = new byte[37_500];
    try (Writer out = Files.newBufferedWriter(folder.resolve("customers.jsonl"))) {
      for (int id = 0; id < 20 * megabytes; id++) {
        random.nextBytes(name);
        out.write(
            "{\"hub\": 0, \"id\": %d, \"name\": \"%s\"}\n"
                .formatted(id, Base64.getEncoder().encodeToString(name)));
      }
    }
    return Shop.in(folder).edit("manifest.yaml", "customers.csv", "customers.jsonl");
  }

  private static void ends(int code, Shop shop, Process process) throws Exception {
    assertThat(shop.exitOf(process)).as(shop.text("log")).isEqualTo(code);
  }
}
