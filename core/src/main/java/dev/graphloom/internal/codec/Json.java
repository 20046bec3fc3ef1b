package dev.graphloom.internal.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Limit;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Values to and from JSON. No number passes through a double that cannot hold it. */
public final class Json {
  /** Size and depth are checked against {@code Limits}, which users can raise, not by Jackson. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  public static final String TOO_DEEP = "it nests too deeply; " + Limit.DEPTH.advice();

  /** A decimal of up to this many characters survives a round trip through a double. */
  private static final int EXACT_DIGITS = 15;

  private Json() {}

  /** Parses one whole JSON text. */
  public static Value parse(String text, int depthLimit) throws JsonProcessingException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      parser.nextToken();
      Value value = read(parser, depthLimit);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the first value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the value that starts at the parser's current token. */
  public static Value read(JsonParser parser, int depthLimit) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "there is no value");
    }
    if (token.isStructStart() && depthLimit <= 0) {
      throw new JsonParseException(parser, TOO_DEEP);
    }
    if (token == JsonToken.START_OBJECT) {
      Struct.Builder fields = Struct.builder();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(name, read(parser, depthLimit - 1));
      }
      return fields.build();
    }
    if (token == JsonToken.START_ARRAY) {
      List<Value> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, depthLimit - 1));
      }
      return new Value.Items(items);
    }
    return scalar(parser, token);
  }

  private static Value scalar(JsonParser parser, JsonToken token) throws IOException {
    return switch (token) {
      case VALUE_STRING -> Value.of(parser.getText());
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? Value.of(parser.getBigIntegerValue())
              : Value.of(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> fraction(parser);
      case VALUE_TRUE, VALUE_FALSE -> Value.of(token == JsonToken.VALUE_TRUE);
      default -> Value.NULL;
    };
  }

  private static Value fraction(JsonParser parser) throws IOException {
    if (parser.isNaN()) {
      return Value.of(parser.getDoubleValue());
    }
    String text = parser.getText();
    double number = Double.parseDouble(text);
    if (text.length() <= EXACT_DIGITS
        && Math.abs(number) < 1e15
        && (number != 0 || text.length() <= 4)) {
      return Value.of(number);
    }
    try {
      BigDecimal exact = new BigDecimal(text);
      boolean survives =
          Double.isFinite(number) && Values.decimal(Value.of(number)).compareTo(exact) == 0;
      return survives ? Value.of(number) : new Value.Decimal(exact);
    } catch (NumberFormatException e) {
      throw new JsonParseException(parser, "the exponent of a number is out of range", e);
    }
  }

  /**
   * Times and durations are written in ISO 8601, points in GeoJSON, bytes in Base64, and NaN and
   * the infinities as text.
   */
  public static void write(Value value, JsonGenerator out) throws IOException {
    if (value instanceof Struct struct) {
      out.writeStartObject();
      for (int i = 0; i < struct.size(); i++) {
        out.writeFieldName(struct.name(i));
        write(struct.value(i), out);
      }
      out.writeEndObject();
    } else if (value instanceof Value.Items items) {
      out.writeStartArray();
      for (Value item : items.values()) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Value.Int number) {
      out.writeNumber(number.value());
    } else if (value instanceof Value.Real number) {
      out.writeNumber(number.value());
    } else if (value instanceof Value.Bool flag) {
      out.writeBoolean(flag.value());
    } else if (value instanceof Value.Point point) {
      write(geoJson(point), out);
    } else if (value.isNull()) {
      out.writeNull();
    } else if (Values.isNumber(value)) {
      out.writeNumber(value.asText());
    } else {
      out.writeString(value.asText());
    }
  }

  private static Struct geoJson(Value.Point point) {
    Struct.Builder fields =
        Struct.builder()
            .put("type", Value.of("Point"))
            .put(
                "coordinates",
                new Value.Items(point.coordinates().stream().<Value>map(Value.Real::new).toList()));
    return (point.geographic() ? fields : fields.put("srid", Value.of(point.srid()))).build();
  }

  public static String toText(Value value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
