package dev.graphloom.app.init;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses keys: uniqueness decides what can be one, and names decide among those. */
final class Keys {
  private static final Set<String> NATURAL =
      Set.of(
          "isbn",
          "isbn13",
          "sku",
          "email",
          "slug",
          "username",
          "login",
          "handle",
          "doi",
          "iata",
          "ean",
          "symbol",
          "ticker",
          "sha",
          "hash",
          "url",
          "uri");
  private static final Set<String> LABELS = Set.of("name", "title", "label");
  private static final Set<String> BAGS =
      Set.of(
          "properties",
          "attributes",
          "meta",
          "metadata",
          "data",
          "details",
          "options",
          "settings",
          "stats",
          "extra",
          "info",
          "config",
          "fields",
          "tags",
          "labels");

  /** In fewer rows, a field is often unique by chance. */
  private static final int CONVINCING_ROWS = 20;

  private static final int PAIR_CANDIDATES = 6;

  /** What a field's name says, best first. */
  enum Hint {
    OWN_ID,
    NATURAL,
    LABEL,
    OTHER_ID,
    NONE
  }

  private Keys() {}

  static Hint hint(Level level, Column column) {
    String field = column.field();
    List<String> subject = Names.subject(field);
    List<String> own = Names.singular(Names.words(level.name));
    if (Names.isIdLike(field) && subject.isEmpty()) {
      return Names.lastWord(field).matches("(uu|gu|u)?id|pk") ? Hint.OWN_ID : Hint.NATURAL;
    }
    boolean named = Names.pointsAt(field, level.name) && subject.size() <= own.size();
    boolean abbreviated =
        Names.isIdLike(field)
            && subject.size() == 1
            && !own.isEmpty()
            && own.get(own.size() - 1).startsWith(subject.get(0));
    if (named || abbreviated) {
      return Names.isIdLike(field) || Names.lastWord(field).endsWith("id")
          ? Hint.OWN_ID
          : Hint.LABEL;
    }
    if (Names.isIdLike(field)) {
      return Hint.OTHER_ID;
    }
    return NATURAL.contains(Names.lastWord(field))
        ? Hint.NATURAL
        : LABELS.contains(Names.lastWord(field)) ? Hint.LABEL : Hint.NONE;
  }

  private static List<Column> candidates(Level level) {
    return level.columns.stream()
        .filter(column -> column.isFull() && column.mayIdentify())
        .sorted(Comparator.comparing(column -> rank(level, column)))
        .toList();
  }

  /** A file's first column is usually its key, whatever it calls its records. */
  private static Hint rank(Level level, Column column) {
    Hint hint = hint(level, column);
    return hint == Hint.OTHER_ID && level.parent == null && level.columns.get(0) == column
        ? Hint.OWN_ID
        : hint;
  }

  /** The key of a source's records, which must keep them apart. */
  static Key ofRecords(Level level) {
    List<Column> candidates = candidates(level);
    for (Column column : candidates) {
      Hint hint = hint(level, column);
      boolean plausible =
          hint != Hint.NONE
              || (level.columns.get(0) == column
                  && (column.typing().type() == ValueType.STRING
                      || level.rows() >= CONVINCING_ROWS));
      if (plausible && column.isUnique()) {
        return new Key(List.of(column), List.of(), counts(column));
      }
      if (hint == Hint.OWN_ID && varying(level, List.of(column)).isEmpty()) {
        return new Key(
            List.of(column), List.of(), counts(column) + "; records that share one are alike");
      }
      if (plausible && hint != Hint.OTHER_ID && column.distinct().size() >= 0.999 * level.rows()) {
        return new Key(
            List.of(column),
            List.of(),
            counts(column) + "; of records that share one, the later wins");
      }
    }
    List<Column> first =
        level.columns.stream()
            .filter(
                column ->
                    column.isFull()
                        && (column.mayIdentify() || column.typing().type() == ValueType.DATE))
            .limit(PAIR_CANDIDATES)
            .toList();
    for (int second = 1; second < first.size() && level.rows() >= CONVINCING_ROWS; second++) {
      for (Column other : first.subList(0, second)) {
        List<Column> pair = List.of(other, first.get(second));
        if (pair.stream().noneMatch(Column::isUnique)
            && pair.stream().anyMatch(column -> hint(level, column) != Hint.NONE)
            && distinct(level, pair) == level.rows()) {
          return new Key(
              pair,
              List.of(),
              "no one field is unique; this pair is, in "
                  + Printable.count(level.rows(), "record"));
        }
      }
    }
    return Key.NONE;
  }

  /** The key of nested objects, where one thing may turn up in many records. */
  static Key ofNested(Level level) {
    boolean several = level.way.several();
    if (!several && BAGS.contains(Names.lastWord(level.name))) {
      return Key.NONE;
    }
    for (Column column : candidates(level)) {
      Hint hint = hint(level, column);
      boolean convincing =
          switch (hint) {
            case OWN_ID, NATURAL -> true;
            case LABEL -> several || !column.isUnique();
            case OTHER_ID -> !column.isUnique() || (several && level.rows() >= CONVINCING_ROWS);
            case NONE -> false;
          };
      List<Column> varying = convincing ? varying(level, List.of(column)) : List.of();
      if (convincing && (column.isUnique() || recurs(level, column, hint, varying))) {
        return new Key(
            List.of(column),
            varying,
            counts(column) + (column.isUnique() ? "" : ", so one recurs across records"));
      }
    }
    List<Column> all = level.columns;
    boolean words =
        !all.isEmpty()
            && all.size() <= 5
            && level.children.isEmpty()
            && all.stream()
                .allMatch(
                    column ->
                        column.isFull()
                            && column.mayIdentify()
                            && column.typing().type() == ValueType.STRING);
    if (words && (several || all.size() > 1) && distinct(level, all) * 2 <= level.rows()) {
      return new Key(
          List.copyOf(all),
          List.of(),
          Printable.count(level.rows(), "occurrence")
              + " of "
              + Printable.count(distinct(level, all), "distinct object"));
    }
    return Key.NONE;
  }

  /**
   * Whether equal values mean one thing, unlike the numbers of lines or the first names of people.
   */
  private static boolean recurs(Level level, Column key, Hint hint, List<Column> varying) {
    List<Column> others =
        level.columns.stream()
            .filter(column -> column != key && !column.values().isEmpty())
            .toList();
    boolean describes =
        others.stream()
            .anyMatch(column -> !varying.contains(column) && column.distinct().size() > 1);
    if (others.isEmpty() || varying.isEmpty()) {
      return level.way.several() || hint != Hint.OTHER_ID || describes;
    }
    boolean isName =
        key.typing().type() == ValueType.STRING
            && (hint == Hint.OWN_ID
                || Set.of("name", "email", "login", "username")
                    .contains(key.field().toLowerCase(Locale.ROOT)));
    return describes || (isName && level.way.several());
  }

  /** The columns on which rows of one key disagree. A few spellings of a name do not count. */
  private static List<Column> varying(Level level, List<Column> key) {
    List<List<Value>> tuples = tuples(level, key);
    List<Column> varying = new ArrayList<>();
    for (Column column : level.columns) {
      Map<List<Value>, Value> first = new HashMap<>();
      Set<List<Value>> differing = new HashSet<>();
      for (int row = 0; row < level.rows(); row++) {
        Value cell = column.cells().get(row);
        Value earlier = Column.isEmpty(cell) ? null : first.putIfAbsent(tuples.get(row), cell);
        if (earlier != null && !earlier.equals(cell)) {
          differing.add(tuples.get(row));
        }
      }
      if (differing.size()
          > (LABELS.contains(Names.lastWord(column.field())) ? first.size() / 10 : 0)) {
        varying.add(column);
      }
    }
    return varying;
  }

  private static List<List<Value>> tuples(Level level, List<Column> columns) {
    return IntStream.range(0, level.rows())
        .mapToObj(row -> columns.stream().map(column -> column.cells().get(row)).toList())
        .toList();
  }

  private static int distinct(Level level, List<Column> columns) {
    return new HashSet<>(tuples(level, columns)).size();
  }

  static String counts(Column column) {
    return column.isUnique()
        ? "unique in " + Printable.count(column.values().size(), "value")
        : Printable.count(column.distinct().size())
            + " distinct among "
            + Printable.count(column.values().size(), "value");
  }
}
