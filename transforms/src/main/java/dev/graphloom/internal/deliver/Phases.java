package dev.graphloom.internal.deliver;

import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Stage;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Wires writing into a pipeline, for a load and for {@code WriteGraph} alike: each phase starts
 * when those before it have ended.
 */
final class Phases {
  private final Flow flow;
  private final List<PCollection<KV<byte[], byte[]>>> before = new ArrayList<>();

  Phases(Flow flow) {
    this.flow = flow;
  }

  /** Makes the phases wait for work that was wired elsewhere. */
  void await(PCollection<KV<byte[], byte[]>> signal) {
    before.add(signal);
  }

  /** Adds a phase. The first one must have some input, since runners hang on an empty signal. */
  <T> void then(String name, PCollection<T> input, Stage<T> stage) {
    before.add(flow.apply(name, after(name, input), stage));
  }

  /** Adds a phase that takes the groups of a channel. */
  void thenGroups(String name, Channel channel, Stage<KV<byte[], Iterable<byte[]>>> stage) {
    before.add(
        flow.apply(
            name,
            after(name, flow.take(channel)).apply("Group " + channel.name(), GroupByKey.create()),
            stage));
  }

  private <T> PCollection<T> after(String name, PCollection<T> input) {
    if (before.isEmpty()) {
      return input;
    }
    PCollection<KV<byte[], byte[]>> signal =
        before.size() == 1
            ? before.get(0)
            : PCollectionList.of(before).apply("Before " + name, Flatten.pCollections());
    return input.apply("Wait to " + name, Wait.on(signal));
  }
}
