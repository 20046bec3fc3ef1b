package dev.graphloom.internal.shuffle;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What the key of a {@code GroupByKey} is: the identity tuple itself, or a hash partition of it.
 *
 * @param partitions zero for one group per identity
 */
public record Grouping(int partitions) implements Serializable {
  public static final Grouping PER_IDENTITY = new Grouping(0);
  public static final String PACKED_NAME = "packed";
  public static final String PER_IDENTITY_NAME = "per-identity";

  public boolean isPacked() {
    return partitions > 0;
  }

  /** As {@code --shuffle} and the ledger call it. */
  public String name() {
    return isPacked() ? PACKED_NAME : PER_IDENTITY_NAME;
  }

  /** The key of the group to which an entry goes. Others can send to it there. */
  public byte[] address(Entry entry) {
    return isPacked()
        ? partitionAddress(partition(entry))
        : Arrays.copyOf(entry.buffer(), entry.groupLength());
  }

  /** A follower's state is laid out by this, so it never changes. */
  int partition(Entry entry) {
    byte[] bytes = entry.buffer();
    long hash = 0;
    for (int i = 0, end = entry.placeLength(); i < end; i++) {
      hash = (hash ^ bytes[i]) * 0x100000001b3L + 1;
    }
    hash = (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
    return (int) ((hash >>> 33) % partitions);
  }

  static byte[] partitionAddress(int partition) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(partition).array();
  }
}
