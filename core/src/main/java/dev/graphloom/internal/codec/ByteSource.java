package dev.graphloom.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Reads what a {@link ByteSink} wrote. */
public final class ByteSource {
  private final byte[] bytes;
  private final int end;
  private int position;

  public ByteSource(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public ByteSource(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
  }

  public boolean hasMore() {
    return position < end;
  }

  public int position() {
    return position;
  }

  public void skip(int length) {
    position += length;
  }

  public int readByte() {
    return bytes[position++] & 0xff;
  }

  public long readCount() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public int readInt() {
    return (int) readCount();
  }

  public long readSigned() {
    long folded = readCount();
    return (folded >>> 1) ^ -(folded & 1);
  }

  public long readFixed() {
    long value = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      value = (value << 8) | readByte();
    }
    return value;
  }

  public long readOrdered() {
    long value = 0;
    for (int left = readByte(); left > 0; left--) {
      value = (value << 8) | readByte();
    }
    return value;
  }

  public boolean readFlag() {
    return readByte() != 0;
  }

  public String readText() {
    int length = readInt();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public byte[] readBytes() {
    int length = readInt();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  /** As {@link #readBytes}, but in place. */
  public ByteSource readPart() {
    int length = readInt();
    position += length;
    return new ByteSource(bytes, position - length, position);
  }

  /** Copies what lies between an earlier position and this one. */
  public void copySince(int start, ByteSink out) {
    out.writeRaw(bytes, start, position - start);
  }

  /** Copies what has not been read, which stays unread. */
  public void copyRest(ByteSink out) {
    out.writeRaw(bytes, position, end - position);
  }

  /** Whether both have the same bytes left. */
  public boolean hasSameRest(ByteSource other) {
    return Arrays.equals(bytes, position, end, other.bytes, other.position, other.end);
  }

  /** Passes over these bytes if they come next. */
  public boolean skipIfNext(ByteSink expected) {
    int after = position + expected.size();
    boolean isNext =
        after <= end
            && Arrays.equals(bytes, position, after, expected.buffer(), 0, expected.size());
    position = isNext ? after : position;
    return isNext;
  }

  /** Goes back to an earlier position. */
  public void rewind(int earlier) {
    position = earlier;
  }

  /** A copy of what has not been read, which stays unread. */
  public byte[] rest() {
    return Arrays.copyOfRange(bytes, position, end);
  }
}
