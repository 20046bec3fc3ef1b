package dev.graphloom.app.report;

import dev.graphloom.app.report.BarTable.Part;
import dev.graphloom.app.report.BarTable.Tone;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.ledger.Ledger.Elements;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The parts of the page that are tables of figures. */
final class CountSections {
  private static final int TYPES_IN_A_GRID = 40;
  private static final int FEWEST_EDGES_OF_A_HUB = 3;
  private static final int HUB_NAME_LENGTH = 120;

  private final Ledger ledger;

  CountSections(Ledger ledger) {
    this.ledger = ledger;
  }

  /** From the records read to the elements written. */
  Markup flow() {
    Markup page = new Markup();
    String written = Figures.written(ledger);
    BarTable.legend(
        page,
        Map.of(
            Tone.KEPT, "accepted or " + written,
            Tone.FOLDED, "merged",
            Tone.MISSED, "skipped",
            Tone.LOST, "rejected"));
    BarTable records = new BarTable("Records", "read", "rejected", "accepted");
    for (Ledger.Records resource : ledger.resources()) {
      long accepted = resource.read() - resource.rejected();
      records.add(
          resource.name(),
          BarTable.counts(resource.read(), resource.rejected(), accepted),
          (double) resource.read(),
          new Part(Tone.KEPT, (double) accepted),
          new Part(Tone.LOST, (double) resource.rejected()));
    }
    records.writeTo(page);
    elements("Vertices", ledger.vertices()).writeTo(page);
    elements("Edges", ledger.edges()).writeTo(page);
    long confirmed = Figures.types(ledger).mapToLong(Elements::confirmed).sum();
    if (confirmed > 0) {
      page.leaf(
          "p.soft",
          "The target confirmed "
              + Printable.count(confirmed)
              + " of "
              + Printable.count(ledger.verticesWritten() + ledger.edgesWritten(), "element")
              + ".");
    }
    return page;
  }

  private BarTable elements(String heading, List<Elements> types) {
    BarTable table = new BarTable(heading, "seen", "merged", "skipped", Figures.written(ledger));
    for (Elements type : types) {
      table.add(
          type.type(),
          BarTable.counts(type.seen(), type.merged(), type.skipped(), type.written()),
          (double) type.seen(),
          new Part(Tone.KEPT, (double) type.written()),
          new Part(Tone.FOLDED, (double) type.merged()),
          new Part(Tone.MISSED, (double) type.skipped()));
    }
    return table;
  }

  /** The difference from the store, unless this was a plain first load. */
  Markup changes() {
    Markup page = new Markup();
    if (!Figures.showsChanges(ledger)) {
      return page;
    }
    if (!Figures.wrote(ledger)) {
      page.leaf("p.soft", "A preview of what a complete load would do.");
    }
    BarTable.legend(
        page,
        Map.of(
            Tone.KEPT,
            "created",
            Tone.FOLDED,
            "unchanged",
            Tone.MISSED,
            "changed",
            Tone.LOST,
            "removed"));
    BarTable table = new BarTable("Type", "created", "changed", "removed", "unchanged");
    for (Elements type : Figures.types(ledger).toList()) {
      Ledger.Changes did = type.changes();
      if (did != null) {
        table.add(
            type.type(),
            BarTable.counts(did.created(), did.changed(), did.removed(), did.unchanged()),
            (double) (did.created() + did.changed() + did.removed() + did.unchanged()),
            new Part(Tone.KEPT, (double) did.created()),
            new Part(Tone.MISSED, (double) did.changed()),
            new Part(Tone.LOST, (double) did.removed()),
            new Part(Tone.FOLDED, (double) did.unchanged()));
      }
    }
    table.writeTo(page);
    return page;
  }

  Markup references() {
    BarTable table = new BarTable("Edges", "looked up", "unmatched", "match rate");
    for (Elements type : ledger.edges()) {
      Ledger.References found = type.references();
      if (found != null && found.lookedUp() > 0) {
        long missed = found.lookedUp() - found.matched();
        table.add(
            type.type(),
            List.of(
                Printable.count(found.lookedUp()),
                Printable.count(missed),
                Figures.percent(found.matched(), found.lookedUp())),
            (double) found.lookedUp(),
            new Part(Tone.KEPT, (double) found.matched()),
            new Part(Tone.MISSED, (double) missed));
      }
    }
    Markup page = new Markup();
    table.writeTo(page);
    return page;
  }

  Markup hubs() {
    List<BarTable> tables = new ArrayList<>();
    for (Elements type : ledger.vertices()) {
      long most = type.hubs().stream().mapToLong(Ledger.Hub::edges).max().orElse(0);
      if (most >= FEWEST_EDGES_OF_A_HUB) {
        BarTable table = new BarTable(type.type(), "edges");
        for (Ledger.Hub hub : type.hubs()) {
          table.add(
              Printable.shorten(hub.vertex(), HUB_NAME_LENGTH),
              BarTable.counts(hub.edges()),
              (double) most,
              new Part(Tone.KEPT, (double) hub.edges()));
        }
        tables.add(table);
      }
    }
    return grid(tables);
  }

  Markup properties() {
    List<BarTable> tables = new ArrayList<>();
    for (Elements type : Figures.types(ledger).toList()) {
      if (type.written() > 0 && !type.properties().isEmpty()) {
        BarTable table = new BarTable(type.type(), "count", "share");
        for (Ledger.Counted property : Figures.largestFirst(type.properties())) {
          table.add(
              property.what(),
              List.of(
                  Printable.count(property.count()),
                  Figures.percent(property.count(), type.written())),
              (double) type.written(),
              new Part(Tone.KEPT, (double) property.count()));
        }
        tables.add(table);
      }
    }
    Markup page = new Markup();
    if (!tables.isEmpty()) {
      page.open("details").leaf("summary", Printable.count(tables.size(), "type"));
      page.add(grid(tables)).close();
    }
    return page;
  }

  Markup stages() {
    double total = Figures.seconds(ledger);
    BarTable table = new BarTable("Stage", "time");
    for (Ledger.Timing stage : ledger.stages()) {
      table.add(
          stage.stage(),
          List.of(Durations.text(stage.seconds())),
          total,
          new Part(Tone.KEPT, stage.seconds()));
    }
    Markup page = new Markup();
    table.writeTo(page);
    return page;
  }

  private static Markup grid(List<BarTable> tables) {
    Markup page = new Markup();
    if (tables.isEmpty()) {
      return page;
    }
    page.open("div.grid");
    tables.stream().limit(TYPES_IN_A_GRID).forEach(table -> table.writeTo(page));
    page.close();
    if (tables.size() > TYPES_IN_A_GRID) {
      page.leaf(
          "p.soft", Printable.count(tables.size() - TYPES_IN_A_GRID) + " more in report.json");
    }
    return page;
  }
}
