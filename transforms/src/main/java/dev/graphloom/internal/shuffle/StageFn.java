package dev.graphloom.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.workspace.Receipt;
import java.io.IOException;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Stage}. One DoFn class serves all, since Beam generates code for each class. */
final class StageFn<I> extends DoFn<I, Receipt> {
  private static final long serialVersionUID = 1L;

  static final TupleTag<Receipt> RECEIPT = new TupleTag<>("receipt");

  private final Passage<I> passage;

  private final Map<String, String> stores = ObjectStores.settings();
  private final Grouping grouping;
  private final @Nullable Overflow overflow;
  private transient @Nullable Stage<I> stage;
  private transient @Nullable Bundle<I> bundle;
  private transient @Nullable BiConsumer<TupleTag<KV<byte[], byte[]>>, KV<byte[], byte[]>> output;

  private record Bundle<I>(Outbox out, Stage.Worker<I> worker, @Nullable Spill spill) {}

  StageFn(Passage<I> passage, Grouping grouping, @Nullable Overflow overflow) {
    this.passage = passage;
    this.grouping = grouping;
    this.overflow = overflow;
  }

  static TupleTag<KV<byte[], byte[]>> tag(Channel channel) {
    return new TupleTag<>(channel.name());
  }

  @Setup
  public void setUp() {
    ObjectStores.adopt(stores);
    stage = passage.arrive();
  }

  @StartBundle
  public void startBundle() {
    Spill spill = overflow != null && overflow.spillsAll() ? new Spill(overflow.folder()) : null;
    Outbox out =
        new Outbox(
            grouping,
            spill == null ? overflow : null,
            (channel, address, block) ->
                requireNonNull(output)
                    .accept(
                        tag(channel),
                        KV.of(
                            address,
                            spill != null && channel.shuffled() ? spill.keep(block) : block)));
    try {
      bundle = new Bundle<>(out, requireNonNull(stage).start(out), spill);
    } catch (LoadException e) {
      throw FinalFailure.of(e);
    }
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    output = context::output;
    try {
      requireNonNull(bundle).worker().process(context.element());
    } catch (LoadException e) {
      throw FinalFailure.of(e);
    }
  }

  @FinishBundle
  public void finishBundle(FinishBundleContext context) throws IOException {
    Instant end = GlobalWindow.INSTANCE.maxTimestamp();
    output = (tag, block) -> context.output(tag, block, end, GlobalWindow.INSTANCE);
    Bundle<I> finished = requireNonNull(bundle);
    try {
      finished.worker().finish();
    } catch (LoadException e) {
      throw FinalFailure.of(e);
    }
    finished.out().flush();
    if (finished.spill() != null) {
      finished.spill().close();
    }
    // Even if it is empty: it shows that the work was done, and runners hang on an empty signal.
    context.output(finished.out().receipt(), end, GlobalWindow.INSTANCE);
    bundle = null;
  }
}
