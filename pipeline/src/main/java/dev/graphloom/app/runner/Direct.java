package dev.graphloom.app.runner;

import dev.graphloom.internal.workspace.Runner;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** Beam's DirectRunner, without the checks that it makes for tests. */
record Direct(BeamArguments arguments, int threads) implements Runner {
  @Override
  public String name() {
    return "direct";
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public int parallelism() {
    return arguments.has("targetParallelism")
        ? arguments.as(DirectOptions.class).getTargetParallelism()
        : threads;
  }

  @Override
  public boolean pollsWhenIdle() {
    return true;
  }

  /** The scheduler polls without pause on any idle thread, which takes a core from the store. */
  @Override
  public Runner withoutSpareThreads() {
    return new Direct(arguments, 1);
  }

  @Override
  public void run(String job, int tasks, Consumer<Pipeline> build) {
    DirectOptions options = arguments.as(DirectOptions.class);
    options.setRunner(DirectRunner.class);
    options.setBlockOnRun(false);
    options.setTargetParallelism(Math.max(tasks, parallelism()));
    arguments.unlessSet("enforceImmutability", () -> options.setEnforceImmutability(false));
    arguments.unlessSet("enforceEncodability", () -> options.setEnforceEncodability(false));
    Pipeline pipeline = Pipeline.create(options);
    build.accept(pipeline);
    try {
      await(pipeline.run());
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw Failures.explain(
          e, job, "use --runner flink, which spills to disk, or " + Failures.MORE_HEAP);
    }
  }

  /** If the scheduler itself runs out of memory this never returns; see {@link MemoryWatch}. */
  private static void await(PipelineResult job) throws IOException {
    PipelineResult.State state = job.waitUntilFinish();
    if (!state.isTerminal()) {
      job.cancel();
      throw new IllegalStateException("a worker died of an error; --verbose shows which");
    }
    if (state != PipelineResult.State.DONE) {
      throw new IllegalStateException("it ended as " + state);
    }
  }
}
