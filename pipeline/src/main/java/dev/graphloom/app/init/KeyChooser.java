package dev.graphloom.app.init;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.ValueType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses keys: uniqueness decides what can be one, and names decide among those. */
final class KeyChooser {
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
  private static final Set<String> PARTS_OF_NAMES =
      Set.of("firstname", "lastname", "middlename", "givenname", "familyname", "surname");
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

  private static final int CONVINCING_FOR_THREE = 1000;
  private static final int PART_CANDIDATES = 6;

  /** What a field's name says, best first. */
  enum Hint {
    OWN_ID,
    NATURAL,
    LABEL,
    OTHER_ID,
    NONE
  }

  private KeyChooser() {}

  static Hint hint(DraftLevel level, Column column) {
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
    return NATURAL.contains(Names.lastWord(field)) || isCodeOfName(level, column)
        ? Hint.NATURAL
        : LABELS.contains(Names.lastWord(field)) ? Hint.LABEL : Hint.NONE;
  }

  /**
   * Whether it leads a name and holds codes such as {@code W12}: names collide where codes do not.
   */
  private static boolean isCodeOfName(DraftLevel level, Column column) {
    return !level.columns.isEmpty()
        && level.columns.get(0) == column
        && column.typing().type() == ValueType.STRING
        && !TypeChooser.isNamedAsText(column.field())
        && level.columns.stream()
            .skip(1)
            .anyMatch(other -> LABELS.contains(Names.lastWord(other.field())))
        && column.distinct().stream()
            .allMatch(text -> text.indexOf(' ') < 0 && text.chars().anyMatch(Character::isDigit));
  }

  private static List<Column> candidates(DraftLevel level) {
    return level.columns.stream()
        .filter(
            column ->
                column.isFull()
                    && column.mayIdentify()
                    && !PARTS_OF_NAMES.contains(String.join("", Names.words(column.field()))))
        .sorted(Comparator.comparing(column -> rank(level, column)))
        .toList();
  }

  /** A file's first column is usually its key, whatever it calls its records. */
  private static Hint rank(DraftLevel level, Column column) {
    Hint hint = hint(level, column);
    return hint == Hint.OTHER_ID
            && level.parent == null
            && (level.columns.get(0) == column || column.path().size() > 1)
        ? Hint.OWN_ID
        : hint;
  }

  /** The key of a source's records, which must keep them apart. */
  static Key ofRecords(DraftLevel level) {
    List<Column> candidates = candidates(level);
    for (Column column : candidates) {
      Hint hint = hint(level, column);
      boolean plausible =
          hint != Hint.NONE
              || (level.columns.get(0) == column
                  && (column.typing().type() == ValueType.STRING
                      || level.rows() >= CONVINCING_ROWS
                      || countsUp(column)));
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
    return composite(level);
  }

  private static boolean countsUp(Column column) {
    long[] numbers = column.numbers().toArray();
    return IntStream.range(1, numbers.length).allMatch(row -> numbers[row] == numbers[row - 1] + 1);
  }

  /** The first pair of leading columns that is unique, or else such a triple. */
  private static Key composite(DraftLevel level) {
    List<Column> first =
        level.columns.stream()
            .filter(
                column ->
                    column.isFull()
                        && (column.mayIdentify() || column.typing().type() == ValueType.DATE))
            .limit(PART_CANDIDATES)
            .filter(column -> !column.isUnique())
            .toList();
    List<List<Column>> pairs = extended(first.stream().map(List::of).toList(), first);
    // Three columns are often unique by chance, so they must be the record's name and two more.
    Stream<List<Column>> triples =
        extended(pairs, first).stream()
            .filter(
                parts ->
                    level.rows() >= CONVINCING_FOR_THREE && parts.get(0) == level.columns.get(0));
    return Stream.concat(pairs.stream(), triples)
        .filter(
            parts ->
                level.rows() >= CONVINCING_ROWS
                    && parts.stream().anyMatch(column -> hint(level, column) != Hint.NONE)
                    && isUnique(level, parts))
        .findFirst()
        .map(
            parts ->
                new Key(
                    parts,
                    List.of(),
                    "no one field is unique; together these are, in "
                        + Printable.count(level.rows(), "record")))
        .orElse(Key.NONE);
  }

  /** Each of the lists with one later column added, those that end earliest first. */
  private static List<List<Column>> extended(List<List<Column>> lists, List<Column> columns) {
    return columns.stream()
        .flatMap(
            last ->
                lists.stream()
                    .filter(
                        parts ->
                            columns.indexOf(parts.get(parts.size() - 1)) < columns.indexOf(last))
                    .map(parts -> Stream.concat(parts.stream(), Stream.of(last)).toList()))
        .toList();
  }

  private static boolean isUnique(DraftLevel level, List<Column> columns) {
    Set<Object> seen = new HashSet<>();
    return IntStream.range(0, level.rows()).allMatch(row -> seen.add(tuple(columns, row)));
  }

  /** The key of nested objects, where one thing may turn up in many records. */
  static Key ofNested(DraftLevel level) {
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
  private static boolean recurs(DraftLevel level, Column key, Hint hint, List<Column> varying) {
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

  private static List<Column> varying(DraftLevel level, List<Column> key) {
    return level.columns.stream()
        .filter(column -> !key.contains(column) && varies(level, key, column))
        .toList();
  }

  /** Whether rows of one key disagree on the column. A few spellings of a name do not count. */
  static boolean varies(DraftLevel level, List<Column> key, Column column) {
    int tolerated =
        LABELS.contains(Names.lastWord(column.field())) ? key.get(0).distinct().size() / 10 : 0;
    Map<Object, Value> first = new HashMap<>();
    Set<Object> differing = new HashSet<>();
    for (int row = 0; row < level.rows() && differing.size() <= tolerated; row++) {
      Value cell = column.cells().get(row);
      Value earlier = Column.isEmpty(cell) ? null : first.putIfAbsent(tuple(key, row), cell);
      if (earlier != null && !earlier.equals(cell)) {
        differing.add(tuple(key, row));
      }
    }
    return differing.size() > tolerated;
  }

  private static Object tuple(List<Column> columns, int row) {
    return columns.size() == 1
        ? columns.get(0).cells().get(row)
        : columns.stream().map(column -> column.cells().get(row)).toList();
  }

  private static int distinct(DraftLevel level, List<Column> columns) {
    return (int)
        IntStream.range(0, level.rows()).mapToObj(row -> tuple(columns, row)).distinct().count();
  }

  static String counts(Column column) {
    return column.isUnique()
        ? "unique in " + Printable.count(column.values().size(), "value")
        : Printable.count(column.distinct().size())
            + " distinct among "
            + Printable.count(column.values().size(), "value");
  }
}
