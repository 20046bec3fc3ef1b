package dev.graphloom.internal.cases;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.Gate;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.prepare.Prepare;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Runs cases through the job that a load prepares with. No store is opened. */
public record CaseRunner(ManifestSource manifest, Runner runner, Grouping grouping) {

  /** How the case's outcome differs from what it expects; empty if it passes. */
  public List<String> check(Case test) {
    try {
      return Mismatches.between(test.expected(), run(test));
    } catch (LoadException e) {
      return List.of("the load fails: " + Printable.line(String.valueOf(e.getMessage())));
    }
  }

  /** What the manifest makes of the case's records. */
  public Outcome run(Case test) {
    Map<String, String> params = new HashMap<>(manifest.params());
    params.putAll(test.params());
    Map<String, List<Value>> given = test.given();
    ManifestSource.Compiled compiled =
        new ManifestSource(manifest.file(), manifest.text(), params, manifest.limits())
            .compile(
                given == null ? ManifestCompiler.Purpose.LOAD : ManifestCompiler.Purpose.EXPAND);
    Survey survey =
        given == null
            ? Surveyor.survey(
                compiled.plan(),
                test.data() == null ? manifest.folder() : test.data().toString(),
                manifest.limits(),
                OptionalLong.empty())
            : GivenRecords.survey(compiled.plan(), given);
    RunFolder folder = scratchFolder();
    try (survey) {
      Receipt prepared =
          new Prepare(compiled.plan(), survey, manifest.limits())
              .run(new Jobs(runner, folder, grouping, Progress.NONE));
      // The manifest's `expect` speaks of whole loads, which a few records would seldom satisfy.
      if (test.expected().stops() != null) {
        prepared.tally().addAll(Gate.checkExpectations(compiled, prepared.tally()));
        prepared.tally().addAll(Gate.checkApplied(compiled));
      }
      return outcome(prepared, folder);
    } finally {
      Disk.remove(folder.root());
    }
  }

  private static Outcome outcome(Receipt prepared, RunFolder folder) {
    List<Reject> rejects = new ArrayList<>();
    Prepare.forEachReject(prepared, folder, rejects::add);
    return new Outcome(
        prepared.elements(folder),
        rejects,
        prepared.tally().entries().keySet().stream()
            .filter(key -> key.metric() == Metric.BLOCKER)
            .map(Tally.Key::detail)
            .toList());
  }

  static RunFolder scratchFolder() {
    try {
      return new RunFolder(
          Files.createTempDirectory("graphloom-test-").toAbsolutePath().toString());
    } catch (IOException e) {
      throw new LoadException("cannot make a temporary folder: " + Disk.reason(e), e);
    }
  }
}
