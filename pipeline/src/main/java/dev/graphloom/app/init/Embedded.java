package dev.graphloom.app.init;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the things that a flat record repeats in its own columns, as a sale does with {@code
 * customer_id} and {@code customer_name}. Each becomes a vertex beside the record's.
 */
final class Embedded {
  /** So many repeats of a key, all with the same value in a column, are no accident. */
  private static final int CONVINCING_REPEATS = 20;

  private final Kinds kinds;

  /** A column that may identify a thing, with the columns that never vary for one of its values. */
  private record Thing(Column key, List<String> subject, List<Column> determined) {
    boolean isNamesakeOf(Column column) {
      List<String> words = Names.words(column.field());
      return words.size() >= subject.size() && words.subList(0, subject.size()).equals(subject);
    }

    /** {@code customer_name} gives {@code name}. */
    String property(Column column) {
      List<String> words = Names.words(column.field());
      return isNamesakeOf(column) && words.size() > subject.size()
          ? String.join("_", words.subList(subject.size(), words.size()))
          : column.field();
    }
  }

  Embedded(Kinds kinds) {
    this.kinds = kinds;
  }

  void findIn(DraftLevel level) {
    List<Column> open =
        level.plainColumns().stream()
            .filter(
                column ->
                    !column.values().isEmpty()
                        && !(level.key.isSingle() && level.key.columns().contains(column)))
            .toList();
    List<Column> keys =
        level.kind == null
            ? level.references.stream()
                .filter(DraftReference::implied)
                .map(reference -> reference.columns().get(0))
                .toList()
            : open.stream().filter(column -> mayBeKey(level, column)).toList();
    // A customer's segment is also the same throughout an order, so the fewest things come first.
    List<Thing> things =
        keys.stream()
            .map(key -> thing(level, key, open))
            .sorted(Comparator.comparingInt(thing -> thing.key().distinct().size()))
            .toList();
    Set<Column> taken = new HashSet<>(level.key.columns());
    Map<Column, DraftLevel> made = new HashMap<>();
    for (Thing thing : things) {
      if (things.stream().anyMatch(other -> describes(other, thing))) {
        continue;
      }
      List<Column> parts =
          thing.determined().stream()
              .filter(
                  column ->
                      !taken.contains(column)
                          && (thing.isNamesakeOf(column)
                              || (!keys.contains(column)
                                  && isConvincing(thing, column)
                                  && things.stream()
                                      .noneMatch(other -> other.isNamesakeOf(column)))))
              .toList();
      boolean standsAlone = level.kind == null || Names.lastWord(thing.key().field()).equals("id");
      if (standsAlone || parts.stream().anyMatch(thing::isNamesakeOf)) {
        taken.addAll(parts);
        made.put(thing.key(), extract(level, thing, parts));
      }
    }
    keys.stream().filter(made::containsKey).map(made::get).forEach(level.children::add);
  }

  private static boolean mayBeKey(DraftLevel level, Column column) {
    List<String> words = Names.words(column.field());
    KeyChooser.Hint hint = KeyChooser.hint(level, column);
    return words.size() > 1
        && (hint == KeyChooser.Hint.OTHER_ID
            || (hint == KeyChooser.Hint.NATURAL && !Names.subject(column.field()).isEmpty()))
        && words.stream()
            .noneMatch(
                word -> Referent.CATEGORIES.contains(word) || Referent.TO_OWN_TYPE.contains(word))
        && column.mayIdentify()
        && column.distinct().size() > 1
        && column.distinct().size() <= 0.9 * column.values().size();
  }

  private static Thing thing(DraftLevel level, Column key, List<Column> open) {
    List<String> words = Names.words(key.field());
    List<String> subject =
        Names.isIdLike(key.field()) || words.size() == 1
            ? Names.subject(key.field())
            : words.subList(0, words.size() - 1);
    return new Thing(
        key,
        subject,
        open.stream()
            .filter(
                column ->
                    column != key
                        && goesWith(key, column)
                        && !KeyChooser.varies(level, List.of(key), column))
            .toList());
  }

  /** Whether the column has a value only where the key has one, so that moving it loses none. */
  private static boolean goesWith(Column key, Column column) {
    return key.isFull()
        || IntStream.range(0, key.cells().size())
            .allMatch(row -> !key.isAbsent(row) || column.isAbsent(row));
  }

  /**
   * Whether the second is only another key of the first, as an email is of a customer with an id.
   */
  private static boolean describes(Thing first, Thing second) {
    return first.key() != second.key()
        && first.subject().equals(second.subject())
        && first.determined().contains(second.key())
        && Names.lastWord(first.key().field()).equals("id")
        && !Names.lastWord(second.key().field()).equals("id");
  }

  private static boolean isConvincing(Thing thing, Column column) {
    return column.isFull()
        && column.distinct().size() > 1
        && thing.key().values().size() - thing.key().distinct().size() >= CONVINCING_REPEATS;
  }

  private DraftLevel extract(DraftLevel level, Thing thing, List<Column> parts) {
    Column key = thing.key();
    DraftLevel inner =
        new DraftLevel(
            String.join("_", thing.subject()), level, DraftLevel.Way.BESIDE, level.owners);
    inner.evidence =
        "`"
            + key.field()
            + "` recurs"
            + (parts.isEmpty()
                ? ", and no source lists its values"
                : ", each time with the same "
                    + parts.stream()
                        .map(part -> "`" + part.field() + "`")
                        .collect(Collectors.joining(", ")));
    inner.kind =
        level.references.stream()
            .filter(reference -> reference.columns().contains(key))
            .map(DraftReference::target)
            .findFirst()
            .orElseGet(() -> kind(level, thing, inner.evidence));
    inner.properties.put(inner.kind.identity.get(0), key);
    Set<String> names = new HashSet<>(inner.kind.identity);
    parts.forEach(part -> inner.properties.put(Names.unique(thing.property(part), names), part));
    level.properties.values().removeAll(parts);
    level.edgeColumns.removeAll(parts);
    return inner;
  }

  /** {@code home_team_id} and {@code away_team_id} are of one type if they share values. */
  private Kind kind(DraftLevel level, Thing thing, String evidence) {
    Column key = thing.key();
    List<String> words = Names.words(key.field());
    List<String> end = words.subList(Math.max(0, words.size() - 2), words.size());
    boolean shared =
        thing.subject().size() > 1
            && level.columns.stream()
                .anyMatch(
                    other ->
                        other != key
                            && String.join("_", Names.words(other.field()))
                                .endsWith(String.join("_", end))
                            && !Collections.disjoint(other.distinct(), key.distinct()));
    String name = String.join("_", shared ? end.subList(0, 1) : thing.subject());
    return kinds.keyedBy(name, thing.property(key), evidence, KeyChooser.counts(key));
  }
}
