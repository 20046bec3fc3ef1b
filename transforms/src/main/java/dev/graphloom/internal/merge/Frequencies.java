package dev.graphloom.internal.merge;

/**
 * Tells frequent keys from the rest without keeping any. Keys may share a counter, so a rare one
 * can pass for frequent, but a frequent one stays so until {@link #clear}.
 */
final class Frequencies {
  private static final int BITS = 16;

  /** Each counts from {@link #floor}, so that clearing need not touch them. */
  private long[] counts = {};

  private long floor;

  /** Counts a key, and says whether it had been met at least so often before. */
  boolean exceeds(int hash, int times) {
    if (counts.length == 0) {
      counts = new long[1 << BITS];
    }
    int slot = (hash * 0x9e3779b9) >>> (Integer.SIZE - BITS);
    long before = Math.max(0, counts[slot] - floor);
    counts[slot] = floor + Math.min(before + 1, times);
    return before >= times;
  }

  void clear() {
    floor += Integer.MAX_VALUE;
  }
}
