package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Elements;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.deliver.Action;
import dev.graphloom.internal.deliver.Retries;
import dev.graphloom.internal.deliver.Sender;
import dev.graphloom.internal.deliver.Target;
import dev.graphloom.internal.deliver.UniqueValues;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries pending changes to the store. */
final class Courier {
  /** A wider type is not worth naming all its properties for. */
  private static final int MOST_COLUMNS = 64;

  private final Target target;
  private final WriteOptions options;
  private final Map<Table, List<List<String>>> uniqueKeys = new HashMap<>();
  private @Nullable Shape established;

  Courier(Target target, WriteOptions options) {
    this.target = target;
    this.options = options;
  }

  /**
   * What goes is sent first, since it may hold a key or a unique value that something new takes.
   *
   * @param stored the shape of what the store holds, which is {@code now} unless these changes
   *     alter it
   * @return the elements that the store refused
   */
  List<Element> deliver(
      Supplier<Stream<Pending.Change>> changes,
      Shape stored,
      Shape now,
      Facts facts,
      Tally findings) {
    Connection connection = target.connection();
    if (facts.owed() != Facts.Owed.NOTHING) {
      establish(now);
    }
    Map<Subject, Table> old = stored.tables();
    Map<Subject, Table> tables = now.tables();
    Sender remover = new Sender(connection, type -> requireNonNull(old.get(type)), options, 1);
    Sender writer = new Sender(connection, type -> requireNonNull(tables.get(type)), options, 1);
    List<Element> refused = new ArrayList<>();
    inBatches(
        changes.get().flatMap(change -> release(change, old).stream()),
        batch -> remover.send(Action.RELEASE, batch, findings));
    inBatches(
        gone(changes, Edge.class)
            .map(
                edge ->
                    new Edge(
                        edge.source(),
                        edge.relation(),
                        edge.target(),
                        ElementKeys.pattern(
                            (EdgeTable) requireNonNull(old.get(Subject.of(edge))), edge),
                        0)),
        batch -> remover.send(Action.REMOVE, batch, findings));
    inBatches(
        gone(changes, Vertex.class).filter(vertex -> !stored.isShared(vertex)),
        batch ->
            new Sender(connection, type -> withLabelsOf(batch, old.get(type)), options, 1)
                .send(Action.REMOVE, batch, findings));
    if (!stored.equals(now)) {
      // Only now, since what went may have broken a new constraint.
      establish(now);
    }
    for (Class<? extends Element> kind : List.of(Vertex.class, Edge.class)) {
      inBatches(
          changes
              .get()
              .filter(change -> kind.isInstance(change.after()))
              .map(change -> written(change, now, tables, facts.keepsOthers())),
          batch ->
              writer
                  .send(Action.MERGE, batch, findings)
                  .forEach(refusal -> refused.add(refusal.element())));
    }
    return refused;
  }

  /** A follower knows which labels it gave, so any other is another writer's, and stays. */
  private static Table withLabelsOf(List<Element> gone, @Nullable Table type) {
    VertexTable table = (VertexTable) requireNonNull(type);
    Stream<String> given =
        gone.stream()
            .filter(vertex -> Subject.of(vertex).equals(Subject.of(table)))
            .flatMap(vertex -> Labels.of(vertex.properties()).stream());
    return new VertexTable(
        table.type(),
        table.label(),
        table.identity(),
        table.columns(),
        table.indexes(),
        table.rows(),
        Stream.concat(table.labels().stream(), given).distinct().sorted().toList(),
        false);
  }

  private void establish(Shape shape) {
    if (!shape.equals(established)) {
      Retries.run(() -> target.connection().establish(shape.layout()));
      established = shape;
      uniqueKeys.clear();
    }
  }

  private static <E extends Element> Stream<E> gone(
      Supplier<Stream<Pending.Change>> changes, Class<E> kind) {
    return changes
        .get()
        .filter(change -> change.after() == null && kind.isInstance(change.before()))
        .map(change -> kind.cast(change.element()));
  }

  /** The unique values that an element gives up, for another to take. */
  private Optional<Element> release(Pending.Change change, Map<Subject, Table> tables) {
    Element before = change.before();
    Element after = change.after();
    Table table = before == null ? null : tables.get(Subject.of(before));
    if (before == null || after == null || table == null) {
      return Optional.empty();
    }
    Reads reads = target.reads();
    return UniqueValues.release(
        table,
        uniqueKeys.computeIfAbsent(
            table,
            absent ->
                UniqueValues.keys(
                    table,
                    reads == null ? List.of() : Retries.call(() -> reads.uniqueKeys(table)))),
        before,
        after.properties());
  }

  /**
   * With a null for each property to erase. A new vertex may be one that somebody's edge kept from
   * being removed, unless it may be somebody's own.
   */
  private static Element written(
      Pending.Change change, Shape now, Map<Subject, Table> tables, boolean keepsOthers) {
    Element after = change.element();
    Element before = change.before();
    List<String> fields = requireNonNull(tables.get(Subject.of(after))).fields();
    List<String> stored =
        before != null
            ? before.properties().names()
            : after instanceof Vertex
                    && !now.isShared(after)
                    && !keepsOthers
                    && fields.size() <= MOST_COLUMNS
                ? fields
                : List.of();
    Struct.Builder properties = after.properties().toBuilder();
    stored.stream()
        .filter(name -> !after.properties().has(name) && !Labels.isReserved(name))
        .forEach(name -> properties.put(name, Value.NULL));
    return Elements.with(
        after,
        Labels.dropping(
            properties.build(),
            before == null ? Struct.EMPTY : before.properties(),
            after.properties()));
  }

  private void inBatches(Stream<? extends Element> elements, Consumer<List<Element>> send) {
    List<Element> batch = new ArrayList<>();
    long[] weight = {0};
    elements.forEach(
        element -> {
          batch.add(element);
          weight[0] += Values.weight(element.properties());
          if (batch.size() >= 5L * options.batchRows() || weight[0] > 32 << 20) {
            send.accept(batch);
            batch.clear();
            weight[0] = 0;
          }
        });
    if (!batch.isEmpty()) {
      send.accept(batch);
    }
  }
}
