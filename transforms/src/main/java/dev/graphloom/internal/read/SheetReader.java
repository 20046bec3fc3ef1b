package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.SheetFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of a workbook, by the header rules of CSV. */
record SheetReader(FileOrigin origin, SheetFormat.Book book) {
  /** How a sheet that is not empty begins. */
  private record Top(SheetFormat.Sheet sheet, Row header, int namesMatched) {}

  /** A row without the spaces around its texts. */
  private record Row(long number, List<Value> values, SheetFormat.@Nullable Fault fault)
      implements HeaderSearch.Cells {
    @Override
    public String[] cells() {
      return values.stream().map(cell -> cell.isNull() ? "" : cell.asText()).toArray(String[]::new);
    }
  }

  void read(RecordSink sink) throws IOException {
    Value named = origin.options().extra().get(FileOptions.SHEET);
    Optional<Top> top = named.isNull() ? likeliest(sink) : top(sheet(named.asText()));
    if (top.isEmpty() || read(top.get(), sink) == 0) {
      sink.note(1, FileOrigin.NO_RECORDS);
    }
  }

  private long read(Top top, RecordSink sink) throws IOException {
    FileOptions.Csv options = origin.options().csv();
    Row first = top.header();
    CsvHeader header = new CsvHeader(origin, first.number(), names(first));
    long count = 0;
    try (SheetFormat.Rows rows = book.rows(top.sheet())) {
      Row row = next(rows);
      if (row != null && row.number() < first.number()) {
        sink.note(1, "lines above the header were passed over");
      }
      for (; row != null; row = next(rows)) {
        if (row.number() < first.number() + (options.hasHeader() ? 1 : 0)) {
          continue;
        }
        if (options.hasHeader() && repeats(header, row)) {
          sink.note(row.number(), "a repeated header was passed over");
        } else {
          deliver(header, row, sink);
          count++;
        }
      }
    }
    return count;
  }

  private static boolean repeats(CsvHeader header, Row row) {
    return row.values().stream().allMatch(cell -> cell.isNull() || cell instanceof Value.Text)
        && header.isRepeatedBy(row.cells(), row.number());
  }

  private void deliver(CsvHeader header, Row row, RecordSink sink) {
    Struct record = header.record(row.values());
    SheetFormat.Fault fault = row.fault();
    if (fault == null && record.size() > header.size() && origin.options().csv().hasHeader()) {
      fault =
          new SheetFormat.Fault(
              "surplus-cells",
              "the row has a cell beyond the header, so its cells may have shifted; give that column a name");
    }
    if (fault != null) {
      String text =
          fault.cause().equals(RecordSize.CAUSE) ? Values.show(record) : Json.toText(record);
      sink.broken(
          row.number(),
          row.number(),
          Broken.json(fault.cause(), fault.reason(), text, origin.limits()));
      return;
    }
    sink.record(row.number(), row.number(), record);
  }

  private List<String> names(Row first) {
    FileOptions.Csv options = origin.options().csv();
    if (!options.columns().isEmpty()) {
      return options.columns();
    }
    if (options.hasHeader() && first.fault() != null) {
      throw origin.damaged(first.number(), first.fault().reason());
    }
    return options.hasHeader()
        ? List.of(first.cells()).subList(0, first.width())
        : Collections.nCopies(first.width(), "");
  }

  /** By its name, in any letter case, or else by its number. */
  private SheetFormat.Sheet sheet(String wanted) {
    List<SheetFormat.Sheet> sheets = book.sheets();
    Stream<SheetFormat.Sheet> numbered =
        IntStream.range(0, sheets.size())
            .filter(i -> wanted.equals(String.valueOf(i + 1)))
            .mapToObj(sheets::get);
    return Stream.of(
            sheets.stream().filter(sheet -> sheet.name().equals(wanted)),
            sheets.stream()
                .filter(sheet -> CsvHeader.fold(sheet.name()).equals(CsvHeader.fold(wanted))),
            numbered)
        .flatMap(found -> found)
        .findFirst()
        .orElseThrow(
            () ->
                new LoadException(
                    "%s has no sheet `%s`; it has %s"
                        .formatted(origin.name(), wanted, listed(sheets.stream()))));
  }

  /**
   * The one sheet that has the manifest's fields, if no other has over half as many, or only those.
   */
  private Optional<Top> likeliest(RecordSink sink) throws IOException {
    List<Top> tops = tops(false);
    int most = tops.stream().mapToInt(Top::namesMatched).max().orElse(0);
    List<Top> fitting =
        tops.stream()
            .filter(
                top ->
                    most == 0
                        || 2 * top.namesMatched() > most
                        || top.namesMatched() >= Math.max(2, top.header().width()))
            .toList();
    List<Top> hidden =
        most > 0 ? List.of() : tops(true).stream().filter(top -> top.namesMatched() > 0).toList();
    if (!hidden.isEmpty()) {
      throw new LoadException(
          "in %s, only the hidden sheet %s has the manifest's fields; name it with `sheet`"
              .formatted(origin.name(), listed(hidden.stream().map(Top::sheet))));
    }
    if (fitting.size() > 1) {
      throw new LoadException(
          "the records of %s could be on the sheets %s; name one with `sheet`, in a connector for each that is to be read"
              .formatted(origin.name(), listed(fitting.stream().map(Top::sheet))));
    }
    if (tops.size() > 1) {
      sink.note(1, "sheets with few or none of the manifest's fields were passed over");
    }
    return fitting.stream().findFirst();
  }

  private static String listed(Stream<SheetFormat.Sheet> sheets) {
    return Printable.line(
        Printable.shorten(
            sheets.map(sheet -> "`" + sheet.name() + "`").collect(Collectors.joining(", ")), 400));
  }

  private List<Top> tops(boolean hidden) throws IOException {
    List<Top> tops = new ArrayList<>();
    for (SheetFormat.Sheet sheet : book.sheets()) {
      if (sheet.hidden() == hidden) {
        top(sheet).ifPresent(tops::add);
      }
    }
    return tops;
  }

  private Optional<Top> top(SheetFormat.Sheet sheet) throws IOException {
    FileOptions.Csv options = origin.options().csv();
    int wanted =
        options.hasHeader() && options.skipLines() == null ? HeaderSearch.ROWS_EXAMINED : 1;
    List<Row> first = new ArrayList<>();
    long size = 0;
    try (SheetFormat.Rows rows = book.rows(sheet)) {
      while (first.size() < wanted && size <= origin.limits().recordBytes()) {
        Row row = next(rows);
        if (row == null) {
          break;
        }
        first.add(row);
        size += RecordSize.of(new Value.Items(row.values()));
      }
    }
    if (first.isEmpty()) {
      return Optional.empty();
    }
    HeaderSearch search = HeaderSearch.of(origin);
    Row header = search.among(first);
    return Optional.of(new Top(sheet, header, search.matches(header)));
  }

  /** The next row below {@code skip_lines} that is not empty. */
  private @Nullable Row next(SheetFormat.Rows rows) throws IOException {
    FileOptions.Csv options = origin.options().csv();
    long skipped = Objects.requireNonNullElse(options.skipLines(), 0L);
    for (SheetFormat.Row row = rows.next(); row != null; row = rows.next()) {
      List<Value> stripped = row.cells().stream().map(SheetReader::stripped).toList();
      if (row.number() > skipped
          && (row.fault() != null || !stripped.stream().allMatch(Value::isBlank))) {
        return new Row(row.number(), options.keepSpaces() ? row.cells() : stripped, row.fault());
      }
    }
    return null;
  }

  private static Value stripped(Value cell) {
    return cell instanceof Value.Text text ? Value.of(text.value().strip()) : cell;
  }
}
