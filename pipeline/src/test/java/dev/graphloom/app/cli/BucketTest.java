package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.app.sources.Buckets;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.files.OutputFolder;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.testservers.S3Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manifest, the input, the target and the run folder are all in a bucket. */
@Tag("slow")
class BucketTest {
  private Buckets bucket;
  private Shop shop;

  @BeforeEach
  void create() throws IOException {
    bucket = Buckets.create();
    shop = Shop.in(bucket.path("shop"));
  }

  @Test
  void givesTheGraphOfALocalLoadAndLeavesOnlyResults(@TempDir Path folder) throws IOException {
    Shop local = Shop.in(folder);
    local.load().exits(0);

    shop.load().exits(0);

    assertThat(shop.graph()).isNotEmpty().isEqualTo(local.graph());
    assertThat(bucket.keys("shop/run/"))
        .containsExactly("shop/run/report.html", "shop/run/report.json", "shop/run/run.json");
    assertThat(bucket.keys("shop/out/"))
        .filteredOn(key -> key.startsWith("shop/out/."))
        .containsExactly("shop/out/.graphloom");
    bucket
        .keys("")
        .forEach(key -> assertThat(bucket.text(key)).doesNotContain(S3Server.KEY, S3Server.SECRET));
    assertThat(ObjectStores.holdKeys()).isTrue();
    URI report =
        URI.create(S3Server.shared().endpoint() + "/" + bucket.name() + "/shop/run/report.json");
    assertThatThrownBy(() -> report.toURL().openStream().close()).hasMessageContaining("403");
  }

  @Test
  void isResumedAndItsRejectsAreRetried() {
    shop.edit("orders.jsonl", "20", "\"twenty\"");
    shop.load("--max-rejects=0").exits(1);
    assertThat(bucket.keys("shop/out/")).isEmpty();
    assertThat(bucket.keys("shop/run/work/blocks/")).isNotEmpty();

    shop.resume("--max-rejects=1").exits(0);
    assertThat(shop.report("run").verticesWritten()).isEqualTo(5);

    shop.edit("run/rejects.jsonl", "twenty", "21").retry("run", "again").exits(0);
    assertThat(shop.graph()).hasSize(9).anyMatch(line -> line.contains("\"total\":21"));
  }

  @Test
  void aTargetIsMarkedWholeOnlyWhenItIs() throws IOException {
    OutputFolder first = export("first", "a", "b");
    first.publish();
    OutputFolder second = export("second", "b", "c");
    assertThat(bucket.text("out/b")).isEqualTo("first");

    // As a load leaves it that is killed while it copies.
    bucket.put("out/.graphloom-unfinished", "a\nb\nc").put("out/c", "second");
    Files.delete(bucket.path("out/.graphloom"));
    second.publish();
    second.publish();

    assertThat(bucket.keys("out/")).containsExactly("out/.graphloom", "out/b", "out/c");
    assertThat(bucket.text("out/b")).isEqualTo("second");
    assertThatThrownBy(first::draft).hasMessageContaining("were removed or replaced");
    bucket.put("out/mine.txt", "");
    assertThatThrownBy(second::check).hasMessageContaining("holds mine.txt, which no load wrote");
  }

  @Test
  void saysWhatIsWrong(@TempDir Path folder) {
    String manifest = Shop.in(folder).path("manifest.yaml");
    String run = "--run-dir=" + folder.resolve("run");

    assertThat(
            Shop.run("load", manifest, "--dry-run", run, "--data=s3://no-such-bucket/in")
                .exits(1)
                .err())
        .contains("has no bucket `no-such-bucket`");
    assertThat(
            Shop.run("load", manifest, run, "--to=embedded:" + bucket.location("graph"))
                .exits(2)
                .err())
        .contains("must be on a disk");
    assertThat(
            Shop.run("follow", manifest, "--once", "--state=" + bucket.location("state"))
                .exits(2)
                .err())
        .contains("must be on a local disk");
    assertThat(
            Shop.run("load", manifest, "--dry-run", "--run-dir=s3://key:se/same@bucket/run")
                .exits(2)
                .err())
        .contains("cannot hold a user or password")
        .doesNotContain("se/same");
    assertThat(
            Shop.run("load", manifest, "--dry-run", run, "--data=nothing://bucket/in")
                .exits(1)
                .err())
        .contains("nothing://", "GRAPHLOOM_CLASSPATH");
    System.setProperty("aws.secretAccessKey", "wrong-sesame");
    try {
      assertThat(
              Shop.run("load", manifest, "--dry-run", run, "--data=" + shop.folder())
                  .exits(1)
                  .err())
          .contains("403", "check the AWS credentials")
          .doesNotContain("sesame", S3Server.KEY);
    } finally {
      System.setProperty("aws.secretAccessKey", S3Server.SECRET);
    }
  }

  @Test
  void worksThroughAFileSystemOfBeams(@TempDir Path folder) {
    Shop local = Shop.in(folder);
    Shop mirrored = new Shop(Disk.path(MirrorFileSystem.ROOT + folder));

    mirrored.load().exits(0);

    assertThat(local.graph()).hasSize(9);
    assertThat(local.report("run").edgesWritten()).isEqualTo(3);
  }

  private OutputFolder export(String id, String... names) throws IOException {
    OutputFolder output = new OutputFolder(bucket.location("out"), id);
    output.check();
    output.begin();
    Stream.of(names).forEach(name -> Disk.commit(output.draft().resolve(name), id.getBytes(UTF_8)));
    return output;
  }
}
