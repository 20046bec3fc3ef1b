package dev.graphloom.app.report;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.ledger.Ledger.Counted;
import dev.graphloom.ledger.Ledger.Elements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One count of the ledger that is not plain success.
 *
 * @param subject a resource or a type
 * @param phrase what happened and how often, without the subject
 */
record Finding(Kind kind, String subject, String phrase, Counted counted) {
  /** In order of how much each matters. */
  enum Kind {
    REFUSED,
    REJECTED,
    FAILED_CALL,
    SKIPPED,
    UNMATCHED,
    CONFLICT,
    KEPT,
    CHANGED,
    NOTE
  }

  /** Every finding, by kind and then with the largest first. */
  static List<Finding> all(Ledger ledger) {
    List<Finding> all = new ArrayList<>();
    for (Ledger.Records records : ledger.resources()) {
      String name = records.name();
      add(all, Kind.REJECTED, name, "record", records.rejects());
      add(all, Kind.FAILED_CALL, name, "call", records.failedCalls());
      add(all, Kind.NOTE, name, "time", records.notes());
    }
    for (Elements type : Figures.types(ledger).toList()) {
      String name = type.type();
      String noun = Figures.noun(type);
      add(all, Kind.REFUSED, name, noun, type.refused());
      add(all, Kind.SKIPPED, name, noun, type.skips());
      add(all, Kind.CONFLICT, name, noun, type.conflicts());
      if (type.references() != null) {
        add(all, Kind.UNMATCHED, name, "reference", type.references().unmatched());
      }
      if (type.changes() != null) {
        add(all, Kind.CHANGED, name, noun, type.changes().changedProperties());
        add(all, Kind.KEPT, name, noun, type.changes().kept());
      }
    }
    all.sort(Comparator.comparing(Finding::kind).thenComparingLong(one -> -one.counted().count()));
    return all;
  }

  private static void add(
      List<Finding> all, Kind kind, String subject, String noun, List<Counted> counts) {
    for (Counted counted : counts) {
      String many = Printable.count(counted.count(), noun);
      String what = counted.what();
      String phrase =
          switch (kind) {
            case REFUSED -> many + " refused by the store: " + what;
            case REJECTED -> many + " rejected: " + what;
            case FAILED_CALL -> many + " of " + what + " failed";
            case SKIPPED -> many + " skipped: " + what;
            case UNMATCHED -> many + " unmatched: " + what;
            case CONFLICT -> many + " with conflicting values of " + what;
            case KEPT -> many + " kept: " + what;
            case CHANGED -> many + " with a new value of " + what;
            case NOTE -> what + " (" + many + ")";
          };
      all.add(new Finding(kind, subject, phrase, counted));
    }
  }
}
