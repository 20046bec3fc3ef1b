package dev.graphloom.internal.merge;

import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.state.Draft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a change through the stages of a merge, in this process. It keeps each stage's input by
 * group; folds each group that is touched as it was and as it is; and passes on the difference.
 * Every stage, and so every rule, is the one that a load runs.
 */
public final class Incremental {
  /** Of the heap that one changed entry takes beside its bytes. */
  private static final int ENTRY_OVERHEAD = 250;

  private final Draft state;
  private final Narrowing narrowing;
  private final Side withdrawn;
  private final Side added;
  private final Map<Channel, SortedMap<Bytes, Change>> changes = new HashMap<>();
  private long room;

  /** The consequences are so many, or so entangled, that everything is to be merged again. */
  public static final class TooMany extends RuntimeException {
    public TooMany() {
      super(null, null, false, false);
    }
  }

  /** What was, or what is: where its entries go, and with them its counts. */
  public record Side(Merging merging, Outbox out) {
    /** Lets references find a vertex that only the store has. */
    public void offerStored(Vertex vertex) {
      merging.offerStored(vertex, out);
    }
  }

  /** Under one key of the state. A sum has in {@code after} what is to be added to it. */
  private static final class Change {
    final Bytes prefix;
    final KeptEntry any;
    @Nullable KeptEntry before;
    @Nullable KeptEntry after;

    Change(Bytes prefix, KeptEntry any) {
      this.prefix = prefix;
      this.any = any;
    }
  }

  /**
   * Starts with no change. The two mergings differ only in their destination.
   *
   * @param room how many bytes of the heap the change may take
   */
  public Incremental(Merging was, Merging is, Grouping grouping, Draft state, long room) {
    this.state = state;
    this.narrowing = new Narrowing(is);
    this.withdrawn =
        new Side(
            was,
            new Outbox(
                grouping, (channel, partition, entry) -> take(channel, partition, entry, -1)));
    this.added =
        new Side(
            is,
            new Outbox(
                grouping, (channel, partition, entry) -> take(channel, partition, entry, 1)));
    this.room = room;
  }

  public Side withdrawn() {
    return withdrawn;
  }

  public Side added() {
    return added;
  }

  /** Counts what is held outside against the room. */
  public void charge(long bytes) {
    room -= bytes + ENTRY_OVERHEAD;
    if (room < 0) {
      throw new TooMany();
    }
  }

  /** Carries what the two sides were sent through all stages, to their destinations. */
  public void run() {
    for (Channel channel : Merging.STAGED) {
      SortedMap<Bytes, Change> ofStage = changes.remove(channel);
      if (ofStage != null) {
        GroupStage.Folder was = withdrawn.merging().stage(channel).folder(withdrawn.out());
        GroupStage.Folder is = added.merging().stage(channel).folder(added.out());
        Map<Bytes, List<Change>> units = new LinkedHashMap<>();
        ofStage.values().stream()
            .filter(change -> !Objects.equals(change.before, change.after))
            .forEach(
                change ->
                    units
                        .computeIfAbsent(
                            change.prefix.then(narrowing.unitOf(channel, change.any)),
                            unit -> new ArrayList<>())
                        .add(change));
        units.forEach(
            (unit, ofUnit) ->
                fold(channel, unit.from(ofUnit.get(0).prefix.size()), ofUnit, was, is));
        was.finish();
        is.finish();
      }
    }
    // Two vertices have had one key, and taking one away would not bring back the other.
    if (CopyIds.clashIn(withdrawn.out().tally())) {
      throw new TooMany();
    }
  }

  private void take(Channel channel, byte[] partition, Slice slice, int sign) {
    charge(slice.size());
    KeptEntry entry = KeptEntry.of(slice);
    Bytes prefix = KeptEntry.prefix(channel, partition);
    SortedMap<Bytes, Change> ofStage = changes.computeIfAbsent(channel, stage -> new TreeMap<>());
    Bytes key = prefix.then(entry.key());
    Change change = ofStage.computeIfAbsent(key, absent -> new Change(prefix, entry));
    if (Sums.isSum(channel, entry)) {
      change.after = Sums.add(channel, change.after, entry, sign);
    } else if (sign < 0) {
      change.before = entry;
    } else {
      change.after = entry;
    }
    if (Objects.equals(change.before, change.after)) {
      ofStage.remove(key);
      room += (slice.size() + ENTRY_OVERHEAD) * 2L;
    }
  }

  private void fold(
      Channel channel,
      Bytes start,
      List<Change> ofUnit,
      GroupStage.Folder was,
      GroupStage.Folder is) {
    Bytes prefix = ofUnit.get(0).prefix;
    KeptGroup group =
        new KeptGroup(
            state,
            prefix,
            start,
            ofUnit.stream()
                .map(change -> change.any.key())
                .collect(Collectors.toCollection(TreeSet::new)));
    List<KeptEntry> first = group.first(Summaries.FAN);
    boolean isSmall = first.size() < Summaries.FAN;
    List<KeptEntry> before = new ArrayList<>();
    List<KeptEntry> after = new ArrayList<>();
    for (Change change : ofUnit) {
      Bytes key = change.any.key();
      if (change.after != null && Sums.isSum(channel, change.any)) {
        change.before =
            isSmall
                ? first.stream().filter(entry -> entry.key().equals(key)).findFirst().orElse(null)
                : group.get(key);
        change.after = Sums.add(channel, change.before, change.after, 1);
      }
      Stream.ofNullable(change.before).forEach(before::add);
      Stream.ofNullable(change.after).forEach(after::add);
    }
    Supplier<Stream<KeptEntry>> context =
        isSmall
            ? () -> first.stream().filter(entry -> !group.changed().contains(entry.key()))
            : narrowing.context(
                channel, group, Stream.concat(before.stream(), after.stream()).toList());
    Groups.fold(merged(context.get().iterator(), before), was);
    Groups.fold(merged(context.get().iterator(), after), is);
    for (Change change : ofUnit) {
      if (change.after == null) {
        state.delete(prefix.then(change.any.key()));
      } else {
        state.put(prefix.then(change.any.key()), change.after.value());
      }
    }
  }

  private static Iterator<Slice> merged(Iterator<KeptEntry> context, List<KeptEntry> changed) {
    return new Iterator<>() {
      private @Nullable KeptEntry ahead = context.hasNext() ? context.next() : null;
      private int next;

      @Override
      public boolean hasNext() {
        return ahead != null || next < changed.size();
      }

      @Override
      public Slice next() {
        KeptEntry entry = ahead;
        if (entry == null
            || (next < changed.size() && changed.get(next).key().compareTo(entry.key()) < 0)) {
          return changed.get(next++).slice();
        }
        ahead = context.hasNext() ? context.next() : null;
        return entry.slice();
      }
    };
  }
}
