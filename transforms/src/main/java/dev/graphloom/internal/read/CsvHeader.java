package dev.graphloom.internal.read;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names of a delimited file's columns, spelled as the manifest spells them. */
final class CsvHeader {
  private final String[] written;
  private final Struct template;

  CsvHeader(FileOrigin origin, long line, List<String> cells) {
    written = cells.toArray(String[]::new);
    Set<String> used = Set.copyOf(origin.fieldNames());
    Set<String> exact = cells.stream().map(String::strip).collect(Collectors.toSet());
    Map<String, List<String>> unmatched =
        origin.fieldNames().stream()
            .distinct()
            .filter(name -> !exact.contains(name))
            .collect(Collectors.groupingBy(CsvHeader::fold));
    Struct.Builder names = Struct.builder();
    for (int i = 0; i < written.length; i++) {
      String name = written[i].isBlank() ? "column_" + (i + 1) : written[i].strip();
      List<String> meant =
          used.contains(name) ? List.of(name) : unmatched.getOrDefault(fold(name), List.of(name));
      if (meant.size() > 1) {
        throw origin.damaged(
            line,
            "the column `%s` could be any of the manifest's fields %s; spell them alike, or name the columns with `header` and `skip_lines`"
                .formatted(name, meant));
      }
      name = meant.get(0);
      if (names.has(name) && used.contains(name)) {
        throw origin.damaged(
            line,
            "two columns could be the field `%s`; rename one, or name the columns with `header` and `skip_lines`"
                .formatted(name));
      }
      while (names.has(name)) {
        name += "_" + (i + 1);
      }
      names.put(name, Value.NULL);
    }
    template = names.build();
  }

  /** What two spellings of one name have in common. */
  static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
  }

  int size() {
    return written.length;
  }

  /** Whether the row is the header again, as where several files were joined into one. */
  boolean isRepeatedBy(String[] cells) {
    int size = size();
    return size > 1
        && cells.length >= size
        && Arrays.equals(cells, 1, size, written, 1, size)
        && cells[0].replaceAll("^\uFEFF\"?|\"$", "").equals(written[0]);
  }

  /** The record of a row. A short row lacks the last fields. */
  Struct record(String[] cells) {
    if (cells.length < size()) {
      Struct.Builder fields = Struct.builder();
      for (int i = 0; i < cells.length; i++) {
        fields.put(template.name(i), Value.of(cells[i]));
      }
      return fields.build();
    }
    Value[] values = new Value[size()];
    Arrays.setAll(values, i -> Value.of(cells[i]));
    return template.withValues(values);
  }
}
