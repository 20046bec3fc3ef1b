package dev.graphloom.internal.shuffle;

import java.util.Arrays;

/**
 * A stable radix sort of entries, eight bytes of their keys at a time. Comparing whole entries
 * would wait for memory at each step, and reread the long prefixes that keys share.
 */
final class SliceSort {
  private static final int FEWEST_DISTRIBUTED = 24;
  private static final int FEWEST_NUMBERED = 4;
  private static final int DIGITS = 1 << Byte.SIZE;

  /** Keys that agree this far are left to plain comparison, which also bounds the recursion. */
  private static final int DEEPEST = 104;

  private final HeldEntries entries;

  /** The entries' places, in the order so far, and beside each the bytes that are being sorted. */
  private final long[] places;

  private final long[] numbers;
  private final long[] movedPlaces;
  private final long[] movedNumbers;

  private SliceSort(HeldEntries entries, long[] places, int size) {
    this.entries = entries;
    this.places = places;
    this.numbers = new long[size];
    this.movedPlaces = new long[size];
    this.movedNumbers = new long[size];
  }

  /** Sorts the first so many places. */
  static void sort(HeldEntries entries, long[] places, int size) {
    if (size > 1) {
      new SliceSort(entries, places, size).sortFrom(0, size, 0);
    }
  }

  /** The entries of the range agree up to the offset. */
  private void sortFrom(int from, int to, int offset) {
    if (to - from < FEWEST_NUMBERED) {
      insertByKey(from, to);
    } else if (offset < DEEPEST && number(from, to, offset)) {
      sortNumbered(from, to, offset);
    } else {
      Long[] boxed = new Long[to - from];
      Arrays.setAll(boxed, i -> places[from + i]);
      Arrays.sort(boxed, this::compare);
      for (int i = from; i < to; i++) {
        places[i] = boxed[i - from];
      }
    }
  }

  private void sortNumbered(int from, int to, int offset) {
    if (to - from < FEWEST_DISTRIBUTED) {
      insertByNumber(from, to);
      sortTies(from, to, offset);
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

  private void sortTies(int from, int to, int offset) {
    int start = from;
    for (int end = from + 1; end <= to; end++) {
      if (end == to || numbers[end] != numbers[start]) {
        if (end - start > 1) {
          sortFrom(start, end, offset + Long.BYTES);
        }
        start = end;
      }
    }
  }

  /** False if every key has ended. */
  private boolean number(int from, int to, int offset) {
    boolean more = false;
    for (int i = from; i < to; i++) {
      Slice entry = entries.entry(places[i]);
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
      int at = next[(int) (numbers[i] >>> shift) & (DIGITS - 1)]++;
      movedNumbers[at] = numbers[i];
      movedPlaces[at] = places[i];
    }
    System.arraycopy(movedNumbers, from, numbers, from, to - from);
    System.arraycopy(movedPlaces, from, places, from, to - from);
    return next;
  }

  private void insertByNumber(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long number = numbers[i];
      long place = places[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(numbers[at - 1], number) > 0; at--) {
        numbers[at] = numbers[at - 1];
        places[at] = places[at - 1];
      }
      numbers[at] = number;
      places[at] = place;
    }
  }

  private void insertByKey(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long place = places[i];
      int at = i;
      for (; at > from && compare(places[at - 1], place) > 0; at--) {
        places[at] = places[at - 1];
      }
      places[at] = place;
    }
  }

  private int compare(long left, long right) {
    return entries.entry(left).compareTo(entries.entry(right));
  }
}
