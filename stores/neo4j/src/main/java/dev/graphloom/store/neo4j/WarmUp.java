package dev.graphloom.store.neo4j;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/**
 * Has a fill's batches go one at a time until the server shows that it is warm. Until Java has
 * optimised a server's code, threads that run it slow each other down, and the compiler too.
 */
final class WarmUp {
  /** A server that is still slow after these is so for another reason, such as its distance. */
  static final int MOST_BATCHES = 60;

  /** A server that has just started takes several times as long. */
  static final long WARM_NANOS_PER_ROW = 8_000;

  private final Semaphore turns = new Semaphore(1, true);
  private final AtomicInteger left = new AtomicInteger(MOST_BATCHES);
  private final int writers;
  private final LongSupplier nanos;

  WarmUp(int writers, LongSupplier nanos) {
    this.writers = writers;
    this.nanos = nanos;
  }

  /** Writes a batch of so many rows, when it is its turn. */
  void inTurn(long rows, Runnable write) {
    turns.acquireUninterruptibly();
    try {
      long start = nanos.getAsLong();
      write.run();
      boolean isWarm = nanos.getAsLong() - start < rows * WARM_NANOS_PER_ROW;
      if ((isWarm || left.decrementAndGet() == 0) && left.getAndSet(-1) >= 0) {
        turns.release(writers - 1);
      }
    } finally {
      turns.release();
    }
  }
}
