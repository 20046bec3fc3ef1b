package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the narrowest type that every value converts to, by the rules that a load applies. */
final class TypeChooser {
  private static final Set<String> NULL_MARKS =
      Set.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "\\N", "-", "?");
  private static final Set<String> FLAGS = Set.of("true", "false", "yes", "no", "t", "f");
  private static final Set<String> CODES =
      Set.of(
          "zip",
          "zipcode",
          "postcode",
          "postal",
          "phone",
          "tel",
          "telephone",
          "mobile",
          "fax",
          "isbn",
          "isbn13",
          "ean",
          "upc",
          "iban",
          "version");
  private static final List<String> DATE_PATTERNS =
      List.of("d/M/yyyy", "M/d/yyyy", "d-M-yyyy", "M-d-yyyy");
  private static final Pattern INTEGER = Pattern.compile("[-−]?\\d+");
  private static final Pattern LEADING_ZERO = Pattern.compile("[-−]?0\\d+([.,]\\d+)?");
  private static final Pattern WITH_POINT =
      Pattern.compile(
          "[-−]?((\\d+|\\d{1,3}([,\\u00a0\\u202f]\\d{3})+)(\\.\\d+)?|\\.\\d+|\\d(\\.\\d+)?[eE][-+]\\d{1,2})");
  private static final Pattern WITH_COMMA =
      Pattern.compile("[-−]?(\\d+|\\d{1,3}([.\\u00a0\\u202f]\\d{3})+)(,\\d+)?");
  static final int EXACT_DIGITS = 17;

  private TypeChooser() {}

  /**
   * The type of a field.
   *
   * @param untyped whether its format writes numbers as text, as CSV and XML do
   */
  static Typing of(String name, List<Value> cells, boolean untyped) {
    if (cells.stream().anyMatch(TypeChooser::isNested)) {
      return Typing.json("objects or uneven lists, kept as JSON text");
    }
    List<Value> values = Column.present(cells);
    Typing scalar = scalar(name, values, untyped);
    return cells.stream().anyMatch(Value.Items.class::isInstance) ? scalar.asList() : scalar;
  }

  /** Whether the text is one that may stand for null, true or false. */
  static boolean isWord(String text) {
    return text.length() <= 5
        && (NULL_MARKS.contains(text) || FLAGS.contains(text.toLowerCase(Locale.ROOT)));
  }

  /** Whether a field of this name holds text however much it looks like a number. */
  static boolean isNamedAsText(String name) {
    return Names.words(name).stream().anyMatch(CODES::contains);
  }

  private static boolean isNested(Value cell) {
    return cell instanceof Struct
        || (cell instanceof Value.Items items
            && items.values().stream()
                .anyMatch(
                    item ->
                        item.isNull()
                            || item instanceof Struct
                            || item instanceof Value.Items
                            || item instanceof Value.Bytes));
  }

  private static Typing scalar(String name, List<Value> values, boolean untyped) {
    if (values.isEmpty()) {
      return Typing.of(ValueType.ANY, "always empty");
    }
    String count = Printable.count(values.size(), "value");
    if (values.stream().anyMatch(Value.Bytes.class::isInstance)) {
      return Typing.of(ValueType.ANY, count + ", binary");
    }
    List<String> marks =
        values.stream()
            .filter(Value.Text.class::isInstance)
            .map(Value::asText)
            .filter(NULL_MARKS::contains)
            .distinct()
            .sorted()
            .toList();
    List<Value> rest =
        marks.isEmpty()
            ? values
            : values.stream().filter(value -> !marks.contains(value.asText())).toList();
    Typing found =
        rest.isEmpty()
            ? Typing.of(ValueType.STRING, "text")
            : rest.stream().allMatch(Value.Text.class::isInstance)
                ? text(name, rest, untyped)
                : typed(rest);
    // Spreadsheets and data frames write 7.0 for 7 in a column with gaps.
    if (found.type() == ValueType.FLOAT
        && Names.isIdLike(name)
        && converts(ValueType.INT, rest, found.spelling())) {
      found = Typing.of(ValueType.INT, "whole numbers").spelled(found.spelling());
    }
    Spelling spelling =
        new Spelling(
            found.spelling().datePattern(),
            null,
            found.spelling().decimalMark(),
            found.type() == ValueType.STRING ? List.of() : marks);
    return Typing.of(found.type(), count + ", " + found.evidence()).spelled(spelling);
  }

  private static Typing typed(List<Value> values) {
    if (values.stream().allMatch(Value.Int.class::isInstance)) {
      return Typing.of(ValueType.INT, "whole numbers");
    }
    if (values.stream().anyMatch(Value.BigInt.class::isInstance)) {
      return Typing.of(ValueType.STRING, "some past 64 bits");
    }
    if (values.stream().allMatch(Values::isNumber)) {
      return Typing.of(ValueType.FLOAT, "numbers with fractions");
    }
    if (values.stream().allMatch(Value.Bool.class::isInstance)) {
      return Typing.of(ValueType.BOOL, "true or false");
    }
    Typing mixed = Typing.of(ValueType.STRING, "of several kinds");
    return values.stream().allMatch(Value.Time.class::isInstance)
        ? time(values, Spelling.USUAL).orElse(mixed)
        : mixed;
  }

  private static Typing text(String name, List<Value> values, boolean untyped) {
    if (isNamedAsText(name)) {
      return Typing.of(ValueType.STRING, "text, as its name suggests");
    }
    if (all(values, WITH_POINT) || all(values, WITH_COMMA)) {
      return untyped
          ? number(values)
          : Typing.of(ValueType.STRING, "digits that the file writes as text");
    }
    if (untyped
        && values.stream()
            .allMatch(
                value ->
                    value.asText().length() <= 5
                        && FLAGS.contains(value.asText().toLowerCase(Locale.ROOT)))
        && !values.stream()
            .allMatch(
                value ->
                    Set.of("F", "T", "NO").contains(value.asText())
                        && value.equals(values.get(0)))) {
      return Typing.of(ValueType.BOOL, "true or false");
    }
    Optional<Typing> usual = time(values, Spelling.USUAL);
    List<Typing> patterned =
        usual.isPresent()
            ? List.of(usual.get())
            : DATE_PATTERNS.stream()
                .flatMap(
                    pattern -> time(values, new Spelling(pattern, null, null, List.of())).stream())
                .toList();
    return patterned.size() == 1
        ? patterned.get(0)
        : Typing.of(
            ValueType.STRING,
            patterned.isEmpty()
                ? whyText(values)
                : "dates whose day or month may come first; set a `type` and `date_pattern`");
  }

  /**
   * Names the value that keeps a field of numbers from being one, such as the word in a row of
   * totals.
   */
  private static String whyText(List<Value> values) {
    List<Value> strays =
        values.stream()
            .filter(value -> !all(List.of(value), WITH_POINT))
            .limit(values.size() / 4 + 1L)
            .toList();
    return strays.isEmpty() || strays.size() > values.size() / 4
        ? "text"
        : "text, because " + Values.show(strays.get(0)) + " is no number";
  }

  private static Typing number(List<Value> values) {
    Optional<Value> padded =
        values.stream().filter(value -> LEADING_ZERO.matcher(value.asText()).matches()).findFirst();
    if (padded.isPresent()) {
      return Typing.of(
          ValueType.STRING, "text, because " + Values.show(padded.get()) + " starts with a zero");
    }
    if (all(values, INTEGER)) {
      return converts(ValueType.INT, values, Spelling.USUAL)
          ? Typing.of(ValueType.INT, "whole numbers")
          : Typing.of(ValueType.STRING, "some past 64 bits");
    }
    if (values.stream()
        .anyMatch(value -> value.asText().replaceFirst("[.,]\\d*$", "").length() > EXACT_DIGITS)) {
      return Typing.of(ValueType.STRING, "numbers with more digits than a FLOAT holds");
    }
    boolean point = all(values, WITH_POINT);
    boolean commas = values.stream().anyMatch(value -> value.asText().contains(","));
    if (point && commas && all(values, WITH_COMMA)) {
      return Typing.of(
          ValueType.STRING,
          "numbers whose comma may mark thousands or decimals; set a `type` and `decimal_mark`");
    }
    Spelling spelling = new Spelling(null, null, commas ? (point ? "." : ",") : null, List.of());
    return converts(ValueType.FLOAT, values, spelling)
        ? Typing.of(ValueType.FLOAT, "numbers with fractions").spelled(spelling)
        : Typing.of(ValueType.STRING, "text");
  }

  private static Optional<Typing> time(List<Value> values, Spelling spelling) {
    if (converts(ValueType.TIME, values, spelling)) {
      return Optional.of(Typing.of(ValueType.TIME, "times of day"));
    }
    boolean clock = values.stream().anyMatch(value -> value.asText().contains(":"));
    Typing typing =
        clock
            ? Typing.of(ValueType.DATETIME, "dates with a time")
            : Typing.of(ValueType.DATE, "dates");
    return converts(typing.type(), values, spelling)
        ? Optional.of(typing.spelled(spelling))
        : Optional.empty();
  }

  static boolean converts(ValueType type, List<Value> values, Spelling spelling) {
    try {
      values.forEach(value -> Conversions.to(type, value, spelling));
      return true;
    } catch (Rejection e) {
      return false;
    }
  }

  private static boolean all(List<Value> values, Pattern form) {
    return values.stream()
        .allMatch(value -> value.asText().length() < 100 && form.matcher(value.asText()).matches());
  }
}
