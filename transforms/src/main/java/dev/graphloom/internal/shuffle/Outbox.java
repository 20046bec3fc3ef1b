package dev.graphloom.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a stage puts its results: entries, packed into blocks by address, and counts. */
public final class Outbox {
  private static final int BLOCK_BYTES = 64 << 10;

  /** With many partitions the buffers are emptied early, so that their sum stays bounded. */
  private static final int BUFFERED_BYTES = 24 << 20;

  /** A partition is crowded while it has more than this many times its share of a channel. */
  private static final int CROWDED_SHARES = 8;

  private static final int SMALLEST_FILE_BYTES = 4 << 10;
  private static final int FILE_BYTES = 4 << 20;

  private static final byte[] NO_ADDRESS = {};

  private final Grouping grouping;
  private final @Nullable Overflow overflow;
  private final Receiver receiver;
  private final IdentityHashMap<Channel, Partitions> buffers = new IdentityHashMap<>();
  private final IdentityHashMap<Channel, Map<ByteBuffer, ByteSink>> addressed =
      new IdentityHashMap<>();
  private final Entry entry = new Entry();
  private final Receipt receipt = new Receipt();
  private long buffered;
  private @Nullable Taker taker;

  /** Takes finished blocks. */
  public interface Receiver {
    void accept(Channel channel, byte[] address, byte[] block);
  }

  public Outbox(Grouping grouping, @Nullable Overflow overflow, Receiver receiver) {
    this.grouping = grouping;
    this.overflow = overflow;
    this.receiver = receiver;
  }

  /** Takes entries one by one. */
  public interface Taker {
    void accept(Channel channel, byte[] address, Slice entry);
  }

  /** For work in one process: nothing is packed, or held back. */
  public Outbox(Grouping grouping, Taker taker) {
    this(
        grouping,
        null,
        (channel, address, block) -> {
          throw new IllegalStateException("nothing is packed here");
        });
    this.taker = taker;
  }

  public Grouping grouping() {
    return grouping;
  }

  public Receipt receipt() {
    return receipt;
  }

  public Tally tally() {
    return receipt.tally();
  }

  /** An empty entry, valid until the next call of this method. */
  public Entry entry() {
    return entry.start();
  }

  /** Sends the entry to the group that its first part names. */
  public void send(Channel channel, Entry sent) {
    if (taker != null) {
      taker.accept(
          channel,
          grouping.address(sent),
          Slice.of(sent.toArray(), sent.groupLength(), sent.keyLength()));
      return;
    }
    if (channel.shuffled() && !grouping.isPacked()) {
      sendTo(channel, grouping.address(sent), sent);
      return;
    }
    Partitions partitions = buffers.get(channel);
    if (partitions == null) {
      partitions = new Partitions(channel);
      buffers.put(channel, partitions);
    }
    partitions.add(channel.shuffled() ? grouping.partition(sent) : 0, sent);
    flushIfFull();
  }

  /** Sends the entry to a group chosen outright. The address must not change afterwards. */
  public void sendTo(Channel channel, byte[] address, Entry sent) {
    ByteSink buffer =
        addressed
            .computeIfAbsent(channel, key -> new HashMap<>())
            .computeIfAbsent(
                ByteBuffer.wrap(address),
                key -> {
                  buffered += 256;
                  return new ByteSink();
                });
    if (append(sent, buffer)) {
      emit(channel, address, buffer);
    }
    flushIfFull();
  }

  /** Hands over every entry that is still buffered. */
  @SuppressWarnings("ByteBufferBackingArray") // each key wraps a whole array
  public void flush() {
    buffers.values().forEach(Partitions::flush);
    addressed.forEach(
        (channel, groups) ->
            groups.forEach((address, buffer) -> emit(channel, address.array(), buffer)));
    buffers.clear();
    addressed.clear();
    buffered = 0;
  }

  private boolean append(Entry sent, ByteSink buffer) {
    buffered -= buffer.size();
    sent.appendTo(buffer);
    buffered += buffer.size();
    return buffer.size() >= BLOCK_BYTES;
  }

  private void flushIfFull() {
    if (buffered > BUFFERED_BYTES) {
      flush();
    }
  }

  private void emit(Channel channel, byte[] address, ByteSink buffer) {
    if (buffer.size() > 0) {
      Fragments.send(buffer, block -> receiver.accept(channel, address, block));
      buffered -= buffer.size();
      buffer.clear();
    }
  }

  /** One channel's buffers, and how many bytes they have taken and passed to the runner. */
  private final class Partitions {
    private final Channel channel;
    private final @Nullable ByteSink[] open;
    private final long[] passed;
    private long taken;

    Partitions(Channel channel) {
      this.channel = channel;
      this.open = new ByteSink[channel.shuffled() ? grouping.partitions() : 1];
      this.passed = new long[open.length];
    }

    void add(int partition, Entry sent) {
      ByteSink buffer = open[partition];
      if (buffer == null) {
        buffer = new ByteSink();
        open[partition] = buffer;
      }
      int before = buffer.size();
      boolean full = append(sent, buffer);
      taken += buffer.size() - before;
      if (full && (buffer.size() >= FILE_BYTES || !overflows(partition, buffer))) {
        handOver(partition, buffer);
      }
    }

    void flush() {
      for (int partition = 0; partition < open.length; partition++) {
        ByteSink buffer = open[partition];
        if (buffer != null) {
          handOver(partition, buffer);
        }
      }
    }

    private boolean overflows(int partition, ByteSink buffer) {
      return overflow != null
          && buffer.size() >= SMALLEST_FILE_BYTES
          && (passed[partition] + buffer.size()) * open.length > CROWDED_SHARES * taken;
    }

    private void handOver(int partition, ByteSink buffer) {
      byte[] address = channel.shuffled() ? Grouping.partitionAddress(partition) : NO_ADDRESS;
      if (buffer.size() > Fragments.MOST_BYTES) {
        open[partition] = null; // or it would keep its room
      }
      if (overflows(partition, buffer)) {
        receiver.accept(channel, address, requireNonNull(overflow).keep(buffer));
        buffered -= buffer.size();
        buffer.clear();
      } else {
        passed[partition] += buffer.size();
        emit(channel, address, buffer);
      }
    }
  }
}
