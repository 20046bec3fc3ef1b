package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Elements;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Holds the elements of a {@link PipelineGate} against the stored ones, and counts the doubts. */
record FindDoubts(Endpoint endpoint, Plan plan) implements Stage<KV<byte[], Iterable<byte[]>>> {
  /** Whether elements of this type could raise any. */
  static boolean arePossible(Plan plan, Table table) {
    return (table instanceof EdgeTable edges && edges.isParallel())
        || !ChainGaps.of(plan, Subject.of(table)).isEmpty()
        || Coverage.declared(plan, table).stream()
            .filter(property -> !Labels.isReserved(property.name()))
            .anyMatch(property -> property.merge() != null || !property.fallback().isNull());
  }

  @Override
  public List<Channel> channels() {
    return List.of(ChainGaps.CHANNEL);
  }

  @Override
  public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
    ValueCodec codec = plan.schema().codec();
    Tables declared = new Tables(plan);
    return shard -> {
      try (Connection connection = endpoint.openChecked()) {
        Reads reads = PipelineGate.reads(connection).orElse(null);
        if (reads != null) {
          CompareGroups.inChunks(
              shard.getValue(),
              codec,
              twin -> false,
              groups -> judge(declared.of(Subject.of(groups.get(0).any())), groups, reads, out));
        }
      }
    };
  }

  private void judge(Table table, List<CompareGroups.Group> groups, Reads reads, Outbox out) {
    ValueCodec codec = plan.schema().codec();
    List<EdgeType> chains = ChainGaps.of(plan, Subject.of(table));
    if (chains.isEmpty()) {
      CompareGroups.addStored(reads, table, groups, codec);
    }
    for (CompareGroups.Group group : groups) {
      if (table instanceof EdgeTable edges) {
        judgePair(edges, group, out.tally());
      } else {
        chains.forEach(chain -> ChainGaps.send(chain, (VertexTable) table, group, codec, out));
        if (!group.stored().isEmpty()) {
          Struct stored = group.stored().get(0).properties();
          group
              .prepared()
              .forEach(given -> judgeValues(table, given.element(), stored, out.tally()));
        }
      }
    }
  }

  private void judgePair(EdgeTable table, CompareGroups.Group pair, Tally tally) {
    List<Edge> given = pair.prepared().stream().map(edge -> (Edge) edge.element()).toList();
    List<Struct> stored = pair.stored().stream().map(Element::properties).toList();
    int[] matches = table.match(given.stream().map(table::stored).toList(), stored);
    for (int i = 0; i < matches.length; i++) {
      Edge edge = given.get(i);
      if (matches[i] == EdgeTable.ABSENT) {
        tally
            .counter(Metric.CREATED, Subject.of(table))
            .add(Elements.rank(edge), () -> Values.show(edge));
      } else {
        judgeValues(table, edge, stored.get(matches[i]), tally);
      }
    }
  }

  private void judgeValues(Table table, Element given, Struct stored, Tally tally) {
    Subject subject = Subject.of(table);
    List<Property> declared = Coverage.declared(plan, table);
    for (Property property : declared) {
      String name = property.name();
      Value before = stored.get(name);
      Value now = given.properties().get(name);
      if (Labels.isReserved(name) || before.isNull() || now.isNull() || Values.same(before, now)) {
        continue;
      }
      Counter doubts;
      if (Doubts.wouldBuildOn(table, declared, name, before, now)) {
        doubts = tally.counter(Metric.DOUBTFUL, subject, name);
      } else if (Values.same(now, property.fallback())) {
        // An element does not say whether a record gave this value.
        doubts = tally.counter(Metric.BLOCKER, Subject.LOAD, Doubts.ofDefault(subject, name));
      } else {
        continue;
      }
      doubts.add(
          Elements.rank(given),
          () ->
              "%s: %s becomes %s"
                  .formatted(
                      Values.show(given), Values.show(name, before), Values.show(name, now)));
    }
  }
}
