package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.FinalFailure;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Receipts;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.Connection;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/**
 * Writes the collections of a library user's pipeline. Elements are shuffled into shards first,
 * since the bundles that they arrive in may be too small for a batch.
 */
public record WriteGroups(Endpoint endpoint, Plan plan, WriteOptions options)
    implements Serializable {
  private static final long BUFFERED_BYTES = 2 << 20;

  /** Returns the number of elements that were stored. */
  public PCollection<Long> write(
      Flow flow, PCollection<Vertex> vertices, @Nullable PCollection<Edge> edges) {
    Phases phases = new Phases(flow);
    if (options.doubts()) {
      phases.await(vertices.apply("Gate", new PipelineGate(this, flow.grouping(), edges)));
    }
    phases.then(
        "Create constraints",
        flow.spread("Sink", List.of(this), WriteGroups.class),
        new Establish());
    add(flow, phases, "vertices", vertices);
    if (edges != null) {
      add(flow, phases, "edges", edges);
    }
    return flow.receipts()
        .apply("Confirm", MapElements.into(TypeDescriptors.longs()).via(WriteGroups::confirmed))
        .setCoder(VarLongCoder.of());
  }

  private <E extends Element> void add(
      Flow flow, Phases phases, String kind, PCollection<E> elements) {
    Channel channel = Channel.shuffled(kind);
    flow.apply("Shard " + kind, elements, new Shard<>(plan, channel));
    phases.thenGroups(
        "Write " + kind,
        channel,
        new Write(new Shipment(Action.MERGE, endpoint, plan, null, options)));
  }

  private static long confirmed(KV<byte[], Iterable<byte[]>> receipts) {
    Receipt sent = Receipts.sum(receipts);
    Counter refused = sent.tally().sum(Metric.REFUSED, key -> true);
    if (refused.count() > 0) {
      throw FinalFailure.of(
          new LoadException(
              "the store refused "
                  + Printable.count(refused.count(), "element")
                  + " and took the rest"
                  + refused.samples().stream()
                      .map(sample -> "; " + sample.text())
                      .collect(Collectors.joining())));
    }
    return sent.tally().total(Metric.CONFIRMED);
  }

  private record Establish() implements Stage<WriteGroups> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<WriteGroups> start(Outbox out) {
      return sink -> {
        try (Connection connection = sink.endpoint().openChecked()) {
          Retries.run(() -> connection.establish(new Tables(sink.plan()).layout()));
        }
      };
    }
  }

  /** The edges of one source share a shard, so that writers seldom wait for each other. */
  private record Shard<E extends Element>(Plan plan, Channel channel) implements Stage<E> {
    @Override
    public List<Channel> channels() {
      return List.of(channel);
    }

    @Override
    public Worker<E> start(Outbox out) {
      ValueCodec codec = plan.schema().codec();
      Tables declared = new Tables(plan);
      return element -> {
        declared.of(Subject.of(element));
        Identity owner =
            element instanceof Edge edge ? edge.source() : ((Vertex) element).identity();
        Entry entry = out.entry();
        codec.writeCanonical(owner.key(), entry);
        entry.endGroup();
        codec.writeElement(element, entry);
        out.send(channel, entry);
      };
    }
  }

  private record Write(Shipment shipment) implements Stage<KV<byte[], Iterable<byte[]>>> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
      ValueCodec codec = shipment.plan().schema().codec();
      return shard -> {
        List<Element> elements = new ArrayList<>();
        long[] bytes = {0};
        Slice.forEach(
            shard.getValue(),
            entry -> {
              elements.add(codec.readElement(entry.payload()));
              bytes[0] += entry.size();
              if (bytes[0] >= BUFFERED_BYTES) {
                shipment.send("", elements, 1, out.tally());
                elements.clear();
                bytes[0] = 0;
              }
            });
        shipment.send("", elements, 1, out.tally());
      };
    }
  }
}
