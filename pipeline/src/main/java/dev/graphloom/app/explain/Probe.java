package dev.graphloom.app.explain;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.merge.LooseKeys;
import dev.graphloom.internal.plan.VertexType;
import java.util.List;
import java.util.function.Function;

/**
 * The vertices of a type that have these values, or nearly: letter case, surrounding spaces and the
 * difference between {@code 7} and {@code "007"} do not count.
 */
record Probe(String type, List<String> fields, List<String> values) {
  /** Asks for the identity fields among the values, since all occurrences agree on those. */
  static Probe of(VertexType type, Struct wanted) {
    List<String> fields = wanted.names().stream().filter(type.identity()::contains).toList();
    return of(type.name(), fields.isEmpty() ? wanted.names().subList(0, 1) : fields, wanted::get);
  }

  static Probe of(String type, List<String> fields, Function<String, Value> values) {
    return new Probe(type, fields, fields.stream().map(values).map(LooseKeys::loose).toList());
  }
}
