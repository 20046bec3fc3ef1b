package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes YAML line by line. Names from the data stay text, in values and in comments. */
final class Yaml {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i:y|n|yes|no|on|off|true|false|null)$)(\\.\\./)?[\\p{L}_/][\\p{L}\\d_./-]*");
  private static final int COMMENT_COLUMN = 56;
  private static final int COMMENT_WIDTH = 110;

  private final StringBuilder text = new StringBuilder();

  void line(int depth, String content) {
    text.append("  ".repeat(depth)).append(content).append('\n');
  }

  void line(int depth, String content, String comment) {
    String start = "  ".repeat(depth) + content;
    line(
        0,
        comment.isEmpty()
            ? start
            : start
                + " ".repeat(Math.max(1, COMMENT_COLUMN - start.length()))
                + "# "
                + escaped(comment));
  }

  void comment(int depth, String comment) {
    if (!comment.isEmpty()) {
      String rest = escaped(comment);
      for (int end;
          rest.length() > COMMENT_WIDTH && (end = rest.lastIndexOf("; ", COMMENT_WIDTH)) > 0;
          rest = rest.substring(end + 2)) {
        line(depth, "# " + rest.substring(0, end + 1));
      }
      line(depth, "# " + rest);
    }
  }

  static String scalar(String value) {
    return PLAIN.matcher(value).matches() ? value : quoted(value);
  }

  /** A string literal that YAML and CEL read alike. */
  static String quoted(String value) {
    return '"' + escaped(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  static String list(Collection<String> values) {
    return values.stream().map(Yaml::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  /** A mapping on one line, of texts and lists of texts. */
  static String flow(Struct fields) {
    return fields.names().stream()
        .map(name -> scalar(name) + ": " + flow(fields.get(name)))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private static String flow(Value value) {
    if (value instanceof Struct struct) {
      return flow(struct);
    }
    return value instanceof Value.Items items
        ? list(items.values().stream().map(Value::asText).toList())
        : scalar(value.asText());
  }

  static Value items(Collection<String> values) {
    return new Value.Items(values.stream().map(Value::of).toList());
  }

  private static String escaped(String value) {
    StringBuilder shown = new StringBuilder();
    Printable.line(value)
        .codePoints()
        .forEach(
            point ->
                shown.append(
                    Character.getType(point) == Character.SURROGATE
                            || point == 0xfeff
                            || point == 0xfffe
                            || point == 0xffff
                        ? "\\u%04x".formatted(point)
                        : Character.toString(point)));
    return shown.toString();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
