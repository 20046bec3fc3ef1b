package dev.graphloom.internal.follow;

import dev.graphloom.graph.Element;
import dev.graphloom.internal.codec.Elements;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.deliver.Guards;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.merge.Review;
import dev.graphloom.internal.orchestration.Gate;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.orchestration.Sanity;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.Map;
import java.util.stream.Stream;

/** Decides whether an epoch may be committed. Each objection says how to go on. */
record EpochGate(ManifestSource.Compiled manifest, Plan plan, FollowSettings settings) {

  /** Judges the whole graph. The result holds its counts too. */
  Tally checkGraph(Tally totals, boolean canSearch) {
    Tally findings = new Tally().addAll(totals);
    Review.of(plan, manifest.source().limits(), findings);
    return findings
        .addAll(new Sanity(plan, canSearch, false).check(totals))
        .addAll(Gate.checkApplied(manifest))
        .addAll(Gate.checkExpectations(manifest, totals));
  }

  /** Judges an epoch's own rejects, beside so many records by resource. */
  void checkRejects(Tally fresh, Map<String, Long> read, Tally findings) {
    long rejected = fresh.total(Metric.REJECTED);
    Long budget = settings.load().maxRejects();
    if (budget == null) {
      Tally counts = new Tally().addAll(fresh);
      read.forEach(
          (resource, records) ->
              counts.counter(Metric.READ, Subject.resource(resource)).add(records));
      Gate.checkShare(counts, "correct the source or the manifest", findings);
    } else if (rejected > budget) {
      findings.tell(
          Metric.BLOCKER,
          Printable.count(rejected, "record")
              + (rejected == 1 ? " was" : " were")
              + " rejected, more than --max-rejects "
              + budget
              + " allows; correct the source or the manifest, or allow it with --max-rejects "
              + rejected,
          fresh.sum(Metric.REJECTED, key -> true));
    }
  }

  /**
   * Counts the pending changes, and judges what they remove.
   *
   * @param stored the shape of what they change
   * @param before the counts of that
   * @param who infers the removals, as the subject of a sentence
   */
  void checkChanges(
      Stream<Pending.Change> changes,
      Shape stored,
      Tally before,
      Tally totals,
      String who,
      Tally findings) {
    Tally all = new Tally();
    Tally inferred = new Tally();
    changes.forEach(
        change -> count(change, stored, all, change.inferred() ? inferred : new Tally()));
    for (Subject type : totals.subjects(Metric.PREPARED)) {
      all.counter(Metric.UNCHANGED, type)
          .add(
              totals.total(Metric.PREPARED, type)
                  - all.total(Metric.CREATED, type)
                  - all.total(Metric.CHANGED, type));
    }
    findings.addAll(all);
    Long limit = settings.write().maxDeletes();
    new Guards("this epoch", limit).checkLimit(all, findings);
    if (!inferred.isEmpty()) {
      before
          .entries()
          .forEach(
              (key, counter) -> {
                if (key.metric() == Metric.PREPARED || key.metric() == Metric.FILLED) {
                  inferred
                      .counter(
                          key.metric() == Metric.PREPARED ? Metric.STORED : Metric.HOLDING,
                          key.subject(),
                          key.detail())
                      .add(counter.count());
                }
              });
      new Guards(who, limit).check(plan, totals, inferred, findings);
    }
  }

  private static void count(Pending.Change change, Shape stored, Tally all, Tally inferred) {
    Element element = change.element();
    Subject type = Subject.of(element);
    Element before = change.before();
    int rank = Elements.rank(element);
    if (before == null) {
      all.counter(Metric.CREATED, type).add(rank, () -> Values.show(element));
    } else if (change.after() != null) {
      all.counter(Metric.CHANGED, type).add(rank, () -> Values.show(element));
      for (String name : change.properties()) {
        all.counter(Metric.CHANGED_PROPERTY, type, name)
            .add(
                rank,
                () ->
                    Values.show(element)
                        + ": "
                        + Values.show(name, before.properties().get(name))
                        + " becomes "
                        + Values.show(name, element.properties().get(name)));
        if (!element.properties().has(name)) {
          inferred.counter(Metric.ERASED, Subject.of(before), name).add(1);
        }
      }
    } else if (stored.isShared(element)) {
      all.counter(Metric.KEPT, type, "its type is shared").add(rank, () -> Values.show(element));
    } else {
      Stream.of(all, inferred)
          .forEach(
              tally -> tally.counter(Metric.REMOVED, type).add(rank, () -> Values.show(element)));
    }
  }
}
