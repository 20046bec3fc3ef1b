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
import dev.graphloom.internal.plan.LabelRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.BlockWriter;
import dev.graphloom.internal.workspace.Merged;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what must be written and removed for the store to hold a load, as blocks of elements
 * and as counts. New vertices and all edges to write go into blocks of the prepared kinds, so that
 * a first load needs no copy.
 */
final class Difference {
  private final Comparison job;
  private final WriteOptions options;
  private final Outbox out;
  private final Tally tally;
  private final ValueCodec codec;
  private final Map<Block.Kind, BlockWriter> blocks = new EnumMap<>(Block.Kind.class);

  private final Map<Subject, Type> types = new HashMap<>();

  /** What is the same for all elements of a type. */
  private record Type(
      Subject subject,
      Table table,
      List<String> fields,
      List<Property> declared,
      List<List<String>> unique,
      List<EdgeType> chains) {}

  Difference(Comparison job, Outbox out) {
    this.job = job;
    this.options = job.options();
    this.out = out;
    this.tally = out.tally();
    this.codec = job.codec();
  }

  /** The difference from a store that holds none of the load. */
  static Receipt everything(Receipt prepared) {
    Receipt difference = new Receipt();
    Tally counts = prepared.tally();
    counts
        .subjects(Metric.PREPARED)
        .forEach(
            subject ->
                difference
                    .tally()
                    .counter(Metric.CREATED, subject)
                    .add(counts.total(Metric.PREPARED, subject)));
    prepared.blocks(Block.Kind.VERTICES).forEach(difference::add);
    prepared.blocks(Block.Kind.EDGES).forEach(difference::add);
    return difference;
  }

  /** Whether the stored vertex goes, unless something protects it. */
  static boolean isDoomed(CompareGroups.Group group, WriteOptions options) {
    return !group.stored().isEmpty()
        && (options.clear() || (options.sync() && group.prepared().isEmpty()));
  }

  /**
   * Counts an element that is stored just as it was prepared, and is alone in its place. False if
   * it must be judged all the same.
   */
  boolean passes(Element element) {
    Type type = types.computeIfAbsent(Subject.of(element), this::type);
    boolean isSettled =
        type.table() instanceof EdgeTable edges
            ? edges.stored((Edge) element).equals(element.properties())
            : type.chains().isEmpty() && !((VertexTable) type.table()).isLabelled();
    if (options.clear() || !isSettled) {
      return false;
    }
    countStored(type, element.properties());
    tally.counter(Metric.UNCHANGED, type.subject()).add(1);
    return true;
  }

  /** Those whose keys are {@code held} have an edge that the load does not cover. */
  void vertices(VertexTable table, List<CompareGroups.Group> groups, Set<ByteBuffer> held) {
    Type type = type(Subject.of(table));
    boolean shared = job.coverage().plan().schema().vertex(table.type()).shared();

    for (CompareGroups.Group group : groups) {
      Element stored = group.stored().isEmpty() ? null : group.stored().get(0);
      if (stored != null) {
        countStored(type, stored.properties());
      }
      if (stored != null && isDoomed(group, options)) {
        boolean isHeld =
            !held.isEmpty() && held.contains(Values.project(stored.properties(), table.identity()));
        if (shared || isHeld) {
          count(
              tally.counter(
                  Metric.KEPT,
                  type.subject(),
                  isHeld
                      ? "it has a relationship that the manifest does not declare"
                      : "its type is shared"),
              stored,
              () -> "");
        }
        if (!shared) {
          UniqueValues.leave(table, type.unique(), stored, null, codec, out);
        }
        if (!shared && !isHeld) {
          StoredLabels.countUnknown(table, labels(table), stored, tally);
          record(Metric.REMOVED, Block.Kind.GONE_VERTICES, Elements.with(stored, Struct.EMPTY));
          stored = null;
        }
      }
      for (EdgeType chain : type.chains()) {
        ChainGaps.send(chain, table, group, codec, out);
      }
      if (!group.prepared().isEmpty()) {
        Merged prepared = group.prepared().get(0);
        if (stored == null) {
          create(type, prepared.element());
        } else {
          update(
              type,
              prepared,
              prepared.element().properties(),
              stored,
              group.written().stream().findFirst().orElse(null));
        }
      }
    }
  }

  void edges(EdgeTable table, List<CompareGroups.Group> groups) {
    Type type = type(Subject.of(table));
    groups.forEach(group -> pair(type, table, group));
  }

  void flush() {
    blocks.values().forEach(BlockWriter::flush);
  }

  private LabelRule labels(VertexTable table) {
    return job.coverage().plan().schema().vertex(table.type()).labels();
  }

  private Type type(Subject subject) {
    Table table = job.coverage().table(subject);
    return new Type(
        subject,
        table,
        table.fields(),
        job.coverage().declared(table),
        job.unique().getOrDefault(subject, List.of()),
        options.doubts() ? ChainGaps.of(job.coverage().plan(), subject) : List.of());
  }

  private void pair(Type type, EdgeTable table, CompareGroups.Group group) {
    List<Struct> stored = group.stored().stream().map(Element::properties).toList();
    stored.forEach(properties -> countStored(type, properties));
    List<Struct> wanted =
        group.prepared().stream().map(edge -> table.stored((Edge) edge.element())).toList();
    int[] matches = table.match(wanted, options.clear() ? List.of() : stored);
    Map<Integer, Element> own = ownEdges(table, group, stored);
    BitSet matched = new BitSet();
    List<Struct> afterwards = new ArrayList<>();
    for (int w = 0; w < matches.length; w++) {
      int s = matches[w];
      if (s == EdgeTable.ABSENT) {
        create(type, group.prepared().get(w).element());
      } else {
        matched.set(s);
        afterwards.add(
            update(
                type, group.prepared().get(w), wanted.get(w), group.stored().get(s), own.get(s)));
      }
    }
    own.keySet()
        .forEach(
            s ->
                tally
                    .counter(
                        Metric.OWN,
                        type.subject(),
                        matched.get(s) ? Doubts.STILL_WANTED : Doubts.NO_LONGER_WANTED)
                    .add(1));
    if (!options.removes() && !matched.isEmpty() && matched.cardinality() < stored.size()) {
      List<Struct> others =
          IntStream.range(0, stored.size())
              .filter(s -> !matched.get(s))
              .mapToObj(stored::get)
              .toList();
      IntStream.of(table.match(wanted, others))
          .filter(s -> s != EdgeTable.ABSENT)
          .forEach(
              s -> count(tally.counter(Metric.DOUBLED, type.subject()), group.any(), () -> ""));
    }
    if (options.removes() && matched.cardinality() < stored.size()) {
      Map<Struct, Long> staying =
          afterwards.stream()
              .collect(
                  Collectors.groupingBy(
                      properties -> Values.pick(properties, type.fields()), Collectors.counting()));
      for (int s = matched.nextClearBit(0); s < stored.size(); s = matched.nextClearBit(s + 1)) {
        Edge gone = (Edge) group.stored().get(s);
        Struct pattern = Values.pick(gone.properties(), type.fields());
        UniqueValues.leave(table, type.unique(), gone, null, codec, out);
        record(
            Metric.REMOVED,
            Block.Kind.GONE_EDGES,
            new Edge(
                gone.source(),
                gone.relation(),
                gone.target(),
                pattern,
                staying.getOrDefault(pattern, 0L)));
      }
    }
  }

  /** By their position among the stored edges, those that the run being retried wrote. */
  private static Map<Integer, Element> ownEdges(
      EdgeTable table, CompareGroups.Group group, List<Struct> stored) {
    if (group.written().isEmpty()) {
      return Map.of();
    }
    Map<Integer, Element> own = new HashMap<>();
    int[] matches =
        table.match(
            group.written().stream().map(edge -> table.stored((Edge) edge)).toList(), stored);
    for (int w = 0; w < matches.length; w++) {
      own.put(matches[w], group.written().get(w));
    }
    own.remove(EdgeTable.ABSENT);
    return own;
  }

  private void create(Type type, Element element) {
    UniqueValues.want(type.table(), type.unique(), Struct.EMPTY, element.properties(), codec, out);
    record(
        Metric.CREATED, element instanceof Edge ? Block.Kind.EDGES : Block.Kind.VERTICES, element);
  }

  /** Returns the properties that the stored element has afterwards. */
  private Struct update(
      Type type, Merged prepared, Struct wanted, Element stored, @Nullable Element own) {
    Element element = prepared.element();
    Struct before =
        type.table() instanceof VertexTable table && table.isLabelled()
            ? StoredLabels.comparable(
                table, labels(table), stored.properties(), wanted, options.sync(), tally)
            : stored.properties();
    // A default stands in for a value that nobody has, and a sync knows that the input is all there
    // is.
    Struct.Builder standing = Struct.builder();
    prepared.defaulted().stream()
        .filter(
            name -> !options.removes() && !Labels.isReserved(name) && !before.get(name).isNull())
        .forEach(name -> standing.put(name, before.get(name)));
    Struct kept = standing.build();
    Struct changes =
        changes(type, kept.isEmpty() ? wanted : wanted.toBuilder().putAll(kept).build(), before);
    if (changes.isEmpty()) {
      tally.counter(Metric.UNCHANGED, type.subject()).add(1);
      return before;
    }
    for (int i = 0; i < changes.size(); i++) {
      String name = changes.name(i);
      Supplier<String> change =
          () ->
              ": "
                  + Values.show(name, before.get(name))
                  + " becomes "
                  + Values.show(name, changes.get(name));
      count(tally.counter(Metric.CHANGED_PROPERTY, type.subject(), name), element, change);
      boolean isOwn = own != null && Values.identical(own.properties().get(name), before.get(name));
      if (options.doubts()
          && !isOwn
          && !Labels.isReserved(name)
          && Doubts.wouldBuildOn(
              type.table(), type.declared(), name, before.get(name), changes.value(i))) {
        count(tally.counter(Metric.DOUBTFUL, type.subject(), name), element, change);
      }
    }
    Struct after = before.toBuilder().putAll(changes).build();
    UniqueValues.leave(type.table(), type.unique(), stored, after, codec, out);
    UniqueValues.want(type.table(), type.unique(), before, after, codec, out);
    Struct.Builder written = Struct.builder();
    element.properties().names().stream()
        .filter(name -> !kept.has(name))
        .forEach(name -> written.put(name, element.properties().get(name)));
    record(
        Metric.CHANGED,
        element instanceof Edge ? Block.Kind.EDGES : Block.Kind.CHANGED_VERTICES,
        Elements.with(element, Labels.dropping(written.putAll(changes).build(), before, after)));
    return after;
  }

  /** The properties to write over a stored element, with null for those to erase. */
  private Struct changes(Type type, Struct wanted, Struct stored) {
    Struct.Builder changes = Struct.builder();
    for (int i = 0; i < wanted.size(); i++) {
      if (!Values.identical(wanted.value(i), stored.get(wanted.name(i)))) {
        changes.put(wanted.name(i), wanted.value(i));
      }
    }
    for (int i = 0; options.sync() && i < stored.size(); i++) {
      String name = stored.name(i);
      if (stored.value(i).isNull()) {
        tally.tell(
            Metric.WARNING,
            type.subject()
                + " keeps its stored property "
                + name
                + ", which neither the manifest nor this input names");
      } else if (!wanted.has(name)) {
        changes.put(name, Value.NULL);
        tally.counter(Metric.ERASED, type.subject(), name).add(1);
      }
    }
    return changes.build();
  }

  private void countStored(Type type, Struct properties) {
    if (options.sync()) {
      tally.counter(Metric.STORED, type.subject()).add(1);
      for (int i = 0; i < properties.size(); i++) {
        if (!properties.value(i).isNull()) {
          tally.counter(Metric.HOLDING, type.subject(), properties.name(i)).add(1);
        }
      }
    }
  }

  private void record(Metric metric, Block.Kind kind, Element element) {
    count(tally.counter(metric, Subject.of(element)), element, () -> "");
    blocks
        .computeIfAbsent(kind, unused -> new BlockWriter(job.folder(), kind, codec, out.receipt()))
        .add(element);
  }

  private static void count(Counter counter, Element element, Supplier<String> detail) {
    counter.add(Elements.rank(element), () -> Values.show(element) + detail.get());
  }
}
