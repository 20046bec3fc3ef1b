package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.List;

/**
 * Sends an edge whose ends are settled to the group of its source, relation and target. There,
 * edges that may be duplicates or copies of one another lie side by side, in source order. Keeping
 * a pair together also spares the store from walking its relationships once for every block.
 */
final class EdgeSender {
  private final Merging merging;
  private final Outbox out;
  private final List<Rules> rules;
  private final ByteSink shared = new ByteSink();

  EdgeSender(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.rules =
        merging.schema.edges().stream().map(type -> Rules.of(type, merging.plan.traits())).toList();
  }

  void send(Position at, Identity source, Identity target, MadeEdge.Variant variant) {
    EdgeType type = variant.type();
    ValueCodec codec = merging.codec;
    Struct properties = variant.properties();
    Entry entry = out.entry();
    entry.writeCount(type.index());
    codec.writeName(variant.relation(), entry);
    codec.writeStruct(source.key(), entry);
    if (merging.keepsSourcesTogether()) {
      entry.endPlace();
    }
    codec.writeStruct(target.key(), entry);
    entry.endGroup();
    writeShared(type, properties, entry);
    at.writeTo(entry);
    entry.endKey();
    codec.writeStruct(properties, entry);
    out.send(Merging.EDGES, entry);
  }

  /** Writes, with its length, what the edge shares with its duplicates or copies. */
  private void writeShared(EdgeType type, Struct properties, Entry entry) {
    if (properties.isEmpty() && type.properties().isEmpty()) {
      entry.writeCount(0);
      return;
    }
    shared.clear();
    if (type.identities().isEmpty()) {
      Rules own = rules.get(type.index());
      Struct stored = own.stored(PropertyFold.of(own, properties).finish());
      if (!stored.isEmpty()) {
        merging.codec.writeCanonical(stored, shared);
      }
    } else if (type.identities().size() == 1) {
      List<String> key = type.identities().get(0);
      for (int i = 0; i < key.size(); i++) {
        merging.codec.writeCanonical(properties.get(key.get(i)), shared);
      }
    }
    entry.writeCount(shared.size());
    entry.writeRaw(shared.buffer(), 0, shared.size());
  }
}
