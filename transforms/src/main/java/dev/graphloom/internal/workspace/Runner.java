package dev.graphloom.internal.workspace;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;

/** Runs the Beam jobs of one load, one after another. */
public interface Runner {
  /** As the summary names it: {@code direct}, {@code flink}. */
  String name();

  /** Whether workers run in other processes, which may not see this one's files or ports. */
  boolean isRemote();

  /** How others could read a job on its way to the workers, and how to prevent that. */
  default Optional<String> exposure() {
    return Optional.empty();
  }

  /** Whether a {@code GroupByKey} holds all its values in this process's heap. */
  default boolean shufflesInTheHeap() {
    return name().equals("direct");
  }

  /**
   * Whether its workers are threads of this process, which keep a core busy when they have no task.
   */
  default boolean pollsWhenIdle() {
    return false;
  }

  /** How many tasks it runs at once when not told otherwise. */
  int parallelism();

  /**
   * Builds a pipeline and runs it to its end.
   *
   * @param tasks how many tasks must be able to run at once
   */
  void run(String job, int tasks, Consumer<Pipeline> build);

  /** This runner, for a job that has no use for more threads than it has tasks. */
  default Runner withoutSpareThreads() {
    return this;
  }
}
