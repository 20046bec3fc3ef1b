package dev.graphloom.store.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WarmUpTest {
  private final AtomicLong now = new AtomicLong();
  private final WarmUp warmUp = new WarmUp(2, now::get);

  @Test
  void aQuickBatchLetsTheOtherWritersIn() throws InterruptedException {
    assertThat(slowBatchHasCompany()).isFalse();
    warmUp.inTurn(10, () -> now.addAndGet(WarmUp.WARM_NANOS_PER_ROW));
    assertThat(slowBatchHasCompany()).isTrue();
  }

  @Test
  void aServerThatStaysSlowGetsThemInTheEnd() throws InterruptedException {
    for (int written = 0; written < WarmUp.MOST_BATCHES; written += 2) {
      assertThat(slowBatchHasCompany()).isFalse();
    }
    assertThat(slowBatchHasCompany()).isTrue();
  }

  @Test
  void aFailedBatchGivesUpItsTurn() throws InterruptedException {
    Runnable failing =
        () -> {
          throw new IllegalStateException("refused");
        };
    assertThatThrownBy(() -> warmUp.inTurn(1, failing)).hasMessage("refused");
    assertThat(slowBatchHasCompany()).isFalse();
  }

  /** Writes two slow batches, and says whether the second ran during the first. */
  private boolean slowBatchHasCompany() throws InterruptedException {
    Thread second = new Thread(() -> warmUp.inTurn(1, this::takeLong));
    AtomicBoolean ranBeside = new AtomicBoolean();
    warmUp.inTurn(
        1,
        () -> {
          second.start();
          while (second.isAlive() && second.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
          }
          ranBeside.set(!second.isAlive());
          takeLong();
        });
    second.join();
    return ranBeside.get();
  }

  private void takeLong() {
    now.addAndGet(WarmUp.WARM_NANOS_PER_ROW);
  }
}
