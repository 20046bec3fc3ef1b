package dev.graphloom.internal.read;

import dev.graphloom.internal.plan.FileOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The rows of delimited text. The parser is fed one line at a time, so that each row's line and
 * text are known, and so that parsing can start afresh on the line after a broken row.
 */
final class CsvRows {
  private final FileOrigin origin;
  private final Lines lines;
  private final CSVFormat format;

  /** The lines handed to the parser since the last row ended, with their endings. */
  private final List<String> taken = new ArrayList<>();

  private long takenBytes;
  private boolean exhausted;
  private CSVParser parser;
  private Iterator<CSVRecord> records;

  /**
   * A row, or text that is none.
   *
   * @param cause why it is none; null if it is one
   */
  record Row(long line, String[] cells, List<String> lines, @Nullable String cause) {
    String text() {
      return String.join("", lines).replaceFirst("\\R\\z", "");
    }

    /** The number of cells, without empty ones at the end. */
    int width() {
      int width = cells.length;
      while (width > 0 && cells[width - 1].isBlank()) {
        width--;
      }
      return width;
    }
  }

  CsvRows(FileOrigin origin, Lines lines, CSVFormat format) throws IOException {
    this.origin = origin;
    this.lines = lines;
    this.format = format;
    this.parser = format.parse(new Feeder());
    this.records = parser.iterator();
  }

  static CSVFormat format(String separator, FileOptions.Csv options) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setQuote(options.quote().isEmpty() ? null : options.quote().charAt(0))
        .setIgnoreSurroundingSpaces(!options.keepSpaces())
        .get();
  }

  /** The next row, or null at the end. */
  @Nullable Row next() throws IOException {
    long line = lines.number() - taken.size() + 1;
    long before = parser.getCurrentLineNumber();
    try {
      if (!records.hasNext()) {
        return null;
      }
      String[] cells = records.next().values();
      // After a lone CR the parser has looked at one more line than it has used.
      return new Row(
          line,
          cells,
          take(
              exhausted
                  ? taken.size()
                  : (int)
                      Math.min(taken.size(), Math.max(1, parser.getCurrentLineNumber() - before))),
          null);
    } catch (UncheckedIOException e) {
      boolean tooLarge = !(e.getCause() instanceof CSVException);
      if (taken.size() > 1 || exhausted) {
        throw origin.damaged(
            line,
            tooLarge
                ? "a quote is never closed, or else " + FileOrigin.tooLarge(origin.limits())
                : "a quote opens in this row and is never closed; mend it, or set `quote: false` if quotes are plain text");
      }
      parser = format.parse(new Feeder());
      records = parser.iterator();
      return new Row(line, new String[0], take(taken.size()), tooLarge ? "too-large" : "malformed");
    }
  }

  private List<String> take(int count) {
    List<String> used = taken.subList(0, count);
    List<String> copy = List.copyOf(used);
    used.clear();
    takenBytes = 0;
    return copy;
  }

  private final class Feeder extends java.io.Reader {
    private String line = "";
    private int next;

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (next == line.length()) {
        if (!lines.advance()) {
          exhausted = true;
          return -1;
        }
        line = lines.text() + (lines.ending().isEmpty() ? "\n" : lines.ending());
        next = 0;
        taken.add(line);
        takenBytes += lines.size() + (taken.size() > 1 ? 1 : 0);
        if (lines.isTooLarge() || takenBytes > origin.limits().recordBytes()) {
          throw new Meter.Overrun();
        }
      }
      int count = Math.min(length, line.length() - next);
      line.getChars(next, next + count, buffer, offset);
      next += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
