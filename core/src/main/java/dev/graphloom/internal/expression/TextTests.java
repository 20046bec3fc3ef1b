package dev.graphloom.internal.expression;

import dev.graphloom.graph.Value;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Answers the commonest conditions, which test one field against a plain text, many times sooner
 * than CEL does. A field that holds no text is left to CEL.
 */
final class TextTests {
  private static final String PATH =
      "(?<path>(?!(?:true|false|null)\\b)[A-Za-z_]\\w*(?:\\.[A-Za-z_]\\w*)*)";
  private static final String TEXT = "(?<quote>[\"'])(?<text>[ -~&&[^\"'\\\\]]*)\\k<quote>";
  private static final Pattern CALL =
      Pattern.compile(
          "(?<not>!?)" + PATH + "\\.(?<test>contains|startsWith|endsWith)\\(" + TEXT + "\\)");
  private static final Pattern COMPARISON =
      Pattern.compile(PATH + " *(?:=|(?<not>!))(?<test>=) *" + TEXT);

  private TextTests() {}

  /** The general evaluator itself, unless the source is such a test. */
  static Expressions.Evaluator before(String source, Expressions.Evaluator general) {
    Matcher call = CALL.matcher(source);
    Matcher parts = call.matches() ? call : COMPARISON.matcher(source);
    if (!parts.matches()) {
      return general;
    }
    String[] names = parts.group("path").split("\\.", -1);
    boolean isNegated = "!".equals(parts.group("not"));
    Predicate<String> test = test(parts.group("test"), parts.group("text"));
    return scope ->
        Expressions.follow(names, scope) instanceof Value.Text field
            ? Value.of(test.test(field.value()) != isNegated)
            : general.evaluate(scope);
  }

  private static Predicate<String> test(String name, String written) {
    return switch (name) {
      case "contains" -> field -> field.contains(written);
      case "startsWith" -> field -> field.startsWith(written);
      case "endsWith" -> field -> field.endsWith(written);
      default -> written::equals;
    };
  }
}
