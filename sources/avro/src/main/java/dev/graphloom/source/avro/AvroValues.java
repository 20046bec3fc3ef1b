package dev.graphloom.source.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.RecordSize;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Decodes records straight to values, within the limits and by their logical types. */
final class AvroValues {
  private static final int UUID_BYTES = 16;
  private static final int DURATION_BYTES = 12;

  /** Kafka Connect's names for meanings, which Debezium gives without a logical type. */
  private static final Map<String, LogicalType> CONNECT_NAMES =
      Map.of(
          "org.apache.kafka.connect.data.Date", LogicalTypes.date(),
          "org.apache.kafka.connect.data.Timestamp", LogicalTypes.timestampMillis(),
          "io.debezium.time.Date", LogicalTypes.date(),
          "io.debezium.time.Timestamp", LogicalTypes.localTimestampMillis(),
          "io.debezium.time.MicroTimestamp", LogicalTypes.localTimestampMicros(),
          "io.debezium.time.NanoTimestamp", LogicalTypes.localTimestampNanos());

  private final Limits limits;
  private final IdentityHashMap<Schema, Optional<LogicalType>> meanings = new IdentityHashMap<>();
  private final IdentityHashMap<Schema, Struct> templates = new IdentityHashMap<>();
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private long room;
  private @Nullable String fault;

  /** The decoder is left in the middle of the record. */
  static final class PastLimit extends RuntimeException {
    private final String code;
    private final String reason;

    PastLimit(String code, String reason) {
      super(reason, null, false, false);
      this.code = code;
      this.reason = reason;
    }

    String code() {
      return code;
    }

    String reason() {
      return reason;
    }
  }

  AvroValues(Limits limits) {
    this.limits = limits;
  }

  Value record(Schema schema, Decoder in) throws IOException {
    room = limits.recordBytes();
    fault = null;
    return value(schema, in, limits.depth());
  }

  /** Why the last record is to be rejected, if it is. */
  @Nullable String fault() {
    return fault;
  }

  private Value value(Schema schema, Decoder in, int depth) throws IOException {
    take(1);
    return switch (schema.getType()) {
      case NULL -> Value.NULL;
      case BOOLEAN -> Value.of(in.readBoolean());
      case INT -> integer(in.readInt(), schema);
      case LONG -> integer(in.readLong(), schema);
      // The number that was written: 0.1, not 0.10000000149.
      case FLOAT -> Value.of(Double.parseDouble(Float.toString(in.readFloat())));
      case DOUBLE -> Value.of(in.readDouble());
      case STRING -> Value.of(text(in));
      case BYTES -> binary(bytes(in, in.readLong()), schema);
      case FIXED -> binary(bytes(in, schema.getFixedSize()), schema);
      case ENUM -> Value.of(schema.getEnumSymbols().get(in.readEnum()));
      case UNION -> value(schema.getTypes().get(in.readIndex()), in, depth);
      case RECORD -> struct(schema, in, below(depth));
      case ARRAY -> list(schema.getElementType(), in, below(depth));
      case MAP -> map(schema.getValueType(), in, below(depth));
    };
  }

  private void take(long bytes) {
    room -= bytes;
    if (room < 0) {
      throw new PastLimit(RecordSize.CAUSE, RecordSize.reason(limits));
    }
  }

  private static int below(int depth) {
    if (depth <= 0) {
      throw new PastLimit("too-deep", Json.TOO_DEEP);
    }
    return depth - 1;
  }

  private Value struct(Schema schema, Decoder in, int depth) throws IOException {
    List<Schema.Field> fields = schema.getFields();
    Value[] values = new Value[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(fields.get(i).schema(), in, depth);
    }
    return templates.computeIfAbsent(schema, AvroValues::template).withValues(values);
  }

  private static Struct template(Schema record) {
    Struct.Builder names = Struct.builder();
    record.getFields().forEach(field -> names.put(field.name(), Value.NULL));
    return names.build();
  }

  private Value list(Schema item, Decoder in, int depth) throws IOException {
    List<Value> items = new ArrayList<>();
    for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
      for (long i = 0; i < count; i++) {
        items.add(value(item, in, depth));
      }
    }
    return new Value.Items(items);
  }

  private Value map(Schema entry, Decoder in, int depth) throws IOException {
    Struct.Builder entries = Struct.builder();
    for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
      for (long i = 0; i < count; i++) {
        entries.put(text(in), value(entry, in, depth));
      }
    }
    return entries.build();
  }

  private byte[] bytes(Decoder in, long length) throws IOException {
    if (length < 0 || length > Integer.MAX_VALUE) {
      throw new IOException("a length is impossible");
    }
    take(length);
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }

  private String text(Decoder in) throws IOException {
    byte[] bytes = bytes(in, in.readLong());
    try {
      return utf8.decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      fault = "a string holds bytes that are not UTF-8";
      return new String(bytes, UTF_8);
    }
  }

  /** An unknown or invalid logical type reads as its physical one, as Avro prescribes. */
  private Optional<LogicalType> meaning(Schema schema) {
    return meanings.computeIfAbsent(
        schema,
        typed ->
            Optional.ofNullable(LogicalTypes.fromSchemaIgnoreInvalid(typed))
                .or(
                    () ->
                        Optional.ofNullable(typed.getProp("connect.name"))
                            .map(CONNECT_NAMES::get)));
  }

  private Value integer(long number, Schema schema) {
    String meaning = meaning(schema).map(LogicalType::getName).orElse("");
    try {
      return switch (meaning) {
        case "date" -> new Value.Time(LocalDate.ofEpochDay(number));
        case "time-millis", "time-micros" ->
            new Value.Time(LocalTime.ofNanoOfDay(Duration.of(number, unit(meaning)).toNanos()));
        case "timestamp-millis", "timestamp-micros", "timestamp-nanos" ->
            new Value.Time(Instant.EPOCH.plus(number, unit(meaning)));
        case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
            new Value.Time(LocalDate.EPOCH.atStartOfDay().plus(number, unit(meaning)));
        default -> Value.of(number);
      };
    } catch (DateTimeException | ArithmeticException e) {
      fault = number + " is out of range for a " + meaning;
      return Value.of(number);
    }
  }

  private static ChronoUnit unit(String meaning) {
    if (meaning.endsWith("millis")) {
      return ChronoUnit.MILLIS;
    }
    return meaning.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
  }

  private Value binary(byte[] bytes, Schema schema) {
    LogicalType meaning = meaning(schema).orElse(null);
    ByteBuffer content = ByteBuffer.wrap(bytes);
    if (meaning instanceof LogicalTypes.Decimal type) {
      return decimal(
          new BigDecimal(
              bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), type.getScale()));
    }
    if (meaning instanceof LogicalTypes.BigDecimal) {
      return decimal(new Conversions.BigDecimalConversion().fromBytes(content, schema, meaning));
    }
    String name = meaning == null ? "" : meaning.getName();
    if (name.equals("uuid") && bytes.length == UUID_BYTES) {
      return Value.of(new UUID(content.getLong(), content.getLong()).toString());
    }
    if (name.equals("duration") && bytes.length == DURATION_BYTES) {
      return duration(content.order(ByteOrder.LITTLE_ENDIAN));
    }
    return Value.Bytes.of(bytes);
  }

  private static Value decimal(BigDecimal number) {
    return number.scale() == 0 ? Value.of(number.toBigInteger()) : new Value.Decimal(number);
  }

  /** Months, days and milliseconds. */
  private static Value duration(ByteBuffer parts) {
    long months = Integer.toUnsignedLong(parts.getInt());
    long days = Integer.toUnsignedLong(parts.getInt());
    Duration time = Duration.ofMillis(Integer.toUnsignedLong(parts.getInt()));
    return new Value.Duration(months, days, time.getSeconds(), time.getNano());
  }
}
