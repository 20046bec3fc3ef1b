package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.FileOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads delimited text. Every cell is text. */
record CsvReader(FileOrigin origin, String separator, CsvHeader header, RecordSink sink) {
  private static final String STRAY_QUOTE =
      "text follows a closing quote; double each quote inside a quoted cell, or set `quote: false`";

  static void read(FileSplit split, RecordSink sink) throws IOException {
    FileOrigin origin = split.origin();
    FileOptions.Csv options = origin.options().csv();
    CsvLayout layout = CsvLayout.of(origin);

    boolean isRest = split.range().start() > 0;
    try (Meter content = split.open(sink);
        Lines lines = isRest ? Lines.of(origin) : new Lines(origin, origin.utf8(content), 0)) {
      lines.skipTo(layout.linesAbove());
      if (options.skipLines() == null && layout.linesAbove() > 0 && !isRest) {
        sink.note(1, "lines above the header were passed over");
      }
      CsvRows rows = new CsvRows(origin, lines, layout.separator());
      CsvRows.Row row = rows.next();
      if (row == null) {
        sink.note(1, FileOrigin.NO_RECORDS);
        return;
      }
      CsvHeader header = new CsvHeader(origin, row.line(), names(origin, row));
      CsvReader reader = new CsvReader(origin, layout.separator(), header, sink);
      CsvSeams seams =
          new CsvSeams(
              header.size(),
              options.hasHeader() ? row.cells().length - header.size() : 0,
              origin.limits().recordBytes(),
              reader::deliver);
      if (isRest) {
        rows =
            new CsvRows(
                origin, new Lines(origin, content, split.range().before()), layout.separator());
      }
      boolean empty = !split.range().isPart();
      for (row = options.hasHeader() || isRest ? rows.next() : row;
          row != null;
          row = rows.next()) {
        empty = empty && row.cause() == null && row.width() == 0;
        reader.take(row, seams);
      }
      seams.end();
      if (empty) {
        sink.note(1, FileOrigin.NO_RECORDS);
      }
    }
  }

  private static List<String> names(FileOrigin origin, CsvRows.Row first) {
    FileOptions.Csv options = origin.options().csv();
    if (!options.columns().isEmpty()) {
      return options.columns();
    }
    if (first.cause() != null) {
      throw origin.damaged(
          first.line(),
          problem(origin, first.cause()) + CsvRows.escapeAdvice(options, first.text()));
    }
    // UTF-16 without its mark is valid UTF-8 with a zero byte beside each letter.
    if (first.text().indexOf(0) >= 0) {
      throw origin.wrongEncoding(first.line());
    }
    return options.hasHeader()
        ? List.of(first.cells()).subList(0, first.width())
        : Collections.nCopies(first.cells().length, "");
  }

  private static String problem(FileOrigin origin, String cause) {
    return cause.equals("too-large") ? FileOrigin.tooLarge(origin.limits()) : STRAY_QUOTE;
  }

  private void take(CsvRows.Row row, CsvSeams seams) {
    FileOptions.Csv options = origin.options().csv();
    if (row.lineCount() > 1 && separator.equals("\t") && !options.quoteStated()) {
      refuseSwallowedRows(row);
    }
    if (row.cause() != null) {
      seams.end();
      reject(row, row.cause(), problem(origin, row.cause()));
    } else if (row.width() > header.size()) {
      seams.end();
      reject(row, "surplus-cells", surplus(row.width()));
    } else if (options.hasHeader() && header.isRepeatedBy(row.cells(), row.line())) {
      seams.end();
      sink.note(row.line(), "a repeated header was passed over");
    } else if (options.fillsShortRows() || header.size() < 2) {
      deliver(row, 0);
    } else {
      seams.add(row);
    }
  }

  /** Many programs write tab-separated text without quoting, so there a quote may be plain text. */
  private void refuseSwallowedRows(CsvRows.Row row) {
    List<Boolean> whole = row.text().lines().map(this::isWholeRow).toList();
    int last = whole.size() - 1;
    if (last > 0 && ((whole.get(0) && whole.get(last)) || whole.subList(1, last).contains(true))) {
      throw origin.damaged(
          row.line(),
          "a quote here would make one row of lines %d to %d, which hold whole rows by themselves; set `quote: false` if quotes are plain text, or `quote: '\"'` if a cell spans these lines"
              .formatted(row.line(), row.line() + last));
    }
  }

  private boolean isWholeRow(String line) {
    return line.split(separator, -1).length >= header.size()
        && line.stripTrailing().split(separator, -1).length <= header.size();
  }

  private void deliver(CsvRows.Row row, long joinsFrom) {
    if (row.width() == 0) {
      return;
    }
    boolean isShort = row.cells().length < header.size();
    String damage =
        (isShort || joinsFrom > 0) && !origin.options().csv().fillsShortRows()
            ? damage(row, joinsFrom)
            : null;
    if (damage != null) {
      reject(
          row,
          "short-row",
          "the row has %s of %d, and %s, or set `short_rows: fill` to load it as it is"
              .formatted(
                  Printable.count(isShort ? row.cells().length : row.width(), "cell"),
                  header.size(),
                  damage));
      return;
    }
    if (isShort) {
      sink.note(row.line(), "a row has fewer cells than the header");
    }
    sink.record(row.line(), row.line(), header.record(row.cells()));
  }

  /** Why a short row is more likely damage than a record; null if it is not. */
  private static @Nullable String damage(CsvRows.Row row, long joinsFrom) {
    if (row.text().stripLeading().startsWith("#")) {
      return "starts with #; set `comment: '#'` to pass over such lines";
    }
    if (joinsFrom > 0) {
      return "joins with its neighbours into one whole row from line "
          + joinsFrom
          + "; quote the cell that holds a line break";
    }
    return row.ended()
        ? null
        : "ends the file with no line end, as if that were cut short; complete the file";
  }

  private void reject(CsvRows.Row row, String cause, String reason) {
    String advice =
        cause.equals("too-large") ? "" : CsvRows.escapeAdvice(origin.options().csv(), row.text());
    sink.broken(
        row.line(), row.line(), new Broken(cause, reason + advice, row.text(), this::reread));
  }

  private String surplus(int width) {
    return "the row has %d cells and the header has %d; quote a cell that holds the separator"
        .formatted(width, header.size());
  }

  private Value reread(String text) {
    try (Lines lines = new Lines(origin, new ByteArrayInputStream(text.getBytes(UTF_8)), 0)) {
      CsvRows rows = new CsvRows(origin, lines, separator);
      CsvRows.Row row = rows.next();
      if (row == null || rows.next() != null) {
        throw new IllegalArgumentException("the mended text must be one row");
      }
      if (row.cause() != null) {
        throw new IllegalArgumentException(problem(origin, row.cause()));
      }
      if (row.width() > header.size()) {
        throw new IllegalArgumentException(surplus(row.width()));
      }
      return header.record(row.cells());
    } catch (IOException | LoadException e) {
      throw new IllegalArgumentException("a quote is never closed", e);
    }
  }
}
