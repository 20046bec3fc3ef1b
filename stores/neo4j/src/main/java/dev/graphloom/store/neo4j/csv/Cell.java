package dev.graphloom.store.neo4j.csv;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One property as the importer reads it.
 *
 * @param type as a header spells it
 * @param text as the file holds it
 */
record Cell(String name, String type, String text) {
  /** The importer has no escape for it, so it is one that real text does not use. */
  static final char ITEM_SEPARATOR = '\u001f';

  /** The value must not be an empty list, whose type is unknown. */
  static Cell of(String name, Value value) {
    if (value instanceof Value.Items items) {
      return list(name, type(items.values().get(0)), items.values().stream().map(Cell::text));
    }
    if (value instanceof Value.Bytes bytes) {
      byte[] content = bytes.toArray();
      return list(
          name,
          "byte",
          IntStream.range(0, content.length).mapToObj(i -> Byte.toString(content[i])));
    }
    // Without quotes text would lose its outer spaces, and empty text would be absent.
    return new Cell(
        name,
        type(value),
        value instanceof Value.Text || value instanceof Value.Point
            ? quote(text(value))
            : value.asText());
  }

  private static String text(Value value) {
    if (!(value instanceof Value.Point point)) {
      return value.asText();
    }
    List<Double> at = point.coordinates();
    return "{x:"
        + at.get(0)
        + ",y:"
        + at.get(1)
        + (at.size() == 2 ? "" : ",z:" + at.get(2))
        + ",srid:"
        + point.srid()
        + "}";
  }

  static StringBuilder quote(String text, StringBuilder to) {
    return to.append('"').append(text.replace("\"", "\"\"")).append('"');
  }

  private static String quote(String text) {
    return quote(text, new StringBuilder(text.length() + 2)).toString();
  }

  private static Cell list(String name, String itemType, Stream<String> items) {
    return new Cell(
        name,
        itemType + "[]",
        quote(items.collect(Collectors.joining(String.valueOf(ITEM_SEPARATOR)))));
  }

  private static String type(Value value) {
    if (value instanceof Value.Text) {
      return "string";
    } else if (value instanceof Value.Int) {
      return "long";
    } else if (value instanceof Value.Real) {
      return "double";
    } else if (value instanceof Value.Bool) {
      return "boolean";
    } else if (value instanceof Value.Time time) {
      return type(time.value());
    } else if (value instanceof Value.Duration) {
      return "duration";
    } else if (value instanceof Value.Point) {
      return "point";
    }
    throw new LoadException("Neo4j has no type that holds " + Values.show(value));
  }

  private static String type(Temporal time) {
    if (time instanceof LocalDate) {
      return "date";
    } else if (time instanceof LocalTime) {
      return "localtime";
    } else if (time instanceof OffsetTime) {
      return "time";
    }
    return time instanceof LocalDateTime ? "localdatetime" : "datetime";
  }
}
