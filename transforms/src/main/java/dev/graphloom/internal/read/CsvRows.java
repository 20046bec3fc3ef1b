package dev.graphloom.internal.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of delimited text, by RFC 4180. It parses line by line, so that each row's line and text
 * are known and a broken row ends where its line does.
 */
final class CsvRows {
  private static final String UNCLOSED =
      "a quote opens in this row and is never closed; mend it, or set `quote: false` if quotes are plain text";

  private final FileOrigin origin;
  private final Lines lines;
  private final String separator;
  private final String quote;
  private final boolean keepSpaces;
  private final List<String> cells = new ArrayList<>();

  /** The row's earlier lines, with their endings. */
  private final StringBuilder above = new StringBuilder();

  private String text = "";
  private int at;
  private long firstLine;
  private long firstByte;

  /**
   * A row, or text that is none.
   *
   * @param cause why it is none; null if it is one
   */
  @SuppressWarnings("ArrayRecordComponent") // rows are never compared
  record Row(long line, String[] cells, String text, @Nullable String cause) {
    /** The number of cells, without empty ones at the end. */
    int width() {
      int width = cells.length;
      while (width > 0 && cells[width - 1].isBlank()) {
        width--;
      }
      return width;
    }
  }

  CsvRows(FileOrigin origin, Lines lines, String separator) {
    this.origin = origin;
    this.lines = lines;
    this.separator = separator;
    this.quote = origin.options().csv().quote();
    this.keepSpaces = origin.options().csv().keepSpaces();
  }

  /** The next row, or null at the end. */
  @Nullable Row next() {
    firstByte = lines.position();
    if (!lines.advance()) {
      return null;
    }
    firstLine = lines.number();
    text = lines.text();
    at = 0;
    above.setLength(0);
    cells.clear();
    if (lines.isTooLarge()) {
      return broken("too-large");
    }
    while (true) {
      if (!keepSpaces) {
        skipSpaces();
      }
      cells.add(!quote.isEmpty() && text.startsWith(quote, at) ? quoted() : plain());
      if (at == text.length()) {
        return new Row(
            firstLine, cells.toArray(String[]::new), above.isEmpty() ? text : above + text, null);
      }
      if (!text.startsWith(separator, at)) {
        return broken("malformed");
      }
      at += separator.length();
    }
  }

  private Row broken(String cause) {
    // Past the first line, the quote that seemed to close a cell may belong to another row.
    if (!above.isEmpty()) {
      throw origin.damaged(firstLine, UNCLOSED);
    }
    return new Row(firstLine, new String[0], text, cause);
  }

  private String plain() {
    int start = at;
    int end = text.indexOf(separator, at);
    at = end < 0 ? text.length() : end;
    String cell = text.substring(start, at);
    return keepSpaces ? cell : cell.stripTrailing();
  }

  private String quoted() {
    StringBuilder cell = new StringBuilder();
    at++;
    while (true) {
      int end = text.indexOf(quote, at);
      if (end < 0) {
        cell.append(text, at, text.length()).append(lines.ending());
        nextLine();
      } else if (text.startsWith(quote, end + 1)) {
        cell.append(text, at, end + 1);
        at = end + 2;
      } else {
        String last = text.substring(at, end);
        at = end + 1;
        skipSpaces();
        return cell.isEmpty() ? last : cell.append(last).toString();
      }
    }
  }

  private void nextLine() {
    above.append(text).append(lines.ending());
    if (!lines.advance()) {
      throw origin.damaged(firstLine, UNCLOSED);
    }
    if (lines.position() - firstByte > origin.limits().recordBytes()) {
      throw origin.damaged(
          firstLine, "a quote is never closed, or else " + FileOrigin.tooLarge(origin.limits()));
    }
    text = lines.text();
    at = 0;
  }

  private void skipSpaces() {
    while (at < text.length()
        && Character.isWhitespace(text.charAt(at))
        && !text.startsWith(separator, at)) {
      at++;
    }
  }
}
