package dev.graphloom.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.expression.Expressions;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** However a cell or an expression is damaged, it gives a value or is refused with a reason. */
class DamagedValueTest {
  private static final List<String> VALUES =
      List.of(
          "-1,234.50e3",
          "1 234,5",
          "2025-03-09T10:11:12.123456789+01:00[Europe/Paris]",
          "March 9th, 2025 7:05 PM",
          "9.3.2025 23:59:60",
          "Sun, 09 Mar 2025 10:11:12 GMT",
          "20250309",
          "1741515072.5",
          "1:30",
          "52.5, 13.4",
          "P1Y2M3W4DT5H6M7.5S",
          "1 day 02:03:04",
          "1h 30m",
          "SRID=4326;POINT Z (1.5 2 3)",
          "{\"type\": \"Point\", \"coordinates\": [1, 2]}",
          "['a', \"b\\\"\", None]",
          "{a,\"b,c\",NULL}",
          "[1.5, 2]",
          "(1, 2,)",
          "0101000020E6100000000000000000F83F0000000000000040",
          "123e4567-e89b-12d3-a456-426614174000");

  private static final List<String> EXPRESSIONS =
      List.of(
          "home.`first name`.town",
          "age * height + 1 / (age - 35) % 2",
          "name.split(' ')[1].substring(1, 3).matches('^o+')",
          "regex.replace(name, '([aeo])', '\\\\1') + string(age)",
          "tags.map(tag, {tag: int(digits) + 1}).filter(one, 'a' in one)",
          "timestamp('2025-01-02T03:04:05Z') + duration('1h')",
          "has(this.none) ? math.greatest(age, 1.5) : home.?street.orValue([1u, b'a'])");

  private static final String RECORD =
      """
      {"name": "Ada Lovelace", "age": 36, "height": 1.65, "none": null, "digits": "42",
       "tags": ["a", "bb"], "home": {"town": "London"}}""";

  @Test
  void aCellOfEachType() {
    List<ValueType> itemTypes =
        List.of(ValueType.ANY, ValueType.INT, ValueType.DOUBLE, ValueType.DATE, ValueType.POINT);
    Set<ValueType> converted = EnumSet.noneOf(ValueType.class);
    Fuzz.run(
        5_000,
        dice -> {
          Value text = dice.shown(Value.of(dice.damage(dice.pick(VALUES))));
          Spelling spelling = dice.oneIn(2) ? Spelling.USUAL : dice.shown(anySpelling(dice));
          for (ValueType type : ValueType.values()) {
            try {
              Json.toText(Conversions.to(type, dice.pick(itemTypes), 2, text, spelling));
              converted.add(type);
            } catch (Rejection refused) {
              assertThat(refused.reason()).isNotBlank();
            }
          }
        });
    assertThat(converted)
        .contains(
            ValueType.DOUBLE,
            ValueType.DATE,
            ValueType.DURATION,
            ValueType.POINT,
            ValueType.VECTOR);
  }

  @Test
  void anExpression() throws IOException {
    Struct record = (Struct) Json.parse(RECORD, 5);
    AtomicLong evaluated = new AtomicLong();
    Fuzz.run(
        500,
        dice -> {
          String source = dice.shown(dice.damage(dice.pick(EXPRESSIONS)));
          Expression expression;
          try {
            expression = Expressions.check(source, false, Span.START);
          } catch (IllegalArgumentException refused) {
            assertThat(refused.getMessage()).isNotBlank();
            return;
          }
          try {
            Json.toText(
                Expressions.evaluator(expression)
                    .evaluate(name -> name.equals("this") ? record : record.get(name)));
            evaluated.incrementAndGet();
          } catch (Rejection refused) {
            assertThat(refused.reason()).isNotBlank();
          }
        });
    assertThat(evaluated).hasPositiveValue();
  }

  private static Spelling anySpelling(Dice dice) {
    List<Boolean> either = Arrays.asList(null, true, false);
    return new Spelling(
        dice.pick(Arrays.asList(null, "d.M.yyyy", "yyyyMMdd", "epoch_seconds", "epoch_millis")),
        dice.pick(Arrays.asList(null, "Europe/Paris", "-18:00")),
        dice.pick(Arrays.asList(null, ".", ",")),
        List.of("NULL"),
        dice.pick(Arrays.asList(null, "seconds", "hours", "minutes", "years")),
        new Spelling.Axes(dice.pick(either), dice.pick(either)));
  }
}
