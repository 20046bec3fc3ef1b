package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a large XML file can be cut: before a child of its root. Each part is parsed between
 * the root's tags, so a wrong cut would fail the load and never change a record.
 */
final class XmlCuts {
  private static final int MOST_NAME_BYTES = 1 << 10;

  private final InputStream in;
  private final byte[] bytes = new byte[1 << 16];

  /** A character for each byte, since searching a string is many times faster than any loop. */
  private String chunk = "";

  private int next;
  private long passed;
  private int last;

  /**
   * The line ends before {@link #counted} in the chunk, and whether the last byte there was a CR.
   */
  private long lines;

  private int counted;
  private boolean afterReturn;

  private XmlCuts(InputStream in) {
    this.in = in;
  }

  /**
   * Reads the stream to its end. Empty unless the records are just the root's children, and there
   * is no DTD.
   */
  static List<FileSplit.Range> of(FileOrigin origin, InputStream stored, long splitBytes)
      throws IOException {
    try (stored) {
      List<FileSplit.Range> ranges =
          new XmlCuts(stored).cut(origin.options().element(), splitBytes);
      stored.transferTo(OutputStream.nullOutputStream());
      return ranges.size() > 1 ? ranges : List.of();
    }
  }

  /** A part as a document of its own, and what to add to the numbers of its lines. */
  record Part(InputStream content, long lineShift) {}

  static Part wrap(FileSplit split, InputStream range) throws IOException {
    byte[] head;
    try (InputStream content = split.origin().file().open()) {
      head = content.readNBytes(Math.toIntExact(split.range().head()));
    }
    String text = new String(head, ISO_8859_1);
    String root = text.substring(text.lastIndexOf('<') + 1).split("[\\s>]", 2)[0];
    boolean isFirst = split.range().start() == 0;
    boolean isLast =
        split.range().end() == requireNonNull(split.origin().file().checksums()).size();
    return new Part(
        new SequenceInputStream(
            Collections.enumeration(
                List.of(
                    new ByteArrayInputStream(isFirst ? new byte[0] : head),
                    range,
                    new ByteArrayInputStream(
                        (isLast ? "" : "</" + root + ">").getBytes(ISO_8859_1))))),
        isFirst ? 0 : split.range().before() - (text.lines().count() - 1));
  }

  private List<FileSplit.Range> cut(@Nullable String element, long splitBytes) throws IOException {
    List<FileSplit.Range> ranges = new ArrayList<>();
    FileSplit.Range open = new FileSplit.Range(0, 0, 0, 0, 0, 0);
    String root = "";
    long head = 0;
    long records = 0;
    int depth = 0;
    while (skipTo('<')) {
      long at = position() - 1;
      boolean isDue = depth == 1 && at - open.start() >= splitBytes && records > open.records();
      long linesBefore = isDue ? countLines() : 0;
      int first = read();
      if (first == '?') {
        skipPast('?', 1);
      } else if (first == '!') {
        int kind = read();
        if (kind != '-' && kind != '[') {
          return List.of();
        }
        read();
        skipPast(kind == '-' ? '-' : ']', 2);
      } else if (first == '/') {
        depth--;
      } else {
        String name = name(first, depth < 2);
        if (depth == 1
            && element != null
            && !element.equals(name)
            && !element.equals(root + "/" + name)) {
          return List.of();
        } else if (isDue) {
          ranges.add(open.endingAt(at, head));
          open = new FileSplit.Range(at, at, linesBefore, 0, head, records);
        }
        records += depth == 1 ? 1 : 0;
        boolean isRoot = depth == 0;
        depth += endsEmpty() ? 0 : 1;
        if (isRoot
            && (head > 0
                || name.equals(element)
                || name.endsWith(":" + element)
                || position() > Checksums.BLOCK_BYTES)) {
          return List.of();
        } else if (isRoot) {
          root = name;
          head = position();
        }
      }
    }
    ranges.add(open.endingAt(position(), head));
    return ranges;
  }

  private String name(int first, boolean wanted) throws IOException {
    StringBuilder name = new StringBuilder();
    for (int c = first; c > ' ' && c != '>' && c != '/'; c = read()) {
      if (wanted && name.length() < MOST_NAME_BYTES) {
        name.append((char) c);
      }
    }
    return name.toString();
  }

  /** Reads the rest of a start tag, from the character after its name. */
  private boolean endsEmpty() throws IOException {
    int before = 0;
    for (int c = last; c >= 0 && c != '>'; c = read()) {
      if (c == '"' || c == '\'') {
        skipTo(c);
      }
      before = c;
    }
    return before == '/';
  }

  /** Up to a closing bracket that follows so many of this mark. */
  private void skipPast(int mark, int count) throws IOException {
    int marks = 0;
    for (int c = read(); c >= 0 && !(c == '>' && marks >= count); c = read()) {
      marks = c == mark ? marks + 1 : 0;
    }
  }

  private boolean skipTo(int wanted) throws IOException {
    do {
      int at = chunk.indexOf(wanted, next);
      next = at < 0 ? chunk.length() : at + 1;
      if (at >= 0) {
        return true;
      }
    } while (fill());
    return false;
  }

  private int read() throws IOException {
    last = next < chunk.length() || fill() ? chunk.charAt(next++) : -1;
    return last;
  }

  private boolean fill() throws IOException {
    countLines();
    passed += chunk.length();
    next = 0;
    counted = 0;
    chunk = new String(bytes, 0, in.readNBytes(bytes, 0, bytes.length), ISO_8859_1);
    return !chunk.isEmpty();
  }

  /** How many lines have ended so far, each with a CR, an LF or both. */
  private long countLines() {
    String text = chunk.substring(counted, next);
    for (int at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
      lines++;
    }
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines += (at == 0 ? afterReturn : text.charAt(at - 1) == '\r') ? 0 : 1;
    }
    afterReturn = text.isEmpty() ? afterReturn : text.endsWith("\r");
    counted = next;
    return lines;
  }

  private long position() {
    return passed + next;
  }
}
