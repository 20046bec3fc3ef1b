package dev.graphloom.app.runner;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Runner;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A Flink session cluster, to which each job is submitted with the job jar and the plugins. */
record RemoteFlink(Cluster cluster, BeamArguments arguments, RunFolder folder, int parallelism)
    implements Runner, FlinkEnvironment.Deployment {
  /** The launcher names the job jar and the plugins' jars here, as on a class path. */
  static final String JARS_PROPERTY = "graphloom.job.jars";

  private static final Duration STOP_TIME = Duration.ofSeconds(20);

  static Runner connect(Cluster cluster, BeamArguments arguments, RunFolder folder) {
    int slots = cluster.overview().getNumSlotsTotal();
    // Kubernetes and YARN start TaskManagers on demand; a standalone cluster would only wait.
    if (slots == 0 && "remote".equals(cluster.settings().get(DeploymentOptions.TARGET))) {
      throw new LoadException("the Flink cluster at " + cluster.address() + " has no TaskManager");
    }
    int configured = cluster.settings().get(CoreOptions.DEFAULT_PARALLELISM);
    int parallelism = configured > 1 ? configured : Math.max(1, slots);
    return new RemoteFlink(
        cluster, arguments, folder, FlinkEnvironment.parallelism(arguments, parallelism));
  }

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public Optional<String> exposure() {
    return cluster.exposure();
  }

  @Override
  public void run(String job, int tasks, Consumer<Pipeline> build) {
    String jobName = "graphloom " + folder.id() + " " + job;
    FlinkEnvironment.run(
        job,
        FlinkEnvironment.options(arguments, jobName, Math.max(tasks, parallelism)),
        build,
        this);
  }

  @Override
  public Configuration configure(Configuration user) {
    Configuration settings = new Configuration();
    // About three minutes in all: Flink may take one to notice that a TaskManager is gone.
    settings.setString("restart-strategy.type", "exponential-delay");
    settings.setString("restart-strategy.exponential-delay.attempts-before-reset-backoff", "12");
    settings.setString("restart-strategy.exponential-delay.max-backoff", "30 s");
    settings.setString("restart-strategy.exponential-delay.reset-backoff-threshold", "10 min");
    settings.addAll(cluster.settings());
    settings.addAll(user);
    return settings;
  }

  @Override
  public JobExecutionResult execute(StreamGraph graph, Configuration settings) throws Exception {
    // Beam lists its options here for Flink's web page, and a file system's may be a key.
    graph.getExecutionConfig().setGlobalJobParameters(new ExecutionConfig.GlobalJobParameters());
    graph.getJobConfiguration().removeConfig(PipelineOptions.GLOBAL_JOB_PARAMETERS);
    ClassLoader classes = RemoteFlink.class.getClassLoader();
    JobGraph job = graph.getJobGraph(classes, null);
    jars().forEach(jar -> job.addJar(new org.apache.flink.core.fs.Path(jar)));
    SubmittedJob submitted = new SubmittedJob(folder);
    try (ClusterClient<?> client = cluster.open()) {
      submitted.begin(cluster, job.getJobID());
      CompletableFuture<?> accepted = client.submitJob(job);
      // A job that is still on its way cannot be cancelled yet.
      Thread onStop =
          new Thread(
              () -> {
                accepted
                    .handle((id, failure) -> true)
                    .completeOnTimeout(false, STOP_TIME.toSeconds(), TimeUnit.SECONDS)
                    .join();
                try {
                  submitted.stop(client, job.getJobID(), STOP_TIME);
                } catch (LoadException e) {
                  System.err.println(e.getMessage() + "; a resume stops it first");
                }
              },
              "cancel Flink job");
      Runtime.getRuntime().addShutdownHook(onStop);
      try {
        JobResult result =
            accepted.thenCompose(id -> client.requestJobResult(job.getJobID())).get();
        submitted.end();
        return result.toJobExecutionResult(classes);
      } finally {
        leave(onStop);
      }
    }
  }

  @Override
  public String memoryAdvice() {
    return "give the TaskManagers more heap for each slot";
  }

  /** Withdraws the hook or, if it is already at work, keeps the client open until it is done. */
  private static void leave(Thread hook) throws InterruptedException {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      hook.join();
    }
  }

  private List<URI> jars() {
    List<URI> jars = new ArrayList<>();
    cluster
        .settings()
        .getOptional(PipelineOptions.JARS)
        .orElse(List.of())
        .forEach(jar -> jars.add(URI.create(jar)));
    Stream.of(System.getProperty(JARS_PROPERTY, "").split(File.pathSeparator))
        .filter(jar -> !jar.isEmpty())
        .forEach(jar -> jars.add(Path.of(jar).toUri()));
    if (jars.isEmpty()) {
      throw new LoadException(
          "no job jar to send to the cluster: use the graphloom launcher, or set -D"
              + JARS_PROPERTY);
    }
    ModuleJars.inUse().forEach(jar -> jars.add(jar.toUri()));
    return jars;
  }
}
