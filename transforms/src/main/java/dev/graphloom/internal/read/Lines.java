package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Cuts UTF-8 into lines at LF, CRLF or CR. Unlike the JDK's readers it holds at most a limit of any
 * line, knows its byte position, and leaves decoding to the parser.
 */
final class Lines implements AutoCloseable {
  /** How much of a record that is too large goes into the rejects. */
  static final int SHOWN_BYTES = 1000;

  private static final int REPLACEMENT_CHARACTER = 0xfffd;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  private final FileOrigin origin;
  private final InputStream in;
  private final long limit;
  private final byte[] chunk = new byte[1 << 16];
  private int next;
  private int filled;
  private byte[] line = new byte[1 << 12];
  private int kept;
  private long length;
  private String ending = "";
  private long number;
  private long position;

  Lines(FileOrigin origin, InputStream utf8, long linesBefore) {
    this.origin = origin;
    this.in = utf8;
    this.limit = Math.min(origin.limits().recordBytes(), LARGEST_ARRAY);
    this.number = linesBefore;
  }

  /** From the start of the file, for a look at its first lines. */
  static Lines of(FileOrigin origin) throws IOException {
    return new Lines(origin, origin.utf8(origin.file().open()), 0);
  }

  /** Moves to the next line, if there is one. */
  boolean advance() {
    kept = 0;
    length = 0;
    ending = "";
    while (ending.isEmpty() && hasMore()) {
      int end = next;
      while (end < filled && chunk[end] != '\n' && chunk[end] != '\r') {
        end++;
      }
      keep(end - next);
      next = end;
      if (end < filled) {
        ending = chunk[next++] == '\n' ? "\n" : "\r";
      }
    }
    if (ending.equals("\r") && hasMore() && chunk[next] == '\n') {
      next++;
      ending = "\r\n";
    }
    if (length == 0 && ending.isEmpty()) {
      return false;
    }
    number++;
    position += length + ending.length();
    return true;
  }

  /** Moves to the line with this number, or to the end. */
  void skipTo(long wanted) {
    boolean more = true;
    while (more && number < wanted) {
      more = advance();
    }
  }

  private boolean hasMore() {
    try {
      while (next == filled) {
        filled = in.read(chunk, 0, chunk.length);
        next = 0;
      }
      return filled >= 0;
    } catch (IOException e) {
      throw origin.damaged(number + 1, e);
    }
  }

  private void keep(int count) {
    int taken = (int) Math.min(count, limit - kept);
    if (kept + taken > line.length) {
      line = Arrays.copyOf(line, (int) Math.min(limit, 2L * (kept + taken)));
    }
    System.arraycopy(chunk, next, line, kept, taken);
    kept += taken;
    length += count;
  }

  long number() {
    return number;
  }

  /** The offset of the next line. */
  long position() {
    return position;
  }

  boolean isTooLarge() {
    return length > limit;
  }

  /** Valid up to {@link #size}, until the next advance. */
  byte[] bytes() {
    return line;
  }

  int size() {
    return kept;
  }

  String ending() {
    return ending;
  }

  /** The line without its ending; only its start if it is too large. */
  String text() {
    if (isTooLarge()) {
      return new String(line, 0, Math.min(kept, SHOWN_BYTES), UTF_8);
    }
    // The lenient decoder is much quicker, and leaves this character wherever it failed.
    String text = new String(line, 0, kept, UTF_8);
    try {
      return text.indexOf(REPLACEMENT_CHARACTER) < 0
          ? text
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(line, 0, kept)).toString();
    } catch (CharacterCodingException e) {
      throw origin.wrongEncoding(number);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
