package dev.graphloom.internal.compile;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.Format;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file connector. */
final class BindingsFiles {
  static final Section FILE =
      Section.of(
          "file_connector",
          "a file connector",
          BindingsCompiler.SHARED_KEYS
              + " path sub_path regex optional format encoding separator quote header skip_lines keep_spaces record_path element options time_filter conn_proxy");

  /** Stands for a connector that could not be compiled. */
  static final Connector PLACEHOLDER =
      new Connector.FileSet(
          "",
          List.of(),
          null,
          true,
          new FileOptions(null, null, FileOptions.Csv.DEFAULT, List.of(), null, Struct.EMPTY));

  private BindingsFiles() {}

  static Connector compile(Fields file, Params params) {
    file.oneOf("path", "regex");
    if (file.has("time_filter")) {
      file.problems()
          .report(
              Code.IGNORED,
              file.keySpan("time_filter"),
              "`time_filter` has no effect on files",
              "put a `when` on the resource's steps");
    }
    Node.Scalar subPath = file.scalar("sub_path");
    String folder = subPath == null ? "" : params.fill(subPath, text -> text);
    Struct.Builder extra = Struct.builder();
    file.pairs("options").forEach(pair -> extra.put(pair.key().text(), params.value(pair.value())));
    return new Connector.FileSet(
        folder.equals(".") ? "" : folder,
        file.scalars("path").stream().map(path -> glob(path, params)).toList(),
        regex(file, params),
        file.flag("optional", false),
        new FileOptions(
            format(file),
            encoding(file),
            csv(file),
            file.texts("record_path"),
            file.text("element"),
            extra.build()));
  }

  private static String glob(Node.Scalar path, Params params) {
    String glob = params.fill(path, text -> text.replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0"));
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + glob);
    } catch (PatternSyntaxException e) {
      params
          .problems()
          .report(
              Code.BAD_VALUE,
              path.span(),
              "this is not a valid glob: " + e.getDescription(),
              "put a backslash before a bracket or brace that is part of the name");
    }
    return glob;
  }

  private static @Nullable String regex(Fields file, Params params) {
    Node.Scalar written = file.scalar("regex");
    if (written == null) {
      return null;
    }
    Node.Scalar filled =
        Node.Scalar.of(params.fill(written, com.google.re2j.Pattern::quote), written.span());
    Node.Pair pair = new Node.Pair(Node.Scalar.of("regex", written.span()), filled);
    return Fields.of(new Node.Mapping(List.of(pair), file.span()), FILE, file.problems())
        .regex("regex");
  }

  private static @Nullable String format(Fields file) {
    if (!file.has("format")) {
      return null;
    }
    return file.choice(
        "format",
        "json",
        Stream.concat(
                FileOptions.BUILT_IN_FORMATS.stream(),
                Format.installed().stream().map(Format::name))
            .toArray(String[]::new));
  }

  private static @Nullable String encoding(Fields file) {
    String name = file.text("encoding");
    try {
      return name == null ? null : Charset.forName(name).name();
    } catch (IllegalArgumentException e) {
      file.problems()
          .unknown(
              Code.BAD_VALUE,
              file.span("encoding"),
              "encoding",
              String.valueOf(name),
              Charset.availableCharsets().keySet());
      return null;
    }
  }

  private static FileOptions.Csv csv(Fields file) {
    String quote = file.value("quote").equals(Value.of(false)) ? "" : file.text("quote", "\"");
    if (quote.length() > 1 || quote.contains("\n") || quote.contains("\r")) {
      file.problems()
          .report(
              Code.BAD_VALUE, file.span("quote"), "`quote` is one character, or false for none");
    }
    String written = file.text("separator");
    String separator = "tab".equalsIgnoreCase(written) || "\\t".equals(written) ? "\t" : written;
    if (separator != null
        && (separator.isEmpty()
            || separator.chars().anyMatch(c -> ("\r\n" + quote).indexOf(c) >= 0))) {
      file.problems()
          .report(
              Code.BAD_VALUE,
              file.span("separator"),
              "`separator` cannot be empty, a line break or the quote");
    }
    boolean listed = file.node("header") instanceof Node.Sequence;
    return new FileOptions.Csv(
        separator,
        quote,
        !listed && file.flag("header", true),
        listed ? file.texts("header") : List.of(),
        file.has("skip_lines") ? Long.valueOf(file.count("skip_lines", 0)) : null,
        file.flag("keep_spaces", false));
  }
}
