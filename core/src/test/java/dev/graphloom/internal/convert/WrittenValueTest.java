package dev.graphloom.internal.convert;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** A random value, as the JDK or another program writes it, is read as that value. */
class WrittenValueTest {
  private static final int ROUNDS = 500;
  private static final List<String> LETTERS =
      List.of(
          "a", "NULL", "None", "True", "u", " ", ",", "'", "\"", "\\", "\n", "[", "}", "(", "é",
          "😀");

  @Test
  void aNumber() {
    List<Locale> locales =
        List.of(
            Locale.US,
            Locale.GERMANY,
            Locale.FRANCE,
            Locale.forLanguageTag("de-CH"),
            Locale.forLanguageTag("sv"));
    Fuzz.run(
        ROUNDS,
        dice -> {
          BigDecimal number = BigDecimal.valueOf(anyLong(dice), dice.nextInt(-3, 9));
          DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(dice.pick(locales));
          String text =
              dice.shown(
                  new DecimalFormat(dice.pick(List.of("#,##0.0########", "0.0########")), symbols)
                      .format(number));
          assertThat(NumberText.parse(text, String.valueOf(symbols.getDecimalSeparator()), false))
              .isEqualByComparingTo(number);
          if (!text.matches("\\D?[1-9]\\d{0,2},\\d{3}")) {
            assertThat(NumberText.parse(text, null, false)).isEqualByComparingTo(number);
          }
        });
  }

  @Test
  void aMoment() {
    List<String> zones = ZoneId.getAvailableZoneIds().stream().sorted().toList();
    List<DateTimeFormatter> formats =
        List.of(
            DateTimeFormatter.ISO_ZONED_DATE_TIME,
            DateTimeFormatter.ISO_OFFSET_DATE_TIME,
            DateTimeFormatter.RFC_1123_DATE_TIME,
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSx"),
            DateTimeFormatter.ofPattern("d.M.uuuu H:mm XXX"),
            DateTimeFormatter.ofPattern("EEEE, MMMM d, uuuu 'at' h:mm:ss a O", Locale.ENGLISH));
    Fuzz.run(
        ROUNDS,
        dice -> {
          // Before 1973, some offsets had seconds.
          Instant instant =
              Instant.ofEpochSecond(dice.nextLong(100_000_000, 9_000_000_000L), anyNanos(dice));
          DateTimeFormatter format = dice.pick(formats);
          String text = dice.shown(format.format(instant.atZone(ZoneId.of(dice.pick(zones)))));
          assertThat(TimeText.parse(text, null)).isEqualTo(ZonedDateTime.parse(text, format));
        });
  }

  @Test
  void aDuration() {
    Fuzz.run(
        ROUNDS,
        dice -> {
          Period period =
              Period.of(dice.nextInt(-99, 99), dice.nextInt(-20, 20), dice.nextInt(-400, 400));
          Duration time = Duration.ofSeconds(anyLong(dice) >> 8, anyNanos(dice));
          Value expected =
              new Value.Duration(
                  period.toTotalMonths(), period.getDays(), time.getSeconds(), time.getNano());
          String postgres =
              String.format(
                  Locale.ROOT,
                  "%+d years %+d mons %+d days %s%d:%02d:%02d.%09d",
                  period.getYears(),
                  period.getMonths(),
                  period.getDays(),
                  time.isNegative() ? "-" : "+",
                  time.abs().toHours(),
                  time.abs().toMinutesPart(),
                  time.abs().toSecondsPart(),
                  time.abs().toNanosPart());
          String text =
              dice.pick(
                  List.of(period + time.toString().substring(1), postgres, expected.asText()));
          assertThat(DurationText.read(Value.of(dice.shown(text)), Spelling.USUAL))
              .isEqualTo(expected);
        });
  }

  @Test
  void aList() {
    Fuzz.run(
        ROUNDS,
        dice -> {
          List<Value> items =
              dice.upTo(4, () -> dice.oneIn(8) ? Value.NULL : Value.of(dice.text(4, LETTERS)));
          String text =
              dice.pick(
                  List.of(
                      Json.toText(new Value.Items(items)),
                      items.stream().map(WrittenValueTest::python).collect(joining(", ", "[", "]")),
                      items.stream()
                          .map(WrittenValueTest::postgres)
                          .collect(joining(",", "{", "}"))));
          assertThat(ListText.items(new Value.Text(dice.shown(text)))).isEqualTo(items);
        });
  }

  @Test
  void aPoint() {
    Fuzz.run(
        ROUNDS,
        dice -> {
          double east = dice.nextDouble(-180, 180) / Math.pow(10, dice.nextInt(9));
          double north = Math.round(dice.nextDouble(-90, 90) * 1000) / 1000.0;
          Value expected = new Value.Point(true, List.of(east, north));
          boolean little = dice.nextBoolean();
          ByteBuffer wkb =
              ByteBuffer.allocate(21)
                  .order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
          wkb.put((byte) (little ? 1 : 0)).putInt(1).putDouble(east).putDouble(north);
          String text =
              dice.pick(
                  List.of(
                      expected.asText(),
                      Json.toText(expected),
                      "SRID=4326;POINT(%s %s)".formatted(east, north),
                      "{\"lat\": %s, \"lng\": %s}".formatted(north, east),
                      HexFormat.of().formatHex(wkb.array())));
          assertThat(Points.read(Value.of(dice.shown(text)), Spelling.USUAL)).isEqualTo(expected);
        });
  }

  private static String python(Value item) {
    String text = item.asText().replace("\\", "\\\\").replace("\n", "\\n");
    if (item.isNull()) {
      return "None";
    }
    return text.contains("'") && !text.contains("\"")
        ? '"' + text + '"'
        : "'" + text.replace("'", "\\'") + "'";
  }

  /** PostgreSQL would leave a leading apostrophe bare, which reads as a set of Python's. */
  private static String postgres(Value item) {
    String text = item.asText();
    if (item.isNull()) {
      return "NULL";
    }
    return text.matches("(?!NULL$|')[^\\s,{}\"\\\\]+")
        ? text
        : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  private static long anyLong(Dice dice) {
    return dice.nextLong() >> dice.nextInt(64);
  }

  private static int anyNanos(Dice dice) {
    return dice.nextInt(1_000_000) * dice.pick(List.of(0, 1, 1_000));
  }
}
