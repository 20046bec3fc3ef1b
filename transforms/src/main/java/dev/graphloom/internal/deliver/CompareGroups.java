package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Elements;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.workspace.Merged;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what is prepared and stored under each key, asks the store for the rest, and has it
 * judged.
 */
record CompareGroups(Comparison job) implements Stage<KV<byte[], Iterable<byte[]>>> {
  static final List<Comparison.Side> SIDES = List.of(Comparison.Side.values());
  private static final int CHUNK = 2_000;

  /**
   * One vertex, or all edges of one type between two vertices.
   *
   * @param written what the run that is being retried wrote here
   */
  record Group(Element any, List<Merged> prepared, List<Element> stored, List<Element> written) {
    void add(Comparison.Side side, Merged merged) {
      switch (side) {
        case PREPARED -> prepared.add(merged);
        case STORED -> stored.add(merged.element());
        case WRITTEN_BEFORE -> written.add(merged.element());
      }
    }
  }

  @Override
  public List<Channel> channels() {
    List<Channel> channels = new ArrayList<>();
    if (!job.unique().isEmpty()) {
      channels.add(UniqueValues.CHANNEL);
    }
    if (job.options().doubts()
        && job.coverage().plan().schema().edges().stream().anyMatch(edge -> edge.chain() != null)) {
      channels.add(ChainGaps.CHANNEL);
    }
    return channels;
  }

  @Override
  public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
    ValueCodec codec = job.codec();
    return partition -> {
      Difference difference = new Difference(job, out);
      try (Connection connection = job.endpoint().open()) {
        Reads reads = connection.reads().orElseThrow();
        inChunks(
            partition.getValue(),
            codec,
            difference::passes,
            chunk -> judge(chunk, reads, difference, codec));
      }
      difference.flush();
    };
  }

  /**
   * Hands over a partition's groups, some of one type at a time.
   *
   * @param passes says of an element that is stored byte for byte whether that settles it
   */
  static void inChunks(
      Iterable<byte[]> partition,
      ValueCodec codec,
      Predicate<Element> passes,
      Consumer<List<Group>> judge)
      throws IOException {
    List<Group> chunk = new ArrayList<>();
    Groups.forEach(
        partition,
        (first, rest) -> {
          Slice second = rest.next();
          if (second != null
              && !rest.hasNext()
              && areTwins(first, second)
              && passes.test(codec.readElement(element(second)))) {
            return;
          }
          Group group = decode(first, second, rest, codec);
          if (!chunk.isEmpty()
              && (chunk.size() == CHUNK
                  || !Subject.of(group.any()).equals(Subject.of(chunk.get(0).any())))) {
            judge.accept(chunk);
            chunk.clear();
          }
          chunk.add(group);
        });
    if (!chunk.isEmpty()) {
      judge.accept(chunk);
    }
  }

  /** Asks the store for what it holds under the keys of these groups. */
  static void addStored(Reads reads, Table table, List<Group> groups, ValueCodec codec) {
    Map<ByteBuffer, Group> byPlace = new HashMap<>();
    groups.forEach(group -> byPlace.put(Elements.place(codec, group.any()), group));
    for (Element stored : Retries.call(() -> probe(reads, table, groups))) {
      Group group = byPlace.get(Elements.place(codec, stored));
      if (group != null) {
        group.stored().add(stored);
      }
    }
  }

  /** Whether a prepared and a stored element have the same bytes, as most do on most nights. */
  private static boolean areTwins(Slice prepared, Slice stored) {
    return side(prepared) == Comparison.Side.PREPARED
        && side(stored) == Comparison.Side.STORED
        && element(prepared).hasSameRest(element(stored));
  }

  private static Comparison.Side side(Slice entry) {
    return SIDES.get(entry.subkey().readByte());
  }

  private static ByteSource element(Slice entry) {
    ByteSource in = entry.subkey();
    in.skip(1);
    return in;
  }

  private static Group decode(Slice first, @Nullable Slice second, Groups rest, ValueCodec codec) {
    Merged any = Merged.read(codec, element(first));
    Group group =
        new Group(any.element(), new ArrayList<>(1), new ArrayList<>(1), new ArrayList<>(0));
    group.add(side(first), any);
    for (Slice entry = second; entry != null; entry = rest.next()) {
      group.add(side(entry), Merged.read(codec, element(entry)));
    }
    return group;
  }

  /** The groups are all of one type. */
  private void judge(List<Group> groups, Reads reads, Difference difference, ValueCodec codec) {
    Subject subject = Subject.of(groups.get(0).any());
    Table table = job.coverage().table(subject);
    if (job.probed().contains(subject)) {
      addStored(reads, table, groups, codec);
    }
    if (table instanceof EdgeTable edges) {
      difference.edges(edges, groups);
    } else {
      difference.vertices((VertexTable) table, groups, held(reads, (VertexTable) table, groups));
    }
  }

  private static List<? extends Element> probe(Reads reads, Table table, List<Group> groups) {
    if (table instanceof EdgeTable edges) {
      return reads.fetchEdges(
          edges,
          groups.stream()
              .flatMap(
                  group ->
                      Stream.concat(
                          group.prepared().stream().map(Merged::element), group.written().stream()))
              .map(Edge.class::cast)
              .toList());
    }
    return reads.fetchVertices(
        (VertexTable) table,
        groups.stream().map(group -> ((Vertex) group.any()).identity().key()).toList());
  }

  /** The keys of the vertices that would go, but for an edge that the load does not cover. */
  private Set<ByteBuffer> held(Reads reads, VertexTable table, List<Group> groups) {
    List<Struct> doomed =
        groups.stream()
            .filter(group -> Difference.isDoomed(group, job.options()))
            .map(group -> ((Vertex) group.any()).identity().key())
            .toList();
    if (doomed.isEmpty() || job.coverage().plan().schema().vertex(table.type()).shared()) {
      return Set.of();
    }
    return Retries.call(() -> reads.held(table, doomed, job.coverage().edges())).stream()
        .map(key -> Values.project(key, table.identity()))
        .collect(Collectors.toSet());
  }
}
