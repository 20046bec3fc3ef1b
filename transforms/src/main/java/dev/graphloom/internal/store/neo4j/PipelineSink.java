package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.FinalFailure;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.store.WriteOptions;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/**
 * The sink within a library user's pipeline, where there is no run folder. Elements are shuffled
 * into shards first, since the bundles that they arrive in may be too small for a batch.
 */
public record PipelineSink(Server server, Schema schema, WriteOptions options)
    implements Serializable {
  private static final Channel VERTICES = Channel.shuffled("vertices");
  private static final Channel EDGES = Channel.shuffled("edges");
  private static final long BUFFERED_BYTES = 2 << 20;

  /** Returns the number of elements that were stored. */
  public PCollection<Long> write(
      Flow flow, PCollection<Vertex> vertices, @Nullable PCollection<Edge> edges) {
    PCollection<Tally> established =
        flow.apply(
            "Create constraints",
            flow.spread("Sink", List.of(this), PipelineSink.class),
            new Establish());
    flow.apply("Shard vertices", vertices, new Shard<>(schema, VERTICES));
    PCollection<Tally> stored = writeAfter(flow, VERTICES, established);
    if (edges != null) {
      flow.apply("Shard edges", edges, new Shard<>(schema, EDGES));
      // Without vertices, their counts alone would be an empty signal.
      writeAfter(
          flow,
          EDGES,
          PCollectionList.of(established)
              .and(stored)
              .apply("Vertices stored", Flatten.pCollections()));
    }
    return flow.tally()
        .apply("Confirm", MapElements.into(TypeDescriptors.longs()).via(PipelineSink::confirmed))
        .setCoder(VarLongCoder.of());
  }

  private PCollection<Tally> writeAfter(Flow flow, Channel channel, PCollection<Tally> signal) {
    return flow.apply(
        "Write " + channel.name(),
        flow.take(channel)
            .apply("Wait to write " + channel.name(), Wait.on(signal))
            .apply("Group " + channel.name(), GroupByKey.create()),
        new Write(this));
  }

  private static long confirmed(Tally counts) {
    Counter refused = counts.counter(Metric.REFUSED, Subject.LOAD);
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
    return counts.total(Metric.CONFIRMED);
  }

  private record Establish() implements Stage<PipelineSink> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<PipelineSink> start(Outbox out) {
      return sink -> {
        try (Database database = Database.open(sink.server())) {
          if (sink.options().createSchema()) {
            database.createIfAbsent();
          }
          new StoreSchema(database.connection(), sink.schema())
              .establish(sink.options().createSchema());
        }
        // Runners hang on an empty signal.
        out.tally().counter(Metric.SEEN, Subject.LOAD).add(1);
      };
    }
  }

  /** The edges of one source share a shard, so that writers seldom wait for each other. */
  private record Shard<E extends Element>(Schema schema, Channel channel) implements Stage<E> {
    @Override
    public List<Channel> channels() {
      return List.of(channel);
    }

    @Override
    public Worker<E> start(Outbox out) {
      ValueCodec codec = ValueCodec.of(schema);
      Set<Subject> declared = new HashSet<>();
      return element -> {
        Subject subject = Subject.of(element);
        if (declared.add(subject) && !isDeclared(subject)) {
          throw new LoadException("the manifest does not declare " + subject);
        }
        Identity owner =
            element instanceof Edge edge ? edge.source() : ((Vertex) element).identity();
        Entry entry = out.entry();
        codec.writeCanonical(owner.key(), entry);
        entry.endGroup();
        codec.writeElement(element, entry);
        out.send(channel, entry);
      };
    }

    private boolean isDeclared(Subject subject) {
      return subject.kind() == Subject.Kind.EDGE
          ? schema.admitting(subject.name(), subject.relation(), subject.target()) != null
          : schema.findVertex(subject.name()).isPresent();
    }
  }

  private record Write(PipelineSink sink) implements Stage<KV<byte[], Iterable<byte[]>>> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
      ValueCodec codec = ValueCodec.of(sink.schema());
      return shard -> {
        try (Connection connection = sink.server().connect()) {
          List<Element> elements = new ArrayList<>();
          long[] bytes = {0};
          Slice.forEach(
              shard.getValue(),
              entry -> {
                elements.add(codec.readElement(entry.payload()));
                bytes[0] += entry.size();
                if (bytes[0] >= BUFFERED_BYTES) {
                  send(connection, elements, out.tally());
                  elements.clear();
                  bytes[0] = 0;
                }
              });
          send(connection, elements, out.tally());
        }
      };
    }

    private void send(Connection connection, List<Element> elements, Tally counts) {
      GraphWriter writer = new GraphWriter(connection, sink.schema(), sink.options(), 1);
      writer.merge(elements);
      List<GraphWriter.Refusal> refusals = writer.refusals();
      counts.counter(Metric.CONFIRMED, Subject.LOAD).add(elements.size() - refusals.size());
      refusals.forEach(
          refusal -> counts.counter(Metric.REFUSED, Subject.LOAD).add(0, refusal::toString));
    }
  }
}
