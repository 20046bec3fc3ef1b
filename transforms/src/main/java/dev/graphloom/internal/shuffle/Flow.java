package dev.graphloom.internal.shuffle;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.util.construction.SplittableParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Wires stages into a Beam pipeline. What stages send to a channel is collected until a later stage
 * takes it, so stages are added in the order in which the data flows.
 */
public final class Flow {
  /** The Beam experiment that says that the runner reads a source itself, without a DoFn. */
  public static final String PRIMITIVE_READ = "use_deprecated_read";

  private static final Coder<KV<byte[], byte[]>> BLOCKS =
      KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of());

  private final Pipeline pipeline;
  private final Grouping grouping;
  private final Transit transit;
  private final @Nullable LocalJob local;
  private final Map<PCollection<?>, Integer> taskCounts = new HashMap<>();
  private final Map<Channel, List<PCollection<KV<byte[], byte[]>>>> sent = new HashMap<>();
  private final List<PCollection<KV<byte[], byte[]>>> receipts = new ArrayList<>();
  private final List<String> stages = new ArrayList<>();

  /** In a pipeline of the user's. */
  public Flow(Pipeline pipeline, Grouping grouping) {
    this(pipeline, grouping, OwnPipelines.transit(pipeline), null);
  }

  Flow(Pipeline pipeline, Grouping grouping, Transit transit, @Nullable LocalJob local) {
    this.local = local;
    this.pipeline = pipeline;
    this.grouping = grouping;
    this.transit = transit;
  }

  /** Has Beam generate its code for our one DoFn, which the first job would otherwise wait for. */
  public static void warmUp() {
    DoFnInvokers.invokerFor(
        new StageFn<>(
            Passage.serialized(new GroupSizes(List.of())),
            Grouping.PER_IDENTITY,
            new Transit.OnDisk(null, false)));
  }

  /** A merge needs all of its input, and edges wait for all vertices. */
  public static void requireBatch(PCollection<?> input) {
    if (input.isBounded() != PCollection.IsBounded.BOUNDED
        || !(input.getWindowingStrategy().getWindowFn() instanceof GlobalWindows)) {
      throw new IllegalArgumentException(
          "edges wait for all vertices, so "
              + input.getName()
              + " must be bounded and in the global window");
    }
  }

  public Grouping grouping() {
    return grouping;
  }

  /** The names of the stages so far, in order. */
  public List<String> stages() {
    return List.copyOf(stages);
  }

  /** Tasks that the runner may work on in parallel. */
  public <T extends Serializable> PCollection<T> spread(String name, List<T> tasks, Class<T> type) {
    Read.Bounded<T> read = Read.from(new Spread<>(tasks, type));
    // Beam would first generate code for a splittable DoFn, only for the runner to replace it.
    PCollection<T> spreadOut =
        ExperimentalOptions.hasExperiment(pipeline.getOptions(), PRIMITIVE_READ)
            ? pipeline.apply(name, new SplittableParDo.PrimitiveBoundedRead<>(read))
            : pipeline.apply(name, read);
    taskCounts.put(spreadOut, tasks.size());
    return spreadOut;
  }

  /**
   * Runs a stage on each element.
   *
   * @return a receipt for each bundle. Runners hang on an empty signal, so it can serve as that of
   *     a {@code Wait} only if there is some input.
   */
  public <I> PCollection<KV<byte[], byte[]>> apply(
      String name, PCollection<I> input, Stage<I> stage) {
    // Tasks behind a Wait are another collection, so no thread sleeps until they have run.
    Integer tasks = taskCounts.remove(input);
    PCollectionTuple outputs =
        run(
            name,
            input,
            local != null && tasks != null ? local.lastTasks().around(stage, tasks) : stage);
    collect(stage, outputs);
    if (StageFn.isWeighed(stage, transit)) {
      GroupSizes check =
          new GroupSizes(stage.channels().stream().filter(Channel::shuffled).toList());
      collect(
          check,
          run(
              "Check sizes: " + name,
              outputs
                  .get(StageFn.tag(GroupSizes.SIZES))
                  .apply("Group sizes: " + name, GroupByKey.create()),
              check));
    }
    PCollection<KV<byte[], byte[]>> receipt = outputs.get(StageFn.RECEIPTS);
    receipts.add(receipt);
    stages.add(name);
    return receipt;
  }

  /**
   * Groups a channel's blocks by address and runs a stage on each group; nothing if it is unused.
   */
  public void group(String name, Channel channel, Stage<KV<byte[], Iterable<byte[]>>> stage) {
    if (sent.containsKey(channel)) {
      stages.add("GroupByKey (" + channel.name() + ")");
      apply(name, take(channel).apply("Group " + channel.name(), GroupByKey.create()), stage);
    }
  }

  /** The blocks sent to a channel so far, each with its address. */
  public PCollection<KV<byte[], byte[]>> take(Channel channel) {
    List<PCollection<KV<byte[], byte[]>>> parts = sent.remove(channel);
    if (parts == null) {
      return pipeline.apply("No " + channel.name(), Create.empty(BLOCKS));
    }
    return parts.size() == 1
        ? parts.get(0)
        : PCollectionList.of(parts).apply("Collect " + channel.name(), Flatten.pCollections());
  }

  /** The receipts of all stages so far, in one group; none if no stage had any input. */
  public PCollection<KV<byte[], Iterable<byte[]>>> receipts() {
    return PCollectionList.of(receipts)
        .apply("Collect counts", Flatten.pCollections())
        .apply("Group counts", GroupByKey.create());
  }

  private void collect(Stage<?> stage, PCollectionTuple outputs) {
    for (Channel channel : stage.channels()) {
      sent.computeIfAbsent(channel, key -> new ArrayList<>())
          .add(outputs.get(StageFn.tag(channel)));
    }
  }

  private <I> PCollectionTuple run(String name, PCollection<I> input, Stage<I> stage) {
    List<Channel> channels = new ArrayList<>(stage.channels());
    if (StageFn.isWeighed(stage, transit)) {
      channels.add(GroupSizes.SIZES);
    }
    List<TupleTag<?>> tags = channels.stream().<TupleTag<?>>map(StageFn::tag).toList();
    Passage<I> passage = local == null ? Passage.serialized(stage) : local.share(stage);
    PCollectionTuple outputs =
        input.apply(
            name,
            ParDo.of(new StageFn<>(passage, grouping, transit))
                .withOutputTags(StageFn.RECEIPTS, TupleTagList.of(tags)));
    channels.forEach(channel -> outputs.get(StageFn.tag(channel)).setCoder(BLOCKS));
    outputs.get(StageFn.RECEIPTS).setCoder(BLOCKS);
    return outputs;
  }
}
