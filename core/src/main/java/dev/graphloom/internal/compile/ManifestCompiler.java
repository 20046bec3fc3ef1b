package dev.graphloom.internal.compile;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Limit;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.lower.ShortForm;
import dev.graphloom.internal.lower.Wording;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.YamlParser;
import dev.graphloom.internal.manifest.YamlWriter;
import dev.graphloom.internal.plan.AfterLoad;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.spi.Traits;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles a manifest of either form, or an ArcadeDB import configuration, to a {@link Plan}. */
public final class ManifestCompiler {
  /** The newest {@code manifest_format} that this release reads. */
  public static final int FORMAT = 1;

  private final Diagnostics problems = new Diagnostics();
  private final Map<String, String> arguments;
  private final Limits limits;
  private final Purpose purpose;

  /** A load needs every block and every parameter; looking at a manifest does not. */
  public enum Purpose {
    LOAD,
    /** The caller brings the records, so no bindings are needed. */
    EXPAND,
    INSPECT
  }

  private ManifestCompiler(Map<String, String> arguments, Limits limits, Purpose purpose) {
    this.arguments = arguments;
    this.limits = limits;
    this.purpose = purpose;
  }

  /** Reads a manifest's text, refusing one that is too large before reading all of it. */
  public static String read(Path file, Limits limits) {
    try {
      if (Files.size(file) > limits.manifestBytes()) {
        throw new UsageException(
            file
                + " is larger than "
                + Printable.count(limits.manifestBytes(), "byte")
                + "; "
                + Limit.MANIFEST_BYTES.advice());
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new UsageException(file + " is not UTF-8 text, as a manifest must be");
    } catch (IOException e) {
      throw new UsageException(
          "cannot read the manifest "
              + file
              + (Files.exists(file) ? ": " + e.getMessage() : ": no such file"));
    }
  }

  /**
   * Compiles the text.
   *
   * @param file how messages name the manifest
   * @param arguments values for its parameters, as typed
   */
  public static Compilation compile(
      String file, String content, Map<String, String> arguments, Limits limits, Purpose purpose) {
    ManifestCompiler compiler = new ManifestCompiler(arguments, limits, purpose);
    String text = YamlParser.withoutByteOrderMark(content);
    Plan plan = compiler.plan(file, text);
    return new Compilation(
        file,
        text.lines().toList(),
        compiler.problems.all(),
        compiler.problems.hasErrors() ? null : plan);
  }

  /** The long form of a valid manifest. One that is not short is returned as it is. */
  public static String longForm(String file, String content, Limits limits) {
    Diagnostics none = new Diagnostics();
    Node document = YamlParser.parse(YamlParser.withoutByteOrderMark(content), limits, none);
    return document != null && ShortForm.recognizes(document)
        ? YamlWriter.write(ShortForm.lower(document, file, none))
        : content;
  }

  private @Nullable Plan plan(String file, String text) {
    Node document = YamlParser.parse(text, limits, problems);
    if (document == null || isNewer(document)) {
      return null;
    }
    if (!ShortForm.recognizes(document)) {
      return plan(document, text, false);
    }
    ManifestCompiler lowered = new ManifestCompiler(arguments, limits, purpose);
    Plan plan = lowered.plan(ShortForm.lower(document, file, problems), text, true);
    Wording.add(lowered.problems, problems);
    return plan;
  }

  private @Nullable Plan plan(Node written, String text, boolean shortForm) {
    Node document = written;
    List<AfterLoad> afterLoad = new ArrayList<>();
    if (ArcadeConfig.recognizes(document)) {
      ArcadeConfig config = new ArcadeConfig(document, problems);
      afterLoad.addAll(config.commands());
      document = config.manifest();
      if (problems.hasErrors()) {
        return null;
      }
    }
    Fields root = Fields.of(document, Sections.MANIFEST, problems);
    Params params = ParamsCompiler.compile(root, arguments, purpose);
    String schemaKey = root.oneOf("schema", "graph_schema");
    if (purpose == Purpose.LOAD) {
      Stream.of(schemaKey, "ingestion_model", "bindings").forEach(root::require);
    }
    Fields ingestion = root.section("ingestion_model", Sections.INGESTION);
    SchemaCompiler schema =
        new SchemaCompiler(root.section(schemaKey, Sections.SCHEMA), params, ingestion);
    Context context = schema.context();
    List<Resource> resources =
        new ResourceCompiler(context, ingestion).compile(root.node("bindings"));
    afterLoad.addAll(AfterLoadCompiler.compile(root));
    Plan plan =
        new Plan(
            schema.name(),
            AddedProperties.to(context.schema(), resources),
            resources,
            new ExpectationCompiler(context).compile(root),
            List.copyOf(afterLoad),
            schema.database(),
            params.values(),
            Digests.hex(String.join("\n", text.lines().toList()) + Json.toText(params.values())),
            shortForm,
            Traits.standard());
    if (!problems.hasErrors() && !resources.isEmpty()) {
      new Lint(plan, problems).run();
    }
    return plan;
  }

  /** Checked first and alone: a newer manifest's keys would only add noise. */
  private boolean isNewer(Node document) {
    Node.Pair format = document instanceof Node.Mapping root ? root.find("manifest_format") : null;
    if (format == null) {
      return false;
    }
    if (!(format.value().value() instanceof Value.Int version) || version.value() < 1) {
      problems.report(
          Code.BAD_VALUE, format.value().span(), "`manifest_format` must be a whole number from 1");
      return false;
    }
    if (version.value() > FORMAT) {
      problems.report(
          Code.NEWER_FORMAT,
          format.value().span(),
          "this is manifest format "
              + version.value()
              + ", and this graphloom reads up to format "
              + FORMAT,
          "upgrade graphloom");
    }
    return version.value() > FORMAT;
  }
}
