package dev.graphloom.internal.shuffle;

import java.util.Iterator;
import java.util.List;

/**
 * Walks sorted entries, which lie all over the heap. A fold would wait for memory at each, so some
 * are touched at a time beforehand, and the processor fetches those side by side.
 */
final class ReadAhead implements Iterator<Slice> {
  private static final int ENTRIES = 64;

  private final List<Slice> entries;
  private int next;

  @SuppressWarnings("UnusedVariable") // without it the JIT compiler would drop the reads
  private int touched;

  ReadAhead(List<Slice> entries) {
    this.entries = entries;
  }

  @Override
  public boolean hasNext() {
    return next < entries.size();
  }

  @Override
  public Slice next() {
    if (next % ENTRIES == 0) {
      for (int i = Math.min(entries.size(), next + ENTRIES) - 1; i >= next; i--) {
        touched += entries.get(i).touch();
      }
    }
    return entries.get(next++);
  }
}
