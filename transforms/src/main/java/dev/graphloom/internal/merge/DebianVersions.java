package dev.graphloom.internal.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.internal.codec.ByteSink;

/** The order of Debian Policy 5.6.12, as bytes: epoch, then upstream version, then revision. */
final class DebianVersions {
  private static final int TILDE = 1;
  private static final int END = 2;
  private static final int AFTER_LETTERS = 128;
  private static final int BEYOND_ASCII = 255;

  private DebianVersions() {}

  static void writeSortKey(String version, ByteSink out) {
    String text = version.strip();
    int colon = text.indexOf(':');
    String rest = text.substring(colon + 1);
    int hyphen = rest.lastIndexOf('-');
    writePart(colon < 0 ? "" : text.substring(0, colon), out);
    writePart(hyphen < 0 ? rest : rest.substring(0, hyphen), out);
    writePart(hyphen < 0 ? "" : rest.substring(hyphen + 1), out);
  }

  /** Runs of other characters and of digits take turns. Either may be empty at first or at last. */
  private static void writePart(String part, ByteSink out) {
    byte[] bytes = part.getBytes(UTF_8);
    int at = 0;
    do {
      while (at < bytes.length && !isDigit(bytes[at])) {
        writeCharacter(bytes[at++] & 0xff, out);
      }
      out.writeByte(END);
      while (at < bytes.length && bytes[at] == '0') {
        at++;
      }
      int start = at;
      while (at < bytes.length && isDigit(bytes[at])) {
        at++;
      }
      out.writeOrdered(at - start);
      out.writeRaw(bytes, start, at - start);
    } while (at < bytes.length);
    out.writeByte(END);
  }

  private static void writeCharacter(int c, ByteSink out) {
    if (c == '~') {
      out.writeByte(TILDE);
    } else if (c > '~') {
      out.writeByte(BEYOND_ASCII);
      out.writeByte(c);
    } else {
      out.writeByte(Character.isLetter(c) ? c : AFTER_LETTERS + c);
    }
  }

  private static boolean isDigit(byte c) {
    return c >= '0' && c <= '9';
  }
}
