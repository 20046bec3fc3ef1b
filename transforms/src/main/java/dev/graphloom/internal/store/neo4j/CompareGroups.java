package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.neo4j.driver.Transaction;

/**
 * Gathers what is prepared and stored under each key, asks the store for the rest, and has it
 * judged.
 */
record CompareGroups(Comparison job) implements Stage<KV<byte[], Iterable<byte[]>>> {
  private static final int CHUNK = 2_000;

  /** One vertex, or all edges of one type between two vertices. */
  private record Group(List<Element> prepared, List<Element> stored) {
    Element any() {
      return (prepared.isEmpty() ? stored : prepared).get(0);
    }
  }

  @Override
  public List<Channel> channels() {
    return List.of();
  }

  @Override
  public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
    ValueCodec codec = ValueCodec.of(job.coverage().schema());
    return partition -> {
      Difference difference = new Difference(job, out.tally());
      List<Group> chunk = new ArrayList<>();
      try (Connection connection = job.server().connect()) {
        Groups.forEach(
            partition.getValue(),
            (first, rest) -> {
              Group group = decode(first, rest, codec);
              if (!chunk.isEmpty()
                  && (chunk.size() == CHUNK
                      || !Subject.of(group.any()).equals(Subject.of(chunk.get(0).any())))) {
                judge(chunk, connection, difference);
                chunk.clear();
              }
              chunk.add(group);
            });
        judge(chunk, connection, difference);
      }
      difference.flush();
    };
  }

  private static Group decode(Slice first, Groups rest, ValueCodec codec) {
    Group group = new Group(new ArrayList<>(1), new ArrayList<>(1));
    for (Slice entry = first; entry != null; entry = rest.next()) {
      ByteSource in = entry.subkey();
      (in.readByte() == Comparison.PREPARED ? group.prepared() : group.stored())
          .add(codec.readElement(in));
    }
    return group;
  }

  /** The groups are all of one type. */
  private void judge(List<Group> groups, Connection connection, Difference difference) {
    Subject subject = Subject.of(groups.get(0).any());
    if (subject.kind() == Subject.Kind.VERTEX) {
      judgeVertices(job.coverage().schema().vertex(subject.name()), groups, connection, difference);
      return;
    }
    EdgeShape shape = EdgeShape.of(job.coverage().schema(), subject);
    List<List<StoredEdges.Found>> found =
        job.probed().contains(subject)
            ? connection.retrying(transaction -> probeEdges(transaction, shape, groups))
            : List.of();
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      List<Struct> stored =
          found.isEmpty()
              ? group.stored().stream().map(Element::properties).toList()
              : found.get(i).stream().map(StoredEdges.Found::properties).toList();
      difference.edges(
          shape,
          Pair.of((Edge) group.any()),
          group.prepared().stream().map(Edge.class::cast).toList(),
          stored);
    }
  }

  private void judgeVertices(
      VertexType type, List<Group> groups, Connection connection, Difference difference) {
    if (job.probed().contains(Subject.vertex(type.name()))) {
      connection
          .retrying(
              transaction -> keys(type, groups).run(transaction, Cypher.findVertices(type)).list())
          .forEach(
              row ->
                  groups
                      .get(row.get(0).asInt())
                      .stored()
                      .add(Scan.vertex(type, BoltValues.struct(row.get(1).asMap()))));
    }
    List<Group> doomed =
        groups.stream().filter(group -> !type.shared() && isDoomed(group)).toList();
    Set<Group> held = Collections.newSetFromMap(new IdentityHashMap<>());
    if (!doomed.isEmpty()) {
      String statement = Cypher.findHeldVertices(type, job.coverage().edges());
      connection
          .retrying(transaction -> keys(type, doomed).run(transaction, statement).list())
          .forEach(row -> held.add(doomed.get(row.get(0).asInt())));
    }
    for (Group group : groups) {
      Vertex prepared = group.prepared().isEmpty() ? null : (Vertex) group.prepared().get(0);
      Vertex stored = group.stored().isEmpty() ? null : (Vertex) group.stored().get(0);
      difference.vertex(type, prepared, stored, isDoomed(group), held.contains(group));
    }
  }

  /** Whether the stored vertex goes, unless something protects it. */
  private boolean isDoomed(Group group) {
    return !group.stored().isEmpty() && (job.clear() || (job.sync() && group.prepared().isEmpty()));
  }

  private static List<List<StoredEdges.Found>> probeEdges(
      Transaction transaction, EdgeShape shape, List<Group> groups) {
    return new StoredEdges(transaction, shape)
        .find(
            groups.stream().map(group -> Pair.of((Edge) group.any())).toList(),
            groups.stream()
                .flatMap(group -> group.prepared().stream())
                .map(edge -> shape.stored((Edge) edge)));
  }

  private static Rows<Group> keys(VertexType type, List<Group> groups) {
    return new Rows<>(groups)
        .key("a", type.identity(), group -> ((Vertex) group.any()).identity().key());
  }
}
