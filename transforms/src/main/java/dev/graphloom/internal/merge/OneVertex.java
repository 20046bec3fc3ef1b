package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.GeneratedIds;
import dev.graphloom.internal.expand.Keys;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Skip;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The occurrences of one identity, taken in source order. */
final class OneVertex {
  /** About 15 million positions. */
  private static final int MOST_WAITING_BYTES = 128 << 20;

  private final Merging merging;
  private final VertexType type;
  private final VertexOutput output;
  private final Settlement settlement;
  private final Outbox out;
  private final PropertyFold fold;

  /** Occurrences whose edges cannot be told the key while it may still turn from 1.0 to 1. */
  private @Nullable ByteSink waiting;

  private Struct key = Struct.EMPTY;
  private Struct stored = Struct.EMPTY;
  private Position first = Position.NOWHERE;
  private long occurrences;
  private long copies;

  OneVertex(
      Merging merging, VertexType type, VertexOutput output, Settlement settlement, Outbox out) {
    this.merging = merging;
    this.type = type;
    this.output = output;
    this.settlement = settlement;
    this.out = out;
    this.fold = new PropertyFold(output.account(type).rules);
  }

  void add(Position at, VertexEntry entry) {
    if (entry.kind() == VertexEntry.Kind.STORED) {
      stored = entry.properties();
    } else if (entry.kind() == VertexEntry.Kind.EARLIER_COPIES) {
      copies += entry.count();
    } else if (entry.kind().isGenerated()) {
      addCopy(at, entry);
    } else if (occurrences > 0 && type.ids() instanceof IdRule.FirstOnly) {
      Skip.REPEATED_IDENTITY.count(
          out.tally(), output.account(type).subject, at.rank(), at.place(), () -> Values.show(key));
      if (entry.kind().isAwaited()) {
        LookupEntry.announce(merging, at, null, out);
      }
    } else {
      merge(at, entry);
    }
  }

  void finish() {
    announce();
    if (occurrences > 0) {
      Struct merged = output.account(type).finish(fold, first, () -> Values.show(key));
      emit(
          key,
          hasFraction(keyOf(merged)) ? merged.toBuilder().putAll(key).build() : merged,
          fold,
          occurrences,
          first);
      if (copies == 0
          && type.ids() instanceof IdRule.Generated
          && GeneratedIds.mayHaveMade(key.value(0))) {
        CopyIds.send(type, key.value(0).asText(), false, out);
      }
    } else if (!stored.isEmpty()) {
      offer(keyOf(stored), Struct.EMPTY);
    }
  }

  private void merge(Position at, VertexEntry entry) {
    if (occurrences == 0) {
      key = keyOf(entry.properties());
      first = at;
    } else if (hasFraction(key)) {
      key = preferIntegers(key, keyOf(entry.properties()));
    }
    fold.add(new Given(entry.properties(), at, entry.origins()));
    occurrences += entry.count();
    if (entry.kind().isAwaited()) {
      await(at);
    }
    if (!hasFraction(key)) {
      announce();
    }
  }

  /**
   * Occurrences with a generated id never merge with one another: each is numbered among its
   * equals.
   */
  private void addCopy(Position at, VertexEntry entry) {
    long copy = copies++;
    Identity identity;
    if (copy == 0) {
      // It keeps this group's id, which a record may also give outright.
      merge(at, entry);
      identity = new Identity(type.name(), key);
    } else {
      identity = emitCopy(at, entry, copy);
    }
    for (OpenEdge rider : entry.riders()) {
      settlement.settle(rider, List.of(Answer.of(identity)));
    }
  }

  private Identity emitCopy(Position at, VertexEntry entry, long copy) {
    String field = type.identity().get(0);
    String id = GeneratedIds.ofCopy(entry.properties().get(field).asText(), copy);
    Struct properties = entry.properties().toBuilder().put(field, Value.of(id)).build();
    Struct own = keyOf(properties);
    PropertyFold alone = PropertyFold.of(output.account(type).rules, properties);
    emit(own, output.account(type).finish(alone, at, () -> Values.show(own)), alone, 1, at);
    CopyIds.send(type, id, true, out);
    Identity identity = new Identity(type.name(), own);
    if (entry.kind().isAwaited()) {
      LookupEntry.announce(merging, at, identity, out);
    }
    return identity;
  }

  private void await(Position at) {
    if (!hasFraction(key)) {
      LookupEntry.announce(merging, at, new Identity(type.name(), key), out);
      return;
    }
    if (waiting == null) {
      waiting = new ByteSink();
    }
    at.writeTo(waiting);
    if (waiting.size() > MOST_WAITING_BYTES) {
      throw new LoadException(
          "the "
              + type.name()
              + " "
              + Values.show(key)
              + " occurs too often for a vertex whose key is a floating-point number; declare the key's `type`");
    }
  }

  private void announce() {
    if (waiting != null) {
      for (ByteSource in = new ByteSource(waiting.buffer(), 0, waiting.size()); in.hasMore(); ) {
        LookupEntry.announce(merging, Position.read(in), new Identity(type.name(), key), out);
      }
      waiting = null;
    }
  }

  private void emit(
      Struct identity, Struct properties, PropertyFold from, long count, Position at) {
    output.add(type, identity, properties, from.defaulted(), count, at);
    offer(identity, properties);
  }

  /** The store's values find the vertex only where this load does not replace them. */
  private void offer(Struct identity, Struct loaded) {
    for (int offered : merging.lookups.offered().get(type.index())) {
      Struct values = Keys.of(type.keyFields(offered), loaded);
      boolean fromStore = values == null && !stored.isEmpty();
      if (fromStore) {
        values = Keys.of(type.keyFields(offered), stored.toBuilder().putAll(loaded).build());
      }
      if (values != null) {
        LookupEntry.offer(
            merging,
            new Offer(new MadeEdge.Wanted(type, offered, values), identity, fromStore),
            out);
      }
    }
  }

  private Struct keyOf(Struct properties) {
    return requireNonNull(Keys.of(type.identity(), properties));
  }

  private static boolean hasFraction(Struct key) {
    for (int i = 0; i < key.size(); i++) {
      if (key.value(i) instanceof Value.Real) {
        return true;
      }
    }
    return false;
  }

  /** Edges to an occurrence with the integer have already used that spelling. */
  private static Struct preferIntegers(Struct key, Struct other) {
    Value[] values = new Value[key.size()];
    Arrays.setAll(values, i -> other.value(i) instanceof Value.Int ? other.value(i) : key.value(i));
    return key.withValues(values);
  }
}
