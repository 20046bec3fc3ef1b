package dev.graphloom.app.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.sources.Buckets;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.testkit.MemoryStore;
import dev.graphloom.testservers.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FollowBucketTest {
  @Test
  void followsObjectsThatComeGrowAndMoveAndWaitsThroughAnOutage(@TempDir Path folder)
      throws IOException {
    Buckets bucket =
        Buckets.create()
            .put("in/customers.csv", "id,name\n1,Ada")
            .put("in/sales-1.jsonl", Till.sales(0, 3));
    Till till = Till.in(folder);
    String[] follow =
        till.command(
            "--once", "--data=" + bucket.location("in"), "--run-dir=" + bucket.location("work"));
    Till.run(follow).exits(0);
    assertThat(MemoryStore.of(till.target()).lines())
        .anyMatch(line -> line.contains("Ada"))
        .hasSize(8);

    S3Server.shared().kill();
    try {
      assertThat(Till.run(follow).exits(1).err()).contains("cannot be reached");
    } finally {
      S3Server.shared().start();
      // Until the connections to the killed server have expired.
      Pause.of(Duration.ofMillis(2_500));
    }
    Disk.remove(bucket.path("in/sales-1.jsonl"));
    bucket.put("in/sales-0.jsonl", Till.sales(0, 4)).put("in/sales-2.jsonl", Till.sales(4, 6));
    Till.run(follow).exits(0);

    Till local =
        Till.in(folder.resolve("local"))
            .with("customers.csv", "id,name\n1,Ada\n")
            .with("sales.jsonl", Till.sales(0, 6));
    Till.run(local.command("--once")).exits(0);
    assertThat(MemoryStore.of(till.target()).lines())
        .isEqualTo(MemoryStore.of(local.target()).lines());
    assertThat(bucket.keys("work")).isEmpty();
  }
}
