package dev.graphloom.app.describe;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema as the source text of a drawing. Names stay text, whatever characters they hold. */
public enum Diagram {
  MERMAID {
    @Override
    String document(List<String> statements) {
      return "flowchart LR\n" + String.join("", statements);
    }

    @Override
    String vertex(int id, List<String> lines) {
      List<String> shown = new ArrayList<>(lines.stream().map(this::escape).toList());
      shown.set(0, "<b>" + shown.get(0) + "</b>");
      return "  v" + id + "[\"" + String.join("<br>", shown) + "\"]\n";
    }

    @Override
    String edge(int source, int target, List<String> lines) {
      String label = lines.stream().map(this::escape).collect(Collectors.joining("<br>"));
      return "  v"
          + source
          + " -->"
          + (label.isBlank() ? "" : "|\"" + label + "\"|")
          + " v"
          + target
          + "\n";
    }

    /** Labels are read as HTML and Markdown, so all else is written as a character code. */
    private String escape(String text) {
      return NOT_PLAIN
          .matcher(Printable.line(text))
          .replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
    }
  },

  DOT {
    @Override
    String document(List<String> statements) {
      return "digraph schema {\n  rankdir=LR\n  node [shape=box, style=rounded]\n"
          + String.join("", statements)
          + "}\n";
    }

    @Override
    String vertex(int id, List<String> lines) {
      return "  v" + id + label(lines);
    }

    @Override
    String edge(int source, int target, List<String> lines) {
      return "  v" + source + " -> v" + target + (lines.isEmpty() ? "\n" : label(lines));
    }

    private String label(List<String> lines) {
      return lines.stream()
          .map(Printable::line)
          .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
          .collect(Collectors.joining("\\n", " [label=\"", "\"]\n"));
    }
  };

  private static final Pattern NOT_PLAIN =
      Pattern.compile("(?!(?<=\\p{Alnum})_\\p{Alnum}|: )[^\\p{L}\\p{N} (),]");

  abstract String document(List<String> statements);

  abstract String vertex(int id, List<String> lines);

  abstract String edge(int source, int target, List<String> lines);

  /** The types with their keys and properties. */
  public String of(Schema schema) {
    return draw(schema, true);
  }

  /** The names of the types alone. */
  public String outline(Schema schema) {
    return draw(schema, false);
  }

  private String draw(Schema schema, boolean detailed) {
    List<String> statements = new ArrayList<>();
    for (VertexType type : schema.vertices()) {
      List<String> lines = new ArrayList<>(List.of(type.name()));
      for (Property property : detailed ? type.properties() : List.<Property>of()) {
        boolean key = type.identity().contains(property.name());
        lines.add(Phrases.typed(property) + (key ? " (key)" : ""));
      }
      statements.add(vertex(type.index(), lines));
    }
    for (EdgeType type : schema.edges()) {
      List<String> lines = new ArrayList<>(Stream.ofNullable(type.relation()).toList());
      List<String> properties =
          Stream.concat(
                  type.properties().stream().map(Phrases::typed), type.addedProperties().stream())
              .toList();
      if (detailed && !properties.isEmpty()) {
        lines.add("(" + String.join(", ", properties) + ")");
      }
      statements.add(
          edge(schema.vertex(type.source()).index(), schema.vertex(type.target()).index(), lines));
    }
    return document(statements);
  }
}
