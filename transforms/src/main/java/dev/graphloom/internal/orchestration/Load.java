package dev.graphloom.internal.orchestration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.deliver.Delivery;
import dev.graphloom.internal.deliver.Endpoint;
import dev.graphloom.internal.deliver.Target;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.deliver.Written;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.Runner;
import dev.graphloom.internal.workspace.RunnerChoice;
import dev.graphloom.internal.workspace.Sealed;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.spi.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One load: survey, prepare, compare, gate, write, report. It holds its run folder until it is
 * closed. Each stage commits its result there, so a resume is the same sequence again.
 */
public final class Load implements AutoCloseable {
  private final ManifestSource.Compiled manifest;
  private final Plan plan;
  private final Settings settings;
  private final RunState state;
  private final Tally counts = new Tally();
  private @Nullable Jobs jobs;
  private @Nullable Throwable failure;
  private @Nullable Receipt prepared;
  private GraphPiece piece = GraphPiece.NONE;

  private Load(ManifestSource.Compiled manifest, Settings settings, RunState state) {
    this.manifest = manifest;
    String target = settings.target();
    this.plan =
        target == null
            ? manifest.plan()
            : manifest.plan().withTraits(Endpoint.storeOf(target).traits());
    this.settings = settings;
    this.state = state;
  }

  /**
   * Takes a run folder for a new load.
   *
   * @param folder null for a new one under {@code ./runs}
   * @param retried the folder of a run whose mended rejects replace the records that they were
   */
  public static Load begin(
      ManifestSource.Compiled manifest,
      Settings settings,
      @Nullable Path folder,
      @Nullable Path retried) {
    return new Load(
        manifest, settings, RunState.begin(folder, RunInfo.of(manifest, settings), retried));
  }

  /** Takes the folder of an earlier load, if that had this manifest and target. */
  public static Load resume(ManifestSource.Compiled manifest, Settings settings, Path folder) {
    return new Load(manifest, settings, RunState.resume(folder, RunInfo.of(manifest, settings)));
  }

  public Path folder() {
    return state.folder().root();
  }

  public boolean isFinished() {
    return state.info().stage() == RunInfo.Stage.FINISHED;
  }

  /** Whether a resume would save the work of preparing. */
  public boolean isPrepared() {
    return prepared != null;
  }

  /** Whether any record is replaced by one that somebody mended. */
  public boolean hasMends() {
    return Files.exists(folder().resolve(Mends.FILE));
  }

  /** A piece of the graph that {@link #run} prepared; none if the load had finished before. */
  public GraphPiece piece() {
    return piece;
  }

  /** What cut {@link #run} short, if anything did. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  /**
   * Does what is left of the load, and writes {@code report.json} however it ends.
   *
   * @throws UsageException if the arguments turn out to be wrong
   */
  public Ledger run(RunnerChoice runners, Progress progress) {
    Path report = folder().resolve(RunState.REPORT);
    if (isFinished()) {
      state.clearWork();
      return Documents.readReport(report);
    }
    Stopwatch stopwatch = new Stopwatch(progress);
    manifest.warnings().forEach(warning -> counts.tell(Metric.WARNING, warning));
    try {
      perform(runners, stopwatch);
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException | OutOfMemoryError e) {
      failure = e;
      counts.tell(Metric.BLOCKER, Problems.describe(e));
    }
    Ledger ledger =
        new Accounts(manifest.plan(), counts)
            .ledger(outcome(), circumstances(), stopwatch.timings());
    try {
      Documents.write(report, ledger);
    } catch (LoadException e) {
      // A full disk fails the load and then its report, and the first failure says more.
      throw failure == null ? e : new LoadException(Problems.describe(failure), failure);
    }
    // After a stop at the gate the blocks stay, for a resume that raises the budget.
    if (failure == null
        && (settings.write().dryRun() || ledger.outcome() != Ledger.Outcome.STOPPED)) {
      boolean wrote = state.info().stage() == RunInfo.Stage.WRITING;
      state.save(state.info().at(RunInfo.Stage.FINISHED));
      if (wrote
          && prepared != null
          && counts.total(Metric.REJECTED) > 0
          && counts.total(Metric.CONFIRMED) > 0) {
        Written.keep(state.folder(), prepared);
      }
      state.clearWork();
    }
    return ledger;
  }

  @Override
  public void close() {
    state.close();
  }

  private void perform(RunnerChoice runners, Progress progress) {
    if (state.info().stage() == RunInfo.Stage.WRITING) {
      // The prepared blocks are all that is needed, whatever has become of the input.
      RunInfo.Input input = requireNonNull(state.info().input());
      Receipt committed = Preparation.required(state.folder());
      Jobs started =
          start(
              input,
              runners.choose(
                  Math.max(
                      input.bytes(), committed.blocks().stream().mapToLong(Block::bytes).sum()),
                  state.folder()),
              progress);
      try (Opening opening = requireNonNull(open(started))) {
        Target target = opening.target();
        account(committed, input.sources());
        deliver(target, committed, started);
      }
      return;
    }
    progress.begin("Surveying the input");
    Long maxRows = settings.maxRows();
    try (Survey survey =
        Surveyor.survey(
            plan,
            settings.data(),
            manifest.source().limits(),
            maxRows == null ? OptionalLong.empty() : OptionalLong.of(maxRows),
            state.fetched(),
            settings.environment().get())) {
      perform(survey, runners, progress);
    }
  }

  private void perform(Survey survey, RunnerChoice runners, Progress progress) {
    RunInfo.Input input = state.info().input();
    Optional<Receipt> committed =
        input == null ? Optional.empty() : Preparation.committed(state.folder());
    if (input != null
        && (committed.isPresent() || survey.splits().stream().allMatch(Split::hasFixedOrder))) {
      // A live table has moved on, which matters only if what was prepared from it is to be used.
      RunInfo.requireSameSources(input.sources(), survey.sources());
    }
    // Before the folder is cleared: this stops a job that an earlier client left on a cluster.
    long bytes = survey.estimatedBytes();
    Runner runner =
        runners.choose(
            committed.isEmpty() ? Shuffles.burden(settings.shuffle(), bytes) : bytes,
            state.folder());
    if (input == null || committed.isEmpty()) {
      state.clearWork();
      Grouping grouping = Shuffles.choose(settings.shuffle(), bytes, runner);
      input = new RunInfo.Input(survey.sources(), grouping.partitions(), bytes);
    }
    Jobs started = start(input, runner, progress);
    if (committed.isEmpty()) {
      ClusterCheck.run(survey, started);
    }
    try (Opening opening = open(started)) {
      Receipt receipt =
          committed.orElseGet(
              () ->
                  new Preparation(plan, manifest.source().limits(), started)
                      .run(
                          Mends.saved(folder()).applyTo(survey, state.folder()),
                          opening,
                          settings.write().removes()));
      survey.close();
      Target target = opening == null ? null : opening.target();
      account(receipt, input.sources());
      counts.addAll(
          new Gate(manifest, settings, state.folder())
              .check(receipt.tally(), target != null && target.reads() != null));
      // A preview shows its changes even if the load would be stopped.
      if (target != null && (counts.total(Metric.BLOCKER) == 0 || settings.write().dryRun())) {
        deliver(target, receipt, started);
      }
    }
  }

  private Jobs start(RunInfo.Input input, Runner runner, Progress progress) {
    RunRights.settle(state.folder(), runner.isRemote());
    state.save(state.info().with(input));
    jobs =
        new Jobs(
            runner,
            state.folder(),
            new Grouping(input.partitions()),
            progress,
            Shuffles.mayCrowd(input.bytes()));
    return jobs;
  }

  /** Null for a dry run that reads no store. */
  private @Nullable Opening open(Jobs started) {
    String target = settings.target();
    if (target == null) {
      return null;
    }
    Endpoint endpoint =
        Endpoint.of(
            target, settings.write(), plan.database(), state.folder().id(), state.info().id());
    Supplier<Target> open = () -> Delivery.open(endpoint, plan, settings.write(), started);
    // A folder opens in no time, and a cluster's workers must try the target in a job of their own.
    return endpoint.store() instanceof FileStore || started.runner().isRemote()
        ? Opening.atOnce(open, started)
        : Opening.meanwhile(open, started);
  }

  private void account(Receipt receipt, List<Survey.Source> sources) {
    prepared = receipt;
    counts.addAll(receipt.tally());

    RejectsFile.write(receipt, sources, state.folder());
    piece = GraphPiece.of(plan.schema(), receipt, state.folder());
    long unused =
        state.info().stage() == RunInfo.Stage.WRITING
            ? 0
            : Mends.saved(folder()).size() - MendedSplit.used(receipt.tally());
    if (unused > 0) {
      counts.tell(
          Metric.WARNING,
          "no record was at the place of "
              + Printable.count(unused, "mend")
              + " in "
              + folder().resolve(Mends.FILE));
    }
  }

  private void deliver(Target target, Receipt receipt, Jobs started) {
    WriteOptions options = settings.write();
    Optional<byte[]> passedGate = Sealed.readIfThere(state.folder().work(WorkUpgrade.PAST_GATE));
    RunInfo.Retry retry = state.info().retry();
    String wrote = retry == null ? null : retry.wrote();
    Written before = wrote == null ? null : Written.of(Disk.path(wrote)).orElse(null);
    if (passedGate.isPresent()) {
      options =
          options
              .withSync(options.removes())
              .withClear(false)
              .withOverwrite(true)
              .withMaxDeletes(Long.MAX_VALUE);
    } else if (wrote != null && before == null && WorkUpgrade.keptNothing(Disk.path(wrote))) {
      options = options.withOverwrite(true);
    }
    Delivery delivery = new Delivery(target, plan, receipt, options, started);
    passedGate.ifPresent(database -> delivery.requireSameDatabase(new String(database, UTF_8)));
    counts.addAll(delivery.compare(before));
    if (counts.total(Metric.BLOCKER) > 0 || options.dryRun()) {
      return;
    }
    state.save(state.info().at(RunInfo.Stage.WRITING));
    Tally written = delivery.write(outcome() == Ledger.Outcome.LOADED);
    counts.addAll(written);
    long refused = written.total(Metric.REFUSED);
    if (refused > 0) {
      counts.tell(
          Metric.BLOCKER,
          "the store refused "
              + Printable.count(refused, "element")
              + " and took the rest; remove the cause that the report gives, and load again");
    }
  }

  private Ledger.Outcome outcome() {
    if (counts.total(Metric.BLOCKER) > 0) {
      boolean untouched = failure == null && state.info().stage() == RunInfo.Stage.PREPARING;
      return untouched ? Ledger.Outcome.STOPPED : Ledger.Outcome.FAILED;
    }
    return counts.total(Metric.REJECTED) > 0 && settings.maxRejects() == null
        ? Ledger.Outcome.LOADED_WITH_REJECTS
        : Ledger.Outcome.LOADED;
  }

  private Ledger.Run circumstances() {
    return new Ledger.Run(
        manifest.source().name(),
        settings.target(),
        settings.write().dryRun(),
        jobs == null ? "none" : jobs.runner().name(),
        jobs == null ? "none" : jobs.grouping().name(),
        folder().toString(),
        state.info().started());
  }
}
