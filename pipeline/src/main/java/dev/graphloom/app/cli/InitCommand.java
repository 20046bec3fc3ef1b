package dev.graphloom.app.cli;

import static java.util.Objects.requireNonNull;

import dev.graphloom.app.init.Draft;
import dev.graphloom.app.report.Summary;
import dev.graphloom.app.runner.Runners;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.source.sql.SqlDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code graphloom init}. */
@Command(
    name = "init",
    description = "Draft a manifest from files, a database or an API, and dry-run it on a sample.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  graphloom init users.csv orders.json --output manifest.yaml",
      "  graphloom init dump/ --output dump/manifest.yaml",
      "  graphloom init s3://shop/stock.xlsx https://example.org/api/orders",
      "  graphloom init jdbc:sqlite:shop.db",
      "  JDBC_USER=me JDBC_PASSWORD=... graphloom init jdbc:postgresql://localhost/shop"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class InitCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Files, folders, addresses of an API or a SPARQL endpoint, or one JDBC URL.")
  private List<String> inputs;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "MANIFEST",
      description = "Write the draft here instead of to standard output.")
  private @Nullable Path output;

  @Option(names = "--force", description = "Replace the manifest if it exists.")
  private boolean force;

  @Option(
      names = "--sample",
      paramLabel = "N",
      defaultValue = "100000",
      description = "Look at the first N records of each source (default: ${DEFAULT-VALUE}).")
  private int sample;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "Such as csv, jsonl, xlsx or turtle, where the names do not say.")
  private @Nullable String format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The files' encoding, if it is not UTF-8.")
  private @Nullable Charset encoding;

  @Override
  public Integer call() {
    checkArguments();
    Runners.warmUp();
    Draft draft = draft();
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    draft
        .empty()
        .forEach(source -> err.println("warning: nothing to load in " + Printable.line(source)));
    if (output == null) {
      out.print(draft.text());
      out.flush();
    } else {
      save(output, draft.text());
    }
    PrintWriter told = output == null ? err : out;
    Ledger ledger = draft.ledger();
    if (ledger != null) {
      told.print(Summary.counts(ledger, output != null && Terminal.colour()));
      for (Ledger.Notice notice : ledger.notices()) {
        if (notice.severity() == Ledger.Severity.ERROR) {
          err.println("error: " + Printable.lines(notice.message()));
        }
      }
    }
    if (!draft.problems().isEmpty()) {
      err.println(draft.problems());
    }
    String name = output == null ? "manifest.yaml" : Printable.line(output.toString());
    told.println((output == null ? "" : "Drafted " + name + ". ") + draft.verdict());
    if (output != null) {
      draft.notes().forEach(note -> told.println(Printable.line(note)));
    }
    told.println(
        "Next: "
            + (output == null ? "save it with --output " + name + ", then " : "")
            + "graphloom load "
            + name
            + " --dry-run");
    told.flush();
    return draft.loads() ? ExitCode.OK : ExitCode.FAILED;
  }

  private void checkArguments() {
    if (sample < 1) {
      throw new UsageException("--sample must be at least 1");
    }
    if (format != null && !FileOptions.formats().contains(format)) {
      throw new UsageException(
          "--format must be one of " + String.join(", ", FileOptions.formats()));
    }
    if (inputs.size() > 1 && inputs.stream().anyMatch(input -> input.startsWith("jdbc:"))) {
      throw new UsageException("give either files or one JDBC URL");
    }
    if (output != null
        && !String.valueOf(output.getFileName()).matches("(?i).*\\.ya?ml")
        && Files.exists(output)
        && inputs.stream().anyMatch(this::holdsOutput)) {
      throw new UsageException(output + " is among the input; choose another --output");
    }
    if (output != null && !force && Files.exists(output, LinkOption.NOFOLLOW_LINKS)) {
      throw new UsageException(
          output + " exists; choose another --output, or replace it with --force");
    }
  }

  private boolean holdsOutput(String input) {
    Path path = Disk.path(SqlDatabase.sqliteFile(input).orElse(input)).toAbsolutePath().normalize();
    return requireNonNull(output).toAbsolutePath().normalize().startsWith(path);
  }

  private Draft draft() {
    Path folder =
        output == null ? Path.of("") : requireNonNull(output.toAbsolutePath().getParent());
    try {
      return Draft.of(
          inputs,
          new Draft.Options(
              folder, format, encoding == null ? null : encoding.name(), sample, System.getenv()));
    } catch (LoadException e) {
      // The readers' advice is for someone who has a manifest already.
      throw new LoadException(
          String.valueOf(e.getMessage())
              .replace("set `encoding` on the connector", "set --encoding"),
          e);
    }
  }

  private void save(Path file, String text) {
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.writeString(
          file,
          text,
          StandardOpenOption.WRITE,
          StandardOpenOption.TRUNCATE_EXISTING,
          force ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new LoadException("cannot write " + file + ": " + Disk.reason(e), e);
    }
  }
}
