package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.List;

/**
 * Sends an edge whose ends are settled to the group of those that may be its duplicates or copies.
 */
final class EdgeSender {
  private final Merging merging;
  private final Outbox out;
  private final List<Rules> rules;

  EdgeSender(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.rules = merging.schema.edges().stream().map(Rules::of).toList();
  }

  void send(Position at, Identity source, Identity target, MadeEdge.Variant variant) {
    EdgeType type = variant.type();
    ValueCodec codec = merging.codec;
    Struct properties = variant.properties();
    Entry entry = out.entry();
    entry.writeCount(type.index());
    codec.writeName(variant.relation(), entry);
    codec.writeStruct(source.key(), entry);
    codec.writeStruct(target.key(), entry);
    writeShared(type, properties, entry);
    entry.endGroup();
    at.writeTo(entry);
    entry.endKey();
    codec.writeStruct(properties, entry);
    out.send(Merging.EDGES, entry);
  }

  /** With several keys, no part of the properties is sure to be shared with a duplicate. */
  private void writeShared(EdgeType type, Struct properties, Entry entry) {
    if (type.identities().isEmpty()) {
      Rules own = rules.get(type.index());
      PropertyFold alone = new PropertyFold(own);
      alone.add(properties);
      Struct stored = own.stored(alone.finish());
      entry.writeFlag(stored.isEmpty());
      if (!stored.isEmpty()) {
        merging.codec.writeCanonical(stored, entry);
      }
    } else if (type.identities().size() == 1) {
      for (String name : type.identities().get(0)) {
        merging.codec.writeCanonical(properties.get(name), entry);
      }
    }
  }
}
