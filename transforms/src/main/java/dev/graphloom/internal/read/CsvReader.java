package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.FileOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** Reads delimited text. Every cell is text. */
record CsvReader(FileOrigin origin, String separator, CsvHeader header, RecordSink sink) {
  private static final String STRAY_QUOTE =
      "text follows a closing quote; double each quote inside a quoted cell, or set `quote: false`";

  static void read(FileSplit split, RecordSink sink) throws IOException {
    FileOrigin origin = split.origin();
    FileOptions.Csv options = origin.options().csv();
    CsvLayout layout = CsvLayout.of(origin);

    try (Meter content = split.open(sink);
        Lines lines = new Lines(origin, origin.utf8(content), 0)) {
      lines.skipTo(layout.linesAbove());
      if (options.skipLines() == null && layout.linesAbove() > 0) {
        sink.note(1, "lines above the header were passed over");
      }
      CsvRows rows = new CsvRows(origin, lines, layout.separator());
      CsvRows.Row row = rows.next();
      if (row == null) {
        sink.note(1, FileOrigin.NO_RECORDS);
        return;
      }
      CsvReader reader =
          new CsvReader(
              origin,
              layout.separator(),
              new CsvHeader(origin, row.line(), names(origin, row)),
              sink);
      boolean empty = true;
      for (row = options.hasHeader() ? rows.next() : row; row != null; row = rows.next()) {
        empty = empty && row.cause() == null && row.width() == 0;
        reader.deliver(row);
      }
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
      throw origin.damaged(first.line(), problem(origin, first.cause()));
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

  private void deliver(CsvRows.Row row) {
    long line = row.line();
    int width = row.width();
    if (row.cause() != null) {
      sink.broken(
          line,
          line,
          new Broken(row.cause(), problem(origin, row.cause()), row.text(), this::reread));
    } else if (width > header.size()) {
      sink.broken(
          line, line, new Broken("surplus-cells", surplus(width), row.text(), this::reread));
    } else if (origin.options().csv().hasHeader() && header.isRepeatedBy(row.cells())) {
      sink.note(line, "a repeated header was passed over");
    } else if (width > 0) {
      if (row.cells().length < header.size()) {
        sink.note(line, "a row has fewer cells than the header");
      }
      sink.record(line, line, header.record(row.cells()));
    }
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
