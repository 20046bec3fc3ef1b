package dev.graphloom.source.excel;

import dev.graphloom.graph.Value;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.IOSupplier;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one sheet that reach down over several rows. A sheet lists them after its rows, so
 * they take a pass of their own, which waits until a blank cell lies under a filled one.
 */
final class MergedCells {
  private static final int MOST = 1 << 20;

  private final IOSupplier<Xml> sheet;
  private @Nullable Map<Corner, Long> lastRows;

  private record Corner(long row, int column) {}

  private record Reach(Value value, long lastRow) {}

  MergedCells(IOSupplier<Xml> sheet) {
    this.sheet = sheet;
  }

  /** Goes down the rows once. */
  final class Walk {
    private final SortedMap<Integer, Reach> open = new TreeMap<>();
    private List<Value> above = List.of();
    private long rowAbove;

    /** By column, the values that reach into this row from above. */
    SortedMap<Integer, Value> into(long row, List<Value> cells) throws IOException {
      for (int column = 0; column < above.size(); column++) {
        if (!above.get(column).isNull() && isBlank(cells, column)) {
          Long last = lastRows().get(new Corner(rowAbove, column));
          if (last != null) {
            open.put(column, new Reach(above.get(column), last));
          }
        }
      }
      above = List.copyOf(cells);
      rowAbove = row;
      open.values().removeIf(reach -> reach.lastRow() < row);
      SortedMap<Integer, Value> values = new TreeMap<>();
      open.forEach(
          (column, reach) -> {
            if (isBlank(cells, column)) {
              values.put(column, reach.value());
            }
          });
      return values;
    }
  }

  private static boolean isBlank(List<Value> cells, int column) {
    return column >= cells.size() || cells.get(column).isNull();
  }

  private Map<Corner, Long> lastRows() throws IOException {
    if (lastRows == null) {
      Map<Corner, Long> found = new HashMap<>();
      try (Xml xml = sheet.get()) {
        while (xml.nextElement()) {
          if (xml.is("mergeCell")) {
            CellRangeAddress range = CellRangeAddress.valueOf(xml.attribute("ref"));
            if (range.getLastRow() > range.getFirstRow()) {
              found.put(
                  new Corner(range.getFirstRow() + 1L, range.getFirstColumn()),
                  range.getLastRow() + 1L);
            }
            if (found.size() > MOST) {
              throw new IOException("it has over a million merged cells; unmerge and fill them");
            }
          }
        }
      }
      lastRows = found;
    }
    return lastRows;
  }
}
