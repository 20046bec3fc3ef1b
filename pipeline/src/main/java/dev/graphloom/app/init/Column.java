package dev.graphloom.app.init;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field of a level, with its value in each sampled row. */
final class Column {
  private final List<String> path;
  private final String field;
  private final List<Value> cells;
  private final boolean untyped;
  private @Nullable Typing typing;
  private @Nullable List<Value> values;
  private @Nullable Set<String> distinct;

  /**
   * Makes a column of sampled cells.
   *
   * @param path the keys that lead to it from the level
   * @param field what the manifest calls it
   * @param untyped whether its format writes numbers as text
   */
  Column(List<String> path, String field, List<Value> cells, boolean untyped) {
    this.path = path;
    this.field = field;
    this.cells = cells;
    this.untyped = untyped;
  }

  /** A column whose type its database declares. */
  static Column declared(String name, Typing typing) {
    Column column = new Column(List.of(name), name, List.of(), false);
    column.typing = typing;
    return column;
  }

  /** The type that suits all the columns that fill one property. */
  static Typing typing(List<Column> columns) {
    Column first = columns.get(0);
    return columns.size() == 1 || first.cells.isEmpty()
        ? first.typing()
        : TypeChooser.of(
            first.field,
            columns.stream().flatMap(column -> column.cells.stream()).toList(),
            columns.stream().anyMatch(column -> column.untyped));
  }

  static Stream<Value> items(Value cell) {
    return cell instanceof Value.Items items ? items.values().stream() : Stream.of(cell);
  }

  /** The cells that are not empty, with the items of lists in their place. */
  static List<Value> present(List<Value> cells) {
    List<Value> present = new ArrayList<>(cells.size());
    for (Value cell : cells) {
      if (cell instanceof Value.Items items) {
        present.addAll(items.values());
      } else {
        present.add(cell);
      }
    }
    present.removeIf(Column::isEmpty);
    return present;
  }

  static boolean isEmpty(Value value) {
    return value.isNull() || (value instanceof Value.Text text && text.value().isBlank());
  }

  /** A value as keys are compared. Spreadsheets write 7.0 for 7 in a column with gaps. */
  static String text(Value value) {
    String text = value.asText();
    return text.endsWith(".0") && text.matches("-?\\d+\\.0")
        ? text.substring(0, text.length() - 2)
        : text;
  }

  List<String> path() {
    return path;
  }

  String field() {
    return field;
  }

  List<Value> cells() {
    return cells;
  }

  Typing typing() {
    if (typing == null) {
      typing = TypeChooser.of(field, cells, untyped);
    }
    return typing;
  }

  /** Every value that is there; for a list, its items. */
  List<Value> values() {
    if (values == null) {
      List<String> marks = typing().spelling().nullValues();
      values = present(cells);
      values.removeIf(value -> !marks.isEmpty() && marks.contains(value.asText()));
    }
    return values;
  }

  /** The values of a column of whole numbers. */
  LongStream numbers() {
    return values().stream()
        .mapToLong(
            value -> ((Value.Int) Conversions.to(ValueType.INT, value, Spelling.USUAL)).value());
  }

  Set<String> distinct() {
    if (distinct == null) {
      distinct = values().stream().map(Column::text).collect(Collectors.toSet());
    }
    return distinct;
  }

  boolean isAbsent(int row) {
    Value cell = cells.get(row);
    return isEmpty(cell)
        || (cell instanceof Value.Text text
            && typing().spelling().nullValues().contains(text.value()));
  }

  /** Whether every row has a value. */
  boolean isFull() {
    return values().size() == cells.size();
  }

  /** The share of its values that are among these keys. */
  double shareIn(Set<String> keys) {
    return (double) values().stream().filter(value -> keys.contains(text(value))).count()
        / values().size();
  }

  boolean isUnique() {
    return distinct().size() == values().size();
  }

  /** Whether it holds short whole numbers or texts, as keys and references do. */
  boolean mayIdentify() {
    return typing().suitsKey()
        && values().stream().allMatch(value -> value.asText().length() <= 300);
  }

  /** A column of the items of these lists, or of the pieces of these texts. */
  Column pieces(String name, @Nullable String separator) {
    Stream<Value> pieces =
        separator == null
            ? values().stream()
            : values().stream()
                .map(Value::asText)
                .flatMap(Pattern.compile(separator)::splitAsStream)
                .map(String::strip)
                .filter(piece -> !piece.isEmpty())
                .map(Value::of);
    return new Column(List.of(), name, pieces.toList(), untyped || separator != null);
  }
}
