package dev.graphloom.internal.shuffle;

import dev.graphloom.graph.LoadException;
import java.util.List;

/**
 * Weighs what a stage sent to each group, before the runner gathers it. Beam's Flink runner holds
 * all the values of a key in the heap, and only a load's partitions have an {@link Overflow}.
 *
 * @param channels those of that stage. This sends nothing to them, but their shuffles cannot end
 *     before it has.
 */
record GroupSizes(List<Channel> channels) implements GroupStage {
  static final Channel SIZES = Channel.shuffled("sizes");
  static final Grouping GROUPING = new Grouping(16);

  /** A crowd's blocks are larger than this. Most others are not, nor worth a second entry. */
  private static final int SMALLEST_BYTES = 256;

  /** Notes a block that was sent. The outbox has {@link #GROUPING}. */
  static void note(Outbox sizes, Channel channel, byte[] address, byte[] block) {
    if (block.length >= SMALLEST_BYTES) {
      Entry entry = sizes.entry();
      entry.writeText(channel.name());
      entry.writeBytes(address);
      entry.endGroup();
      entry.writeCount(block.length);
      sizes.send(SIZES, entry);
    }
  }

  @Override
  public Folder folder(Outbox out) {
    long most = Runtime.getRuntime().maxMemory() / 2;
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
