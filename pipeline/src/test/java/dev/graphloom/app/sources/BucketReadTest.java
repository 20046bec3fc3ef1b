package dev.graphloom.app.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.remote.Requests;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.testservers.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BucketReadTest {
  private Buckets bucket;

  @BeforeEach
  void create() throws IOException {
    bucket = Buckets.create();
  }

  @Test
  void findsFilesAsOnADisk() throws IOException {
    bucket
        .put("in/year=2025/a b+c%20&é.CSV", "id\n1\n")
        .put("in/year=2026/deep/b.csv", "id\n2\n")
        .put("in/year=2026/.hidden.csv", "id\n3\n")
        .put("in/empty/", "")
        .put("in/top.csv", "id\n4\n")
        .put("inner/other.csv", "id\n5\n")
        .put("dump.zip", Surveyed.zip("users.csv", "id\n6\n"));
    String data = bucket.location("in/");

    Surveyed all = Surveyed.of(data, "'**/*.csv'");
    assertThat(all.names())
        .containsExactly("top.csv", "year=2025/a b+c%20&é.CSV", "year=2026/deep/b.csv");
    assertThat(all.ids()).containsExactly("4", "1", "2");
    assertThat(Surveyed.of(data, "'year=*/*.csv'").values("year")).containsExactly("2025");
    assertThat(Surveyed.of(data, "{regex: 'csv$'}").ids()).containsExactly("4");
    assertThat(Surveyed.of(data, "./../inner/other.csv").ids()).containsExactly("5");
    assertThat(Surveyed.of(".", "{path: '" + bucket.location("dump.zip/users.csv") + "'}").ids())
        .containsExactly("6");
    assertThatThrownBy(() -> Surveyed.of(data, "tip.csv"))
        .hasMessageContaining("finds no file")
        .hasMessageEndingWith("it holds top.csv");
  }

  @Test
  void readsALocalFileAndADtdBesideItsDocument(@TempDir Path folder) throws IOException {
    Path local = Files.writeString(folder.resolve("local.csv"), "id\n1\n");
    bucket
        .put("a.xml", "<!DOCTYPE r SYSTEM 'r.dtd'><r><t id='&n;'/></r>")
        .put("r.dtd", "<!ENTITY n '2'>");

    assertThat(Surveyed.of(bucket.location(""), "['" + local + "', a.xml]").ids())
        .containsExactly("1", "2");
  }

  @Test
  void listsMoreThanAPage() throws IOException {
    Requests.forEach(
        Surveyed.upTo(1001),
        id -> bucket.put("in/" + id + (id.equals("999") ? ".csv" : ".bin"), "id\n" + id));

    assertThat(Surveyed.of(bucket.location("in"), "'*.csv'").ids()).containsExactly("999");
  }

  @Test
  void writesALargeObjectInPartsAndReadsItInSplits() throws IOException {
    Disk.commit(bucket.path("large.jsonl"), Surveyed.kilobytes(52_000).getBytes(UTF_8));

    Surveyed large = Surveyed.of(bucket.location(""), "large.jsonl");

    assertThat(large.survey().splits()).hasSize(4);
    assertThat(large.ids()).isEqualTo(Surveyed.upTo(52_000));
  }

  @Test
  void aWriteThatFailsLeavesNothing() {
    assertThatThrownBy(
            () ->
                Disk.commit(
                    bucket.path("half"),
                    out -> {
                      out.write(new byte[9 << 20]);
                      throw new IOException("no more");
                    }))
        .hasMessageEndingWith("no more");

    assertThat(bucket.keys("")).isEmpty();
    assertThat(bucket.client().listMultipartUploads(list -> list.bucket(bucket.name())).uploads())
        .isEmpty();
  }

  @Test
  void anObjectThatIsReplacedAfterTheSurveyFails() {
    Surveyed before = Surveyed.of(bucket.put("a.csv", "id\n1\n").location(""), "a.csv");
    bucket.put("a.csv", "id\n2\n");

    assertThatThrownBy(before::ids).hasMessageStartingWith("a.csv changed while it was being read");
  }

  @Test
  void aVersionedBucketGivesWhatWasSurveyed() throws IOException {
    Surveyed before = Surveyed.of(bucket.versioned().put("a.csv", "id\n1\n").location(""), "a.csv");

    bucket.put("a.csv", "id\n22\n");
    assertThat(before.ids()).containsExactly("1");
    Disk.remove(bucket.path("a.csv"));
    assertThat(before.ids()).containsExactly("1");
  }

  @Test
  void anOutageIsNeitherDamageNorAbsence() throws IOException {
    Surveyed before = Surveyed.of(bucket.put("a.csv", "id;name\n1;a\n").location(""), "a.csv");
    S3Server.shared().kill();
    try {
      assertThatThrownBy(before::ids)
          .isInstanceOf(ObjectStore.Unavailable.class)
          .hasMessageContaining("cannot be reached");
      assertThatThrownBy(() -> Files.exists(bucket.path("a.csv")))
          .isInstanceOf(ObjectStore.Unavailable.class);
    } finally {
      S3Server.shared().start();
    }
    assertThat(before.ids()).containsExactly("1");
  }
}
