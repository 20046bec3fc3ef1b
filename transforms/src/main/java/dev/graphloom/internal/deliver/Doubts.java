package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stops a load whose right result depends on whether its input is the whole or an addition. */
record Doubts(String choices) {
  static final String STILL_WANTED = "still wanted";
  static final String NO_LONGER_WANTED = "no longer wanted";

  static final Doubts IN_A_LOAD =
      new Doubts(
          ". If this input is the whole, load it with --sync; to let its values win and keep the rest, use"
              + " --overwrite; to add it to the earlier records, load them with `graphloom follow`");

  static final Doubts IN_A_PIPELINE =
      new Doubts(
          ". To let this input's values win and keep the rest, call withOverwrite(); to sync or to add"
              + " to the earlier records, use Graphloom.load");

  /** For a pipeline, whose elements do not say which of their values are defaults. */
  static String ofDefault(Subject type, String property) {
    return "this load would replace stored values of `%s` on %s by its `default`%s"
        .formatted(property, type, IN_A_PIPELINE.choices);
  }

  /**
   * Whether an addition would have given another value than the one that replaces what is stored.
   */
  static boolean wouldBuildOn(
      Table table, List<Property> declared, String name, Value stored, Value tonight) {
    MergeRule rule =
        declared.stream()
            .filter(property -> property.name().equals(name))
            .findFirst()
            .map(Property::merge)
            .orElse(MergeRule.LAST);
    if (stored.isNull()
        || Values.same(stored, tonight)
        || (table instanceof EdgeTable edges && edges.isParallel())) {
      return false;
    }
    return switch (rule) {
      case LAST, FAIL -> false;
      case SUM, COUNT, FIRST, LIST -> true;
      case MIN -> !Values.comparable(stored, tonight) || Values.compare(tonight, stored) > 0;
      case MAX -> !Values.comparable(stored, tonight) || Values.compare(tonight, stored) < 0;
      case SET -> !items(tonight).containsAll(items(stored));
    };
  }

  void check(Reads reads, Coverage coverage, Tally difference, Tally findings) {
    coverage
        .tables()
        .forEach(
            (subject, table) -> {
              difference
                  .details(Metric.DOUBTFUL, subject)
                  .forEach(
                      (name, changes) ->
                          findings.tell(
                              Metric.BLOCKER,
                              "this load would replace "
                                  + Printable.count(changes.count(), "stored value")
                                  + " of `"
                                  + name
                                  + "` on "
                                  + subject
                                  + ", which its `merge` rule made from earlier records"
                                  + choices,
                              changes));
              Counter broken = difference.counter(Metric.BROKEN_CHAIN, subject);
              if (broken.count() > 0) {
                findings.tell(
                    Metric.BLOCKER,
                    "in "
                        + Printable.count(broken.count(), "group")
                        + ", the chain "
                        + subject
                        + " gains a member while the store holds members that this input lacks"
                        + choices,
                    broken);
              } else if (table instanceof EdgeTable edges && edges.isParallel()) {
                checkParallel(reads, edges, difference, findings);
              }
            });
  }

  /** Without identities, an edge that equals a stored one may be that edge or one more. */
  private void checkParallel(Reads reads, EdgeTable table, Tally difference, Tally findings) {
    Subject subject = Subject.of(table);
    Counter created = difference.counter(Metric.CREATED, subject);
    long matched = table.rows() - created.count();
    long equal = matched - difference.counter(Metric.OWN, subject, STILL_WANTED).count();
    if (created.count() > 0 && equal > 0) {
      long lacked =
          Retries.call(() -> reads.count(table))
              - matched
              - difference.counter(Metric.OWN, subject, NO_LONGER_WANTED).count();
      if (lacked > 0) {
        findings.tell(
            Metric.BLOCKER,
            subject
                + " has no `identities`, so the "
                + Printable.count(equal, "edge")
                + " of this input that the store has already may be the same ones or more of them; it also has "
                + Printable.count(lacked)
                + " that the input lacks, and "
                + Printable.count(created.count())
                + " such as these are new"
                + choices,
            created);
      }
    }
  }

  private static Set<Value> items(Value value) {
    return (value instanceof Value.Items list ? list.values().stream() : Stream.of(value))
        .map(Values::canonical)
        .collect(Collectors.toSet());
  }
}
