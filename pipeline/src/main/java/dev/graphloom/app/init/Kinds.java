package dev.graphloom.app.init;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each level a vertex type. Nested objects share one where they are the same things. */
final class Kinds {
  private final Set<String> names = new HashSet<>();
  private final Map<List<String>, Kind> implied = new HashMap<>();
  private final List<DraftLevel> placed = new ArrayList<>();
  private final Map<DraftLevel, Map<Object, Integer>> rowsByKey = new HashMap<>();

  /** How the rows of two levels that have the same key compare. */
  private record Overlap(
      int shared, double share, List<Column> agreeing, List<Column> disagreeing) {}

  void assign(List<DraftSource> sources) {
    for (DraftSource source : sources) {
      DraftLevel top = source.top();
      top.key = KeyChooser.ofRecords(top);
      if (!top.columns.isEmpty() || (top.rows() > 1 && !top.children.isEmpty())) {
        create(top, top.name, source.evidence());
      }
    }
    sources.stream().flatMap(source -> source.top().all().skip(1)).forEach(this::assignNested);
  }

  /** A type that no level's own columns make, such as one for the items of lists. */
  Kind keyedBy(String name, String property, String evidence, String identityEvidence) {
    return implied.computeIfAbsent(
        List.of(Names.type(name), property),
        unused ->
            new Kind(
                Names.unique(Names.type(name), names),
                evidence,
                List.of(property),
                identityEvidence));
  }

  private void assignNested(DraftLevel level) {
    level.evidence =
        Printable.count(level.rows(), "object")
            + " under "
            + (level.way.keys().isEmpty()
                ? "keys that are data"
                : "`" + String.join(".", level.way.keys()) + "`");
    if (level.key.columns().isEmpty()) {
      // Objects that recur under one key are the same things under its neighbor, where they are
      // rarer.
      placed.stream()
          .filter(
              other ->
                  other.parent == level.parent
                      && other.key.columns().size() > 1
                      && similarity(level, other) == 1
                      && level.columns.stream().allMatch(Column::isFull))
          .findFirst()
          .ifPresent(
              other ->
                  level.key =
                      new Key(
                          other.key.fields().stream()
                              .flatMap(field -> level.column(field).stream())
                              .toList(),
                          List.of(),
                          other.key.evidence()));
    }
    for (DraftLevel other : placed) {
      String reason = sameThings(level, other);
      if (reason != null) {
        join(level, other, reason);
        return;
      }
    }
    boolean foreign =
        level.key.isSingle()
            && !level.key.columns().get(0).isUnique()
            && KeyChooser.hint(level, level.key.columns().get(0)) == KeyChooser.Hint.OTHER_ID;
    String name = foreign ? String.join("_", Names.subject(level.key.fields().get(0))) : level.name;
    create(
        level,
        names.contains(Names.type(name))
            ? Names.type(requireNonNull(level.parent).name) + "_" + name
            : name,
        level.evidence);
  }

  private void create(DraftLevel level, String name, String evidence) {
    level.kind =
        new Kind(
            Names.unique(Names.type(name), names),
            evidence,
            level.key.fields(),
            level.key.evidence());
    for (Column column : level.columns) {
      if (level.key.varying().contains(column)) {
        level.edgeColumns.add(column);
      } else {
        level.properties.put(column.field(), column);
      }
    }
    placed.add(level);
  }

  private void join(DraftLevel level, DraftLevel other, String reason) {
    level.kind = other.kind;
    level.evidence += "; " + reason;
    List<Column> key = level.key.columns();
    List<Column> disagreeing = key.isEmpty() ? List.of() : overlap(level, other).disagreeing();
    // A short entry of a list that points at a full record describes the pointing.
    boolean points = level.way.several() && other.parent == null && similarity(level, other) < 0.75;
    for (Column column : level.columns) {
      if (key.contains(column)) {
        level.properties.put(other.key.fields().get(key.indexOf(column)), column);
      } else if (level.key.varying().contains(column)
          || disagreeing.contains(column)
          || other.key.fields().contains(column.field())
          || (points && !other.properties.containsKey(column.field()))) {
        level.edgeColumns.add(column);
      } else {
        level.properties.put(column.field(), column);
      }
    }
    placed.add(level);
  }

  /** Why the two levels hold things of one type, or null. */
  private @Nullable String sameThings(DraftLevel level, DraftLevel other) {
    Kind kind = requireNonNull(other.kind);
    String type = "`" + kind.name + "`";
    boolean sameKey = level.key.fields().equals(other.key.fields());
    boolean sameName = Names.type(level.name).equals(kind.name);
    boolean alike = similarity(level, other) >= 0.75;
    if (!kind.identity.equals(other.key.fields())
        || level.key.columns().size() != other.key.columns().size()) {
      return null;
    }
    if (!level.key.isSingle()) {
      return sameKey && alike && (sameName || level.columns.size() > 1)
          ? "they have the fields of " + type
          : null;
    }
    Column key = level.key.columns().get(0);
    Overlap overlap = overlap(level, other);
    boolean named = sameName || Names.pointsAt(key.field(), kind.name);
    boolean words =
        key.typing().type() == ValueType.STRING
            && !TypeChooser.converts(ValueType.INT, key.values(), Spelling.USUAL);
    if (overlap.shared() > 0
        && ((words && overlap.share() >= 0.5)
            || !overlap.agreeing().isEmpty()
            || (named && overlap.disagreeing().isEmpty()))) {
      return Printable.count(overlap.shared())
          + " of "
          + Printable.count(key.distinct().size(), "key")
          + " found in "
          + type;
    }
    boolean recursive =
        level.ancestors().anyMatch(other::equals)
            && (level.columns.size() > 2
                || level.name.equals(other.name)
                || level.children.stream().anyMatch(child -> child.name.equals(level.name)));
    boolean siblings =
        words
            && level.parent == other.parent
            && level.way.keys().size() > 1
            && level.way.keys().get(0).equals(other.way.keys().get(0));
    return sameKey
            && overlap.disagreeing().stream().allMatch(level.key.varying()::contains)
            && (sameName || siblings || (alike && recursive))
        ? "they have the fields of " + type
        : null;
  }

  private Overlap overlap(DraftLevel level, DraftLevel other) {
    Map<Object, Integer> rows = rowsByKey.computeIfAbsent(other, Kinds::index);
    List<Object> keys =
        IntStream.range(0, level.rows()).mapToObj(row -> keyOf(level, row)).toList();
    Set<Object> distinct = new HashSet<>(keys);
    List<Column> agreeing = new ArrayList<>();
    List<Column> disagreeing = new ArrayList<>();
    for (Column column : level.columns) {
      Column twin = other.properties.get(column.field());
      int same = 0;
      int different = 0;
      for (int row = 0;
          twin != null && !level.key.columns().contains(column) && row < level.rows();
          row++) {
        Integer match = rows.get(keys.get(row));
        Value cell = column.cells().get(row);
        Value theirs = match == null ? Value.NULL : twin.cells().get(match);
        if (!Column.isEmpty(cell) && !Column.isEmpty(theirs)) {
          boolean equal = Column.text(cell).equals(Column.text(theirs));
          same += equal ? 1 : 0;
          different += equal ? 0 : 1;
        }
      }
      if (different > 0) {
        disagreeing.add(column);
      } else if (same > 0
          && column.typing().type() == ValueType.STRING
          && column.distinct().size() * 2 > distinct.size()) {
        agreeing.add(column);
      }
    }
    int shared = (int) distinct.stream().filter(rows::containsKey).count();
    return new Overlap(shared, (double) shared / distinct.size(), agreeing, disagreeing);
  }

  private static Map<Object, Integer> index(DraftLevel level) {
    Map<Object, Integer> rows = new HashMap<>();
    IntStream.range(0, level.rows()).forEach(row -> rows.put(keyOf(level, row), row));
    return rows;
  }

  private static Object keyOf(DraftLevel level, int row) {
    if (level.key.isSingle()) {
      return Column.text(level.key.columns().get(0).cells().get(row));
    }
    return level.key.columns().stream()
        .map(column -> Column.text(column.cells().get(row)))
        .toList();
  }

  /** The share of all their fields that both have. */
  private static double similarity(DraftLevel level, DraftLevel other) {
    long both =
        level.columns.stream().filter(column -> other.column(column.field()).isPresent()).count();
    return (double) both / (double) (level.columns.size() + other.columns.size() - both);
  }
}
