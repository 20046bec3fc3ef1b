package dev.graphloom.internal.codec;

import java.util.Arrays;

/**
 * Numbers encoded keys from zero, as they are first met, in a few flat arrays. With an object for
 * each key, a lookup spends most of its time waiting for memory.
 */
public final class KeyNumbers {
  public static final int ABSENT = -1;

  private static final int FIRST_ROOM = 8;

  private final ByteSink keys = new ByteSink();

  /** Each holds a key's hash above its number plus one, or zero. At most half are taken. */
  private long[] slots = new long[2 * FIRST_ROOM];

  private int[] starts = new int[FIRST_ROOM + 1];
  private int size;

  public int size() {
    return size;
  }

  public int keyBytes() {
    return keys.size();
  }

  /** The key's number, which is new if the key is. */
  public int add(ByteSink key) {
    if (2 * size == slots.length) {
      grow();
    }
    int hash = hash(key);
    int slot = slotOf(key, hash);
    if (slots[slot] == 0) {
      keys.writeRaw(key.buffer(), 0, key.size());
      starts[++size] = keys.size();
      slots[slot] = (long) hash << Integer.SIZE | size;
    }
    return (int) slots[slot] - 1;
  }

  /** The key's number, or {@link #ABSENT}. */
  public int find(ByteSink key) {
    return (int) slots[slotOf(key, hash(key))] - 1;
  }

  public ByteSource key(int number) {
    return new ByteSource(keys.buffer(), starts[number], starts[number + 1]);
  }

  public void clear() {
    Arrays.fill(slots, 0);
    keys.clear();
    size = 0;
  }

  /** The slot that holds the key, or else the empty one where it belongs. */
  private int slotOf(ByteSink key, int hash) {
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int number = (int) slots[slot] - 1;
      if ((int) (slots[slot] >> Integer.SIZE) == hash
          && Arrays.equals(
              keys.buffer(), starts[number], starts[number + 1], key.buffer(), 0, key.size())) {
        break;
      }
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    starts = Arrays.copyOf(starts, old.length + 1);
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
    return (int) ByteWords.hash(key.buffer(), key.size());
  }
}
