package dev.graphloom.app.runner;

import java.time.Duration;
import java.util.function.Consumer;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.BatchExecutionOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * The environment into which Beam's Flink runner translates a pipeline. Beam takes Flink's settings
 * only from a file and gives no handle on a running job, so we supply the environment ourselves.
 */
@SuppressWarnings("try") // Flink declares that close() may be interrupted
final class FlinkEnvironment extends StreamExecutionEnvironment {
  /** Elements are blocks of 64 kB, and a bundle's output waits in the heap. */
  private static final long BUNDLE_ELEMENTS = 100;

  /** A bundle that ends by the clock would send half-empty blocks from a timer thread. */
  private static final Duration BUNDLE_TIME = Duration.ofDays(1);

  /** Where a translated job runs. */
  interface Deployment {
    /** Flink's settings, given those from the user's options and configuration file. */
    Configuration configure(Configuration user);

    /** Runs the job to its end. */
    JobExecutionResult execute(StreamGraph graph, Configuration settings) throws Exception;

    String memoryAdvice();
  }

  private final Deployment deployment;

  private FlinkEnvironment(Configuration settings, Deployment deployment) {
    super(settings, FlinkEnvironment.class.getClassLoader());
    this.deployment = deployment;
  }

  static void run(
      String job, FlinkPipelineOptions options, Consumer<Pipeline> build, Deployment deployment) {
    Pipeline pipeline = Pipeline.create(options);
    build.accept(pipeline);
    initializeContextEnvironment(
        user -> {
          Configuration settings = deployment.configure(user);
          // Flink would size each stage by its input's bytes, and run most of them as one task.
          settings.set(BatchExecutionOptions.ADAPTIVE_AUTO_PARALLELISM_ENABLED, false);
          return new FlinkEnvironment(settings, deployment);
        });
    try {
      pipeline.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      throw Failures.explain(e, job, deployment.memoryAdvice());
    } finally {
      resetContextEnvironment();
    }
  }

  static FlinkPipelineOptions options(BeamArguments arguments, String jobName, int parallelism) {
    FlinkPipelineOptions options = arguments.as(FlinkPipelineOptions.class);
    options.setRunner(FlinkRunner.class);
    options.setParallelism(parallelism);
    arguments.unlessSet("jobName", () -> options.setJobName(jobName));
    arguments.unlessSet("maxBundleSize", () -> options.setMaxBundleSize(BUNDLE_ELEMENTS));
    arguments.unlessSet(
        "maxBundleTimeMills", () -> options.setMaxBundleTimeMills(BUNDLE_TIME.toMillis()));
    // Deals tasks out in turn. Otherwise the first slot to start takes several while others idle.
    arguments.unlessSet(
        "sourceStaticSplitThresholdMb", () -> options.setSourceStaticSplitThresholdMb(-1L));
    // No stage changes an element, and the counts come from the data.
    arguments.unlessSet("fasterCopy", () -> options.setFasterCopy(true));
    arguments.unlessSet("disableMetrics", () -> options.setDisableMetrics(true));
    return options;
  }

  /** What {@code --parallelism} says, or else the fallback. */
  static int parallelism(BeamArguments arguments, int fallback) {
    int asked = arguments.as(FlinkPipelineOptions.class).getParallelism();
    return asked > 0 ? asked : fallback;
  }

  @Override
  public JobExecutionResult execute(StreamGraph graph) throws Exception {
    return deployment.execute(graph, configuration);
  }
}
