package dev.graphloom.internal.shuffle;

import java.util.Arrays;
import java.util.Iterator;

/**
 * The entries of some blocks, each known by its place alone. An object for each would live as long
 * as the partition does, and the garbage collector would copy them all several times.
 */
final class HeldEntries {
  /** Its place and its number, twice over for sorting, and room to grow. */
  private static final int BYTES_FOR_AN_ENTRY = 48;

  private static final int READ_AHEAD = 64;

  private byte[][] blocks = new byte[1][];
  private int blockCount;
  private long blockBytes;

  /** Each is a block's number above a position in it. */
  private long[] places = new long[4];

  private int size;

  /** Of the heap. */
  long bytes() {
    return blockBytes + (long) BYTES_FOR_AN_ENTRY * size;
  }

  void add(byte[] block) {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
    }
    for (int at = 0; at < block.length; at = Slice.at(block, at).end()) {
      if (size == places.length) {
        places = Arrays.copyOf(places, 2 * size);
      }
      places[size++] = (long) blockCount << Integer.SIZE | at;
    }
    blocks[blockCount++] = block;
    blockBytes += block.length;
  }

  Slice entry(long place) {
    return Slice.at(blocks[(int) (place >>> Integer.SIZE)], (int) place);
  }

  /** Equal keys stay in the order in which they were added. */
  Iterator<Slice> sorted() {
    SliceSort.sort(this, places, size);
    return new InOrder();
  }

  /**
   * Sorted entries lie all over the heap. A fold would wait for memory at each, so some are found
   * at a time, and the processor fetches those side by side.
   */
  private final class InOrder implements Iterator<Slice> {
    private int next;

    @SuppressWarnings("UnusedVariable") // without it the JIT compiler would drop the reads
    private int touched;

    @Override
    public boolean hasNext() {
      return next < size;
    }

    @Override
    public Slice next() {
      if (next % READ_AHEAD == 0) {
        touch(next, Math.min(size, next + READ_AHEAD));
      }
      return entry(places[next++]);
    }

    private void touch(int from, int to) {
      int sum = 0;
      for (int i = from; i < to; i++) {
        byte[] block = blocks[(int) (places[i] >>> Integer.SIZE)];
        int at = (int) places[i];
        sum += block[at] + block[Math.min(at + 64, block.length - 1)];
      }
      touched += sum;
    }
  }
}
