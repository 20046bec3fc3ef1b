package dev.graphloom.internal.convert;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * A number and a text that spells one, such as 7 and "7", or a boolean and its spelling. They never
 * compare, so a condition that meets such a pair would fail without a word.
 */
public final class Lookalikes {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  private Lookalikes() {}

  public static boolean are(Value one, Value other) {
    return (Values.isNumber(one) && spellsNumber(other))
        || (Values.isNumber(other) && spellsNumber(one))
        || (one instanceof Value.Bool && Conversions.spellsBool(other))
        || (other instanceof Value.Bool && Conversions.spellsBool(one));
  }

  /** Whether they are such a pair, of one value. */
  public static boolean areEqual(Value one, Value other) {
    return are(one, other) && Values.same(spelled(one, other), spelled(other, one));
  }

  private static boolean spellsNumber(Value value) {
    return value instanceof Value.Text text && NUMBER.matcher(text.value()).matches();
  }

  /** What one of such a pair stands for. */
  public static Value spelled(Value value, Value other) {
    if (value instanceof Value.Bool || other instanceof Value.Bool) {
      return Conversions.to(ValueType.BOOL, value, Spelling.USUAL);
    }
    return value instanceof Value.Text text
        ? new Value.Decimal(new BigDecimal(text.value()))
        : value;
  }

  /** Of a record whose field would pass a test if it were of the other's kind. */
  public static Rejection rejection(String field, Value value, Value other) {
    if (value instanceof Value.Bool || other instanceof Value.Bool) {
      return Rejection.of(
          "text-against-boolean",
          "`%s` is %s, and is compared with %s; write that as the data does, or where both occur, list both, as in [true, \"true\"]"
              .formatted(field, Values.show(field, value), Values.show(field, other)));
    }
    return Rejection.of(
        "text-against-number",
        (Values.isNumber(value)
                    ? "`%s` is the number %s, and is compared with text; take the quotes off that"
                    : "`%s` is the text %s, and is compared with a number; convert it with a `type`, `types` or `double(...)`")
                .formatted(field, Values.show(field, value))
            + ", or where both occur, list both, as in [1, \"1\"]");
  }
}
