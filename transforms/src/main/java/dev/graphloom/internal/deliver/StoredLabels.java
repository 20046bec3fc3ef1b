package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Elements;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.LabelRule;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.VertexTable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares labels as sets, and only those that the load answers for. */
final class StoredLabels {
  private StoredLabels() {}

  /**
   * The stored properties with just the labels that bear on the comparison. These equal the wanted
   * ones, order and all, unless some must be added or, in a sync, taken away.
   */
  static Struct comparable(
      VertexTable table, LabelRule rule, Struct stored, Struct wanted, boolean sync, Tally tally) {
    Subject subject = Subject.of(table);
    List<String> goal = Labels.of(wanted);
    Set<String> own = new TreeSet<>();
    for (String label : Labels.of(stored)) {
      if (goal.contains(label) || (sync && isOwn(table, rule, stored, label))) {
        own.add(label);
      } else if (sync && table.labelsFromData()) {
        tally.tell(
            Metric.WARNING,
            subject
                + " keeps its stored label "
                + label
                + ", which neither the manifest nor this input names");
      }
    }
    // Where none is wanted, the property is erased as any other is, and counted so.
    if (!goal.isEmpty() && own.size() > goal.size() && own.containsAll(goal)) {
      tally.counter(Metric.ERASED, subject, Labels.PROPERTY).add(1);
    }
    return Labels.with(stored, own.equals(Set.copyOf(goal)) ? goal : own);
  }

  /** Counts the labels that would go with a vertex, and that nothing shows to be the load's. */
  static void countUnknown(VertexTable table, LabelRule rule, Element gone, Tally tally) {
    for (String label : Labels.of(gone.properties())) {
      if (table.labelsFromData() && !isOwn(table, rule, gone.properties(), label)) {
        tally
            .counter(Metric.UNKNOWN_LABEL, Subject.of(table), label)
            .add(Elements.rank(gone), () -> Values.show(gone));
      }
    }
  }

  /** Stops at each of those, unless a constraint marks it as another's, so that it stays. */
  static void check(Reads reads, Tally difference, Tally findings) {
    for (Subject type : difference.subjects(Metric.UNKNOWN_LABEL)) {
      difference
          .details(Metric.UNKNOWN_LABEL, type)
          .forEach(
              (label, holders) -> {
                VertexTable labelled =
                    new VertexTable(label, label, List.of(), List.of(), List.of(), 0);
                if (Retries.call(() -> reads.uniqueKeys(labelled)).isEmpty()) {
                  findings.tell(
                      Metric.BLOCKER,
                      ("this load would remove %s of %s with the label %s, which neither the manifest nor this input names."
                              + " If earlier input gave it, name it in the `map` of `labels`, or allow this with --max-deletes %d;"
                              + " if another writer did, give it a uniqueness constraint, and it stays")
                          .formatted(
                              Printable.count(holders.count(), "element"),
                              type,
                              label,
                              difference.total(Metric.REMOVED)),
                      holders);
                }
              });
    }
  }

  /** Whether the manifest or this input names it, or the vertex's own stored field does. */
  private static boolean isOwn(VertexTable table, LabelRule rule, Struct stored, String label) {
    return Collections.binarySearch(table.labels(), label) >= 0
        || rule.fields().stream()
            .map(field -> stored.get(field.name()))
            .flatMap(
                value ->
                    value instanceof Value.Items list ? list.values().stream() : Stream.of(value))
            .anyMatch(name -> !name.isNull() && name.asText().equals(label));
  }
}
