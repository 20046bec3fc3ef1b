package dev.graphloom.internal.shuffle;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Sorts entries a few bytes of their keys at a time, as plain numbers. Comparing whole entries
 * would chase two pointers at each step, and reread the long prefixes that keys share.
 */
final class SliceSort {
  private static final int INDEX_BITS = 23;
  private static final int STEP_BYTES = 5;
  private static final int FEWEST = 8;

  /** Keys that agree this far are left to plain comparison, which also bounds the recursion. */
  private static final int DEEPEST = 100;

  private final Slice[] entries;
  private final Slice[] moved;
  private final long[] numbers;

  private SliceSort(Slice[] entries) {
    this.entries = entries;
    this.moved = new Slice[entries.length];
    this.numbers = new long[entries.length];
  }

  static void sort(List<Slice> list) {
    if (list.size() < FEWEST || list.size() >= 1 << INDEX_BITS) {
      Collections.sort(list);
      return;
    }
    Slice[] entries = list.toArray(new Slice[0]);
    new SliceSort(entries).sort(0, entries.length, 0);
    for (int i = 0; i < entries.length; i++) {
      list.set(i, entries[i]);
    }
  }

  /** The entries of the range agree up to the offset. */
  private void sort(int from, int to, int offset) {
    if (to - from < FEWEST || offset >= DEEPEST || !number(from, to, offset)) {
      Arrays.sort(entries, from, to);
      return;
    }
    Arrays.sort(numbers, from, to);
    for (int i = from; i < to; i++) {
      moved[i] = entries[(int) (numbers[i] & ((1 << INDEX_BITS) - 1))];
    }
    System.arraycopy(moved, from, entries, from, to - from);
    int start = from;
    while (start < to) {
      int end = start + 1;
      while (end < to && numbers[end] >>> INDEX_BITS == numbers[start] >>> INDEX_BITS) {
        end++;
      }
      if (end - start > 1) {
        sort(start, end, offset + STEP_BYTES);
      }
      start = end;
    }
  }

  /** False if every key has ended. */
  private boolean number(int from, int to, int offset) {
    boolean more = false;
    for (int i = from; i < to; i++) {
      more |= entries[i].keyLength() > offset;
      numbers[i] = entries[i].keyBytes(offset, STEP_BYTES) << INDEX_BITS | i;
    }
    return more;
  }
}
