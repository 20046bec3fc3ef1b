package dev.graphloom.internal.shuffle;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The form in which blocks pass a {@code GroupByKey}, which depends on where the runner keeps them.
 */
sealed interface Transit extends Serializable {
  /** Where the blocks of a crowded partition wait, if anywhere. */
  default @Nullable Overflow overflow() {
    return null;
  }

  /** Whether {@link GroupSizes} must guard the runner. */
  default boolean weighsGroups() {
    return false;
  }

  Wrapper open();

  /** Serves one bundle. */
  interface Wrapper {
    /** What to send in the block's place. */
    byte[] wrap(Channel channel, byte[] address, byte[] block);
  }

  /** The block for which this stands. */
  static byte[] unwrap(byte[] arrived) {
    return HeapShuffle.fetch(Overflow.fetch(Compressed.restore(arrived)));
  }

  /** For the DirectRunner, which holds all that it is given. */
  record InTheHeap(String shuffle) implements Transit {
    @Override
    public Wrapper open() {
      HeapShuffle own = HeapShuffle.named(shuffle);
      // A pipeline may be built with one runner's options, and given to another.
      return own == null ? (channel, address, block) -> block : own::take;
    }
  }

  /** For runners that sort on disk. */
  record OnDisk(@Nullable Overflow overflow, boolean weighsGroups) implements Transit {
    @Override
    public Wrapper open() {
      Compressed compressed = new Compressed();
      return (channel, address, block) -> compressed.of(block);
    }
  }
}
