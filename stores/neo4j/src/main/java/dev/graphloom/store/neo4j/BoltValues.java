package dev.graphloom.store.neo4j;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.Point;

/** Values to and from the plain Java objects that the driver takes and gives. */
public final class BoltValues {
  private BoltValues() {}

  public static @Nullable Object toDriver(Value value) {
    if (value instanceof Value.Text text) {
      return text.value();
    } else if (value instanceof Value.Int number) {
      return number.value();
    } else if (value instanceof Value.Real number) {
      return number.value();
    } else if (value instanceof Value.Bool flag) {
      return flag.value();
    } else if (value instanceof Value.Time time) {
      return time.value();
    } else if (value instanceof Value.Bytes bytes) {
      return bytes.toArray();
    } else if (value instanceof Value.Duration time) {
      return org.neo4j.driver.Values.isoDuration(
              time.months(), time.days(), time.seconds(), time.nanos())
          .asObject();
    } else if (value instanceof Value.Point point) {
      List<Double> at = point.coordinates();
      return (at.size() == 2
              ? org.neo4j.driver.Values.point(point.srid(), at.get(0), at.get(1))
              : org.neo4j.driver.Values.point(point.srid(), at.get(0), at.get(1), at.get(2)))
          .asObject();
    } else if (value instanceof Value.Items items) {
      return items.values().stream().map(BoltValues::toDriver).toList();
    } else if (value instanceof Struct struct) {
      Map<String, @Nullable Object> fields = new HashMap<>();
      for (int i = 0; i < struct.size(); i++) {
        fields.put(struct.name(i), toDriver(struct.value(i)));
      }
      return fields;
    } else if (value.isNull()) {
      return null;
    }
    throw new LoadException("Neo4j has no type that holds the number " + Values.show(value));
  }

  /** What no load writes, such as a node, becomes an object, and so equals no prepared value. */
  public static Value fromDriver(@Nullable Object object) {
    if (object == null) {
      return Value.NULL;
    } else if (object instanceof String text) {
      return Value.of(text);
    } else if (object instanceof Long number) {
      return Value.of(number.longValue());
    } else if (object instanceof Double number) {
      return Value.of(number.doubleValue());
    } else if (object instanceof Boolean flag) {
      return Value.of(flag.booleanValue());
    } else if (object instanceof Temporal time) {
      return new Value.Time(time);
    } else if (object instanceof byte[] bytes) {
      return Value.Bytes.of(bytes);
    } else if (object instanceof IsoDuration time) {
      return new Value.Duration(time.months(), time.days(), time.seconds(), time.nanoseconds());
    } else if (object instanceof Point point) {
      return new Value.Point(
          point.srid() == 4326 || point.srid() == 4979,
          Double.isNaN(point.z())
              ? List.of(point.x(), point.y())
              : List.of(point.x(), point.y(), point.z()));
    } else if (object instanceof List<?> items) {
      return new Value.Items(items.stream().map(BoltValues::fromDriver).toList());
    } else if (object instanceof Map<?, ?> map) {
      return struct(map);
    }
    return GraphValues.of(object);
  }

  /** A row of a result, with its columns in order. */
  public static Struct row(Record row) {
    return fields(row.keys(), row::get, 0);
  }

  /** Names the columns of a row, starting at {@code first}. */
  static Struct fields(List<String> names, IntFunction<org.neo4j.driver.Value> cells, int first) {
    Struct.Builder fields = Struct.builder();
    for (int i = 0; i < names.size(); i++) {
      fields.put(names.get(i), fromDriver(cells.apply(first + i).asObject()));
    }
    return fields.build();
  }

  /** In name order. */
  static Struct struct(Map<?, ?> map) {
    if (map.isEmpty()) {
      return Struct.EMPTY;
    }
    Struct.Builder fields = Struct.builder();
    map.keySet().stream()
        .map(String::valueOf)
        .sorted()
        .forEach(name -> fields.put(name, fromDriver(map.get(name))));
    return fields.build();
  }
}
