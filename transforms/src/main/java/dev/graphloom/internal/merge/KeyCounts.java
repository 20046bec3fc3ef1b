package dev.graphloom.internal.merge;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.KeyNumbers;
import java.util.Arrays;

/** Some counts for each of many encoded keys. */
final class KeyCounts {
  private final int width;
  private final KeyNumbers keys = new KeyNumbers();
  private long[] counts;

  KeyCounts(int width) {
    this.width = width;
    this.counts = new long[width];
  }

  int size() {
    return keys.size();
  }

  int keyBytes() {
    return keys.keyBytes();
  }

  int numberOf(ByteSink key) {
    int number = keys.add(key);
    if (number * width == counts.length) {
      counts = Arrays.copyOf(counts, 2 * counts.length);
    }
    return number;
  }

  void increment(int number, int column) {
    counts[number * width + column]++;
  }

  long count(int number, int column) {
    return counts[number * width + column];
  }

  ByteSource key(int number) {
    return keys.key(number);
  }

  void writeCounts(int number, ByteSink out) {
    for (int column = 0; column < width; column++) {
      out.writeCount(count(number, column));
    }
  }

  void clear() {
    Arrays.fill(counts, 0, keys.size() * width, 0);
    keys.clear();
  }
}
