package dev.graphloom.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.userpipeline.Coders;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import org.apache.beam.sdk.testing.CoderProperties;
import org.junit.jupiter.api.Test;

class CodecsTest {
  private static Struct struct(Dice dice, int depth) {
    Struct.Builder struct = Struct.builder();
    dice.upTo(15, () -> dice.text(2, List.of("a", "b", "é")))
        .forEach(name -> struct.put(name, value(dice, depth)));
    return struct.build();
  }

  private static Value value(Dice dice, int depth) {
    long number =
        dice.oneIn(10) ? Long.MIN_VALUE - dice.nextInt(2) : dice.nextLong() >> dice.nextInt(64);
    int nanos = dice.oneIn(2) ? 0 : dice.nextInt(1_000_000_000);
    return switch (dice.nextInt(depth == 0 ? 10 : 12)) {
      case 0 ->
          dice.pick(
              List.of(
                  Value.NULL,
                  Value.of(true),
                  Value.of(false),
                  Value.of(Double.NaN),
                  Value.of(-0.0)));
      case 1 -> Value.of(number);
      case 2 ->
          Value.of(dice.oneIn(2) ? (double) number : Double.longBitsToDouble(dice.nextLong()));
      case 3 ->
          Value.of(dice.text(dice.pick(List.of(8, 200)), List.of("a", "\0", "é", "\uffff", "😀")));
      case 4 -> new Value.Decimal(BigDecimal.valueOf(number, dice.nextInt(-40, 40)));
      case 5 -> Value.of(BigInteger.valueOf(number).pow(3));
      case 6 -> Value.Bytes.of(BigInteger.valueOf(number).toByteArray());
      case 7 -> time(dice, Instant.ofEpochSecond(number >> 12, nanos));
      case 8 -> new Value.Duration(dice.nextInt(), dice.nextInt(), number, nanos);
      case 9 ->
          new Value.Point(
              dice.nextBoolean(), dice.doubles(2 + dice.nextInt(2), -90, 90).boxed().toList());
      case 10 -> new Value.Items(dice.upTo(3, () -> value(dice, depth - 1)));
      default -> struct(dice, depth - 1);
    };
  }

  private static Value time(Dice dice, Instant instant) {
    ZonedDateTime at = instant.atZone(ZoneId.of(dice.pick(List.of("Z", "+05:45", "Europe/Oslo"))));
    return new Value.Time(
        dice.pick(
            List.<Temporal>of(
                at,
                at.toLocalDate(),
                at.toLocalTime(),
                at.toLocalDateTime(),
                at.toOffsetDateTime().toOffsetTime())));
  }

  @Test
  void valuesSurviveBothCodecs() {
    Fuzz.run(200, dice -> assertSurvives(struct(dice, 2)));
  }

  @Test
  void beamCodersRoundTripAndIgnoreTheOrderOfProperties() {
    Fuzz.run(100, dice -> assertCoded(struct(dice, 2)));
  }

  private static void assertSurvives(Struct record) {
    ValueCodec values = new ValueCodec(List.of("a", "ab"));
    RecordCodec records = new RecordCodec(List.of("b"));
    ByteSink out = new ByteSink();
    values.write(record, out);
    records.write(record, out);

    ByteSource in = new ByteSource(out.toArray());
    assertThat(values.read(in)).isEqualTo(record);
    assertThat(records.read(in)).isEqualTo(record);
    assertThat(in.hasMore()).isFalse();
  }

  private static void assertCoded(Struct nested) throws Exception {
    Struct.Builder reversed = Struct.builder();
    for (int i = nested.size() - 1; i >= 0; i--) {
      reversed.put(nested.name(i), nested.value(i));
    }
    Identity identity = new Identity("type", Struct.of("id", Value.of(1)));
    Vertex vertex = new Vertex(identity, nested);

    CoderProperties.coderDecodeEncodeEqual(Coders.VERTEX, vertex);
    CoderProperties.coderDeterministic(
        Coders.VERTEX, vertex, new Vertex(identity, reversed.build()));
    CoderProperties.coderDecodeEncodeEqual(
        Coders.EDGE, new Edge(identity, null, identity, nested, 300));
    CoderProperties.coderDecodeEncodeEqual(
        Coders.REJECT, new Reject("resource", "file", 1, 2, "cause", "reason", nested));
  }
}
