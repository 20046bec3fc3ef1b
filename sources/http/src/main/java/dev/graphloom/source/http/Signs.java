package dev.graphloom.source.http;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * What the {@linkplain Body#outline outline} of an answer suggests, under the names that APIs
 * usually give it. A sign is named by its path.
 */
final class Signs {
  private static final Pattern GOES_ON =
      Pattern.compile(
          "(?i)(.*\\.)?(has_?(more|next).*|next(_?(page|cursor|offset|url|link|token|records|marker).*)?|after|continuation.*|_?scroll_?id)");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?i)((_?meta(data)?|pag(ination|ing|e|e_?info))\\.)*(total(_?(count|size|results|elements|items|records|entries))?|@odata\\.count)");
  private static final List<String> NOTHING = List.of("false", "0", "[]", "{}");

  private Signs() {}

  static Optional<String> ofMore(Value outline) {
    return find(
            outline,
            "",
            (path, value) ->
                !value.isBlank()
                    && !(value instanceof Value.Items)
                    && !value.asText().matches("(?i)false|0|-1")
                    && (GOES_ON.matcher(path).matches()
                        || GOES_ON.matcher(path.replaceFirst("\\.[^.]*$", "")).matches()))
        .map(Map.Entry::getKey);
  }

  /** A total that no path of the manifest names can only show that something is missing. */
  static Optional<Page.Guess> ofTotal(Value outline) {
    return find(
            outline,
            "",
            (path, value) -> value instanceof Value.Int && TOTAL.matcher(path).matches())
        .map(sign -> new Page.Guess(sign.getKey(), ((Value.Int) sign.getValue()).value()))
        .filter(guess -> guess.total() > 0);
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

  private static Optional<Map.Entry<String, Value>> find(
      Value outline, String path, BiPredicate<String, Value> is) {
    if (outline instanceof Struct fields) {
      return fields.names().stream()
          .flatMap(
              name ->
                  find(fields.get(name), path.isEmpty() ? name : path + "." + name, is).stream())
          .findFirst();
    }
    return is.test(path, outline) ? Optional.of(Map.entry(path, outline)) : Optional.empty();
  }
}
