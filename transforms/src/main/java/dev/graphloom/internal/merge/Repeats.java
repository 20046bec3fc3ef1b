package dev.graphloom.internal.merge;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How often a worker has met each key, and the earliest occurrence of each. It is all bytes, which
 * the garbage collector passes over.
 */
final class Repeats {
  private static final int MOST_KEYS = 100_000;
  private static final int MOST_BYTES = 16 << 20;

  private final KeyCounts counts = new KeyCounts(1);
  private final ByteSink earliest = new ByteSink();
  private int[] starts = new int[1];
  private Position furthest = Position.NOWHERE;

  /**
   * Counts an occurrence.
   *
   * @return if it is the earliest so far, where to write it, starting with its position
   */
  @Nullable ByteSink add(ByteSink key, Position at) {
    int number = counts.numberOf(key);
    if (number == starts.length) {
      starts = Arrays.copyOf(starts, 2 * number);
    }
    boolean isInOrder = at.compareTo(furthest) >= 0;
    boolean isEarliest =
        count(number) == 0 || (!isInOrder && at.compareTo(Position.read(earliest(number))) < 0);
    furthest = isInOrder ? at : furthest;
    counts.increment(number, 0);
    if (!isEarliest) {
      return null;
    }
    starts[number] = earliest.size();
    return earliest;
  }

  boolean isFull() {
    return size() >= MOST_KEYS || counts.keyBytes() + earliest.size() >= MOST_BYTES;
  }

  /** Keys are numbered from zero. */
  int size() {
    return counts.size();
  }

  ByteSource key(int number) {
    return counts.key(number);
  }

  long count(int number) {
    return counts.count(number, 0);
  }

  ByteSource earliest(int number) {
    return new ByteSource(earliest.buffer(), starts[number], earliest.size());
  }

  void clear() {
    if (size() > 0) {
      counts.clear();
      earliest.clear();
      furthest = Position.NOWHERE;
    }
  }
}
