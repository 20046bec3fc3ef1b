package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.tally.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * Wires stages into a Beam pipeline. What stages send to a channel is collected until a later stage
 * takes it, so stages are added in the order in which the data flows.
 */
public final class Flow {
  private static final Coder<KV<byte[], byte[]>> BLOCKS =
      KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of());

  private final Pipeline pipeline;
  private final Grouping grouping;
  private final Map<Channel, List<PCollection<KV<byte[], byte[]>>>> sent = new HashMap<>();
  private final List<PCollection<Tally>> tallies = new ArrayList<>();
  private final List<String> stages = new ArrayList<>();

  public Flow(Pipeline pipeline, Grouping grouping) {
    this.pipeline = pipeline;
    this.grouping = grouping;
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
    return pipeline.apply(name, Read.from(new Spread<>(tasks, type)));
  }

  /**
   * Runs a stage on each element.
   *
   * @return its counts, which can serve as the signal of a {@code Wait} if every worker counts
   *     something: runners hang on an empty signal
   */
  public <I> PCollection<Tally> apply(String name, PCollection<I> input, Stage<I> stage) {
    List<TupleTag<?>> tags = stage.channels().stream().<TupleTag<?>>map(StageFn::tag).toList();
    PCollectionTuple outputs =
        input.apply(
            name,
            ParDo.of(new StageFn<>(stage, grouping))
                .withOutputTags(StageFn.TALLY, TupleTagList.of(tags)));
    for (Channel channel : stage.channels()) {
      sent.computeIfAbsent(channel, key -> new ArrayList<>())
          .add(outputs.get(StageFn.tag(channel)).setCoder(BLOCKS));
    }
    PCollection<Tally> tally = outputs.get(StageFn.TALLY).setCoder(BytesCoder.TALLY);
    tallies.add(tally);
    stages.add(name);
    return tally;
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

  /** The sum of all stages' counts; no element if nothing was counted. */
  public PCollection<Tally> tally() {
    return PCollectionList.of(tallies)
        .apply("Collect counts", Flatten.pCollections())
        .apply("Add counts", Combine.globally(new AddTallies()).withoutDefaults())
        .setCoder(BytesCoder.TALLY);
  }

  private static final class AddTallies extends Combine.CombineFn<Tally, Tally, Tally> {
    private static final long serialVersionUID = 1L;

    @Override
    public Tally createAccumulator() {
      return new Tally();
    }

    @Override
    public Tally addInput(Tally sum, Tally more) {
      return sum.addAll(more);
    }

    @Override
    public Tally mergeAccumulators(Iterable<Tally> parts) {
      Tally sum = new Tally();
      parts.forEach(sum::addAll);
      return sum;
    }

    @Override
    public Tally extractOutput(Tally sum) {
      return sum;
    }

    @Override
    public Coder<Tally> getAccumulatorCoder(CoderRegistry registry, Coder<Tally> input) {
      return input;
    }

    @Override
    public Coder<Tally> getDefaultOutputCoder(CoderRegistry registry, Coder<Tally> input) {
      return input;
    }
  }
}
