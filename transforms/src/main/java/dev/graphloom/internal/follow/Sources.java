package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.state.Draft;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sources that a state knows, and their order. */
final class Sources {
  static final Comparator<KeptSource> ORDER =
      Comparator.comparing(KeptSource::order, Values::compareText)
          .thenComparingInt(KeptSource::number);

  private final NavigableMap<Integer, KeptSource> before;
  private final NavigableMap<Integer, KeptSource> now;
  private final Set<Integer> changed = new HashSet<>();
  private int next;

  private Sources(NavigableMap<Integer, KeptSource> known) {
    this.before = known;
    this.now = new TreeMap<>(known);
    this.next = known.isEmpty() ? 0 : known.lastKey() + 1;
  }

  static Sources of(Entries state) {
    NavigableMap<Integer, KeptSource> known = new TreeMap<>();
    for (Entries.Item item : state.under(Shelf.SOURCES.prefix())) {
      KeptSource source = KeptSource.of(item.value());
      known.put(source.number(), source);
    }
    return new Sources(known);
  }

  /** A copy for the next epoch to change. */
  Sources draft() {
    return new Sources(now);
  }

  Collection<KeptSource> all() {
    return List.copyOf(now.values());
  }

  List<KeptSource> of(String resource) {
    return now.values().stream().filter(source -> source.resource().equals(resource)).toList();
  }

  /** Those whose records count, in source order. */
  List<KeptSource> inOrder(String resource) {
    return of(resource).stream().filter(KeptSource::counts).sorted(ORDER).toList();
  }

  /** Also one that this epoch removed. */
  KeptSource get(int number) {
    return requireNonNull(now.getOrDefault(number, before.get(number)));
  }

  KeptSource add(
      String resource, String connector, KeptSource.Kind kind, String name, String order) {
    return put(
        new KeptSource(
            next++,
            resource,
            connector,
            kind,
            name,
            order,
            Bytes.EMPTY,
            KeptSource.Presence.PRESENT,
            FileMark.NONE,
            Dropped.NONE));
  }

  KeptSource put(KeptSource source) {
    if (!source.equals(now.put(source.number(), source))) {
      changed.add(source.number());
    }
    return source;
  }

  void remove(KeptSource source) {
    now.remove(source.number());
    changed.add(source.number());
  }

  boolean hasChanged() {
    return changed.stream()
        .anyMatch(number -> !Objects.equals(before.get(number), now.get(number)));
  }

  /** Whether records that were kept before begin or cease to count, or are another resource's. */
  boolean hasRegrouped() {
    return changedIn(source -> List.of(source.counts(), source.resource())).findAny().isPresent();
  }

  boolean hasRenamed() {
    return changedIn(KeptSource::name).findAny().isPresent();
  }

  /** Those whose records have other positions now. */
  List<KeptSource> moved() {
    return changedIn(KeptSource::label).toList();
  }

  /** As they were, those that have an earlier place now, or have ceased to count. */
  List<KeptSource> setBack() {
    return changed.stream()
        .map(before::get)
        .filter(Objects::nonNull)
        .filter(
            was ->
                (was.counts() && !get(was.number()).counts())
                    || ORDER.compare(get(was.number()), was) < 0)
        .toList();
  }

  private Stream<KeptSource> changedIn(Function<KeptSource, Object> aspect) {
    return changed.stream()
        .filter(before::containsKey)
        .map(this::get)
        .filter(
            source ->
                !aspect
                    .apply(source)
                    .equals(aspect.apply(requireNonNull(before.get(source.number())))));
  }

  /** Labels the new sources, and the renamed ones if they have changed places. */
  void arrange() {
    for (String resource :
        changed.stream()
            .filter(now::containsKey)
            .map(number -> get(number).resource())
            .collect(Collectors.toSet())) {
      List<KeptSource> sources = of(resource).stream().sorted(ORDER).toList();
      List<Bytes> labels =
          sources.stream().map(KeptSource::label).filter(label -> !label.isEmpty()).toList();
      // The withdrawal of a removed source's records must not meet another's under their positions.
      NavigableSet<Bytes> taken =
          Stream.concat(
                  labels.stream(),
                  before.values().stream()
                      .filter(source -> source.resource().equals(resource))
                      .map(KeptSource::label))
              .collect(Collectors.toCollection(TreeSet::new));
      boolean inOrder = labels.equals(labels.stream().sorted().distinct().toList());
      Bytes last = null;
      for (KeptSource source : sources) {
        KeptSource was = before.get(source.number());
        if (!source.label().isEmpty()
            && (inOrder || (was != null && was.order().equals(source.order())))) {
          last = source.label();
        } else {
          last = SortLabels.between(last, taken.higher(last == null ? Bytes.EMPTY : last));
          put(source.labelled(last));
        }
      }
    }
  }

  void saveTo(Draft state) {
    for (int number : changed) {
      KeptSource source = now.get(number);
      if (source == null) {
        state.delete(Slot.prefix(Shelf.SOURCES, number));
      } else {
        state.put(Slot.prefix(Shelf.SOURCES, number), source.toBytes());
      }
    }
  }
}
