package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Receipts;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.VertexTable;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Raises a load's {@link Doubts} in a library user's pipeline. It only reads the store, and gives a
 * signal unless it fails the pipeline.
 */
final class PipelineGate extends PTransform<PCollection<Vertex>, PCollection<KV<byte[], byte[]>>> {
  private static final long serialVersionUID = 1L;

  private final WriteGroups sink;
  private final Grouping grouping;
  private final transient @Nullable PCollection<Edge> edges;

  PipelineGate(WriteGroups sink, Grouping grouping, @Nullable PCollection<Edge> edges) {
    this.sink = sink;
    this.grouping = grouping;
    this.edges = edges;
  }

  @Override
  public PCollection<KV<byte[], byte[]>> expand(PCollection<Vertex> vertices) {
    Flow flow = new Flow(vertices.getPipeline(), grouping);
    flow.apply("Send vertices", vertices, new Send<>(sink.plan()));
    if (edges != null) {
      flow.apply("Send edges", edges, new Send<>(sink.plan()));
    }
    flow.apply(
        "Read chains", flow.spread("Store", List.of(sink), WriteGroups.class), new ReadChains());
    flow.group("Compare", Comparison.ELEMENTS, new FindDoubts(sink.endpoint(), sink.plan()));
    flow.group("Check chains", ChainGaps.CHANNEL, new ChainGaps(sink.plan()));
    return flow.apply("Judge", flow.receipts(), new Receipts.OnSum(new Judge(sink)));
  }

  /** Empty if the store cannot be read, or is yet to be created. */
  static Optional<Reads> reads(Connection connection) {
    return connection.reads().filter(reads -> Retries.call(reads::id).isPresent());
  }

  private record Send<E extends Element>(Plan plan) implements Stage<E> {
    @Override
    public List<Channel> channels() {
      return List.of(Comparison.ELEMENTS);
    }

    @Override
    public Worker<E> start(Outbox out) {
      ValueCodec codec = plan.schema().codec();
      Tables declared = new Tables(plan);
      return element -> {
        Subject subject = Subject.of(element);
        if (FindDoubts.arePossible(plan, declared.of(subject))) {
          out.tally().counter(Metric.PREPARED, subject).add(1);
          Comparison.send(out, codec, Comparison.Side.PREPARED, element);
        }
      };
    }
  }

  /** Only a scan finds the members of a chain that the input lacks. */
  private record ReadChains() implements Stage<WriteGroups> {
    @Override
    public List<Channel> channels() {
      return List.of(Comparison.ELEMENTS);
    }

    @Override
    public Worker<WriteGroups> start(Outbox out) {
      return sink -> {
        ValueCodec codec = sink.plan().schema().codec();
        try (Connection connection = sink.endpoint().openChecked()) {
          for (VertexTable table : new Tables(sink.plan()).layout().vertices()) {
            if (!ChainGaps.of(sink.plan(), Subject.of(table)).isEmpty()) {
              reads(connection)
                  .ifPresent(reads -> Retries.run(() -> scan(reads, table, codec, out)));
            }
          }
        }
      };
    }

    private static void scan(Reads reads, VertexTable table, ValueCodec codec, Outbox out) {
      reads.scan(
          table, false, stored -> Comparison.send(out, codec, Comparison.Side.STORED, stored));
    }
  }

  private record Judge(WriteGroups sink) implements Stage<Receipt> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<Receipt> start(Outbox out) {
      return input -> {
        // Asking a tally for a counter adds one, and a DoFn must leave its input alone.
        Receipt found = Receipt.fromBytes(input.toBytes());
        Tally findings = found.tally().select(key -> key.metric() == Metric.BLOCKER);
        try (Connection connection = sink.endpoint().openChecked()) {
          reads(connection)
              .ifPresent(
                  reads ->
                      Doubts.IN_A_PIPELINE.check(
                          reads, Coverage.of(sink.plan(), found), found.tally(), findings));
        }
        if (findings.total(Metric.BLOCKER) > 0) {
          throw new LoadException(findings.blockers());
        }
      };
    }
  }
}
