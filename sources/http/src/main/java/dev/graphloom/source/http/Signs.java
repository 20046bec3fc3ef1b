package dev.graphloom.source.http;

import static java.util.Objects.requireNonNullElse;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;

/**
 * What the {@linkplain Body#outline outline} and the headers of an answer suggest, under the names
 * that APIs usually give it. A sign is named by its path.
 */
final class Signs {
  /** Also as an object, such as a link with its {@code href}. */
  private static final Pattern LEADS_ON =
      Pattern.compile(
          "(?i)(.*\\.)?(has_?(more|next).*|next(_?(page|cursor|offset|url|link|token|records|marker).*)?|after|continuation.*|_?scroll_?id)");

  private static final Pattern GOES_ON =
      Pattern.compile(
          "(?i)(.*\\.)?(more(_?(results|records|items|data).*)?|(is_?)?truncated|exceededTransferLimit|continue|cursor|marker)");
  private static final Pattern ENDS =
      Pattern.compile("(?i)(.*\\.)?((is_?)?last(_?page)?|done|end_?of_?stream)");
  private static final String ABOUT =
      "(?i)((_?meta(data)?|pag(ination|ing|er|e)|((page|result)_?)?info)\\.)*";
  private static final Pattern PAGES =
      Pattern.compile(ABOUT + "((total|num|nb|number_?of)?_?pages|pages?_?count|last_?page)");
  private static final Pattern TOTAL =
      Pattern.compile(
          ABOUT
              + "(total(_?(size|hits|(result|element|item|record|row)s?|entries))?(_?count)?(\\.value)?|numFound|nbHits|@odata\\.count)");
  private static final Pattern TOTAL_HEADER =
      Pattern.compile(
          "total(_count)?=(?<all>\\d{1,18})|content_range=(?!bytes).*/(?<of>\\d{1,18})");
  private static final List<String> NOTHING = List.of("false", "0", "[]", "{}");

  private Signs() {}

  /** What is not an object, by its path. */
  static Map<String, Value> leaves(Value outline) {
    Map<String, Value> leaves = new LinkedHashMap<>();
    if (outline instanceof Struct fields) {
      for (String field : fields.names()) {
        leaves(fields.get(field))
            .forEach((path, leaf) -> leaves.put(path.isEmpty() ? field : field + "." + path, leaf));
      }
    } else {
      leaves.put("", outline);
    }
    return leaves;
  }

  static Optional<String> ofMore(Value outline, String recordsPath) {
    return leaves(outline).entrySet().stream()
        .filter(leaf -> saysMore(beside(recordsPath, leaf.getKey()), leaf.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** The name of a header that says that more follows. */
  static Optional<String> ofMore(List<Header> headers) {
    return headers.stream()
        .filter(header -> saysMore(asField(header), Value.of(header.getValue())))
        .map(Header::getName)
        .findFirst();
  }

  private static boolean saysMore(String path, Value value) {
    String text = value.asText();
    if (value.isBlank() || value instanceof Value.Items) {
      return false;
    } else if (text.matches("(?i)false|0|-1")) {
      return text.equalsIgnoreCase("false") && ENDS.matcher(path).matches();
    }
    return LEADS_ON.matcher(path).matches()
        || LEADS_ON.matcher(path.replaceFirst("\\.[^.]*$", "")).matches()
        || GOES_ON.matcher(path).matches()
        || (text.matches("\\d+")
            ? !text.equals("1") && PAGES.matcher(path).matches()
            : path.equals("offset"));
  }

  /** A total that no path of the manifest names can only show that something is missing. */
  static Optional<Page.Guess> ofTotal(Value outline, String recordsPath) {
    return leaves(outline).entrySet().stream()
        .filter(leaf -> TOTAL.matcher(beside(recordsPath, leaf.getKey())).matches())
        .filter(leaf -> leaf.getValue().asText().matches("[1-9]\\d{0,17}"))
        .map(leaf -> new Page.Guess(leaf.getKey(), Long.parseLong(leaf.getValue().asText())))
        .findFirst();
  }

  static Optional<Long> ofTotal(List<Header> headers) {
    return headers.stream()
        .map(header -> TOTAL_HEADER.matcher(asField(header) + "=" + header.getValue()))
        .filter(Matcher::matches)
        .map(total -> Long.valueOf(requireNonNullElse(total.group("all"), total.group("of"))))
        .findFirst();
  }

  /** A path as it reads from the object that holds the records, if it lies in that. */
  private static String beside(String recordsPath, String path) {
    String holder = recordsPath.substring(0, recordsPath.lastIndexOf('.') + 1);
    return path.startsWith(holder) ? path.substring(holder.length()) : path;
  }

  /** {@code X-WP-Total} says what a field {@code total} would. */
  private static String asField(Header header) {
    return header
        .getName()
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^(x-)?(wp-|ms-|pagination-)?", "")
        .replace('-', '_');
  }

  /** Beside records, a number of errors is a statistic. */
  static Optional<String> ofError(Struct top, String recordsPath, boolean hasRecords) {
    return top.names().stream()
        .filter(key -> !(recordsPath + ".").startsWith(key + "."))
        .filter(
            key -> {
              Value value = top.get(key);
              return switch (key) {
                case "error", "errors" ->
                    !value.isBlank()
                        && !NOTHING.contains(value.asText())
                        && !(hasRecords && value instanceof Value.Int);
                case "success", "ok" -> value.asText().equals("false");
                case "status" -> value.asText().matches("(?i)error|fail|[45]\\d\\d");
                case "incomplete_results", "partial", "timed_out" -> value.equals(Value.of(true));
                default -> false;
              };
            })
        .findFirst();
  }

  /** Some servers write an empty list as null, and they have nothing to say about it. */
  static boolean hasComplaint(Struct top) {
    return top.names().stream()
        .filter(key -> key.matches("(?i)message|msg|detail|reason|error_?\\w+"))
        .anyMatch(
            key -> !top.get(key).isBlank() && !top.get(key).asText().matches("(?i)0|ok|success"));
  }
}
