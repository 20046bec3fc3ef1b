package dev.graphloom.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Takes bytes eight at a time. */
public final class ByteWords {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private ByteWords() {}

  /** Eight bytes as a number, the highest first, with zeros from the end on. */
  public static long at(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length <= 0) {
      return 0;
    }
    if (start + Long.BYTES <= bytes.length) {
      long word = (long) LONGS.get(bytes, start);
      return length >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * length));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[start + i] & 0xffL) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return word;
  }

  /** A hash of the first bytes, for tables in memory. */
  public static long hash(byte[] bytes, int length) {
    long hash = length;
    for (int start = 0; start < length; start += Long.BYTES) {
      hash = mix(hash ^ at(bytes, start, length));
    }
    return mix(hash);
  }

  private static long mix(long bits) {
    long product = (bits ^ (bits >>> 32)) * GOLDEN_RATIO;
    return product ^ (product >>> 29);
  }
}
