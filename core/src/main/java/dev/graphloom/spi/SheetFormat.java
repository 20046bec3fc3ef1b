package dev.graphloom.spi;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Format} whose files hold sheets of cells. The engine chooses the sheet, finds its header
 * and names the cells, as it does for CSV.
 */
public interface SheetFormat extends Format {
  /** Opens a file, or throws on damage. */
  Book open(Input input) throws IOException;

  @Override
  default boolean hasRows() {
    return true;
  }

  @Override
  default void read(Input input, Output output) {
    throw new UnsupportedOperationException("sheets are read through open");
  }

  /** The visible sheets that are not empty. */
  @Override
  default List<Selection> selections(Input input) throws IOException {
    List<Selection> selections = new ArrayList<>();
    try (Book book = open(input)) {
      for (Sheet sheet : book.sheets()) {
        if (!sheet.hidden() && hasCells(book, sheet)) {
          selections.add(new Selection(sheet.name(), Struct.of("sheet", Value.of(sheet.name()))));
        }
      }
    }
    return selections;
  }

  private static boolean hasCells(Book book, Sheet sheet) throws IOException {
    try (Rows rows = book.rows(sheet)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        if (!row.cells().stream().allMatch(Value::isBlank)) {
          return true;
        }
      }
      return false;
    }
  }

  /** An open file. */
  interface Book extends Closeable {
    List<Sheet> sheets();

    /** Starts at the top of one of its sheets. */
    Rows rows(Sheet sheet) throws IOException;
  }

  /** A hidden sheet is read only by name. */
  record Sheet(String name, boolean hidden) {}

  /** The rows of a sheet, from the top. Empty ones may be left out. */
  interface Rows extends Closeable {
    /** Null after the last. */
    @Nullable Row next() throws IOException;
  }

  /**
   * One row.
   *
   * @param number from 1, as the user sees it
   * @param cells from the first column on; a blank one is {@link Value#NULL}
   * @param fault why it is rejected, if it is
   */
  record Row(long number, List<Value> cells, @Nullable Fault fault) {}

  /** A stable code, and a sentence. */
  record Fault(String cause, String reason) {}
}
