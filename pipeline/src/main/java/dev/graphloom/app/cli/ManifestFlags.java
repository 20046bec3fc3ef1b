package dev.graphloom.app.cli;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.diagnostic.Limit;
import dev.graphloom.internal.orchestration.ManifestSource;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options with which every command compiles a manifest: its parameters and the limits. */
public final class ManifestFlags {
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Give a parameter of the manifest its value.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Mixin private final CommandSpec limitFlags = limitFlags();

  public ManifestSource read(Path manifest) {
    return read(manifest, Map.of(), Limits.DEFAULT);
  }

  /** With an earlier run's parameters and limits wherever these options say nothing. */
  ManifestSource read(Path manifest, Map<String, String> earlierParams, Limits earlierLimits) {
    Map<String, String> all = new LinkedHashMap<>(earlierParams);
    all.putAll(params);
    return ManifestSource.read(manifest, all, limits(earlierLimits));
  }

  /** Compiles a manifest and shows its warnings. Errors end the command with exit code 2. */
  public ManifestSource.Compiled compile(
      Path manifest, ManifestCompiler.Purpose purpose, PrintWriter err) {
    return showingWarnings(read(manifest).compile(purpose), err);
  }

  static ManifestSource.Compiled showingWarnings(
      ManifestSource.Compiled manifest, PrintWriter err) {
    if (!manifest.warnings().isEmpty()) {
      err.println(manifest.compilation().render());
    }
    return manifest;
  }

  private static CommandSpec limitFlags() {
    CommandSpec flags = CommandSpec.create();
    for (Limit limit : Limit.values()) {
      flags.addOption(
          OptionSpec.builder(limit.flag())
              .paramLabel("N")
              .type(limit.type())
              .description(limit.help())
              .build());
    }
    return flags;
  }

  private Limits limits(Limits base) {
    Limits limits = base;
    for (Limit limit : Limit.values()) {
      Number given = limitFlags.findOption(limit.flag()).getValue();
      limits = given == null ? limits : limit.set(limits, given);
    }
    return limits;
  }
}
