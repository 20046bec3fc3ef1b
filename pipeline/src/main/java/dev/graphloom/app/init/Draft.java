package dev.graphloom.app.init;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.cases.Trial;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.source.rdf.RdfFormat;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A manifest drafted from data, with the evidence for each guess in a comment.
 *
 * @param verdict what its dry run showed, in one sentence
 * @param loads whether a load would get past its checks, if perhaps with rejects
 * @param ledger that of the dry run; null if the draft has errors
 * @param problems what the compiler has to say
 * @param empty the sources that were left out because they hold nothing to load
 * @param notes what the heading says that a load needs
 */
public record Draft(
    String text,
    String verdict,
    boolean loads,
    @Nullable Ledger ledger,
    String problems,
    List<String> empty,
    List<String> notes) {
  /**
   * How to read the inputs. A null format or encoding is not stated.
   *
   * @param folder the one that the manifest's paths will be resolved against
   * @param records how many to sample of each source
   */
  public record Options(
      Path folder,
      @Nullable String format,
      @Nullable String encoding,
      int records,
      Map<String, String> environment) {
    /** A relative path for a file in or next to the folder, so that they can move together. */
    String place(String file) {
      Path absolute = Disk.path(file).toAbsolutePath().normalize();
      if (absolute instanceof RemotePath || folder instanceof RemotePath) {
        return (absolute.startsWith(folder) ? folder.relativize(absolute) : absolute).toString();
      }
      Path relative = folder.toAbsolutePath().normalize().relativize(absolute);
      Path written = relative.startsWith("../..") ? absolute : relative;
      return written.toString().replace(File.separatorChar, '/');
    }

    /** Without the environment, which holds secrets. */
    @Override
    public String toString() {
      return "a draft in " + folder;
    }
  }

  /** Samples the inputs, guesses a graph, and dry-runs the result on the samples. */
  public static Draft of(List<String> inputs, Options options) {
    List<Sampled> sources = new ArrayList<>();
    Preamble preamble = new Preamble();
    List<String> left = new ArrayList<>(inputs);
    for (Sampler sampler : Sampler.ALL) {
      List<String> taken = left.stream().filter(input -> sampler.takes(input, options)).toList();
      if (left.removeAll(taken)) {
        sources.addAll(sampler.sample(taken, options, preamble));
      }
    }
    if (sources.stream().filter(Sampled::isRdf).count() >= RdfFormat.MOST_CLASSES) {
      preamble.note(
          "Classes past the first " + RdfFormat.MOST_CLASSES + " of an input are left out.");
    }
    Predicate<Sampled> isEmpty = one -> one.top().all().allMatch(place -> place.columns.isEmpty());
    List<String> empty = sources.stream().filter(isEmpty).map(Sampled::evidence).toList();
    sources.removeIf(isEmpty);
    if (sources.isEmpty()) {
      throw new LoadException(
          "there are no records to draft from" + (empty.isEmpty() ? "" : ": " + empty.get(0)));
    }
    String body = preamble.text() + new DraftWriter(new Sketch(sources)).text();
    ManifestSource manifest =
        new ManifestSource(null, heading("", sources) + body, preamble.values(), Limits.DEFAULT);
    Compilation compiled = manifest.check(ManifestCompiler.Purpose.LOAD);
    List<Trial.Extent> extents = sources.stream().map(source -> source.sample().extent()).toList();
    Ledger ledger =
        compiled.plan() == null ? null : Trial.run(compiled.plan(), options.folder(), extents);
    Ledger passed =
        ledger == null || ledger.outcome() == Ledger.Outcome.STOPPED || preamble.hasObstacle()
            ? null
            : ledger;
    String verdict = verdict(passed, sources.stream().allMatch(source -> source.top().complete));
    String problems = compiled.diagnostics().isEmpty() ? "" : compiled.render();
    String text = heading(verdict, sources) + body;
    return new Draft(text, verdict, passed != null, ledger, problems, empty, preamble.notes());
  }

  private static String verdict(@Nullable Ledger ledger, boolean complete) {
    if (ledger == null) {
      return "It does not load yet; `graphloom load --dry-run` says why.";
    }
    String records =
        (complete ? "all " : "a sample of ") + Printable.count(ledger.recordsRead(), "record");
    long rejected = ledger.recordsRejected();
    return rejected == 0
        ? "It loads as it is: a dry run of " + records + " rejected none."
        : "A dry run of " + records + " rejected " + Printable.count(rejected) + ".";
  }

  /** It has as many lines whatever the verdict, so that messages point at the right ones. */
  private static String heading(String verdict, List<Sampled> sources) {
    String heading =
        "# Drafted by `graphloom init`; comments give the evidence.\n# " + verdict + "\n";
    if (sources.stream().anyMatch(source -> !source.top().complete)) {
      heading += "# Past the sample a key may recur, and a reference may find its vertex.\n";
    }
    return heading;
  }
}
