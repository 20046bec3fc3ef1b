package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.store.WriteOptions;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;

/** Stops a load that would remove more than a sound export does. */
final class SyncGuard {
  /** Without {@code --max-deletes}, one in this many may go. */
  private static final int SHARE = 5;

  private SyncGuard() {}

  static void check(Tally difference, WriteOptions options, Tally findings) {
    Long limit = options.maxDeletes();
    boolean guarded = options.sync() && !options.clear();
    long removed = difference.total(Metric.REMOVED);
    long covered = difference.total(Metric.SEEN);
    if (limit != null ? removed > limit : guarded && removed * SHARE > covered) {
      findings.tell(
          Metric.BLOCKER,
          "this load would remove "
              + Printable.count(removed, "stored element")
              + ", more than "
              + (limit != null
                  ? "the " + Printable.count(limit) + " allowed"
                  : "a fifth of the " + Printable.count(covered) + " that it covers")
              + "; check the input, or allow it with --max-deletes "
              + removed);
    }
    difference
        .entries()
        .forEach(
            (key, counter) -> {
              if (guarded
                  && key.metric() == Metric.SKIPPED
                  && !key.detail().equals(EdgeType.OCCURRENCE)) {
                long erased = counter.count();
                long holders =
                    difference.counter(Metric.FILLED, key.subject(), key.detail()).count();
                if (erased * SHARE > holders && (limit == null || erased > limit)) {
                  findings.tell(
                      Metric.BLOCKER,
                      "this sync would erase "
                          + key.detail()
                          + " from "
                          + Printable.count(erased)
                          + " of the "
                          + Printable.count(holders)
                          + " "
                          + key.subject()
                          + " elements that hold it; check that the input still has that field,"
                          + " or allow it with --max-deletes "
                          + Math.max(erased, removed));
                }
              }
            });
  }
}
