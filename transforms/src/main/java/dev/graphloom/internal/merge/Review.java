package dev.graphloom.internal.merge;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.expand.FieldCensus;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What can be told only from the counts of the whole load. */
public final class Review {
  private Review() {}

  /** Adds warnings and blockers to the tally. */
  public static void of(Plan plan, Limits limits, Tally tally) {
    FieldCensus.warn(plan, tally);
    Coincidences.dismiss(tally);
    tally.subjects(Metric.LOOKED_UP).forEach(edge -> warnOfNoMatch(edge, tally));
    checkDataNames(plan.schema(), limits, tally);
  }

  /**
   * How many of an edge type's references found their end, or created it. Created ends do not count
   * if most are twins of vertices whose keys are spelled otherwise.
   */
  public static long resolved(Subject edge, Tally tally) {
    long created = missed(edge, Settlement.CREATED, tally);
    long twins = missed(edge, Settlement.createdThough(Answer.SPELLED_OTHERWISE), tally);
    return tally.total(Metric.MATCHED, edge) + (2 * twins > created ? 0 : created);
  }

  private static long missed(Subject edge, String reason, Tally tally) {
    return tally
        .sum(Metric.UNMATCHED, key -> key.subject().equals(edge) && key.detail().startsWith(reason))
        .count();
  }

  private static void warnOfNoMatch(Subject edge, Tally tally) {
    Map<String, Counter> misses = tally.details(Metric.UNMATCHED, edge);
    if (tally.total(Metric.MATCHED, edge) > 0
        || misses.keySet().equals(Set.of(Settlement.CREATED))) {
      return;
    }
    Map.Entry<String, Counter> commonest =
        Collections.max(
            misses.entrySet(), Comparator.comparingLong(miss -> miss.getValue().count()));
    String message =
        "the match rate of "
            + edge
            + " is 0%: none of its "
            + Printable.count(tally.total(Metric.LOOKED_UP, edge), "reference")
            + " found a vertex ("
            + commonest.getKey()
            + ")";
    tally.counter(Metric.WARNING, Subject.LOAD, message).addAll(commonest.getValue());
  }

  private static void checkDataNames(Schema schema, Limits limits, Tally tally) {
    Set<String> names = new HashSet<>();
    for (Tally.Key key : tally.entries().keySet()) {
      if (key.metric() == Metric.FILLED || key.metric() == Metric.LABELLED) {
        names.add(key.detail());
      } else if (key.metric() == Metric.SEEN && key.subject().relation() != null) {
        names.add(key.subject().relation());
      }
    }
    schema.codec().dictionary().forEach(names::remove);
    if (names.size() > limits.dataNames()) {
      tally.tell(Metric.BLOCKER, DataNames.tooMany(limits.dataNames(), Collections.min(names)));
    }
  }
}
