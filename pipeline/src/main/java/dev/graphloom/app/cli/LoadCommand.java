package dev.graphloom.app.cli;

import dev.graphloom.app.report.HtmlReport;
import dev.graphloom.app.report.Summary;
import dev.graphloom.app.runner.MemoryWatch;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.deliver.LoadOption;
import dev.graphloom.internal.deliver.Options;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.Load;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.orchestration.RejectsFile;
import dev.graphloom.internal.orchestration.RunInfo;
import dev.graphloom.internal.orchestration.Settings;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.internal.workspace.RunnerChoice;
import dev.graphloom.ledger.Ledger;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code graphloom load}. */
@Command(
    name = "load",
    description = "Load a manifest's records into a graph.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Beam's own --option=value arguments pass through. A server's credentials come from",
      "NEO4J_USERNAME and NEO4J_PASSWORD.",
      "",
      "Exit codes: 0 loaded, 1 failed, 2 bad arguments or manifest, 3 loaded with rejects.",
      "",
      "Examples:",
      "  graphloom load manifest.yaml --dry-run",
      "  graphloom load manifest.yaml --data exports --to bolt://localhost:7687 --sync",
      "  graphloom load --resume runs/20260301-020000",
      "  graphloom load --retry-rejects runs/20260301-020000"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class LoadCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "MANIFEST",
      arity = "0..1",
      description = "The manifest. A resume or retry knows its own.")
  private @Nullable Path file;

  @Mixin private final CommandSpec flags = LoadFlags.mixin(LoadOption::help);

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description =
          "Where the reports, rejects and checkpoint go. Default: a new folder under ./runs.")
  private @Nullable Path runFolder;

  @Option(
      names = "--resume",
      paramLabel = "RUN_DIR",
      description = "Finish a load that was cut short.")
  private @Nullable Path resumed;

  @Option(
      names = "--retry-rejects",
      paramLabel = "RUN_DIR",
      description = "Load again, with the records as mended in that run's rejects file.")
  private @Nullable Path retried;

  @Option(names = "--json", description = "Print report.json instead of the summary.")
  private boolean json;

  @Mixin private ManifestFlags manifestFlags;

  @Unmatched private List<String> beamArguments = new ArrayList<>();

  @Override
  public Integer call() {
    checkCombination();
    PrintWriter err = spec.commandLine().getErr();
    if (resumed != null && file != null && namesTarget() && RunInfo.neverBegan(resumed)) {
      err.println("That load was stopped before it did anything, so this one runs from the start.");
      runFolder = resumed;
      resumed = null;
    }
    Path earlierFolder = resumed != null ? resumed : retried;
    RunInfo earlier = earlierFolder == null ? null : RunInfo.read(earlierFolder);
    Options options = LoadFlags.over(earlier == null ? Options.DEFAULT : inherited(earlier), flags);
    RunnerChoice runners = LoadFlags.runners(options, beamArguments, spec);
    try (Load load = open(earlier, options)) {
      boolean hadFinished = load.isFinished();
      if (hadFinished) {
        err.println("This load has already finished; there is nothing to resume.");
      }
      Ledger ledger = run(load, runners, err);
      // The page that is there shows a piece of the graph, which cannot be had again.
      if (!hadFinished || !HtmlReport.isIn(load.folder())) {
        HtmlReport.write(ledger, load.piece(), load.folder());
      }
      show(load, ledger, err);
      return ExitCode.of(ledger.outcome());
    }
  }

  private void checkCombination() {
    if (resumed != null && retried != null) {
      throw new UsageException(
          "--resume finishes a load and --retry-rejects starts one; give one of them");
    }
    if (resumed != null
        && runFolder != null
        && !resumed.toAbsolutePath().normalize().equals(runFolder.toAbsolutePath().normalize())) {
      throw new UsageException("--resume goes on in the folder that it names; leave out --run-dir");
    }
  }

  private boolean namesTarget() {
    return LoadFlags.given(LoadOption.TO, flags) != null;
  }

  /** The retry of a dry run stays one until a target is named. */
  private Options inherited(RunInfo earlier) {
    if (resumed != null) {
      return earlier.options();
    }
    Options kept = earlier.options().forRetry();
    return namesTarget() ? kept.with(LoadOption.DRY_RUN, false) : kept;
  }

  private Load open(@Nullable RunInfo earlier, Options options) {
    RunInfo.ManifestInfo known = earlier == null ? null : earlier.manifest();
    ManifestSource source =
        known == null
            ? manifestFlags.read(manifestFile(null))
            : manifestFlags.read(manifestFile(known.file()), known.params(), known.limits());
    ManifestSource.Compiled manifest = source.compile(ManifestCompiler.Purpose.LOAD);
    Settings settings = Settings.of(source, new WriteOptions(options, null), System::getenv);
    return resumed != null
        ? Load.resume(manifest, settings, resumed)
        : Load.begin(manifest, settings, runFolder, retried);
  }

  private Path manifestFile(@Nullable String remembered) {
    if (file != null) {
      return file;
    }
    if (remembered == null) {
      throw new UsageException("name the manifest to load, as in `graphloom load manifest.yaml`");
    }
    return Disk.path(remembered);
  }

  @SuppressWarnings("try") // the interruption works by being open
  private static Ledger run(Load load, RunnerChoice runners, PrintWriter err) {
    MemoryWatch.advise("To go on: " + Interruption.resumeCommand(load.folder()));
    String advice = "Interrupted. To go on: " + Interruption.resumeCommand(load.folder());
    try (var progress = Terminal.progress(err);
        Interruption interruption =
            new Interruption(
                () -> {
                  progress.close();
                  err.println(advice);
                  err.flush();
                })) {
      return load.run(runners, progress);
    }
  }

  private void show(Load load, Ledger ledger, PrintWriter err) {
    PrintWriter out = spec.commandLine().getOut();
    boolean hasCounts = load.isPrepared() || load.isFinished();
    if (json) {
      out.print(Documents.toJson(ledger));
    } else if (hasCounts) {
      out.print(Summary.text(ledger, Terminal.colour()));
    }
    out.flush();
    for (Ledger.Notice notice : ledger.notices()) {
      if (notice.severity() == Ledger.Severity.ERROR) {
        err.println("error: " + Printable.lines(notice.message()));
        notice.samples().forEach(sample -> err.println("  " + Printable.line(sample)));
      }
    }
    if (retried != null && ledger.recordsRejected() > 0 && !load.hasMends()) {
      err.println(
          "No record was mended: change `record` in "
              + Printable.line(retried.resolve(RejectsFile.NAME).toString()));
    }
    if (load.failure().isPresent() && hasCounts) {
      err.println("To go on: " + Interruption.resumeCommand(load.folder()));
    }
    if (Main.isVerbose(spec)) {
      load.failure().ifPresent(failure -> failure.printStackTrace(err));
    }
  }
}
