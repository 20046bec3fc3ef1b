package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.merge.SortKeys;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.read.ChangeLogs;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import dev.graphloom.spi.ChangeLog;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts what change logs report into the kept records. */
final class LogChanges implements ChangeLog.Changes {
  private final Records records;
  private final List<ChangeLogs.Followed> connectors;
  private final boolean syncs;
  private final Map<Integer, Map<String, KeptSource>> sources = new HashMap<>();

  LogChanges(Records records, List<ChangeLogs.Followed> connectors, boolean syncs) {
    this.records = records;
    this.connectors = connectors;
    this.syncs = syncs;
  }

  @Override
  public void append(int connector, ChangeLog.Part part, long offset, Value record) {
    records.add(
        source(connector, KeptSource.Kind.LOG, part),
        SortLabels.of(offset),
        KeptRecord.of(offset, record));
  }

  @Override
  public void reject(
      int connector,
      ChangeLog.Part part,
      long offset,
      String cause,
      String reason,
      String text,
      Struct added) {
    records.add(
        source(connector, KeptSource.Kind.LOG, part),
        SortLabels.of(offset),
        KeptRecord.broken(offset, cause, reason, text, added));
  }

  @Override
  public void put(int connector, Struct key, Struct row) {
    put(
        connector,
        key,
        label(connectors.get(connector).connector(), key, row),
        KeptRecord.of(0, row));
  }

  @Override
  public void rejectRow(int connector, Struct key, String cause, String reason, String text) {
    put(
        connector,
        key,
        label(connectors.get(connector).connector(), key, key),
        KeptRecord.broken(0, cause, reason, text, Struct.EMPTY));
  }

  @Override
  public void remove(int connector, Struct key) {
    KeptSource table = table(connector);
    Bytes label = records.state.get(rowKey(table, key));
    if (label != null) {
      records.remove(table, label);
      records.state.delete(rowKey(table, key));
    }
  }

  @Override
  public void truncate(int connector) {
    known(connector).values().forEach(records::empty);
  }

  @Override
  public Optional<Struct> current(int connector, Struct key) {
    KeptSource table = table(connector);
    return Optional.ofNullable(records.state.get(rowKey(table, key)))
        .map(label -> new Slot(table.number(), label).recordIn(records.state))
        .map(KeptRecord::value)
        .filter(Struct.class::isInstance)
        .map(Struct.class::cast);
  }

  @Override
  public boolean syncs() {
    return syncs;
  }

  @Override
  public void retain(int connector, Predicate<Struct> keys) {
    KeptSource table = known(connector).get("");
    if (table == null || !syncs) {
      return;
    }
    Bytes prefix = Slot.prefix(Shelf.ROWS, table.number());
    for (Entries.Item item : records.state.under(prefix)) {
      if (!keys.test((Struct) ValueCodec.PLAIN.read(item.key().from(prefix.size()).read()))) {
        records.touched.infer(table.number());
        records.remove(table, item.value());
        records.state.delete(item.key());
      }
    }
  }

  /** Gives the kept rows the order that the manifest asks for now. */
  void reorder() {
    for (int connector = 0; connector < connectors.size(); connector++) {
      KeptSource table = known(connector).get("");
      Bytes prefix = table == null ? null : Slot.prefix(Shelf.ROWS, table.number());
      for (Entries.Item item :
          prefix == null ? List.<Entries.Item>of() : records.state.under(prefix)) {
        Struct key =
            (Struct) ValueCodec.PLAIN.read(item.key().from(requireNonNull(prefix).size()).read());
        KeptRecord row =
            requireNonNull(
                new Slot(requireNonNull(table).number(), item.value()).recordIn(records.state));
        put(
            connector,
            key,
            label(
                connectors.get(connector).connector(),
                key,
                row.value() instanceof Struct fields ? fields : key),
            row.unsettled());
      }
    }
  }

  private void put(int connector, Struct key, Bytes label, KeptRecord row) {
    KeptSource table = table(connector);
    Bytes old = records.state.get(rowKey(table, key));
    if (old != null) {
      KeptRecord kept = requireNonNull(new Slot(table.number(), old).recordIn(records.state));
      if (old.equals(label) && kept.digest().equals(row.digest())) {
        return;
      }
      records.remove(table, old);
      records.touched.replaced(new Slot(table.number(), old), new Slot(table.number(), label));
    }
    records.add(table, label, row);
    if (!label.equals(old)) {
      records.state.put(rowKey(table, key), label);
    }
  }

  /**
   * Sorts as a load orders the rows: by {@code order_by}, then by the columns, of which those after
   * the key never matter.
   */
  private static Bytes label(Connector connector, Struct key, Struct row) {
    Map<String, Boolean> descending = new LinkedHashMap<>();
    if (connector instanceof Connector.Table table) {
      table.orderBy().forEach(order -> descending.putIfAbsent(order.column(), order.descending()));
      Stream.ofNullable(table.partitionBy())
          .forEach(column -> descending.putIfAbsent(column, false));
      row.names().forEach(column -> descending.putIfAbsent(column, false));
    }
    key.names().forEach(column -> descending.putIfAbsent(column, false));
    Set<String> keysLeft = new HashSet<>(key.names());
    Bytes label = Bytes.EMPTY;
    for (Map.Entry<String, Boolean> column : descending.entrySet()) {
      Value value = row.has(column.getKey()) ? row.get(column.getKey()) : key.get(column.getKey());
      byte[] part =
          Bytes.written(
                  out -> {
                    out.writeFlag(!value.isNull());
                    if (!value.isNull()) {
                      SortKeys.writeNatural(value, out);
                    }
                  })
              .toArray();
      for (int i = 0; column.getValue() && i < part.length; i++) {
        part[i] = (byte) ~part[i];
      }
      label = label.then(Bytes.of(part));
      if (keysLeft.remove(column.getKey()) && keysLeft.isEmpty()) {
        break;
      }
    }
    // Keys that differ may sort alike, as 1.0 and 1.00 do.
    return label.then(Bytes.of(Arrays.copyOf(Digests.of(key), 4)));
  }

  private static Bytes rowKey(KeptSource table, Struct key) {
    return Slot.prefix(Shelf.ROWS, table.number())
        .then(Bytes.written(out -> ValueCodec.PLAIN.writeCanonical(key, out)));
  }

  private KeptSource table(int connector) {
    Connector own = connectors.get(connector).connector();
    String name =
        own instanceof Connector.Table table
            ? table.name()
            : own instanceof Api api ? api.name() : ((Connector.Sourced) own).source();
    return source(connector, KeptSource.Kind.TABLE, new ChangeLog.Part(name, name));
  }

  private KeptSource source(int connector, KeptSource.Kind kind, ChangeLog.Part part) {
    ChangeLogs.Followed followed = connectors.get(connector);
    return known(connector)
        .computeIfAbsent(
            kind == KeptSource.Kind.TABLE ? "" : part.name(),
            name ->
                records.sources.add(
                    followed.resource().name(), followed.id(), kind, part.name(), part.order()));
  }

  private Map<String, KeptSource> known(int connector) {
    return sources.computeIfAbsent(
        connector,
        absent -> {
          String id = connectors.get(connector).id();
          return records.sources.of(connectors.get(connector).resource().name()).stream()
              .filter(source -> source.connector().equals(id))
              .collect(
                  Collectors.toMap(
                      source -> source.kind() == KeptSource.Kind.TABLE ? "" : source.name(),
                      source -> source));
        });
  }
}
