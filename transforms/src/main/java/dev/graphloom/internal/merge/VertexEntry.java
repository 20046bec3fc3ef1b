package dev.graphloom.internal.merge;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.ArrayList;
import java.util.List;

/**
 * One occurrence on its way to the group of its identity, where it is sorted by position.
 *
 * @param count how many occurrences it stands for
 * @param origins in the summary of a load's hub, where each property came from; else empty
 * @param riders of a generated vertex, the {@link Riders}; else empty
 */
record VertexEntry(
    Kind kind, long count, Struct properties, List<Position> origins, List<OpenEdge> riders) {
  private static final List<Kind> KINDS = List.of(Kind.values());

  VertexEntry(Kind kind, long count, Struct properties) {
    this(kind, count, properties, List.of(), List.of());
  }

  enum Kind {
    PLAIN,
    AWAITED,
    GENERATED,
    GENERATED_AND_AWAITED,
    /** Read from the store, to be found by references. */
    STORED,
    /** Says how many occurrences with the same generated id come before the next. */
    EARLIER_COPIES;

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
    writeTo(merging, entry);
    out.send(Merging.VERTICES, entry);
  }

  void writeTo(Merging merging, ByteSink out) {
    out.writeByte(KINDS.indexOf(kind));
    out.writeCount(count);
    merging.codec.writeStruct(properties, out);
    for (int i = 0; i < origins.size(); i++) {
      origins.get(i).writeTo(out);
    }
    for (int i = 0; i < riders.size(); i++) {
      riders.get(i).writeTo(merging, out);
    }
  }

  static VertexEntry read(Merging merging, ByteSource in) {
    Kind kind = kind(in);
    long count = in.readCount();
    Struct properties = merging.codec.readStruct(in);
    if (!in.hasMore()) {
      return new VertexEntry(kind, count, properties);
    }
    List<Position> origins = new ArrayList<>();
    List<OpenEdge> riders = new ArrayList<>();
    while (in.hasMore()) {
      if (kind.isGenerated()) {
        riders.add(OpenEdge.read(merging, in));
      } else {
        origins.add(Position.read(in));
      }
    }
    return new VertexEntry(kind, count, properties, origins, riders);
  }

  static Kind kind(ByteSource in) {
    return KINDS.get(in.readByte());
  }
}
