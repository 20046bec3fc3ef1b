package dev.graphloom.internal.orchestration;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.deliver.Target;
import dev.graphloom.internal.shuffle.Jobs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A load's target, which a database needs seconds to open. Preparing need not wait for that. */
final class Opening implements AutoCloseable {

  private final CompletableFuture<Target> target = new CompletableFuture<>();
  private final Jobs jobs;
  private @Nullable Thread opener;
  private boolean isAnnounced;

  private Opening(Jobs jobs) {
    this.jobs = jobs;
  }

  static Opening atOnce(Supplier<Target> open, Jobs jobs) {
    Opening opening = new Opening(jobs);
    opening.announce();
    opening.target.complete(open.get());
    return opening;
  }

  /** If it fails, the reading of the input stops. */
  static Opening meanwhile(Supplier<Target> open, Jobs jobs) {
    Opening opening = new Opening(jobs);
    opening.opener = new Thread(() -> opening.attempt(open), "open the target");
    opening.opener.start();
    return opening;
  }

  /** False only if it is already known that the target cannot be searched. */
  boolean mayBeRead() {
    return opener != null || target().reads() != null;
  }

  /** Waits until it is open, or throws what kept it from opening. */
  Target target() {
    announce();
    try {
      return target.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LoadException("the load was interrupted", e);
    }
  }

  @Override
  public void close() {
    if (opener != null && Thread.currentThread().isInterrupted()) {
      opener.interrupt();
    }
    if (target.handle((opened, failure) -> failure == null).join()) {
      target.join().close();
    }
  }

  private void attempt(Supplier<Target> open) {
    try {
      target.complete(open.get());
    } catch (RuntimeException | Error failure) {
      try {
        MeteredSplit.stop(jobs.folder());
      } catch (LoadException unwritable) {
        failure.addSuppressed(unwritable);
      } finally {
        target.completeExceptionally(failure);
      }
    }
  }

  private void announce() {
    if (!isAnnounced) {
      isAnnounced = true;
      jobs.progress().begin("Opening the target");
    }
  }
}
