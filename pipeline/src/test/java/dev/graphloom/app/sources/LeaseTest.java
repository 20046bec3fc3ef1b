package dev.graphloom.app.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.remote.Lease;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.remote.Requests;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LeaseTest {
  private static final Duration TERM = Duration.ofSeconds(6);

  private Buckets bucket;

  @BeforeEach
  void create() throws IOException {
    bucket = Buckets.create();
  }

  @Test
  void ofManyThatAskAtOnceOneGetsItAndKeepsIt() {
    List<Lease> held =
        Requests.map(Surveyed.upTo(8), this::take).stream().flatMap(Optional::stream).toList();

    assertThat(held).hasSize(1);
    assertThat(take("late")).isEmpty();
    held.get(0).close();
    assertThat(bucket.keys("")).isEmpty();
  }

  @Test
  void oneOfManyTakesOverFromADeadHolder() {
    bucket.put("run/run.lock", "a load that was killed");

    List<Lease> held =
        Requests.map(Surveyed.upTo(4), this::take).stream().flatMap(Optional::stream).toList();

    assertThat(held).hasSize(1);
    held.get(0).close();
  }

  @Test
  void aHolderThatWasReplacedWritesAndRemovesNothing() {
    try (Lease unused = take("first").orElseThrow()) {
      Disk.commit(bucket.path("run/before"), new byte[1]);
      bucket.put("run/run.lock", "the next holder");
      Pause.of(TERM.dividedBy(2));

      assertThatThrownBy(() -> Disk.commit(bucket.path("run/after"), new byte[1]))
          .hasMessageContaining("has taken over");
      assertThatThrownBy(() -> Disk.remove(bucket.path("run/before")))
          .hasMessageContaining("has taken over");
      Disk.commit(bucket.path("runner/other"), new byte[1]);
    }

    assertThat(bucket.keys("run/")).containsExactly("run/before", "run/run.lock");
    assertThat(bucket.text("run/run.lock")).isEqualTo("the next holder");
  }

  private Optional<Lease> take(String holder) {
    return Lease.take(RemotePath.of(bucket.location("run/run.lock")), holder, TERM);
  }
}
