package dev.graphloom.app.cli;

import dev.graphloom.app.describe.Diagram;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.plan.Schema;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code graphloom diagram}. */
@Command(
    name = "diagram",
    description = "Print a manifest's schema as Mermaid or DOT.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  graphloom diagram manifest.yaml > schema.mmd",
      "  graphloom diagram manifest.yaml --format dot | dot -Tsvg > schema.svg"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DiagramCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "MANIFEST", description = "The manifest.")
  private Path file;

  @Option(names = "--format", paramLabel = "mermaid|dot", description = "Default: mermaid.")
  private Diagram format = Diagram.MERMAID;

  @Option(names = "--no-properties", description = "Show only the names of the types.")
  private boolean outline;

  @Mixin private ManifestFlags manifest;

  @Override
  public Integer call() {
    Schema schema =
        manifest
            .compile(file, ManifestCompiler.Purpose.INSPECT, spec.commandLine().getErr())
            .plan()
            .schema();
    spec.commandLine().getOut().print(outline ? format.outline(schema) : format.of(schema));
    return ExitCode.OK;
  }
}
