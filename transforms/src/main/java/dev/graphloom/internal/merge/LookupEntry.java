package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import org.jspecify.annotations.Nullable;

/**
 * Writes what meets in a lookup. A group is named by a loose key or by the position of a
 * provisional vertex, and its entries sort by their kind, so all offers are in before a question.
 */
final class LookupEntry {
  static final int BY_KEY = 0;
  static final int BY_POSITION = 1;
  static final int BY_COPY_ID = 2;

  static final int OFFER = 0;
  private static final int CREATING_QUESTION = 1;
  private static final int QUESTION = 2;

  private LookupEntry() {}

  static void offer(Merging merging, Offer offer, Outbox out) {
    Entry entry = byKey(offer.under(), out);
    entry.writeByte(OFFER);
    merging.writeWanted(offer.under(), entry);
    entry.endKey();
    if (offer.under().key() != VertexType.PRIMARY) {
      merging.codec.writeStruct(offer.identity(), entry);
      entry.endKey();
    }
    entry.writeFlag(offer.fromStore());
    out.send(Merging.LOOKUPS, entry);
  }

  static Offer readOffer(Merging merging, Slice entry) {
    ByteSource in = entry.subkey();
    in.skip(1);
    MadeEdge.Wanted under = merging.readWanted(in);
    return new Offer(
        under,
        in.hasMore() ? merging.codec.readStruct(in) : under.values(),
        entry.payload().readFlag());
  }

  /** Tells the edges of a record what became of one of its vertices; null if it was dropped. */
  static void announce(Merging merging, Position vertex, @Nullable Identity outcome, Outbox out) {
    Entry entry = byPosition(vertex, out);
    entry.writeByte(OFFER);
    entry.endKey();
    (outcome == null ? Answer.DROPPED : Answer.of(outcome)).writeTo(merging, entry);
    out.send(Merging.LOOKUPS, entry);
  }

  static void ask(Merging merging, MadeEdge.Wanted key, Question question, Outbox out) {
    Entry entry = byKey(key, out);
    if (question.creates()) {
      writeCreating(merging, key, entry);
    } else {
      entry.writeByte(QUESTION);
    }
    send(merging, question, entry, out);
  }

  /** What the sort keys start with of the questions that would create this vertex. */
  static void writeCreating(Merging merging, MadeEdge.Wanted key, ByteSink out) {
    out.writeByte(CREATING_QUESTION);
    out.writeCount(key.type().index());
    out.writeCount(key.key());
    for (int i = 0; i < key.values().size(); i++) {
      merging.codec.writeCanonical(key.values().value(i), out);
    }
  }

  /** Asks what became of the vertex at a position. */
  static void askAfter(Merging merging, Position vertex, Question question, Outbox out) {
    Entry entry = byPosition(vertex, out);
    entry.writeByte(QUESTION);
    send(merging, question, entry, out);
  }

  private static void send(Merging merging, Question question, Entry entry, Outbox out) {
    if (question.creates() || merging.isKept()) {
      question.at().writeTo(entry);
      entry.writeOrdered(question.slot());
    }
    entry.endKey();
    question.writeTo(merging, entry);
    out.send(Merging.LOOKUPS, entry);
  }

  private static Entry byKey(MadeEdge.Wanted key, Outbox out) {
    Entry entry = out.entry();
    entry.writeByte(BY_KEY);
    LooseKeys.write(key.values(), entry);
    entry.endGroup();
    return entry;
  }

  private static Entry byPosition(Position vertex, Outbox out) {
    Entry entry = out.entry();
    entry.writeByte(BY_POSITION);
    vertex.writeTo(entry);
    entry.endGroup();
    return entry;
  }
}
