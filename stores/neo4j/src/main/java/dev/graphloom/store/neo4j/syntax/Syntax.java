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
    return anyOf(List.of(table));
  }

  /**
   * The same for one table, or for several whose edges join the same types. For those {@code a} and
   * {@code b} are the ends.
   */
  public static String anyOf(List<? extends Table> tables) {
    return tables.get(0) instanceof EdgeTable edges
        ? anyVertex(edges.source())
            + tables.stream()
                .map(table -> quote(table.label()))
                .collect(joining("|", "-[r:", "]->"))
            + "(b:"
            + quote(edges.target().label())
            + ")"
        : anyVertex((VertexTable) tables.get(0));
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
}
