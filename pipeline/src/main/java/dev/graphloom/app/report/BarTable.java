package dev.graphloom.app.report;

import dev.graphloom.internal.diagnostic.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A table on the page whose rows have a name, figures and a bar. */
final class BarTable {
  private static final int ROWS = 200;

  /** What a stretch of a bar stands for; the style sheet has a colour for each. */
  enum Tone {
    KEPT,
    FOLDED,
    MISSED,
    LOST;

    String tag() {
      return "i." + name().toLowerCase(Locale.ROOT);
    }
  }

  /** One stretch of a bar. */
  record Part(Tone tone, double size) {}

  private record Row(String name, List<String> cells, double whole, List<Part> parts) {}

  private final List<String> headings;
  private final List<Row> rows = new ArrayList<>();

  BarTable(String... headings) {
    this.headings = List.of(headings);
  }

  /** Adds a row whose bar would be full at {@code whole}. */
  void add(String name, List<String> cells, double whole, Part... parts) {
    rows.add(new Row(name, cells, whole, List.of(parts)));
  }

  static List<String> counts(long... figures) {
    return Arrays.stream(figures).mapToObj(Printable::count).toList();
  }

  /** Says what the colours mean. */
  static void legend(Markup page, Map<Tone, String> meanings) {
    page.open("p.soft");
    new TreeMap<>(meanings)
        .forEach(
            (tone, meaning) ->
                page.open("span.key").leaf(tone.tag(), "").text(meaning).close().text(" "));
    page.close();
  }

  /** Writes nothing if there are no rows. */
  void writeTo(Markup page) {
    if (rows.isEmpty()) {
      return;
    }
    page.open("div.scroll").open(headings.size() > 3 ? "table.many" : "table");
    page.open("thead").open("tr");
    headings.forEach(heading -> page.leaf("th", heading, "scope", "col"));
    page.close().close().open("tbody");
    rows.stream().limit(ROWS).forEach(row -> write(row, page));
    page.close().close();
    if (rows.size() > ROWS) {
      page.leaf("p.soft", Printable.count(rows.size() - ROWS) + " more in report.json");
    }
    page.close();
  }

  private static void write(Row row, Markup page) {
    page.open("tr").leaf("th", Printable.line(row.name()), "scope", "row");
    row.cells().forEach(cell -> page.leaf(cell.equals("0") ? "td.zero" : "td", cell));
    page.open("td.chart").open("div.bar");
    for (Part part : row.parts()) {
      if (part.size() > 0 && row.whole() > 0) {
        double percent = 100 * part.size() / row.whole();
        page.leaf(
            part.tone().tag(), "", "style", String.format(Locale.ROOT, "width:%.2f%%", percent));
      }
    }
    page.close().close().close();
  }
}
