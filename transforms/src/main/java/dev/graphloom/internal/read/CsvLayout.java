package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.storage.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a delimited file's table starts and what separates its cells.
 *
 * @param linesAbove the lines before the header, or before the first row if there is no header
 * @param namesMatched how many cells of the header the manifest names
 * @param rowsAligned how many of the first rows have as many cells as a header of several
 */
record CsvLayout(String separator, long linesAbove, int namesMatched, long rowsAligned) {

  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

  /** Takes what the connector states, and finds the rest from the first rows. */
  static CsvLayout of(FileOrigin origin) throws IOException {
    FileOptions.Csv options = origin.options().csv();
    long skipped = Objects.requireNonNullElse(options.skipLines(), 0L);
    String stated = options.separator();
    try (Lines lines = below(origin, skipped)) {
      // Excel's way of naming the separator.
      if (lines.advance() && lines.text().matches("sep=[,;\t|]")) {
        stated = Objects.requireNonNullElse(stated, lines.text().substring(4));
        skipped++;
      }
    }
    Stream<String> candidates =
        stated != null
            ? Stream.of(stated)
            : Stream.concat(
                    Stream.of(origin.format().equals("tsv") ? "\t" : ","), SEPARATORS.stream())
                .distinct();
    List<CsvLayout> layouts = new ArrayList<>();
    for (String separator :
        candidates
            .filter(
                candidate ->
                    !candidate.equals(options.quote()) && !candidate.equals(options.escape()))
            .toList()) {
      layouts.add(trying(origin, separator, skipped));
    }
    // Of equals the first wins, which is the one that the extension suggests.
    return Collections.max(
        layouts,
        Comparator.comparingInt(CsvLayout::namesMatched).thenComparingLong(CsvLayout::rowsAligned));
  }

  private static CsvLayout trying(FileOrigin origin, String separator, long skipped)
      throws IOException {
    FileOptions.Csv options = origin.options().csv();
    List<CsvRows.Row> rows = firstRows(origin, separator, skipped);
    if (rows.isEmpty()) {
      return new CsvLayout(separator, skipped, 0, 0);
    }
    HeaderSearch headers = HeaderSearch.of(origin);
    boolean search = options.hasHeader() && options.skipLines() == null;
    CsvRows.Row header = search ? headers.among(rows) : rows.get(0);
    int cells = header.cells().length;
    long aligned = cells < 2 ? 0 : rows.stream().filter(row -> row.cells().length == cells).count();
    return new CsvLayout(separator, header.line() - 1, headers.matches(header), aligned);
  }

  private static List<CsvRows.Row> firstRows(FileOrigin origin, String separator, long skipped)
      throws IOException {
    List<CsvRows.Row> first = new ArrayList<>();
    try (Lines lines = below(origin, skipped)) {
      CsvRows rows = new CsvRows(origin, lines, separator);
      for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
        if (row.width() > 0 || row.cause() != null) {
          first.add(row);
        }
        if (first.size() == HeaderSearch.ROWS_EXAMINED
            || lines.position() > origin.limits().recordBytes() + (1 << 20)) {
          break;
        }
      }
      return first;
    } catch (PinnedChannel.Changed | ObjectStore.Failure e) {
      throw e;
    } catch (LoadException e) {
      // Either this is the wrong separator, or reading will meet the same damage and report it.
      return first;
    }
  }

  private static Lines below(FileOrigin origin, long skipped) throws IOException {
    Lines lines = Lines.of(origin);
    lines.skipTo(skipped);
    return lines;
  }
}
