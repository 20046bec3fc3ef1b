package dev.graphloom.app.runner;

import dev.graphloom.internal.run.Runner;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;

/** Beam's DirectRunner, without the checks that it makes for tests. */
record Direct(BeamArguments arguments) implements Runner {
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
        : Runtime.getRuntime().availableProcessors();
  }

  @Override
  public void run(String job, int tasks, Consumer<Pipeline> build) {
    DirectOptions options = arguments.as(DirectOptions.class);
    options.setRunner(DirectRunner.class);
    options.setTargetParallelism(Math.max(tasks, parallelism()));
    arguments.unlessSet("enforceImmutability", () -> options.setEnforceImmutability(false));
    arguments.unlessSet("enforceEncodability", () -> options.setEnforceEncodability(false));
    Pipeline pipeline = Pipeline.create(options);
    build.accept(pipeline);
    try {
      pipeline.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      throw Failures.explain(
          e, job, "use --runner flink, which spills to disk, or " + Failures.MORE_HEAP);
    }
  }
}
