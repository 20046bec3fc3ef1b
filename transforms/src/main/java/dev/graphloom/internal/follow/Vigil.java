package dev.graphloom.internal.follow;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.read.FollowedFile;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.storage.ObjectStore;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Keeps a follower going: epoch after epoch, through outages, until it is told to stop. */
public final class Vigil {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final Follower follower;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final AtomicReference<String> waitsFor = new AtomicReference<>("");

  /** Hears of each epoch, and of each new reason to wait. */
  public interface Listener {
    void epoch(Epoch epoch);

    /** May be called from any thread. */
    default void waiting(String why) {}
  }

  public Vigil(Follower follower) {
    this.follower = follower;
  }

  /**
   * Returns once it is stopped, or its thread is interrupted.
   *
   * @throws LoadException at a failure that waiting cannot mend
   */
  @SuppressWarnings("try") // the watch works by being open
  public void run(Listener listener) {
    try (StoreWatch unused = follower.watchStore(why -> tellWaiting(why, listener))) {
      keep(listener);
    }
  }

  private void keep(Listener listener) {
    List<Ledger.Notice> told = List.of();
    Duration wait = SHORTEST_PAUSE;
    for (Duration pause = Duration.ZERO; !isStopped(pause); ) {
      long start = System.nanoTime();
      try {
        Epoch epoch = follower.epoch(false);
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        boolean stopped = epoch != null && epoch.ledger().outcome() == Ledger.Outcome.STOPPED;
        if (epoch != null && !(stopped && epoch.ledger().notices().equals(told))) {
          listener.epoch(epoch);
        }
        told = epoch == null ? List.of() : epoch.ledger().notices();
        if (!follower.storeWasAway()) {
          waitsFor.set("");
        }
        wait = SHORTEST_PAUSE;
        // Looking, and trying a stopped epoch again, take at most a fifth of the time.
        pause =
            Objects.requireNonNullElse(
                follower.settings().interval(),
                epoch != null && !stopped
                    ? SHORTEST_PAUSE
                    : Collections.max(
                        List.of(
                            stopped ? Duration.ofSeconds(1) : SHORTEST_PAUSE,
                            took.multipliedBy(4))));
      } catch (LoadException e) {
        if (stop.getCount() == 0 || Thread.currentThread().isInterrupted()) {
          return;
        } else if (!passes(e) && !follower.storeWasAway()) {
          throw e;
        }
        tellWaiting(String.valueOf(e.getMessage()), listener);
        wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
        pause = wait;
      }
    }
  }

  /** Lets the present epoch end, and starts no other. May be called from any thread. */
  public void stop() {
    stop.countDown();
  }

  private void tellWaiting(String why, Listener listener) {
    if (!waitsFor.getAndSet(why).equals(why)) {
      listener.waiting(why);
    }
  }

  private static boolean passes(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof ChangeLog.Unavailable
                    || cause instanceof ObjectStore.Unavailable
                    || cause instanceof FollowedFile.Changed
                    || (cause instanceof StoreException store
                        && (store.kind() == StoreException.Kind.OUTAGE
                            || store.kind() == StoreException.Kind.CONTENTION)));
  }

  private boolean isStopped(Duration pause) {
    try {
      return stop.await(pause.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
