package dev.graphloom.app.cli;

import dev.graphloom.app.describe.ManifestSchema;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code graphloom schema}. */
@Command(
    name = "schema",
    description = "Print the JSON Schema of manifests, for editors.",
    footer = {
      "",
      "Examples:",
      "  graphloom schema > manifest.schema.json",
      "",
      "Then begin a manifest with:",
      "  # yaml-language-server: $schema=manifest.schema.json"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SchemaCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    spec.commandLine().getOut().print(ManifestSchema.text());
    return ExitCode.OK;
  }
}
