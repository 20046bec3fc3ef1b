package dev.graphloom.internal.follow;

import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.HashMap;
import java.util.Map;

/**
 * What the readers have said in one epoch. None of it is kept: an epoch that it stops is not
 * committed, so the next reads the same again.
 */
final class ReaderNotes {
  private final Map<Integer, Tally> bySource = new HashMap<>();

  /** A further reading of a source replaces the earlier one. */
  void forget(KeptSource source) {
    bySource.remove(source.number());
  }

  void add(Metric metric, KeptSource source, long line, String what) {
    bySource
        .computeIfAbsent(source.number(), number -> new Tally())
        .counter(metric, Subject.resource(source.resource()), what)
        .add(line, () -> source.name() + ":" + line);
  }

  Tally of(Metric metric) {
    Tally all = new Tally();
    bySource.values().forEach(notes -> all.addAll(notes.select(key -> key.metric() == metric)));
    return all;
  }
}
