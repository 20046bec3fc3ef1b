package dev.graphloom.internal.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The shuffles of one job on a runner that holds them in this process's heap. Blocks wait in a
 * {@link Spill}, so that only their places are held. What is held all the same is counted, and
 * fails the job while there is still room to say why.
 */
final class HeapShuffle implements AutoCloseable {
  /** No block starts so, for the reason that none starts like a part of {@link Fragments}. */
  private static final short MARK = 0x0300;

  private static final int HEADER_BYTES = Short.BYTES + Long.BYTES + Integer.BYTES;
  private static final int SMALLEST_SPILLED_BYTES = 256;

  /** A job that holds less than this needs no file. */
  private static final long UNSPILLED_BYTES = 8 << 20;

  /** What the DirectRunner keeps for each, by measurement. */
  private static final int BYTES_FOR_A_KEY = 3_300;

  private static final int BYTES_FOR_A_VALUE = 100;

  private static final Map<String, HeapShuffle> OPEN = new ConcurrentHashMap<>();

  private final byte[] name = UUID.randomUUID().toString().getBytes(UTF_8);
  private final Spill spill;
  private final Set<Key> keys = ConcurrentHashMap.newKeySet();
  private final AtomicLong held = new AtomicLong();
  private final long most = Runtime.getRuntime().maxMemory() / 5 * 3;

  private record Key(Channel channel, ByteBuffer address) {}

  /** The folder is on this machine. */
  HeapShuffle(Path folder) {
    this.spill = new Spill(folder);
  }

  /** Opens it to the workers. */
  Transit transit() {
    String text = new String(name, UTF_8);
    OPEN.put(text, this);
    return new Transit.InTheHeap(text);
  }

  static @Nullable HeapShuffle named(String name) {
    return OPEN.get(name);
  }

  /** Returns what to send in the block's place. */
  byte[] take(Channel channel, byte[] address, byte[] block) {
    byte[] sent =
        block.length < SMALLEST_SPILLED_BYTES || held.get() < UNSPILLED_BYTES
            ? block
            : placeOf(block);
    boolean isNew = keys.add(new Key(channel, ByteBuffer.wrap(address)));
    long cost = (isNew ? BYTES_FOR_A_KEY : 0L) + BYTES_FOR_A_VALUE + address.length + sent.length;
    if (held.addAndGet(cost) > most) {
      throw new LoadException(
          "the DirectRunner holds the keys of the shuffle in the heap, and these are over the limit of "
              + (most >> 20)
              + " MB; use the packed shuffle or Flink, or give Java a larger heap; in your own"
              + " pipeline, withPackedShuffle(n) makes n keys");
    }
    return sent;
  }

  /** The block for which this stands; itself unless it is a place. */
  static byte[] fetch(byte[] arrived) {
    ByteBuffer place = ByteBuffer.wrap(arrived);
    if (arrived.length < HEADER_BYTES || place.getShort() != MARK) {
      return arrived;
    }
    String name = new String(arrived, HEADER_BYTES, arrived.length - HEADER_BYTES, UTF_8);
    return requireNonNull(named(name), "the job is over")
        .spill
        .read(place.getLong(), place.getInt());
  }

  @Override
  public void close() {
    OPEN.remove(new String(name, UTF_8));
    spill.close();
  }

  private byte[] placeOf(byte[] block) {
    return ByteBuffer.allocate(HEADER_BYTES + name.length)
        .putShort(MARK)
        .putLong(spill.append(block))
        .putInt(block.length)
        .put(name)
        .array();
  }
}
