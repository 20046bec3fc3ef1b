package dev.graphloom.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.remote.ObjectStores;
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
final class StageFn<I> extends DoFn<I, KV<byte[], byte[]>> {
  private static final long serialVersionUID = 1L;

  static final TupleTag<KV<byte[], byte[]>> RECEIPTS = tag(Receipts.CHANNEL);

  private final Passage<I> passage;

  private final Map<String, String> stores = ObjectStores.settings();
  private final Grouping grouping;
  private final Transit transit;
  private transient @Nullable Stage<I> stage;
  private transient @Nullable Bundle<I> bundle;
  private transient @Nullable BiConsumer<TupleTag<KV<byte[], byte[]>>, KV<byte[], byte[]>> output;

  private record Bundle<I>(Outbox out, Stage.Worker<I> worker, GroupSizes.Scale sizes) {}

  StageFn(Passage<I> passage, Grouping grouping, Transit transit) {
    this.passage = passage;
    this.grouping = grouping;
    this.transit = transit;
  }

  static TupleTag<KV<byte[], byte[]>> tag(Channel channel) {
    return new TupleTag<>(channel.name());
  }

  /** Whether the stage also sends to {@link GroupSizes#SIZES}. */
  static boolean isWeighed(Stage<?> stage, Transit transit) {
    return transit.weighsGroups()
        && !(stage instanceof GroupSizes)
        && stage.channels().stream().anyMatch(Channel::shuffled);
  }

  @Setup
  public void setUp() {
    ObjectStores.adopt(stores);
    stage = passage.arrive();
  }

  @StartBundle
  public void startBundle() {
    Transit.Wrapper wrapper = transit.open();
    GroupSizes.Scale sizes = new GroupSizes.Scale(grouping);
    Outbox out =
        new Outbox(
            grouping,
            transit.overflow(),
            (channel, address, block) -> {
              byte[] sent = channel.shuffled() ? wrapper.wrap(channel, address, block) : block;
              emit(channel, address, sent);
              if (channel.shuffled() && transit.weighsGroups()) {
                sizes.add(channel, address, sent);
              }
            });
    try {
      bundle = new Bundle<>(out, requireNonNull(stage).start(out), sizes);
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
      // Even if it is empty: it shows that the work was done, and runners hang on an empty signal.
      Receipts.send(finished.out());
      finished.out().flush();
    } catch (LoadException e) {
      throw FinalFailure.of(e);
    }
    finished.sizes().sendTo(this::emit);
    bundle = null;
  }

  private void emit(Channel channel, byte[] address, byte[] block) {
    requireNonNull(output).accept(tag(channel), KV.of(address, block));
  }
}
