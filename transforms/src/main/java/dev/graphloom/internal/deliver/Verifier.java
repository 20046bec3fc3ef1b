package dev.graphloom.internal.deliver;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.Reads;

/** Has the store confirm that it holds a load. */
record Verifier(
    Endpoint endpoint,
    Reads reads,
    Coverage coverage,
    Receipt prepared,
    WriteOptions options,
    Jobs jobs) {
  /** Refuses to resume if the store has lost what the checkpoints say that it holds. */
  void requireStillStored(Tally difference, Tally sent) {
    Census expected =
        new Census(reads, coverage, new Tally())
            .plus(1, difference, Metric.UNCHANGED)
            .plus(1, sent, Metric.CONFIRMED);
    if (!Census.take(reads, coverage).hasRoomFor(expected)) {
      throw new LoadException(
          "the target has lost elements that this load had written or found there; start a new load");
    }
  }

  /**
   * Each batch was checked as it was sent, so it is enough that the store's totals moved as
   * foreseen. If they did not, as when others write too, the load is compared with the store again.
   */
  Tally verify(Tally before, Tally difference, Tally sent) {
    jobs.progress().begin("Verifying");
    Census after = Census.take(reads, coverage);
    boolean refusedAny = sent.total(Metric.REFUSED) > 0;
    boolean foreseen =
        !refusedAny
            && after.agreesWith(
                new Census(reads, coverage, before)
                    .plus(1, difference, Metric.CREATED)
                    .plus(-1, difference, Metric.REMOVED));
    Tally left =
        foreseen
            ? new Tally()
            : Comparison.of(
                    endpoint,
                    reads,
                    coverage,
                    after,
                    options.withClear(false).withOverwrite(true),
                    jobs.folder())
                .run(jobs, prepared, after, null)
                .tally();
    Tally outcome = sent.select(key -> key.metric() != Metric.CONFIRMED);
    for (Subject subject : prepared.tally().subjects(Metric.PREPARED)) {
      Counter missing = left.counter(Metric.CREATED, subject);
      long refused = sent.total(Metric.REFUSED, subject);
      outcome
          .counter(Metric.CONFIRMED, subject)
          .add(
              prepared.tally().total(Metric.PREPARED, subject)
                  - Math.max(refused, missing.count()));
      if (missing.count() > refused) {
        outcome.tell(
            Metric.BLOCKER,
            "after writing, the store lacks "
                + Printable.count(missing.count())
                + " of the "
                + subject
                + " elements; find what removed them, and load again",
            missing);
      }
    }
    if (before.total(Metric.STORED) == 0) {
      refuseDoubles(left, outcome);
    }
    long changed = left.total(Metric.CHANGED) - sent.total(Metric.REFUSED);
    if (changed > 0 && !refusedAny) {
      outcome.tell(
          Metric.BLOCKER,
          "another writer changed "
              + Printable.count(changed, "element")
              + " of this load meanwhile; load again to put the values back",
          left.sum(Metric.CHANGED_PROPERTY, key -> true));
    }
    if (left.total(Metric.REMOVED) > 0 && !refusedAny) {
      outcome.tell(
          Metric.BLOCKER,
          "the store holds "
              + Printable.count(left.total(Metric.REMOVED), "element")
              + " that this input lacks, added or linked while the sync ran; load again",
          left.sum(Metric.REMOVED, key -> true));
    }
    return outcome;
  }

  /** A first load creates edges without looking, so it repeats those that others make meanwhile. */
  static void refuseDoubles(Tally difference, Tally outcome) {
    Counter doubled = difference.sum(Metric.DOUBLED, key -> true);
    if (doubled.count() > 0) {
      outcome.tell(
          Metric.BLOCKER,
          "another writer made "
              + Printable.count(doubled.count(), "edge")
              + " of this load meanwhile, which the store now holds twice; load again with --sync",
          doubled);
    }
  }
}
