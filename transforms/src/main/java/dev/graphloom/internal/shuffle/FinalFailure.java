package dev.graphloom.internal.shuffle;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.storage.ObjectStore;
import java.util.ServiceLoader;

/**
 * Marks a failure, such as bad input, that running the task again cannot mend. Beam has no such
 * notion, so a runner that retries registers its own through {@link ServiceLoader}.
 */
public interface FinalFailure {
  /** An exception that has the failure among its causes. */
  RuntimeException mark(LoadException failure);

  static RuntimeException of(LoadException failure) {
    if (failure instanceof ObjectStore.Unavailable) {
      return failure;
    }
    return ServiceLoader.load(FinalFailure.class, FinalFailure.class.getClassLoader())
        .findFirst()
        .map(runner -> runner.mark(failure))
        .orElse(failure);
  }
}
