package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.deliver.Target;
import dev.graphloom.internal.shuffle.Jobs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** A load's target, which a database needs seconds to open. Preparing need not wait for that. */
final class Opening implements AutoCloseable {
  private static final String STAGE = "Opening the target";

  private final CompletableFuture<Target> target;
  private final Jobs jobs;
  private boolean isAnnounced;

  private Opening(CompletableFuture<Target> target, Jobs jobs, boolean isAnnounced) {
    this.target = target;
    this.jobs = jobs;
    this.isAnnounced = isAnnounced;
  }

  static Opening atOnce(Supplier<Target> open, Jobs jobs) {
    jobs.progress().begin(STAGE);
    return new Opening(CompletableFuture.completedFuture(open.get()), jobs, true);
  }

  /** If it fails, the reading of the input stops. */
  static Opening meanwhile(Supplier<Target> open, Jobs jobs) {
    return new Opening(
        CompletableFuture.supplyAsync(open, work -> new Thread(work, "open the target").start())
            .whenComplete(
                (opened, failure) -> {
                  if (failure != null) {
                    MeteredSplit.stop(jobs.folder());
                  }
                }),
        jobs,
        false);
  }

  /** False only if it is already known that the target cannot be searched. */
  boolean mayBeRead() {
    return !isAnnounced || target().reads() != null;
  }

  /** Waits until it is open, or throws what kept it from opening. */
  Target target() {
    if (!isAnnounced) {
      isAnnounced = true;
      jobs.progress().begin(STAGE);
    }
    try {
      return target.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    if (target.handle((opened, failure) -> failure == null).join()) {
      target.join().close();
    }
  }
}
