package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.workspace.Receipt;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/**
 * How each bundle's receipt travels, and how they are added up. A {@code Combine} would be several
 * more DoFn classes to generate at each start, and the DirectRunner is slow with each further step.
 */
public final class Receipts {
  static final Channel CHANNEL = Channel.inOrder("receipts");

  private Receipts() {}

  static void send(Outbox out) {
    Entry entry = out.entry();
    entry.writeBytes(out.receipt().toBytes());
    out.send(CHANNEL, entry);
  }

  /** Of the one group of {@link Flow#receipts}. */
  public static Receipt sum(KV<byte[], Iterable<byte[]>> group) {
    Receipt sum = new Receipt();
    Slice.forEach(
        group.getValue(), entry -> sum.addAll(Receipt.fromBytes(entry.payload().readBytes())));
    return sum;
  }

  /** Runs a stage on that sum. */
  public record OnSum(Stage<Receipt> stage) implements Stage<KV<byte[], Iterable<byte[]>>> {
    @Override
    public List<Channel> channels() {
      return stage.channels();
    }

    @Override
    public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
      Worker<Receipt> worker = stage.start(out);
      return new Worker<>() {
        @Override
        public void process(KV<byte[], Iterable<byte[]>> group) throws IOException {
          worker.process(sum(group));
        }

        @Override
        public void finish() throws IOException {
          worker.finish();
        }
      };
    }
  }
}
