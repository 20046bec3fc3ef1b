package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.tally.Tally;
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

  private static final byte[] NO_ADDRESS = {};

  private final Grouping grouping;
  private final Receiver receiver;
  private final IdentityHashMap<Channel, @Nullable ByteSink[]> buffers = new IdentityHashMap<>();
  private final IdentityHashMap<Channel, Map<ByteBuffer, ByteSink>> addressed =
      new IdentityHashMap<>();
  private final Entry entry = new Entry();
  private final Tally tally = new Tally();
  private long buffered;

  /** Takes finished blocks. */
  public interface Receiver {
    void accept(Channel channel, byte[] address, byte[] block);
  }

  public Outbox(Grouping grouping, Receiver receiver) {
    this.grouping = grouping;
    this.receiver = receiver;
  }

  public Grouping grouping() {
    return grouping;
  }

  public Tally tally() {
    return tally;
  }

  /** An empty entry, valid until the next call of this method. */
  public Entry entry() {
    return entry.start();
  }

  /** Sends the entry to the group that its first part names. */
  public void send(Channel channel, Entry sent) {
    if (channel.shuffled() && !grouping.isPacked()) {
      sendTo(channel, grouping.address(sent), sent);
      return;
    }
    int partition = channel.shuffled() ? grouping.partition(sent) : 0;
    @Nullable ByteSink[] partitions =
        buffers.computeIfAbsent(
            channel, key -> new ByteSink[key.shuffled() ? grouping.partitions() : 1]);
    ByteSink buffer = partitions[partition];
    if (buffer == null) {
      buffer = new ByteSink();
      partitions[partition] = buffer;
    }
    if (append(sent, buffer)) {
      emit(channel, address(channel, partition), buffer);
    }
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
    buffers.forEach(
        (channel, partitions) -> {
          for (int partition = 0; partition < partitions.length; partition++) {
            emit(channel, address(channel, partition), partitions[partition]);
          }
        });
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

  private void emit(Channel channel, byte[] address, @Nullable ByteSink buffer) {
    if (buffer != null && buffer.size() > 0) {
      Fragments.send(buffer, block -> receiver.accept(channel, address, block));
      buffered -= buffer.size();
      buffer.clear();
    }
  }

  private static byte[] address(Channel channel, int partition) {
    return channel.shuffled() ? Grouping.partitionAddress(partition) : NO_ADDRESS;
  }
}
