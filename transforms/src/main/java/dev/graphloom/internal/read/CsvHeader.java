package dev.graphloom.internal.read;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.diagnostic.Printable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names of a delimited file's columns, spelled as the manifest spells them. */
final class CsvHeader {
  private final String[] written;
  private final FileOrigin origin;
  private final Set<String> spelled;
  private final String quote;
  private final Struct template;

  CsvHeader(FileOrigin origin, long line, List<String> cells) {
    written = cells.toArray(String[]::new);
    this.origin = origin;
    spelled = Set.copyOf(cells);
    quote = origin.options().csv().quote();
    Set<String> used = new LinkedHashSet<>(origin.fieldNames());
    List<String> bare =
        IntStream.range(0, written.length)
            .mapToObj(i -> written[i].isBlank() ? "column_" + (i + 1) : written[i].strip())
            .toList();
    List<String> names =
        numbered(
            IntStream.range(0, written.length)
                .mapToObj(i -> visible(bare.get(i), i, used))
                .toList());
    Function<String, List<String>> meanings = meanings(names, used, CsvHeader::fold);
    Struct.Builder fields = Struct.builder();
    for (String name : names) {
      List<String> meant = meanings.apply(name);
      if (meant.size() > 1) {
        throw origin.damaged(
            line,
            Printable.line(
                "the column `%s` could be any of the manifest's fields %s; spell them alike, or name the columns with `header` and `skip_lines`"
                    .formatted(name, meant)));
      }
      if (fields.has(meant.get(0))) {
        throw origin.damaged(
            line,
            Printable.line(
                "two columns could be the field `%s`, and one is spelled `%s`; rename one, or name the columns with `header` and `skip_lines`"
                    .formatted(meant.get(0), name)));
      }
      fields.put(meant.get(0), Value.NULL);
    }
    Struct named = fields.build();
    template = Annotations.withIdNames(named, idNames(bare, named.names(), used));
  }

  /** What two spellings of one name have in common. */
  static String fold(String name) {
    StringBuilder seen = new StringBuilder();
    Normalizer.normalize(name, Normalizer.Form.NFKC)
        .codePoints()
        .filter(point -> Character.isWhitespace(point) || !Printable.isInvisible(point))
        .forEach(seen::appendCodePoint);
    return foldCase(seen.toString());
  }

  private static String foldCase(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
  }

  /** A cell without what cannot be seen around it, and without the quotes that this hid. */
  static String trim(String cell, String quote) {
    int[] points = cell.codePoints().toArray();
    IntPredicate unseen = i -> points[i] == ' ' || Printable.isInvisible(points[i]);
    int start = 0;
    int end = points.length;
    while (start < end && unseen.test(start)) {
      start++;
    }
    while (start < end && unseen.test(end - 1)) {
      end--;
    }
    String name = new String(points, start, end - start);
    return start > 0
            && !quote.isEmpty()
            && name.length() > 1
            && name.startsWith(quote)
            && name.endsWith(quote)
        ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
        : name;
  }

  private String visible(String name, int column, Set<String> used) {
    String trimmed = used.contains(name) ? name : trim(name, quote);
    return trimmed.isEmpty() ? "column_" + (column + 1) : trimmed;
  }

  /** Repeats count from 2, and pass over the names that other columns have. */
  private static List<String> numbered(List<String> names) {
    Set<String> taken =
        names.stream().map(CsvHeader::fold).collect(Collectors.toCollection(HashSet::new));
    Map<String, Integer> counts = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      int count = counts.merge(name, 1, Integer::sum);
      while (count > 1 && taken.contains(fold(name + "_" + count))) {
        count = counts.merge(name, 1, Integer::sum);
      }
      distinct.add(count == 1 ? name : name + "_" + count);
    }
    return distinct;
  }

  /** For a column, the manifest's fields that it could be, or else its own name. */
  private static Function<String, List<String>> meanings(
      List<String> columns, Set<String> used, UnaryOperator<String> fold) {
    Set<String> exact = Set.copyOf(columns);
    Map<String, List<String>> unmatched =
        used.stream().filter(name -> !exact.contains(name)).collect(Collectors.groupingBy(fold));
    return name ->
        used.contains(name)
            ? List.of(name)
            : unmatched.getOrDefault(fold.apply(name), List.of(name));
  }

  /**
   * The columns that generated ids know by another name: there invisible characters count, and a
   * repeat is numbered by its position.
   */
  private static Struct idNames(List<String> bare, List<String> names, Set<String> used) {
    Function<String, List<String>> meanings = meanings(bare, used, CsvHeader::foldCase);
    Set<String> taken = new HashSet<>();
    Struct.Builder others = Struct.builder();
    for (int i = 0; i < names.size(); i++) {
      String name = meanings.apply(bare.get(i)).get(0);
      if (taken.contains(name) && used.contains(name)) {
        // No release has loaded such a file under other names.
        return Struct.EMPTY;
      }
      while (!taken.add(name)) {
        name += "_" + (i + 1);
      }
      if (!name.equals(names.get(i))) {
        others.put(names.get(i), Value.of(name));
      }
    }
    return others.build();
  }

  int size() {
    return written.length;
  }

  /**
   * Whether the row is the header again, as where several files were joined into one. In another
   * order it fails the load, since the rows below it would be misread.
   */
  boolean isRepeatedBy(String[] cells, long line) {
    int size = size();
    if (size < 2 || cells.length < size) {
      return false;
    }
    if (Arrays.equals(cells, 1, size, written, 1, size)
        && trim(cells[0], quote).equals(trim(written[0], quote))) {
      return true;
    }
    // A row of data seldom gets past the first two tests. Names such as 0 and 1 prove nothing.
    if (spelled.contains(cells[size - 1])
        && spelled.contains(cells[0])
        && spelled.equals(Set.copyOf(Arrays.asList(cells).subList(0, size)))
        && spelled.stream()
            .allMatch(name -> name.length() > 1 && name.chars().anyMatch(Character::isLetter))) {
      throw origin.damaged(
          line,
          "the header comes again with its columns in another order; give each table a file or sheet of its own");
    }
    return false;
  }

  /** The record of a sheet's row. Cells past the header are named by their position. */
  Struct record(List<Value> cells) {
    Value[] values = new Value[size()];
    Arrays.setAll(values, i -> i < cells.size() ? cells.get(i) : Value.NULL);
    Struct named = template.withValues(values);
    if (cells.size() <= size()) {
      return named;
    }
    Struct.Builder fields = named.toBuilder();
    for (int i = size(); i < cells.size(); i++) {
      if (!cells.get(i).isBlank() && !fields.has("column_" + (i + 1))) {
        fields.put("column_" + (i + 1), cells.get(i));
      }
    }
    return fields.build().withAnnotation(template.annotation());
  }

  /** The record of a row. A short row lacks the last fields. */
  Struct record(String[] cells) {
    if (cells.length < size()) {
      Struct.Builder fields = Struct.builder();
      for (int i = 0; i < cells.length; i++) {
        fields.put(template.name(i), Value.of(cells[i]));
      }
      return fields.build().withAnnotation(template.annotation());
    }
    Value[] values = new Value[size()];
    Arrays.setAll(values, i -> Value.of(cells[i]));
    return template.withValues(values);
  }
}
