package dev.graphloom.app.cli;

import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.deliver.LoadOption;
import dev.graphloom.internal.deliver.Options;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.follow.FollowSettings;
import dev.graphloom.internal.follow.Follower;
import dev.graphloom.internal.follow.Vigil;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.orchestration.RejectsFile;
import dev.graphloom.internal.orchestration.Settings;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.workspace.RunnerChoice;
import dev.graphloom.ledger.Epoch;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code graphloom follow}. */
@Command(
    name = "follow",
    description = "Keep a graph equal to one load of the records as they stand now.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Exit codes: 0 caught up or stopped by a signal, 1 failed, 2 bad arguments or manifest,",
      "3 caught up with new rejects.",
      "",
      "Examples:",
      "  graphloom follow manifest.yaml --to bolt://localhost:7687",
      "  graphloom follow manifest.yaml --to bolt://localhost:7687 --once --state /var/lib/shop"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class FollowCommand implements Callable<Integer> {
  /** Unlike that of a load, a dry run has a target too. */
  private static final Options DEFAULTS =
      Options.DEFAULT.with(LoadOption.TO, LoadOption.DEFAULT_TARGET);

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "MANIFEST", description = "The manifest.")
  private Path file;

  @Mixin private final CommandSpec flags = LoadFlags.mixin(LoadOption::followerHelp);

  @Mixin private StateFlag state;

  @Option(names = "--once", description = "Catch up and exit.")
  private boolean once;

  @Option(
      names = "--interval",
      paramLabel = "SECONDS",
      description =
          "The pause between epochs. Default: 0.1; 5 for buckets, and tables that are read whole; more where looking is slow.")
  private @Nullable Double interval;

  @Option(
      names = "--verify",
      description = "First compare the whole store with the state, and mend what differs.")
  private boolean verify;

  @Option(
      names = "--forget",
      description = "Remove the state, and its replication slots. The graph stays.")
  private boolean forget;

  @Option(names = "--move", description = "Let the state belong to this target from now on.")
  private boolean move;

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      description = "Serve /metrics for Prometheus.")
  private @Nullable Integer metricsPort;

  @Option(
      names = "--metrics-host",
      paramLabel = "ADDRESS",
      description = "Where to serve them. Default: loopback.")
  private @Nullable InetAddress metricsHost;

  @Option(names = "--json", description = "Print each epoch as a line of JSON.")
  private boolean json;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description =
          "Where a backfill works, which a cluster must share. Default: inside the state.")
  private @Nullable Path runFolder;

  @Mixin private ManifestFlags manifestFlags;
  @Unmatched private List<String> beamArguments = new ArrayList<>();

  @Override
  @SuppressWarnings("try") // the server works by being open
  public Integer call() {
    Options options = LoadFlags.over(DEFAULTS, flags);
    boolean dryRun = options.get(LoadOption.DRY_RUN);
    RunnerChoice runners = runners(options);
    ManifestSource.Compiled manifest =
        manifestFlags.read(file).compile(ManifestCompiler.Purpose.LOAD);
    PrintWriter err = spec.commandLine().getErr();
    if (forget) {
      if (dryRun) {
        throw new UsageException("--forget has no dry run");
      }
      String dataFolder =
          Objects.requireNonNullElse(options.find(LoadOption.DATA), manifest.source().folder());
      Follower.forget(manifest, dataFolder, state.folder(), System.getenv());
      err.println("The state is gone, and so is what the sources kept for it. The graph stays.");
      return ExitCode.OK;
    }
    FollowSettings settings =
        new FollowSettings(
            Settings.of(manifest.source(), new WriteOptions(options, null), System::getenv),
            state.folder(),
            interval == null ? null : Duration.ofMillis((long) (interval * 1000)),
            verify,
            runFolder);
    if (metricsPort != null && (metricsPort < 1 || metricsPort > 0xffff)) {
      throw new UsageException("--metrics-port is a number from 1 to 65535");
    } else if (move) {
      Follower.move(settings);
    }
    try (Termination termination = new Termination();
        EpochPrinter printer =
            new EpochPrinter(
                spec.commandLine().getOut(), err, json, state.folder().resolve(RejectsFile.NAME));
        Follower follower = Follower.open(manifest, settings, runners, printer);
        MetricsServer metrics =
            metricsPort == null
                ? null
                : new MetricsServer(
                    new InetSocketAddress(
                        Objects.requireNonNullElse(metricsHost, InetAddress.getLoopbackAddress()),
                        metricsPort),
                    follower::status)) {
      if (once || dryRun) {
        Epoch epoch = follower.catchUp();
        printer.epoch(epoch);
        return ExitCode.of(epoch.ledger().outcome());
      }
      Vigil vigil = new Vigil(follower);
      termination.onSignal(vigil::stop);
      vigil.run(printer);
      return ExitCode.OK;
    }
  }

  /**
   * Most epochs run no Beam job, so Beam starts early only for a first one, or to check its
   * options.
   */
  private RunnerChoice runners(Options options) {
    if (StateFolder.exists(state.folder())
        && beamArguments.isEmpty()
        && options.find(LoadOption.RUNNER) == null
        && options.find(LoadOption.FLINK_MASTER) == null) {
      return (bytes, folder) ->
          LoadFlags.runners(options, beamArguments, spec).choose(bytes, folder);
    }
    return LoadFlags.runners(options, beamArguments, spec);
  }
}
