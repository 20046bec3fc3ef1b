package dev.graphloom.app.report;

import dev.graphloom.internal.diagnostic.Printable;
import java.util.ArrayList;
import java.util.List;

/** Names on the left and figures on the right, aligned for a terminal. */
final class TextTable {
  private static final int LONGEST_NAME = 60;

  private final List<List<String>> rows = new ArrayList<>();

  void add(String name, List<String> cells) {
    List<String> row = new ArrayList<>();
    row.add(Printable.shorten(Printable.line(name), LONGEST_NAME));
    row.addAll(cells);
    rows.add(row);
  }

  /** One line for each row. */
  List<String> lines() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], Width.of(row.get(column)));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - Width.of(cell));
        line.append(column == 0 ? cell + padding : "  " + padding + cell);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
