package dev.graphloom.source.excel;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;

/**
 * What a cell's format says that its number is.
 *
 * @param mask its digits as zeros among dashes and spaces, as for a postal code; else empty
 */
record NumberStyle(Meaning meaning, String mask) {
  static final NumberStyle GENERAL = new NumberStyle(Meaning.NUMBER, "");

  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].");
  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");
  private static final Pattern NEITHER = Pattern.compile("\\[[^\\]]*]|general|am/pm|a/p|e[-+]");
  private static final int LONGEST_CODE = 1024;
  private static final long DAY_MILLIS = 86_400_000;
  private static final int LAST_DAY = 2_958_465;
  private static final int FALSE_LEAP_DAY = 60;

  /** Excel keeps so many digits of what was typed. */
  private static final MathContext TYPED = new MathContext(15);

  enum Meaning {
    NUMBER,
    DATE,
    TIME,
    DATE_AND_TIME,
    DURATION
  }

  /** The format of a number that the workbook does not spell out. */
  static NumberStyle builtIn(int id) {
    // Those of East Asian and Thai editions.
    if (id == 32 || id == 33 || id == 75 || id == 76) {
      return of("h:mm");
    }
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)) {
      return of("yyyy-mm-dd");
    }
    return of(Objects.requireNonNullElse(BuiltinFormats.getBuiltinFormat(id), ""));
  }

  static NumberStyle of(String code) {
    if (code.length() > LONGEST_CODE) {
      return GENERAL;
    }
    String mask = code.split(";", -1)[0].replaceAll("[\\\\\"]", "");
    if (mask.matches("0[0 -]*0") && !code.contains("/")) {
      return new NumberStyle(Meaning.NUMBER, mask);
    }
    String first = LITERALS.matcher(code).replaceAll("").toLowerCase(Locale.ROOT).split(";", -1)[0];
    if (ELAPSED.matcher(first).find()) {
      return new NumberStyle(Meaning.DURATION, "");
    }
    String letters = NEITHER.matcher(first).replaceAll("").replaceAll("s\\.0+", "s");
    if (has(letters, "0#?")) {
      return GENERAL;
    }
    boolean time = has(letters, "hs");
    boolean date = has(letters, "yd") || (has(letters, "m") && !time);
    if (date) {
      return new NumberStyle(time ? Meaning.DATE_AND_TIME : Meaning.DATE, "");
    }
    return time ? new NumberStyle(Meaning.TIME, "") : GENERAL;
  }

  private static boolean has(String text, String anyOf) {
    return text.chars().anyMatch(letter -> anyOf.indexOf(letter) >= 0);
  }

  /**
   * The value of a stored number.
   *
   * @throws NumberFormatException if it is none
   * @throws DateTimeException if no calendar has its day
   */
  Value read(String stored, boolean from1904) {
    if (meaning != Meaning.NUMBER) {
      return time(Double.parseDouble(stored), from1904);
    }
    Value number = number(stored);
    if (!mask.isEmpty() && number instanceof Value.Int whole && whole.value() >= 0) {
      return Value.of(masked(whole.asText()));
    }
    return number;
  }

  private String masked(String digits) {
    char[] shown = mask.toCharArray();
    int left = digits.length();
    for (int i = shown.length - 1; i >= 0 && left > 0; i--) {
      if (shown[i] == '0') {
        shown[i] = digits.charAt(--left);
      }
    }
    return digits.substring(0, left) + new String(shown);
  }

  /** A whole number is an integer however it is stored, so that a long id keeps its digits. */
  private static Value number(String stored) {
    if (isInteger(stored)) {
      return Value.of(new BigInteger(stored));
    }
    double number = Double.parseDouble(stored);
    if (!Double.isFinite(number)) {
      throw new NumberFormatException();
    }
    if (!Values.isWhole(number)) {
      return Value.of(number);
    }
    BigDecimal written = new BigDecimal(stored);
    BigDecimal typed = written.round(TYPED);
    return number == 0
        ? Value.of(0L)
        : Value.of(
            (typed.doubleValue() == number ? typed : written)
                .setScale(0, RoundingMode.HALF_EVEN)
                .toBigInteger());
  }

  private static boolean isInteger(String text) {
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  /** What the format hides is kept: a date's time of day, or a time's date. */
  private Value time(double days, boolean from1904) {
    if (!(Math.abs(days) < LAST_DAY + 1)) {
      throw new DateTimeException("it is too large");
    }
    Duration length = Duration.ofMillis(Math.round(days * DAY_MILLIS));
    if (meaning == Meaning.DURATION || (meaning == Meaning.TIME && days < 0)) {
      return new Value.Duration(0, 0, length.getSeconds(), length.getNano());
    }
    // Day 0 of the 1900 system is no date.
    if (days >= 0
        && days < 1
        && (meaning == Meaning.TIME || (!from1904 && meaning != Meaning.DATE))) {
      return new Value.Time(LocalTime.MIDNIGHT.plus(length));
    }
    if (!from1904 && (Math.floor(days) == 0 || Math.floor(days) == FALSE_LEAP_DAY)) {
      throw new DateTimeException("there was no such day");
    }
    // Only LibreOffice and its kin count back from the first day, and they have no false leap day.
    return at(
        days < 0
            ? (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30))
                .atStartOfDay()
                .plus(length)
            : DateUtil.getLocalDateTime(days, from1904));
  }

  /** The value of a cell that stores its time as ISO 8601 text. */
  Value readIso(String stored) {
    if (stored.matches("-?P.*")) {
      return Value.of(stored);
    }
    if (stored.matches("T?\\d\\d:.*")) {
      return new Value.Time(
          LocalTime.from(DateTimeFormatter.ISO_TIME.parse(stored.replace("T", ""))));
    }
    if (!stored.contains("T")) {
      LocalDate day = LocalDate.from(DateTimeFormatter.ISO_DATE.parse(stored));
      return meaning == Meaning.DATE_AND_TIME ? at(day.atStartOfDay()) : new Value.Time(day);
    }
    LocalDateTime moment = LocalDateTime.from(DateTimeFormatter.ISO_DATE_TIME.parse(stored));
    return meaning == Meaning.TIME && moment.getYear() <= 1904
        ? new Value.Time(moment.toLocalTime())
        : at(moment);
  }

  private Value at(LocalDateTime moment) {
    boolean dayAlone = meaning == Meaning.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
    return new Value.Time(dayAlone ? moment.toLocalDate() : moment);
  }
}
