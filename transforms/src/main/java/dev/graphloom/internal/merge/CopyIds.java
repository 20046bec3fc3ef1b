package dev.graphloom.internal.merge;

import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;

/**
 * Stops a load in which a record gives the id that was generated for a later one of several equal
 * vertices. Those get their ids only while merging, too late to merge with that record.
 */
final class CopyIds {
  private static final String CLASH =
      " the id that was generated for a later one of several equal ones, and two vertices would have it;"
          + " give the equal ones ids in the data, or only refer to it from an edge";

  private CopyIds() {}

  /** Notes a vertex with this id: a later copy, or one whose id a record gave. */
  static void send(VertexType type, String id, boolean isCopy, Outbox out) {
    Entry entry = out.entry();
    entry.writeByte(LookupEntry.BY_COPY_ID);
    entry.writeCount(type.index());
    entry.writeText(id);
    entry.endGroup();
    entry.writeFlag(isCopy);
    entry.endKey();
    out.send(Merging.LOOKUPS, entry);
  }

  static void check(Merging merging, Slice first, Groups rest, Outbox out) {
    if (rest.hasNext()) {
      ByteSource group = first.group();
      group.skip(1);
      out.tally()
          .counter(
              Metric.BLOCKER,
              Subject.LOAD,
              "a record gives a " + merging.schema.vertex(group.readInt()).name() + CLASH)
          .add(0, group::readText);
    }
  }

  static boolean clashIn(Tally counts) {
    return counts.details(Metric.BLOCKER, Subject.LOAD).keySet().stream()
        .anyMatch(message -> message.endsWith(CLASH));
  }
}
