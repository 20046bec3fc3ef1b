package dev.graphloom.store.neo4j.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.spi.Folder;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one CSV file, and the columns that they need. */
final class CsvTable {
  static final String VERTEX_HEADER = ":ID,:LABEL";
  private static final String EDGE_HEADER = ":START_ID,:END_ID,:TYPE";
  private static final int LONGEST_NAME = 60;

  private final String name;
  private final boolean holdsEdges;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  /** A row ends with the last column that was known when it was added. */
  private final List<Row> rows = new ArrayList<>();

  private final StringBuilder row = new StringBuilder();
  private boolean hasLineBreaks;

  private record Column(int position, String type) {}

  private record Row(String text, int columns) {}

  CsvTable(String name, boolean holdsEdges) {
    this.name = name;
    this.holdsEdges = holdsEdges;
  }

  /** For a file name that needs no quoting in a shell or an argument file. */
  String name() {
    return name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("[^\\w-]", "_");
  }

  boolean holdsEdges() {
    return holdsEdges;
  }

  boolean hasLineBreaks() {
    return hasLineBreaks;
  }

  boolean admits(List<Cell> cells) {
    for (Cell cell : cells) {
      Column column = columns.get(cell.name());
      if (column != null && !column.type().equals(cell.type())) {
        return false;
      }
    }
    return true;
  }

  /** Adds a row: the ids and the label or type, then the properties. */
  void add(List<String> fixed, List<Cell> cells) {
    for (Cell cell : cells) {
      if (!columns.containsKey(cell.name())) {
        columns.put(cell.name(), new Column(columns.size(), cell.type()));
      }
    }
    @Nullable String[] texts = new String[columns.size()];
    for (Cell cell : cells) {
      texts[Objects.requireNonNull(columns.get(cell.name())).position()] = cell.text();
    }
    row.setLength(0);
    for (String text : fixed) {
      Cell.quote(text, row.isEmpty() ? row : row.append(','));
    }
    for (String text : texts) {
      row.append(',').append(text == null ? "" : text);
    }
    String text = row.toString();
    hasLineBreaks |= text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
    rows.add(new Row(text, texts.length));
  }

  /** Commits the file, and returns the length of its longest row. */
  long write(Folder draft, String file) {
    StringBuilder header = new StringBuilder(holdsEdges ? EDGE_HEADER : VERTEX_HEADER);
    columns.forEach(
        (property, column) -> Cell.quote(property + ":" + column.type(), header.append(',')));
    draft.write(
        file,
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          text.append(header).write('\n');
          for (Row added : rows) {
            text.write(added.text());
            text.append(",".repeat(columns.size() - added.columns())).write('\n');
          }
          text.flush();
        });
    return header.length()
        + rows.stream().mapToLong(added -> added.text().length()).max().orElse(0);
  }
}
