package dev.graphloom.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing byte buffer with the encodings that elements use. */
public class ByteSink {
  /** Up to here, copying each character is quicker than making an array of them. */
  private static final int SHORT_TEXT = 40;

  private byte[] bytes;
  private int size;

  public ByteSink() {
    this.bytes = new byte[128];
  }

  public final int size() {
    return size;
  }

  /** The buffer itself; valid up to {@link #size} and until the next write. */
  public final byte[] buffer() {
    return bytes;
  }

  public final byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  public final void clear() {
    size = 0;
  }

  public final void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  /** Seven bits a byte: short for small numbers that are not negative. */
  public final void writeCount(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  public final void writeSigned(long value) {
    writeCount((value << 1) ^ (value >> 63));
  }

  /** Eight bytes, the highest first, so that byte order is numeric order from zero up. */
  public final void writeFixed(long value) {
    reserve(Long.BYTES);
    for (int shift = 56; shift >= 0; shift -= 8) {
      bytes[size++] = (byte) (value >>> shift);
    }
  }

  /**
   * As few bytes as it needs, after their number, so that byte order is numeric order from zero up.
   */
  public final void writeOrdered(long value) {
    reserve(1 + Long.BYTES);
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) / 8;
    bytes[size++] = (byte) length;
    for (int shift = 8 * (length - 1); shift >= 0; shift -= 8) {
      bytes[size++] = (byte) (value >>> shift);
    }
  }

  public final void writeFlag(boolean flag) {
    writeByte(flag ? 1 : 0);
  }

  public final void writeText(String text) {
    if (text.length() > SHORT_TEXT || !writeIfAscii(text)) {
      writeBytes(text.getBytes(UTF_8));
    }
  }

  private boolean writeIfAscii(String text) {
    int length = text.length();
    reserve(1 + length);
    byte[] to = bytes;
    int start = size + 1;
    int bits = 0;
    for (int i = 0; i < length; i++) {
      char next = text.charAt(i);
      bits |= next;
      to[start + i] = (byte) next;
    }
    if (bits > Byte.MAX_VALUE) {
      return false;
    }
    to[size] = (byte) length;
    size = start + length;
    return true;
  }

  /** With their length. */
  public final void writeBytes(byte[] value) {
    writeCount(value.length);
    writeRaw(value, 0, value.length);
  }

  public final void writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      grow(more);
    }
  }

  private void grow(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
  }
}
