package dev.graphloom.internal.shuffle;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A stable radix sort of entries, eight bytes of their keys at a time. Comparing whole entries
 * would chase two pointers at each step, and reread the long prefixes that keys share.
 */
final class SliceSort {

  private static final int FEWEST = 24;
  private static final int DIGITS = 1 << Byte.SIZE;

  /** Keys that agree this far are left to plain comparison, which also bounds the recursion. */
  private static final int DEEPEST = 104;

  private final Slice[] entries;

  /** The entries' places, in the order so far, and beside each the bytes that are being sorted. */
  private final int[] order;

  private final long[] numbers;
  private final int[] movedOrder;
  private final long[] movedNumbers;

  private SliceSort(Slice[] entries) {
    this.entries = entries;
    this.order = new int[entries.length];
    this.numbers = new long[entries.length];
    this.movedOrder = new int[entries.length];
    this.movedNumbers = new long[entries.length];
    Arrays.setAll(order, place -> place);
  }

  static void sort(List<Slice> list) {
    if (list.size() < FEWEST) {
      Collections.sort(list);
      return;
    }
    SliceSort sorting = new SliceSort(list.toArray(new Slice[0]));
    sorting.sortFrom(0, list.size(), 0);
    for (int i = 0; i < sorting.order.length; i++) {
      list.set(i, sorting.entries[sorting.order[i]]);
    }
  }

  /** The entries of the range agree up to the offset. */
  private void sortFrom(int from, int to, int offset) {
    if (offset < DEEPEST && number(from, to, offset)) {
      sortNumbered(from, to, offset);
      return;
    }
    Integer[] places = new Integer[to - from];
    Arrays.setAll(places, i -> order[from + i]);
    Arrays.sort(places, (left, right) -> entries[left].compareTo(entries[right]));
    for (int i = from; i < to; i++) {
      order[i] = places[i - from];
    }
  }

  private void sortNumbered(int from, int to, int offset) {
    if (to - from < FEWEST) {
      insert(from, to);
      return;
    }
    long differing = differingBits(from, to);
    if (differing == 0) {
      sortFrom(from, to, offset + Long.BYTES);
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    int start = from;
    for (int end : distribute(from, to, shift)) {
      if (end - start > 1) {
        sortNumbered(start, end, offset);
      }
      start = end;
    }
  }

  /** False if every key has ended. */
  private boolean number(int from, int to, int offset) {
    boolean more = false;
    for (int i = from; i < to; i++) {
      Slice entry = entries[order[i]];
      more |= entry.keyLength() > offset;
      numbers[i] = entry.keyBytes(offset);
    }
    return more;
  }

  private long differingBits(int from, int to) {
    long bits = 0;
    for (int i = from + 1; i < to; i++) {
      bits |= numbers[i] ^ numbers[from];
    }
    return bits;
  }

  /** Sorts by one digit, and returns where the entries of each digit end. */
  private int[] distribute(int from, int to, int shift) {
    int[] next = new int[DIGITS];
    for (int i = from; i < to; i++) {
      next[(int) (numbers[i] >>> shift) & (DIGITS - 1)]++;
    }
    int start = from;
    for (int digit = 0; digit < DIGITS; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) (numbers[i] >>> shift) & (DIGITS - 1)]++;
      movedNumbers[place] = numbers[i];
      movedOrder[place] = order[i];
    }
    System.arraycopy(movedNumbers, from, numbers, from, to - from);
    System.arraycopy(movedOrder, from, order, from, to - from);
    return next;
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long number = numbers[i];
      int entry = order[i];
      int place = i;
      for (; place > from && follows(place - 1, number, entry); place--) {
        numbers[place] = numbers[place - 1];
        order[place] = order[place - 1];
      }
      numbers[place] = number;
      order[place] = entry;
    }
  }

  private boolean follows(int place, long number, int entry) {
    return numbers[place] == number
        ? entries[order[place]].compareTo(entries[entry]) > 0
        : Long.compareUnsigned(numbers[place], number) > 0;
  }
}
