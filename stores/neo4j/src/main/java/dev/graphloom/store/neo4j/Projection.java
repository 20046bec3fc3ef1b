package dev.graphloom.store.neo4j;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some properties of a node or relationship, as one column of a result.
 *
 * @param otherNames whether each other property comes too, as its name and a null
 * @param label that of the type, if the node's further labels come too
 */
record Projection(List<String> fields, boolean otherNames, @Nullable String label) {
  /** Beyond this, most are absent from any one element, and it is quicker to go by what it has. */
  private static final int MOST_NAMED = 24;

  static Projection from(Table table, boolean otherNames) {
    return new Projection(
        table.fields().stream().filter(field -> !Labels.isReserved(field)).toList(),
        otherNames,
        table instanceof VertexTable vertices && vertices.isLabelled() ? table.label() : null);
  }

  String of(String variable) {
    return label == null
        ? properties(variable)
        : "[" + properties(variable) + ", labels(" + variable + ")]";
  }

  private String properties(String variable) {
    if (isNamed()) {
      return "[" + Syntax.columns(variable, fields) + "]";
    }
    return "[k IN keys("
        + variable
        + ")"
        + (otherNames ? "" : " WHERE k IN $rows.fields")
        + " | [k, CASE WHEN k IN $rows.fields THEN "
        + variable
        + "[k] END]]";
  }

  Map<String, Object> parameters() {
    return isNamed() ? Map.of() : Map.of("fields", fields);
  }

  Struct read(org.neo4j.driver.Value column) {
    if (label == null) {
      return readProperties(column);
    }
    List<String> labels = column.get(1).asList(name -> name.asString());
    return Labels.with(
        readProperties(column.get(0)),
        labels.stream().filter(name -> !name.equals(label)).sorted().toList());
  }

  private Struct readProperties(org.neo4j.driver.Value column) {
    Struct.Builder properties = Struct.builder();
    for (int i = 0; i < column.size(); i++) {
      org.neo4j.driver.Value item = column.get(i);
      if (!isNamed()) {
        properties.put(item.get(0).asString(), BoltValues.fromDriver(item.get(1).asObject()));
      } else if (!item.isNull()) {
        properties.put(fields.get(i), BoltValues.fromDriver(item.asObject()));
      }
    }
    return properties.build();
  }

  private boolean isNamed() {
    return !otherNames && fields.size() <= MOST_NAMED;
  }
}
