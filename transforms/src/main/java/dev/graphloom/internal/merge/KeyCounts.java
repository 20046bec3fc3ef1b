package dev.graphloom.internal.merge;

import dev.graphloom.internal.codec.ByteSink;
import java.util.Arrays;

/**
 * Some counts for each of many encoded keys, in a few flat arrays. With an object for each key,
 * counting degrees spends most of its time waiting for memory.
 */
final class KeyCounts {
  private static final int FIRST_ROOM = 8;

  private final int width;
  private final ByteSink keys = new ByteSink();

  /** Each holds a key's hash above its number plus one, or zero. At most half are taken. */
  private long[] slots = new long[2 * FIRST_ROOM];

  private int[] starts = new int[FIRST_ROOM + 1];
  private long[] counts;
  private int size;

  KeyCounts(int width) {
    this.width = width;
    this.counts = new long[FIRST_ROOM * width];
  }

  int size() {
    return size;
  }

  int keyBytes() {
    return keys.size();
  }

  /** Keys are numbered from zero, as they are first met. */
  int numberOf(ByteSink key) {
    if (2 * size == slots.length) {
      grow();
    }
    int hash = hash(key);
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int number = (int) slots[slot] - 1;
      if ((int) (slots[slot] >> Integer.SIZE) == hash
          && Arrays.equals(
              keys.buffer(), starts[number], starts[number + 1], key.buffer(), 0, key.size())) {
        return number;
      }
    }
    keys.writeRaw(key.buffer(), 0, key.size());
    starts[++size] = keys.size();
    slots[slot] = (long) hash << Integer.SIZE | size;
    return size - 1;
  }

  void increment(int number, int column) {
    counts[number * width + column]++;
  }

  void writeKey(int number, ByteSink out) {
    out.writeRaw(keys.buffer(), starts[number], starts[number + 1] - starts[number]);
  }

  void writeCounts(int number, ByteSink out) {
    for (int column = 0; column < width; column++) {
      out.writeCount(counts[number * width + column]);
    }
  }

  void clear() {
    Arrays.fill(slots, 0);
    Arrays.fill(counts, 0, size * width, 0);
    keys.clear();
    size = 0;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    starts = Arrays.copyOf(starts, old.length + 1);
    counts = Arrays.copyOf(counts, old.length * width);
    for (long taken : old) {
      if (taken != 0) {
        int slot = (int) (taken >> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = taken;
      }
    }
  }

  private static int hash(ByteSink key) {
    byte[] bytes = key.buffer();
    long hash = 0;
    for (int i = 0; i < key.size(); i++) {
      hash = hash * 257 + bytes[i];
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> 32);
  }
}
