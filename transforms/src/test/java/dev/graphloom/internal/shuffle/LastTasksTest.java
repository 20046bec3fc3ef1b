package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LastTasksTest {
  private final Semaphore started = new Semaphore(0);
  private final Semaphore mayEnd = new Semaphore(0);

  private interface Work {
    void run() throws IOException;
  }

  private record Running() implements Stage<Work> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<Work> start(Outbox out) {
      return Work::run;
    }
  }

  @Test
  void aThreadGoesOnWhileATaskIsUnstarted() throws Exception {
    try (LastTasks tasks = new LastTasks(2)) {
      Stage<Work> stage = tasks.around(new Running(), 3);
      FutureTask<Boolean> slow = startSlowTask(stage);
      bundle(stage, () -> {});
      assertThat(slow).isNotDone();
      mayEnd.release();
      slow.get();
    }
  }

  @Test
  void anIdleThreadSleepsUntilTheLastTaskEnds() throws Exception {
    try (LastTasks tasks = new LastTasks(2)) {
      Stage<Work> stage = tasks.around(new Running(), 2);
      startSlowTask(stage);
      FutureTask<Boolean> idle = runUntilItSleeps(stage);
      assertThat(idle).isNotDone();
      mayEnd.release();
      idle.get();
    }
  }

  @Test
  void withAThreadForEachTaskTheFirstToEndSleeps() throws Exception {
    try (LastTasks tasks = new LastTasks(2)) {
      Stage<Work> stage = tasks.around(new Running(), 2);
      FutureTask<Boolean> idle = runUntilItSleeps(stage);
      assertThat(idle).isNotDone();
      bundle(stage, () -> {});
      idle.get();
    }
  }

  @Test
  void nobodyWaitsOnceATaskHasFailed() throws Exception {
    try (LastTasks tasks = new LastTasks(2)) {
      Stage<Work> stage = tasks.around(new Running(), 3);
      FutureTask<Boolean> slow = startSlowTask(stage);
      assertThatIOException()
          .isThrownBy(
              () ->
                  bundle(
                      stage,
                      () -> {
                        throw new IOException("broken");
                      }));
      bundle(stage, () -> {});
      assertThat(slow).isNotDone();
      mayEnd.release();
    }
  }

  private static FutureTask<Boolean> runUntilItSleeps(Stage<Work> stage)
      throws InterruptedException {
    FutureTask<Boolean> idle = new FutureTask<>(() -> bundle(stage, () -> {}));
    Thread thread = new Thread(idle);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return idle;
  }

  private FutureTask<Boolean> startSlowTask(Stage<Work> stage) {
    FutureTask<Boolean> slow =
        new FutureTask<>(
            () ->
                bundle(
                    stage,
                    () -> {
                      started.release();
                      mayEnd.acquireUninterruptibly();
                    }));
    new Thread(slow).start();
    started.acquireUninterruptibly();
    return slow;
  }

  private static boolean bundle(Stage<Work> stage, Work work) throws IOException {
    Stage.Worker<Work> worker =
        stage.start(new Outbox(Grouping.PER_IDENTITY, (channel, address, entry) -> {}));
    worker.process(work);
    worker.finish();
    return true;
  }
}
