package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Carries an oversized block through a {@code GroupByKey} in parts. Beam's Flink runner joins a
 * bundle's blocks of one key into one record, and fails if that exceeds a sort buffer, so blocks
 * must stay small whatever their entries are. An instance joins the parts of one group.
 */
final class Fragments {
  static final int MOST_BYTES = 72 << 10;

  /** No block starts so: as an entry's lengths, it would be a key shorter than its group. */
  private static final short MARK = 0x0100;

  private static final int HEADER_BYTES = Short.BYTES + 2 * Long.BYTES + 2 * Integer.BYTES;
  private static final byte[] NO_ENTRIES = {};

  private final Map<UUID, Partial> partial = new HashMap<>();

  private static final class Partial {
    final byte[] block;
    int filled;

    Partial(int length) {
      this.block = new byte[length];
    }
  }

  /** Hands over the block, whole if it is small enough. */
  static void send(ByteSink block, Consumer<byte[]> receiver) {
    if (block.size() <= MOST_BYTES) {
      receiver.accept(block.toArray());
      return;
    }
    UUID id = UUID.randomUUID();
    for (int offset = 0; offset < block.size(); offset += MOST_BYTES) {
      int length = Math.min(MOST_BYTES, block.size() - offset);
      receiver.accept(
          ByteBuffer.allocate(HEADER_BYTES + length)
              .putShort(MARK)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits())
              .putInt(block.size())
              .putInt(offset)
              .put(block.buffer(), offset, length)
              .array());
    }
  }

  /** The block that this completes, in any order of arrival; an empty one until then. */
  byte[] receive(byte[] arrived) {
    ByteBuffer in = ByteBuffer.wrap(arrived);
    if (arrived.length < HEADER_BYTES || in.getShort() != MARK) {
      return arrived;
    }
    UUID id = new UUID(in.getLong(), in.getLong());
    int length = in.getInt();
    int offset = in.getInt();
    Partial whole = partial.computeIfAbsent(id, key -> new Partial(length));
    whole.filled += in.remaining();
    in.get(whole.block, offset, in.remaining());
    if (whole.filled < length) {
      return NO_ENTRIES;
    }
    partial.remove(id);
    return whole.block;
  }
}
