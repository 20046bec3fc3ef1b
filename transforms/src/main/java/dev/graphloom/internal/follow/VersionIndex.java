package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.prepare.Latest;
import dev.graphloom.internal.prepare.Version;
import dev.graphloom.internal.prepare.Versions;
import dev.graphloom.internal.state.Draft;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import dev.graphloom.spi.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The versions of each record key. It hides those that do not count, and drops those that never can
 * again, so that a state grows with the keys and not with their history.
 */
final class VersionIndex {
  /** Past this, every key is settled again. */
  private static final int MOST_KEYS = 300_000;

  private final Records records;
  private final Map<String, Keyed> keyed = new HashMap<>();
  private final Tombstones tombstones;
  private @Nullable SortedSet<Bytes> unsettled = new TreeSet<>();

  private record Keyed(int resource, Versions versions, String rule) {}

  /** One version. {@code messages} is its group of {@link Tombstones}, or empty. */
  private record Indexed(
      Bytes key,
      Slot slot,
      Version version,
      Bytes messages,
      boolean stale,
      long since,
      boolean hidden) {
    static Indexed of(Entries.Item item) {
      int groupSize = groupOf(item.key()).size();
      ByteSource in = item.value().read();
      return new Indexed(
          item.key(),
          Slot.read(item.key().from(groupSize).read()),
          Version.read(Bytes.EMPTY, in),
          Bytes.of(in.readBytes()),
          in.readFlag(),
          in.readCount(),
          in.readFlag());
    }

    void saveTo(Draft state, boolean nowHidden) {
      state.put(
          key,
          Bytes.written(
              out -> {
                version.writeTo(out);
                out.writeBytes(messages.toArray());
                out.writeFlag(stale);
                out.writeCount(since);
                out.writeFlag(nowHidden);
              }));
    }
  }

  VersionIndex(Records records, Plan plan, Limits limits) {
    this.records = records;
    this.tombstones = new Tombstones(records);
    plan.resources().stream()
        .filter(resource -> resource.versions().isKeyed())
        .forEach(
            resource ->
                keyed.put(
                    resource.name(),
                    new Keyed(
                        resource.index(),
                        new Versions(plan, resource, limits),
                        Dropped.rule(resource.versions()))));
  }

  /** Indexes a record that counts until it is settled. Returns it as it is to be kept. */
  KeptRecord add(KeptSource source, Slot slot, KeptRecord record) {
    Keyed own = keyed.get(source.resource());
    if (own == null) {
      return record;
    }
    Value value = record.value();
    if (own.versions().isFiller(value)) {
      return record.with(KeptRecord.Flag.HIDDEN, true);
    } else if (keyed(source, record) == null) {
      return record;
    }
    Bytes messages = messages(own, value);
    if (!messages.isEmpty() && Versions.isTombstone(value)) {
      tombstones.add(messages, slot, Message.of(value).orElseThrow().timestamp(), this::touch);
      return record.with(KeptRecord.Flag.HIDDEN, true);
    }
    try {
      Version version = own.versions().of(value);
      Bytes group = group(own, version);
      new Indexed(
              group.then(slot.toBytes()),
              slot,
              version,
              messages,
              record.is(KeptRecord.Flag.STALE),
              record.since(),
              false)
          .saveTo(records.state, false);
      if (!messages.isEmpty()) {
        tombstones.noteSent(messages, group);
      }
      touch(group);
      return record;
    } catch (Rejection e) {
      return record.unplaced(e);
    }
  }

  void remove(KeptSource source, Slot slot, KeptRecord record) {
    Keyed own = keyed(source, record);
    if (own != null) {
      Version version = versionOf(source, record);
      if (version != null) {
        records.state.delete(group(own, version).then(slot.toBytes()));
        touch(group(own, version));
      } else if (!messages(own, record.value()).isEmpty()) {
        tombstones.remove(messages(own, record.value()), slot, this::touch);
      }
    }
  }

  @Nullable Version versionOf(KeptSource source, KeptRecord record) {
    Keyed own = keyed(source, record);
    try {
      return own == null ? null : own.versions().of(record.value());
    } catch (Rejection e) {
      return null;
    }
  }

  /** Indexes all records afresh. */
  void rebuild() {
    records.state.clear(Shelf.VERSIONS, Shelf.REJECTS);
    unsettled = null;
    for (KeptSource source : records.sources.all()) {
      for (Entries.Item item : records.state.under(Slot.prefix(Shelf.RECORDS, source.number()))) {
        Slot slot = Slot.of(item.key());
        KeptRecord was = KeptRecord.read(item.value().read());
        KeptRecord is = add(source, slot, was.unsettled());
        if (!is.equals(was)) {
          records.write(slot, is);
        }
      }
    }
  }

  void settle() {
    if (unsettled != null) {
      unsettled.forEach(this::settle);
    } else {
      Bytes group = Bytes.EMPTY;
      boolean settled = true;
      for (Entries.Item item : records.state.under(Shelf.VERSIONS.prefix())) {
        Indexed one = Indexed.of(item);
        boolean isFirst = !groupOf(item.key()).equals(group);
        group = groupOf(item.key());
        settled &= !isFirst;
        if (!settled && (!isFirst || one.hidden() || versionOf(one).deleted())) {
          settle(group);
          settled = true;
        }
      }
    }
    unsettled = new TreeSet<>();
  }

  private void settle(Bytes group) {
    List<Entries.Item> few = records.state.page(group, group.end(), 64);
    Iterable<Entries.Item> items = few.size() < 64 ? few : records.state.under(group);
    Supplier<Stream<Indexed>> all =
        () -> StreamSupport.stream(items.spliterator(), false).map(Indexed::of);
    Set<Integer> rewritten =
        all.get()
            .filter(Indexed::stale)
            .map(one -> one.slot().source())
            .collect(Collectors.toSet());
    List<Indexed> renewing =
        rewritten.isEmpty()
            ? List.of()
            : all.get()
                .filter(
                    one ->
                        !one.stale()
                            && (one.since() > 0 || rewritten.contains(one.slot().source())))
                .toList();
    Latest<Indexed> bySource = new Latest<>();
    all.get()
        .filter(one -> !isRenewed(one, renewing))
        .forEach(one -> bySource.add(one.slot().source(), versionOf(one), one));
    if (bySource.candidates().isEmpty()) {
      return;
    }
    List<Latest.Candidate<Indexed>> candidates =
        bySource.candidates().stream()
            .sorted(Comparator.comparing(candidate -> source(candidate.record()), Sources.ORDER))
            .toList();
    Latest.Candidate<Indexed> latest = latestOf(candidates);
    Slot winner = latest.record().slot();
    Set<Slot> reserves = reserves(candidates);
    all.get()
        .forEach(
            one -> {
              boolean wins = one.slot().equals(winner);
              if (!wins && !one.hidden()) {
                records.touched.replaced(one.slot(), winner);
              }
              if (wins || mayCountAgain(one, reserves) || isMend(one)) {
                hide(one, !wins || latest.version().deleted());
              } else {
                drop(one);
              }
            });
  }

  private static Latest.Candidate<Indexed> latestOf(List<Latest.Candidate<Indexed>> inOrder) {
    Latest<Indexed> latest = new Latest<>();
    inOrder.forEach(one -> latest.add(one.source(), one.version(), one.record()));
    return latest.winner();
  }

  /**
   * Of the latest of each source, those that another order of the sources can make the latest of
   * all. Archived files keep their places, so one version stands in for all of theirs.
   */
  private Set<Slot> reserves(List<Latest.Candidate<Indexed>> candidates) {
    Set<Slot> reserves = new HashSet<>();
    List<Latest.Candidate<Indexed>> archived = new ArrayList<>();
    for (Latest.Candidate<Indexed> candidate : candidates) {
      Indexed one = candidate.record();
      if (!one.stale() && source(one).isArchived()) {
        archived.add(candidate);
      } else if (!one.stale()) {
        reserves.add(one.slot());
      }
    }
    if (!archived.isEmpty()) {
      // One without a `latest_by` replaces all before it, even if it is replaced itself.
      Stream.concat(
              Stream.of(latestOf(archived)),
              archived.stream()
                  .filter(candidate -> candidate.version().order().isEmpty())
                  .reduce((earlier, later) -> later)
                  .stream())
          .map(Latest.Candidate::record)
          .forEach(
              one -> {
                reserves.add(one.slot());
                if (archived.size() > 1) {
                  records.sources.put(source(one).with(source(one).dropped().standingIn()));
                }
              });
    }
    return reserves;
  }

  /** A later one can be deleted from a table, outdated by a timestamp, or moved with its file. */
  private boolean mayCountAgain(Indexed loser, Set<Slot> reserves) {
    return source(loser).kind() == KeptSource.Kind.TABLE || reserves.contains(loser.slot());
  }

  /** What a rewritten file has lost is in no load, so only the other versions are missed. */
  private void drop(Indexed loser) {
    records.state.delete(loser.key());
    records.erase(loser.slot());
    KeptSource source = source(loser);
    if (!loser.stale() && !source.dropped().isAny()) {
      records.sources.put(
          source.with(source.dropped().by(requireNonNull(keyed.get(source.resource())).rule())));
    }
  }

  /** Without it, the next reading of its file would bring the reject back. */
  private boolean isMend(Indexed loser) {
    return source(loser).kind().isFile()
        && !loser.stale()
        && requireNonNull(loser.slot().recordIn(records.state)).is(KeptRecord.Flag.MENDED);
  }

  /**
   * What a rewritten file gives is a new version, wherever it stands, unless {@code latest_by} says
   * otherwise.
   */
  private static boolean isRenewed(Indexed one, List<Indexed> renewing) {
    return one.stale()
        && renewing.stream()
            .anyMatch(
                other ->
                    (other.since() >= one.since() || other.slot().source() == one.slot().source())
                        && other.version().replaces(one.version(), true));
  }

  private void hide(Indexed one, boolean hidden) {
    if (one.hidden() != hidden) {
      one.saveTo(records.state, hidden);
      records.write(
          one.slot(),
          requireNonNull(one.slot().recordIn(records.state)).with(KeptRecord.Flag.HIDDEN, hidden));
    }
  }

  private Version versionOf(Indexed one) {
    return !one.messages().isEmpty()
            && tombstones.buries(one.messages(), one.slot(), one.version().timestamp())
        ? one.version().asDeleted()
        : one.version();
  }

  private KeptSource source(Indexed one) {
    return records.sources.get(one.slot().source());
  }

  private void touch(Bytes group) {
    if (unsettled != null && unsettled.add(group) && unsettled.size() > MOST_KEYS) {
      unsettled = null;
    }
  }

  private @Nullable Keyed keyed(KeptSource source, KeptRecord record) {
    return source.counts() && record.cause().isEmpty() && !record.is(KeptRecord.Flag.LEFT_OUT)
        ? keyed.get(source.resource())
        : null;
  }

  private static Bytes messages(Keyed own, Value record) {
    Bytes key = Versions.messageKey(record);
    return key == null ? Bytes.EMPTY : Tombstones.group(own.resource(), key);
  }

  private static Bytes group(Keyed own, Version version) {
    return Shelf.VERSIONS.key(
        out -> {
          out.writeCount(own.resource());
          out.writeBytes(version.key().toArray());
        });
  }

  private static Bytes groupOf(Bytes key) {
    ByteSource in = key.read();
    in.skip(1);
    in.readCount();
    in.skip(in.readInt());
    return key.first(in.position());
  }
}
