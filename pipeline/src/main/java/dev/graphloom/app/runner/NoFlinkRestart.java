package dev.graphloom.app.runner;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.shuffle.FinalFailure;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Tells Flink to fail the job at once instead of running the task again. */
public final class NoFlinkRestart implements FinalFailure {
  @Override
  public RuntimeException mark(LoadException failure) {
    return new SuppressRestartsException(failure);
  }
}
