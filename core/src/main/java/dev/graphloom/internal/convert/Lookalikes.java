package dev.graphloom.internal.convert;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * A number and a text that spells one, such as 7 and "7". They never compare, so a condition that
 * meets such a pair would fail without a word.
 */
public final class Lookalikes {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  private Lookalikes() {}

  public static boolean are(Value one, Value other) {
    return (Values.isNumber(one) && spellsNumber(other))
        || (Values.isNumber(other) && spellsNumber(one));
  }

  /** Whether they are such a pair, of one number. */
  public static boolean areEqual(Value one, Value other) {
    return are(one, other) && Values.same(number(one), number(other));
  }

  public static boolean spellsNumber(Value value) {
    return value instanceof Value.Text text && NUMBER.matcher(text.value()).matches();
  }

  /** Takes either of such a pair. */
  public static Value number(Value value) {
    return value instanceof Value.Text text
        ? new Value.Decimal(new BigDecimal(text.value()))
        : value;
  }

  /** Of a record whose field would pass a test if it were of the other's kind. */
  public static Rejection rejection(String field, Value value) {
    return Rejection.of(
        "text-against-number",
        (Values.isNumber(value)
                    ? "`%s` is the number %s, and is compared with text; take the quotes off that"
                    : "`%s` is the text %s, and is compared with a number; convert it with a `type`, `types` or `double(...)`")
                .formatted(field, Values.show(field, value))
            + ", or where both occur, list both, as in [1, \"1\"]");
  }
}
