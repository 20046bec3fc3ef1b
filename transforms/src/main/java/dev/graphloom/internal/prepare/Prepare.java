package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Reject;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.run.Jobs;
import dev.graphloom.internal.run.RunFolder;
import dev.graphloom.internal.run.StoredVertices;
import dev.graphloom.internal.tally.Tally;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The job that reads, expands and merges, and commits the result to the run folder. */
public record Prepare(Plan plan, Survey survey, Limits limits, @Nullable StoredVertices stored) {
  public static final String JOB = "prepare";

  /** Runs the job unless the folder has its result, and returns its counts and blocks. */
  public Tally run(Jobs jobs) {
    throw new UnsupportedOperationException();
  }

  /** Calls back with each reject, in source order, holding one block at a time. */
  public static void forEachReject(Tally prepared, RunFolder folder, Consumer<Reject> consumer) {
    throw new UnsupportedOperationException();
  }
}
