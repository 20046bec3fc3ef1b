package dev.graphloom.source.excel;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.SheetFormat;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one sheet. A formula counts as its stored result. */
final class SheetRows implements SheetFormat.Rows {
  private static final String CELL_ERROR = "cell-error";
  private static final int COLUMNS = 16_384;
  private static final int LONGEST_NUMBER = 400;

  private final Workbook book;
  private final String name;
  private final Xml xml;
  private final MergedCells.Walk merged;
  private final TotalRows totals;
  private final Limits limits;
  private long number;
  private int column;
  private long room;
  private SheetFormat.@Nullable Fault fault;

  SheetRows(
      Workbook book,
      String name,
      Xml xml,
      MergedCells.Walk merged,
      TotalRows totals,
      Limits limits) {
    this.totals = totals;
    this.merged = merged;
    this.book = book;
    this.name = name;
    this.xml = xml;
    this.limits = limits;
  }

  /** The part is read to its very end, where its checksum is compared. */
  @Override
  public SheetFormat.@Nullable Row next() throws IOException {
    try {
      while (xml.nextElement()) {
        if (xml.is("row") && xml.depth() == 3) {
          return row();
        }
      }
      return null;
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(
          "sheet `%s`, near row %d: %s".formatted(name, Math.max(1, number), e.getMessage()), e);
    }
  }

  private SheetFormat.Row row() throws IOException {
    long stated = xml.attribute("r").isEmpty() ? number + 1 : Long.parseLong(xml.attribute("r"));
    if (stated <= number) {
      throw new IOException("its rows are out of order");
    }
    number = stated;
    column = -1;
    room = limits.recordBytes();
    fault = null;
    List<Value> cells = new ArrayList<>();
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      if (xml.is("c")) {
        column = column(xml.attribute("r"));
        if (!totals.has(number, column)) {
          put(cell(), cells);
        }
      }
    }
    for (Map.Entry<Integer, Value> above : merged.into(number, cells).entrySet()) {
      // Without a cell of its own, it is the lower part of one tall row.
      if (!cells.isEmpty()) {
        column = above.getKey();
        if (Values.isNumber(above.getValue())) {
          refuse(
              "",
              "is merged with a number above it, which may count once or in each row; unmerge it, and fill in what is meant");
        }
        put(above.getValue(), cells);
      }
    }
    return new SheetFormat.Row(number, cells, fault);
  }

  private void put(Value cell, List<Value> cells) {
    room -= cell.isNull() ? 0 : RecordSize.of(cell);
    if (room < 0) {
      fault = new SheetFormat.Fault(RecordSize.CAUSE, RecordSize.reason(limits));
    } else if (!cell.isNull()) {
      while (cells.size() <= column) {
        cells.add(Value.NULL);
      }
      cells.set(column, cell);
    }
  }

  private int column(String reference) throws IOException {
    int letters = 0;
    while (letters < reference.length() && Character.isLetter(reference.charAt(letters))) {
      letters++;
    }
    int next =
        letters == 0
            ? column + 1
            : CellReference.convertColStringToIndex(reference.substring(0, letters));
    if (letters > 3 || next >= COLUMNS) {
      throw new IOException("a cell lies beyond the last column");
    }
    return next;
  }

  private Value cell() throws IOException {
    String type = xml.attribute("t");
    NumberStyle style =
        book.style(xml.attribute("s").isEmpty() ? 0 : Integer.parseInt(xml.attribute("s")));
    String stored = null;
    boolean formula = false;
    int depth = xml.depth();
    while (xml.nextWithin(depth)) {
      if (xml.is("v")) {
        stored = xml.text(Math.max(room, LONGEST_NUMBER));
      } else if (xml.is("is")) {
        stored = xml.richText(room);
        type = "inlineStr";
      } else {
        formula |= xml.is("f");
      }
    }
    if (stored != null && (type.equals("str") || type.equals("inlineStr"))) {
      return Value.of(stored);
    }
    // XlsxWriter, and so pandas, stores a bare 0 in place of each result.
    boolean standsIn = formula && type.isEmpty() && "0".equals(stored) && book.awaitsCalculation();
    if (stored == null || stored.isBlank() || standsIn) {
      return formula
          ? refuse(
              "",
              "has a formula whose result was never stored; open the workbook in a spreadsheet program and save it")
          : Value.NULL;
    }
    return value(type, stored.strip(), style);
  }

  private Value value(String type, String stored, NumberStyle style) throws IOException {
    String shown = Printable.shorten(stored, 40);
    try {
      if (stored.length() > LONGEST_NUMBER) {
        throw new NumberFormatException();
      }
      return switch (type) {
        case "s" -> Value.of(book.text(Integer.parseInt(stored)));
        case "b" -> Value.of(stored.equals("1") || stored.equalsIgnoreCase("true"));
        case "e" -> refuse(shown, "holds the error " + shown);
        case "d" -> style.readIso(stored);
        default -> style.read(stored, book.countsFrom1904());
      };
    } catch (NumberFormatException e) {
      return refuse(shown, "is marked as a number, and holds " + shown);
    } catch (DateTimeException e) {
      return refuse(shown, "is formatted as a date, and holds " + shown + ", which is no day");
    }
  }

  /** Rejects the row, and returns what stands for the cell in it. */
  private Value refuse(String shown, String problem) {
    if (fault == null) {
      String cell = CellReference.convertNumToColString(column) + number;
      fault =
          new SheetFormat.Fault(
              CELL_ERROR, "cell %s of the sheet `%s` %s".formatted(cell, name, problem));
    }
    return shown.isEmpty() ? Value.NULL : Value.of(shown);
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
