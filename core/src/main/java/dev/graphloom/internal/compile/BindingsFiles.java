package dev.graphloom.internal.compile;

import com.google.re2j.Pattern;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Guarded;
import dev.graphloom.internal.remote.WebAddress;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file connector. */
final class BindingsFiles {
  static final Section FILE = Grammar.section("file_connector");

  /** Stands for a connector that could not be compiled. */
  static final Connector PLACEHOLDER =
      new Connector.FileSet(
          "",
          List.of(),
          Map.of(),
          null,
          true,
          new FileOptions(null, null, FileOptions.Csv.DEFAULT, List.of(), null, Struct.EMPTY));

  /** Those of which it is known what keys they read. */
  private static final List<String> OWN_FORMATS =
      Stream.concat(FileOptions.BUILT_IN_FORMATS.stream(), Stream.of("xlsx", "avro")).toList();

  private BindingsFiles() {}

  static Connector compile(Fields file, Params params) {
    file.oneOf("path", "regex");
    if (file.has("time_filter")) {
      file.problems()
          .report(
              Code.IGNORED,
              file.keySpan("time_filter"),
              "`time_filter` has no effect on files",
              "choose the records with `where`");
    }
    if (file.has("conn_proxy")) {
      file.problems()
          .report(Code.IGNORED, file.keySpan("conn_proxy"), "`conn_proxy` has no effect on files");
    }
    Node.Scalar subPath = file.scalar("sub_path");
    String folder = subPath == null ? "" : params.fill(subPath, text -> text);

    List<Guarded> paths = file.scalars("path").stream().map(path -> glob(path, params)).toList();
    Map<String, String> secretQueries = new HashMap<>();
    paths.stream()
        .filter(path -> path.secrets().stream().anyMatch(secret -> !secret.isEmpty()))
        .forEach(
            path ->
                secretQueries.put(WebAddress.query(path.actual()), WebAddress.query(path.shown())));
    Connector.FileSet files =
        new Connector.FileSet(
            folder.equals(".") ? "" : folder,
            paths.stream().map(Guarded::actual).toList(),
            Map.copyOf(secretQueries),
            regex(file, params),
            file.flag("optional", false),
            new FileOptions(
                format(file),
                encoding(file),
                csv(file),
                file.texts("record_path"),
                file.text("element"),
                extra(file, params)));
    warnOfOtherFormatsKeys(file, files.formats());
    return files;
  }

  private static Struct extra(Fields file, Params params) {
    Struct.Builder extra = params.values(file.pairs("options")).toBuilder();
    Node.Scalar sheet = file.scalar("sheet");
    if (sheet != null) {
      extra.put(FileOptions.SHEET, Value.of(params.fill(sheet, text -> text)));
    }
    return extra.build();
  }

  private static void warnOfOtherFormatsKeys(Fields file, List<String> formats) {
    if (formats.isEmpty() || !OWN_FORMATS.containsAll(formats)) {
      return;
    }
    for (Node.Pair pair : file.mapping().pairs()) {
      String key = pair.key().text();
      List<String> readers = formatsThatRead(key);
      if (Collections.disjoint(readers, formats)) {
        file.problems()
            .report(
                Code.IGNORED,
                pair.key().span(),
                "`" + key + "` has no effect on " + formats.get(0) + " files",
                readers.isEmpty()
                    ? "it is for the format of a plugin"
                    : "it is for " + String.join(" and ", readers));
      }
    }
  }

  private static List<String> formatsThatRead(String key) {
    return switch (key) {
      case "separator", "quote", "escape", "comment", "short_rows" -> List.of("csv", "tsv");
      case "header", "skip_lines", "keep_spaces" -> List.of("csv", "tsv", "xlsx");
      case "sheet" -> List.of("xlsx");
      case "record_path" -> List.of("json", "jsonl");
      case "element" -> List.of("xml");
      case "options" -> List.of();
      default -> OWN_FORMATS;
    };
  }

  private static Guarded glob(Node.Scalar path, Params params) {
    Guarded filled = filled(path, params);
    String glob = filled.actual();
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + (WebAddress.is(glob) ? "" : glob));
    } catch (PatternSyntaxException e) {
      params
          .problems()
          .report(
              Code.BAD_VALUE,
              path.span(),
              "this is not a valid glob: " + e.getDescription(),
              "put a backslash before a bracket or brace that is part of the name");
    }
    return filled;
  }

  /** The query of a web address may hold secrets, since no report or run folder has it. */
  private static Guarded filled(Node.Scalar path, Params params) {
    int query = path.text().indexOf('?');
    if (query >= 0) {
      String start =
          params.fill(
              Node.Scalar.of(path.text().substring(0, query), path.span()),
              Connector.FileSet::literal);
      if (WebAddress.is(start)) {
        Node.Scalar rest = Node.Scalar.of(path.text().substring(query), path.span());
        Guarded filled = params.guarded(rest, Connector.FileSet::literal);
        return new Guarded(start + filled.shown(), start + filled.actual(), filled.secrets());
      }
    }
    return Guarded.open(params.fill(path, Connector.FileSet::literal));
  }

  private static @Nullable String regex(Fields file, Params params) {
    Node.Scalar written = file.scalar("regex");
    if (written == null) {
      return null;
    }
    Node.Scalar filled = Node.Scalar.of(params.fill(written, Pattern::quote), written.span());
    Node.Pair pair = new Node.Pair(Node.Scalar.of("regex", written.span()), filled);
    return Fields.of(new Node.Mapping(List.of(pair), file.span()), FILE, file.problems())
        .regex("regex");
  }

  private static @Nullable String format(Fields file) {
    if (!file.has("format")) {
      return null;
    }
    return file.choice("format", "json", FileOptions.formats().toArray(String[]::new));
  }

  /** The {@code encoding} of a connector or a resource; null if it states none. */
  static @Nullable String encoding(Fields owner) {
    String name = owner.text("encoding");
    if (name == null) {
      return null;
    }
    try {
      // Python's spelling, which Java lacks.
      return Charset.forName(name.replace("latin-1", "latin1")).name();
    } catch (IllegalArgumentException e) {
      owner
          .problems()
          .unknown(
              Code.BAD_VALUE,
              owner.span("encoding"),
              "encoding",
              name,
              Charset.availableCharsets().keySet());
      return null;
    }
  }

  private static FileOptions.Csv csv(Fields file) {
    String quote = file.value("quote").equals(Value.of(false)) ? "" : file.text("quote", "\"");
    if (quote.length() > 1 || hasLineBreak(quote)) {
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
    String escape = file.text("escape", "");
    if (escape.length() > 1 || hasLineBreak(escape) || escape.equals(separator)) {
      file.problems()
          .report(
              Code.BAD_VALUE,
              file.span("escape"),
              "`escape` is one character, and not the separator",
              "write a backslash as '\\'");
    }
    boolean listed = file.node("header") instanceof Node.Sequence;
    return new FileOptions.Csv(
        separator,
        quote,
        file.has("quote"),
        // A quote escapes a quote anyway.
        escape.equals(quote) ? "" : escape,
        comment(file, quote, separator),
        !listed && file.flag("header", true),
        listed ? file.texts("header") : List.of(),
        file.has("skip_lines") ? Long.valueOf(file.count("skip_lines", 0)) : null,
        file.flag("keep_spaces", false),
        file.choice("short_rows", "check").equals("fill"));
  }

  private static String comment(Fields file, String quote, @Nullable String separator) {
    String comment = file.text("comment", "");
    boolean written =
        file.mapping().pairs().stream().anyMatch(pair -> pair.key().text().equals("comment"));
    if (written
        && (comment.isBlank()
            || hasLineBreak(comment)
            || comment.equals(quote)
            || comment.equals(separator))) {
      file.problems()
          .report(
              Code.BAD_VALUE,
              file.keySpan("comment"),
              "`comment` cannot be empty, a line break, the quote or the separator",
              "YAML needs quotes around '#'");
    }
    return comment;
  }

  private static boolean hasLineBreak(String text) {
    return text.contains("\n") || text.contains("\r");
  }
}
