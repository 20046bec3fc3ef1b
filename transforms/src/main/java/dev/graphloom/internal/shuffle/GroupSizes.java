package dev.graphloom.internal.shuffle;

import dev.graphloom.graph.LoadException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * Weighs what a stage sent to each group, before the runner gathers it. Beam's Flink runner holds
 * all the values of a key in the heap, and only a load's partitions have an {@link Overflow}.
 *
 * @param channels those of that stage. This sends nothing to them, but their shuffles cannot end
 *     before it has.
 */
record GroupSizes(List<Channel> channels) implements GroupStage {
  static final Channel SIZES = Channel.shuffled("sizes");
  private static final Grouping GROUPING = new Grouping(16);
  private static final long BYTES_FOR_FLINK = 100 << 20;

  /** Sums one bundle's blocks. */
  static final class Scale {
    private final boolean isPacked;
    private final Map<Pan, Long> bytes = new HashMap<>();

    private record Pan(Channel channel, int number) {}

    Scale(Grouping grouping) {
      this.isPacked = grouping.isPacked();
    }

    /** Identities share 65,536 sums, or these would be as many as the keys that they guard. */
    void add(Channel channel, byte[] address, byte[] block) {
      CRC32 hash = new CRC32();
      hash.update(address);
      int number = (int) hash.getValue() & (isPacked ? -1 : 0xFFFF);
      bytes.merge(new Pan(channel, number), (long) block.length, Long::sum);
    }

    void sendTo(Outbox.Receiver receiver) {
      Outbox out = new Outbox(GROUPING, null, receiver);
      bytes.forEach(
          (pan, sum) -> {
            Entry entry = out.entry();
            entry.writeText(pan.channel().name());
            entry.writeCount(Integer.toUnsignedLong(pan.number()));
            entry.endGroup();
            entry.writeCount(sum);
            out.send(SIZES, entry);
          });
      out.flush();
    }
  }

  @Override
  public Folder folder(Outbox out) {
    long heap = Runtime.getRuntime().maxMemory();
    // While Flink gathers a group, it holds it twice.
    long most = Math.max(heap / 8, (heap - BYTES_FOR_FLINK) / 5 * 2);
    return (first, rest) -> {
      long bytes = 0;
      for (Slice entry = first; entry != null; entry = rest.next()) {
        bytes += entry.payload().readCount();
      }
      if (bytes > most) {
        throw new LoadException(
            "Flink holds a group of the shuffle in the heap, and one group of `"
                + first.group().readText()
                + "` has "
                + (bytes >> 20)
                + " MB, over the limit of "
                + (most >> 20)
                + " MB; give the workers a larger heap, use more partitions or shards, or run a"
                + " load with the packed shuffle, which keeps crowded groups in files");
      }
    };
  }
}
