package dev.graphloom.store.neo4j.syntax;

import static java.util.stream.Collectors.joining;

import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.HexFormat;
import java.util.List;

/** Names and patterns as Cypher spells them. */
public final class Syntax {
  private Syntax() {}

  /** A label, type or property name. Cypher decodes Unicode escapes even inside backticks. */
  public static String quote(String name) {
    StringBuilder quoted = new StringBuilder("`");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '\\' || Character.isISOControl(c)) {
        quoted.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
      } else {
        quoted.append(c == '`' ? "``" : c);
      }
    }
    return quoted.append('`').toString();
  }

  /** Binds {@code a} to each vertex of the type. */
  public static String anyVertex(VertexTable type) {
    return "(a:" + quote(type.label()) + ")";
  }

  /** Binds {@code a} to each vertex, or {@code r} to each edge. */
  public static String any(Table table) {
    return table instanceof EdgeTable edges ? anyEdge(edges) : anyVertex((VertexTable) table);
  }

  public static String fromSource(EdgeTable table) {
    return anyVertex(table.source()) + arrow(table, "") + "()";
  }

  public static String columns(String variable, List<String> fields) {
    return fields.stream().map(field -> variable + "." + quote(field)).collect(joining(", "));
  }

  public static String hasAll(String variable, List<String> fields) {
    return fields.stream()
        .map(field -> variable + "." + quote(field) + " IS NOT NULL")
        .collect(joining(" AND "));
  }

  public static String arrow(EdgeTable table, String properties) {
    return "-[r:" + quote(table.label()) + properties + "]->";
  }

  /** Binds {@code r} to each edge of the table, and {@code a} and {@code b} to its ends. */
  private static String anyEdge(EdgeTable table) {
    return anyVertex(table.source())
        + arrow(table, "")
        + "(b:"
        + quote(table.target().label())
        + ")";
  }
}
