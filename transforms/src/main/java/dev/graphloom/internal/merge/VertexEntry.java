package dev.graphloom.internal.merge;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import java.util.List;

/**
 * One occurrence on its way to the group of its identity, where it is sorted by position.
 *
 * @param count how many occurrences it stands for
 */
record VertexEntry(Kind kind, long count, Struct properties) {
  private static final List<Kind> KINDS = List.of(Kind.values());

  enum Kind {
    PLAIN,
    AWAITED,
    GENERATED,
    GENERATED_AND_AWAITED,
    /** Read from the store, to be found by references. */
    STORED;

    static Kind of(Occurrence vertex) {
      if (vertex.isGenerated()) {
        return vertex.isAwaited() ? GENERATED_AND_AWAITED : GENERATED;
      }
      return vertex.isAwaited() ? AWAITED : PLAIN;
    }

    boolean isAwaited() {
      return this == AWAITED || this == GENERATED_AND_AWAITED;
    }

    boolean isGenerated() {
      return this == GENERATED || this == GENERATED_AND_AWAITED;
    }
  }

  /** Entries that share a position are sorted by their turn. */
  void send(Merging merging, VertexType type, Position at, int turn, Outbox out) {
    Entry entry = out.entry();
    entry.writeCount(type.index());
    for (String field : type.identity()) {
      merging.codec.writeCanonical(properties.get(field), entry);
    }
    entry.endGroup();
    at.writeTo(entry);
    entry.writeByte(turn);
    entry.endKey();
    entry.writeByte(KINDS.indexOf(kind));
    entry.writeCount(count);
    merging.codec.writeStruct(properties, entry);
    out.send(Merging.VERTICES, entry);
  }

  static VertexEntry read(Merging merging, Slice entry) {
    ByteSource in = entry.payload();
    return new VertexEntry(KINDS.get(in.readByte()), in.readCount(), merging.codec.readStruct(in));
  }
}
