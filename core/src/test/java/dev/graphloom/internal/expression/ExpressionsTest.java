package dev.graphloom.internal.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Expression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
  private static final String RECORD =
      """
      {"name": "Ada Lovelace", "age": 36, "height": 1.65, "type": "person", "empty": "", "none": null,
       "digits": "42", "tags": ["a", "bb"], "home": {"town": "London"}, "first name": "Ada",
       "lines": [{"qty": "5"}, {"qty": 6}], "codes": {"36": 1}, "live": true,
       "nothing": [], "price": "1.5", "padded": " 7 ", "grouped": "1,200", "day": "2025-01-02", "flag": "yes"}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      name => "Ada Lovelace"
      home.town => "London"
      this["first name"] => "Ada"
      type == "person" => true
      age + 1 => 37
      age > 35.5 => true
      age == 36.0 => true
      age == "37" => false
      age in [36, "36"] => true
      digits == 42 ? "number" : digits == "42" ? "text" : "other" => "text"
      lines.exists(i, i.qty == 5 || i.qty == 6) => true
      lines.exists(i, i.qty == 7) => false
      [age, height] == [36.0, 1.65] && home != {"town": "Ely"} => true
      age == 36u && !(1 in home) => true
      {36: "a"}[age] + tags[age - 35] => "abb"
      int(digits) + absent => null
      {"a": age == 36, "b": age in [2, 3]}[tags[0]] => true
      flag == false => false
      flag in [true, "yes"] => true
      1 > 2 && age == "36" => false
      2 > 1 || age == "36" => true
      double(age) * height => 59.4
      age * height => 59.4
      height + 1 => 2.65
      age / 8.0 => 4.5
      age / 8 => 4
      int(digits) + 1 => 43
      string(age) + "y" => "36y"
      name.split(" ")[1].upperAscii() => "LOVELACE"
      name.matches("^Ada") => true
      regex.replace(name, "[aeo]", "") => "Ad Lvlc"
      regex.extract(name, "L.ve") => "Love"
      regex.extract(name, "x") => null
      math.greatest(age, 40) => 40
      tags.filter(tag, tag.size() > 1) => ["bb"]
      tags.map(tag, tag + digits).join("-") => "a42-bb42"
      "a" in tags => true
      {"town": home.town} => {"town":"London"}
      has(home.street) => false
      has(this.name) => true
      absent == null => true
      none == null ? "none" : none => "none"
      home.?street.orValue("unknown") => "unknown"
      timestamp("2025-01-02T03:04:05Z") + duration("1h") => "2025-01-02T04:04:05Z"
      absent + 1 => null
      absent.size() => null
      home.street + "!" => null
      int(empty) => null
      absent.deeper.still => null
          double(empty) => null
          timestamp(empty) => null
          bool(empty) => null
          duration(empty) => null
          int(absent) => null
          int(empty) > 1 || name == "x" => null
          home.street == null => true
          home.street.deeper + "!" => null
          home["street"] + "!" => null
          this.none + 1 => null
          this.home == home => true
          size(this.tags) + size(home) => 3
          [tags, home] => [["a","bb"],{"town":"London"}]
          age > 1 ? this.home : tags => {"town":"London"}
          home.map(name, home[name]) => ["London"]
          "town" in this.home => true
          this.tags + tags => ["a","bb","a","bb"]
          this.?home.?town.orValue("none") => "London"
      """)
  void evaluates(String source, String expected) throws IOException {
    assertThat(Json.toText(evaluate(source))).isEqualTo(expected);
  }

  @Test
  void aNumberIsNeitherEqualToItsTextNorDifferent() {
    assertThatThrownBy(() -> evaluate("age == '36'")).hasMessageContaining("is the number 36");
    assertThatThrownBy(() -> evaluate("'36' != age")).isInstanceOf(Rejection.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          lines.exists(i, i.qty == 5) => `i.qty` is the text "5"
          lines.filter(i, 5 != i.qty) => `i.qty` is the text "5"
          lines[0].qty == age - 31 => `lines[0].qty` is the text "5"
          age + 6 == digits => `digits` is the text "42"
          digits + digits == 4242 => `digits+digits` is the text "4242"
          5 in lines.map(i, i.qty) => is the text "5"
          [digits] == [42] => is the text "42"
          lines[0].?qty.orValue(0) == 5 => is the text "5"
          {42: "answer"}[digits] => `digits` is the text "42"
          age in {"36": true} => `age` is the number 36
          age in codes => `codes` is the text "36"
          flag == true => `flag` is "yes", and is compared with true
          codes["36"] > 0 && live != "TRUE" => is true, and is compared with "TRUE"
          empty == "" && digits > 0 => `digits` is the text "42"
          (none == null ? 1 : none) * digits => `digits` is the text "42"
          """)
  void findsATextAgainstANumberWhereverEitherComesFrom(String source, String told) {
    assertThatThrownBy(() -> evaluate(source))
        .isInstanceOf(Rejection.class)
        .hasMessageContaining(told);
  }

  @Test
  void aFailureThatNoAbsentFieldExplainsRejectsTheRecord() {
    assertThatThrownBy(() -> evaluate("int(name)"))
        .isInstanceOf(Rejection.class)
        .hasMessageStartingWith("`int(name)` failed: ");
    assertThatThrownBy(() -> evaluate("age / 0"))
        .isInstanceOf(Rejection.class)
        .hasMessageContaining("by zero");
    assertThatThrownBy(() -> evaluate("digits + age"))
        .isInstanceOf(Rejection.class)
        .hasMessageContaining("int(digits)");
    assertThatThrownBy(() -> evaluate("(absent == null && empty == '' ? 0 : 1) + int(name)"))
        .isInstanceOf(Rejection.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      age > => it ends too early
      name.shout() => shout
      name.matches("(") => missing closing )
      1 + "a" => no matching overload
      size(name) => must be true or false
      """)
  void refusesABadConditionWhenChecking(String source, String problem) {
    assertThatThrownBy(() -> Expressions.check(source, true, Span.START))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          nothing[0] => the list is empty, so write `[?0]` => nothing[?0]
          nothing[0].upperAscii() => `[?0].orValue(DEFAULT)` => nothing[?0].orValue("").upperAscii()
          name.split(",")[1] => the list is shorter, so write `[?1]` => name.split(",")[?1]
          nothing[-1] => `list[?size(list) - 1]` => nothing[?size(nothing) - 1]
          tags[?0].upperAscii() => needs `.orValue(DEFAULT)` => tags[?0].orValue("").upperAscii()
          digits * 2 => (`digits` is text); to use text as a number, write `int(digits)` => int(digits) * 2
          this.price > age => `double(this.price)` => double(this.price) > age
          name + age => `string(age)` => name + string(age)
          age.size() => `string(age)` => string(age).size()
          height % 2 => `int(...)` => int(height) % 2
          tags.upperAscii() => `tags.map(item, ...)` => tags.map(item, item.upperAscii())
          tags.contains("a") => `item in tags` => "a" in tags
          "A" in name => `text.contains(part)` => name.contains("A")
          name.exists(n, n == "a") => `[name]` => [name].exists(n, n == "a")
          int(price) => `double(price)` => double(price)
          int(padded) => `padded.trim()` => int(padded.trim())
          int(grouped) => `grouped.replace(",", "")` => int(grouped.replace(",", ""))
          int(name) => `null_values` => int(none)
          timestamp(day) => `timestamp(day + "T00:00:00Z")` => timestamp(day + "T00:00:00Z")
          flag ? 1 : 0 => `flag == "yes"` => flag == "yes" ? 1 : 0
          !flag => `flag == "yes"` => !(flag == "yes")
          1 / (age - 36) => test the divisor first => age == 36 ? 0 : 1 / (age - 36)
          flag.substring(5) => `size(flag)` => size(flag) > 5 ? flag.substring(5) : ""
          math.greatest(nothing) => `size(nothing) > 0` => size(nothing) > 0 ? math.greatest(nothing) : 0
          """)
  void aFailureNamesAMendThatWorks(String source, String advice, String mended) {
    assertThatThrownBy(() -> evaluate(source))
        .isInstanceOf(Rejection.class)
        .hasMessageContaining(advice);
    assertThatCode(() -> evaluate(mended)).doesNotThrowAnyException();
  }

  /** Brackets keep an expression from the short cut. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s.contains(\"o\")",
        "!%s.contains('')",
        "%s.startsWith('Ada')",
        "!%s.startsWith('da')",
        "%s.endsWith(\"2\")",
        "%s == '42'",
        "%s != \"36\"",
        "%s==''",
        "!%s == 'true'",
        "%s == 'a' || 'b' == 'b'"
      })
  void aPlainTestOfATextGivesWhatCelDoes(String test) throws IOException {
    List<String> fields = new ArrayList<>(((Struct) Json.parse(RECORD, 5)).names());
    fields.remove("first name");
    fields.addAll(List.of("absent", "home.town", "this.name", "name.first", "absent.name"));
    for (String field : fields) {
      String source = test.formatted(field);
      assertThat(outcome(source)).as(source).isEqualTo(outcome("(" + source + ")"));
    }
  }

  private static String outcome(String source) throws IOException {
    try {
      return Values.show(evaluate(source));
    } catch (Rejection | IllegalArgumentException e) {
      return e.getClass().getName();
    }
  }

  @Test
  void namesTheFieldsThatItReadsAndNotItsOwnVariables() {
    Expression expression =
        Expressions.check(
            "tags.exists(tag, tag == parent.id) && math.abs(age) > root['min age']",
            true,
            Span.START);

    assertThat(expression.fields()).containsExactlyInAnyOrder("tags", "age");
    assertThat(expression.members()).containsExactlyInAnyOrder("parent.id", "root.min age");
  }

  private static Value evaluate(String source) throws IOException {
    Struct record = (Struct) Json.parse(RECORD, 5);
    return Expressions.evaluator(Expressions.check(source, false, Span.START))
        .evaluate(name -> name.equals("this") ? record : record.get(name));
  }
}
