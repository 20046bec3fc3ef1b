package dev.graphloom.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Converts a value to a declared type, or rejects its record. Nothing is rounded silently. */
public final class Conversions {
  private static final Set<String> YES = Set.of("true", "t", "yes", "y", "on", "1");
  private static final Set<String> NO = Set.of("false", "f", "no", "n", "off", "0");
  private static final Pattern UUID_TEXT =
      Pattern.compile("(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final int SAFE_DIGITS = 18;

  private Conversions() {}

  /**
   * The value as any type, a list of {@code itemType} and a vector of {@code dimension} included.
   */
  public static Value to(
      ValueType type, ValueType itemType, int dimension, Value value, Spelling spelling) {
    return switch (type) {
      case LIST -> toList(itemType, value, spelling);
      case VECTOR -> toVector(dimension, value, spelling);
      default -> to(type, value, spelling);
    };
  }

  /** The value as a scalar type; {@link Value#NULL} if it is empty and the type is not text. */
  public static Value to(ValueType type, Value given, Spelling spelling) {
    if (type == ValueType.ANY) {
      return given;
    }
    if (type == ValueType.POINT) {
      return Points.read(given instanceof Struct ? ElementText.of(given) : given, spelling);
    }
    Value value =
        type != ValueType.STRING && ElementText.isRunTogether(given)
            ? given
            : content(given, spelling);
    if (value.isNull()) {
      return value;
    }
    if (value instanceof Struct || value instanceof Value.Items) {
      throw Rejection.conversion(value, "is " + Values.kind(value) + ", not " + type);
    }
    if (type == ValueType.STRING) {
      return value instanceof Value.Text
          ? value
          : Value.of(Values.isNumber(value) ? plain(value) : value.asText());
    }
    if (value instanceof Value.Text text && text.value().isBlank()) {
      return Value.NULL;
    }
    return switch (type) {
      case INT, UINT -> integer(value, spelling, type == ValueType.UINT);
      case FLOAT, DOUBLE -> fraction(value, spelling);
      case BOOL -> flag(value);
      case UUID -> uuid(value);
      case DURATION -> DurationText.read(value, spelling);
      default -> new Value.Time(time(type, value, spelling));
    };
  }

  /** A list of the item type. A text that spells a list is that list; any other value is alone. */
  public static Value toList(ValueType itemType, Value given, Spelling spelling) {
    Value list = ElementText.unwrapped(given);
    Value value = ElementText.isRunTogether(list) ? list : content(list, spelling);
    if (value.isBlank()) {
      return Value.NULL;
    }
    List<Value> items =
        value instanceof Value.Text text
            ? ListText.items(text)
            : value instanceof Value.Items several ? several.values() : List.of(value);
    return new Value.Items(
        items.stream()
            .map(
                item ->
                    itemType == ValueType.ANY ? ElementText.of(item) : to(itemType, item, spelling))
            .toList());
  }

  private static Value toVector(int dimension, Value given, Spelling spelling) {
    Value value = content(ElementText.unwrapped(given), spelling);
    if (value.isNull() || (value instanceof Value.Text blank && blank.value().isBlank())) {
      return Value.NULL;
    }
    // With decimal points it is JSON or an array of SQL, whatever the file's own decimal mark.
    Spelling numbers =
        value instanceof Value.Text text && text.value().contains(".") ? Spelling.USUAL : spelling;
    List<Value> items =
        value instanceof Value.Text text
            ? NumberList.split(text.value(), numbers.decimalMark())
            : value instanceof Value.Items several ? several.values() : List.of(value);
    List<Value> vector = items.stream().map(item -> to(ValueType.DOUBLE, item, numbers)).toList();
    if (vector.stream().anyMatch(item -> item.isNull() || !Values.isFinite(item))) {
      throw Rejection.conversion(value, "has an item that is absent or not finite");
    }
    if (vector.size() != dimension) {
      throw Rejection.conversion(
          value,
          "has "
              + Printable.count(vector.size(), "number")
              + ", and the vector's dimension is "
              + dimension);
    }
    return new Value.Items(vector);
  }

  /** The text of an XML element or of bytes; any other value as it is. */
  private static Value content(Value value, Spelling spelling) {
    if (!(value instanceof Struct || value instanceof Value.Bytes)) {
      return value;
    }
    Value content = value instanceof Value.Bytes bytes ? utf8(bytes) : ElementText.of(value);
    return content instanceof Value.Text text && spelling.nullValues().contains(text.value())
        ? Value.NULL
        : content;
  }

  private static Value utf8(Value.Bytes bytes) {
    try {
      return Value.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toArray())).toString());
    } catch (CharacterCodingException e) {
      throw Rejection.conversion(
          bytes, "is binary data that is not UTF-8 text; without a `type` it stays binary");
    }
  }

  public static boolean isUuid(Value value) {
    return value instanceof Value.Text text && UUID_TEXT.matcher(text.value()).matches();
  }

  private static String plain(Value number) {
    boolean modest = Values.isFinite(number) && Math.abs(Values.decimal(number).scale()) < 30;
    return modest && !number.asText().endsWith(".0")
        ? Values.decimal(number).toPlainString()
        : number.asText();
  }

  private static Value integer(Value value, Spelling spelling, boolean unsigned) {
    long number;
    if (value instanceof Value.Int whole) {
      number = whole.value();
    } else if (value instanceof Value.Text text && isShortInteger(text.value())) {
      number = Long.parseLong(text.value());
    } else {
      BigDecimal exact = exact(value, spelling, true).stripTrailingZeros();
      if (exact.scale() > 0) {
        throw Rejection.conversion(value, "is not a whole number");
      }
      try {
        number = exact.longValueExact();
      } catch (ArithmeticException e) {
        throw Rejection.conversion(
            value, "does not fit 64 bits; declare the property as STRING to keep it");
      }
    }
    if (unsigned && number < 0) {
      throw Rejection.conversion(value, "is negative, and UINT is not");
    }
    return Value.of(number);
  }

  private static boolean isShortInteger(String text) {
    int start = text.charAt(0) == '-' ? 1 : 0;
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() > start && text.length() <= SAFE_DIGITS;
  }

  /** Stays a decimal, so that the step that stores it can count lost digits. */
  private static Value fraction(Value value, Spelling spelling) {
    if (value instanceof Value.Real) {
      return value;
    }
    if (value instanceof Value.Text text
        && Set.of("NaN", "Infinity", "-Infinity").contains(text.value())) {
      return Value.of(Double.parseDouble(text.value()));
    }
    return new Value.Decimal(exact(value, spelling, false));
  }

  private static BigDecimal exact(Value value, Spelling spelling, boolean whole) {
    if (value instanceof Value.Text text) {
      return NumberText.parse(text.value(), spelling.decimalMark(), whole);
    }
    if (!Values.isNumber(value) || !Values.isFinite(value)) {
      throw Rejection.conversion(value, "is not a number");
    }
    return Values.decimal(value);
  }

  private static Value flag(Value value) {
    String word = value.asText().strip().toLowerCase(Locale.ROOT);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw Rejection.conversion(value, "is neither true nor false");
    }
    return Value.of(YES.contains(word));
  }

  private static Value uuid(Value value) {
    Value text = Value.of(value.asText().strip());
    if (!isUuid(text)) {
      throw Rejection.conversion(value, "is not a UUID");
    }
    return text;
  }

  private static Temporal time(ValueType type, Value value, Spelling spelling) {
    Temporal time =
        value instanceof Value.Time given
            ? given.value()
            : TimeText.parse(value.asText().strip(), spelling.datePattern());
    if ((time instanceof LocalTime || time instanceof OffsetTime) != (type == ValueType.TIME)) {
      throw Rejection.conversion(
          value, type == ValueType.TIME ? "is not a time of day" : "has no date");
    }
    ZoneId zone = spelling.zone() == null ? null : ZoneId.of(spelling.zone());
    if (type == ValueType.TIME) {
      return time instanceof LocalTime local
              && zone != null
              && zone.normalized() instanceof ZoneOffset offset
          ? local.atOffset(offset)
          : time;
    }
    if (type == ValueType.DATE) {
      if (!(time instanceof LocalDate) && !LocalTime.from(time).equals(LocalTime.MIDNIGHT)) {
        throw Rejection.conversion(
            value, "has a time of day that DATE would lose; declare DATETIME");
      }
      return LocalDate.from(time);
    }
    if (time instanceof ZonedDateTime zoned) {
      if (type != ValueType.LOCAL_DATETIME) {
        return zoned;
      }
      if (zone == null) {
        throw Rejection.conversion(
            value, "has a zone that LOCAL_DATETIME would lose; set `zone` to convert it");
      }
      return zoned.withZoneSameInstant(zone).toLocalDateTime();
    }
    LocalDateTime local =
        time instanceof LocalDate date ? date.atStartOfDay() : LocalDateTime.from(time);
    if (zone == null && type == ValueType.ZONED_DATETIME) {
      throw Rejection.conversion(value, "has no zone; set `zone` on the resource or the property");
    }
    return zone == null || type == ValueType.LOCAL_DATETIME ? local : local.atZone(zone);
  }

  static boolean spellsBool(Value value) {
    if (!(value instanceof Value.Text || value instanceof Value.Int)) {
      return false;
    }
    String word = value.asText().toLowerCase(Locale.ROOT);
    return YES.contains(word) || NO.contains(word);
  }
}
