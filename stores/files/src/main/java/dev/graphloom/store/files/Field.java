package dev.graphloom.store.files;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.ValueKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A typed column of an export's file, and how an element fills it. */
record Field(String name, ColumnType type, Function<Element, Value> value) {
  static Field ofProperty(String name, ColumnType type, String property) {
    return new Field(name, type, element -> element.properties().get(property));
  }

  /** The zone that a timestamp's instant leaves out, or that of each in a list; none for UTC. */
  static Field ofZone(String name, ColumnType type, String property) {
    return new Field(
        name,
        new ColumnType(ValueKind.TEXT, type.isList(), 0),
        element -> {
          Value value = element.properties().get(property);
          List<Value> zones =
              (value instanceof Value.Items list ? list.values().stream() : Stream.of(value))
                  .filter(time -> !time.isNull())
                  .map(time -> Value.of(ZoneId.from(((Value.Time) time).value()).getId()))
                  .toList();
          if (zones.stream().allMatch(Value.of(ZoneOffset.UTC.getId())::equals)) {
            return Value.NULL;
          }
          return type.isList() ? new Value.Items(zones) : zones.get(0);
        });
  }

  static Field ofKey(String name, VertexKey key) {
    return new Field(name, key.type(), vertex -> key.valueOf(((Vertex) vertex).identity()));
  }

  static List<Field> ofEnds(String source, String target, EdgeTable table) {
    VertexKey from = VertexKey.of(table.source());
    VertexKey to = VertexKey.of(table.target());
    return List.of(
        new Field(source, from.type(), edge -> from.valueOf(((Edge) edge).source())),
        new Field(target, to.type(), edge -> to.valueOf(((Edge) edge).target())));
  }
}
