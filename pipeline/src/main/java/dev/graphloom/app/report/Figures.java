package dev.graphloom.app.report;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.ledger.Ledger.Counted;
import dev.graphloom.ledger.Ledger.Elements;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The sums and phrases that the summary and the page share. */
final class Figures {
  private Figures() {}

  /** How the load ended, in one sentence. */
  static String verdict(Ledger ledger) {
    String graph =
        Printable.count(ledger.verticesWritten(), "vertex")
            + " and "
            + Printable.count(ledger.edgesWritten(), "edge");
    String origin = " from " + Printable.count(ledger.recordsRead(), "record");
    String rejects =
        ledger.recordsRejected() == 0
            ? ""
            : " (" + Printable.count(ledger.recordsRejected()) + " rejected)";
    return switch (ledger.outcome()) {
      case STOPPED -> "Stopped before writing " + graph + origin + rejects + ".";
      case FAILED -> "Failed to finish loading " + graph + origin + rejects + ".";
      case LOADED, LOADED_WITH_REJECTS ->
          (ledger.run().dryRun() ? "Dry run: would load " : "Loaded ")
              + graph
              + origin
              + rejects
              + ".";
    };
  }

  /** What the comparison with the store found, in one sentence, if there was one. */
  static Optional<String> difference(Ledger ledger) {
    List<Ledger.Changes> changes =
        types(ledger).map(Elements::changes).filter(Objects::nonNull).toList();
    if (changes.isEmpty()) {
      return Optional.empty();
    }
    long removed = sum(changes, Ledger.Changes::removed);
    String tense = wrote(ledger) ? " " : " to be ";
    return Optional.of(
        Printable.count(sum(changes, Ledger.Changes::unchanged), "element")
            + " already stored, "
            + Printable.count(sum(changes, Ledger.Changes::created))
            + tense
            + "created, "
            + Printable.count(sum(changes, Ledger.Changes::changed))
            + tense
            + "changed"
            + (removed == 0 ? "" : ", " + Printable.count(removed) + tense + "removed")
            + ".");
  }

  static boolean succeeded(Ledger ledger) {
    return ledger.outcome() == Ledger.Outcome.LOADED
        || ledger.outcome() == Ledger.Outcome.LOADED_WITH_REJECTS;
  }

  /** Whether the prepared elements reached the target. */
  static boolean wrote(Ledger ledger) {
    return succeeded(ledger) && !ledger.run().dryRun();
  }

  /** The heading for {@link Elements#written}, which must not claim a write that was not made. */
  static String written(Ledger ledger) {
    return wrote(ledger) ? "written" : "to write";
  }

  /** Whether there is a difference to show: in a preview, or where the store held any element. */
  static boolean showsChanges(Ledger ledger) {
    return types(ledger)
        .map(Elements::changes)
        .filter(Objects::nonNull)
        .anyMatch(
            changes ->
                ledger.run().dryRun()
                    || changes.changed() + changes.unchanged() + changes.removed() > 0);
  }

  static Stream<Elements> types(Ledger ledger) {
    return Stream.concat(ledger.vertices().stream(), ledger.edges().stream());
  }

  static String noun(Elements type) {
    return type.source() == null ? "vertex" : "edge";
  }

  static <T> long sum(List<T> rows, ToLongFunction<T> figure) {
    return rows.stream().mapToLong(figure).sum();
  }

  static List<Counted> largestFirst(List<Counted> counts) {
    return counts.stream().sorted(Comparator.comparingLong(Counted::count).reversed()).toList();
  }

  /** A share that reads 100% or 0% only when it is exactly that. */
  static String percent(long part, long whole) {
    if (part >= whole || part == 0) {
      return part == 0 ? "0%" : "100%";
    }
    long tenths = Math.min(999, Math.round(1000.0 * part / whole));
    return tenths == 0 ? "<0.1%" : tenths / 10 + "." + tenths % 10 + "%";
  }

  static double seconds(Ledger ledger) {
    return ledger.stages().stream().mapToDouble(Ledger.Timing::seconds).sum();
  }
}
