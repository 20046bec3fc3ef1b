package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends occurrences to the groups of their identities. Those of a hub are folded here first, so
 * that its group does not grow with the input.
 */
final class VertexSender {
  private static final int MOST_HELD = 100_000;

  private final Merging merging;
  private final Outbox out;
  private final List<Rules> rules;

  /** Occurrences that are nothing but a key. Their order does not matter. */
  private final Repeats mentions = new Repeats();

  private final ByteSink mentioned = new ByteSink();

  /**
   * The frequent others, within one stretch of the input: no occurrence elsewhere lies between
   * them.
   */
  private final Map<Identity, Held> stretch = new HashMap<>();

  private final Frequencies frequencies = new Frequencies();
  private int inStretch;

  private static final class Held {
    final VertexType type;
    final Position first;
    final PropertyFold fold;
    long count;

    Held(VertexType type, Position first, Rules rules) {
      this.type = type;
      this.first = first;
      this.fold = new PropertyFold(rules);
    }
  }

  VertexSender(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.rules =
        merging.schema.vertices().stream()
            .map(type -> Rules.of(type, merging.plan.traits()))
            .toList();
  }

  void add(Position at, Occurrence vertex) {
    if (vertex.isProvisional()) {
      // It may be the 1.0 of a hub 1, whose fold must not reach past it.
      if (!stretch.isEmpty() && !vertex.isGenerated()) {
        sendFold(stretch.remove(canonical(vertex)));
      }
      send(at, vertex);
    } else if (vertex.properties().size() == vertex.key().size()) {
      mention(merging.isKept() ? Position.NOWHERE : at, vertex);
    } else if (merging.hubs instanceof Hubs.Folded hubs) {
      foldIfHub(at, vertex, hubs);
    } else {
      send(at, vertex);
    }
  }

  /** The next occurrence may not follow the last one in source order. */
  void endStretch() {
    stretch.values().forEach(this::sendFold);
    stretch.clear();
    frequencies.clear();
    inStretch = 0;
  }

  void flush() {
    endStretch();
    for (int number = 0; number < mentions.size(); number++) {
      ByteSource key = mentions.key(number);
      VertexType type = merging.schema.vertex(key.readInt());
      new VertexEntry(VertexEntry.Kind.PLAIN, mentions.count(number), merging.codec.readStruct(key))
          .send(merging, type, Position.read(mentions.earliest(number)), 0, out);
    }
    mentions.clear();
  }

  private void send(Position at, Occurrence vertex) {
    new VertexEntry(VertexEntry.Kind.of(vertex), 1, vertex.properties())
        .send(merging, vertex.type(), at, 0, out);
  }

  private void mention(Position at, Occurrence vertex) {
    mentioned.clear();
    mentioned.writeCount(vertex.type().index());
    merging.codec.writeStruct(vertex.key(), mentioned);
    ByteSink earliest = mentions.add(mentioned, at);
    if (earliest != null) {
      at.writeTo(earliest);
    }
    if (mentions.isFull()) {
      flush();
    }
  }

  private void foldIfHub(Position at, Occurrence vertex, Hubs.Folded hubs) {
    Identity identity = canonical(vertex);
    if (!frequencies.exceeds(identity.hashCode(), hubs.after())) {
      send(at, vertex);
    } else {
      VertexType type = vertex.type();
      Held held =
          stretch.computeIfAbsent(identity, key -> new Held(type, at, rules.get(type.index())));
      held.fold.add(new Given(vertex.properties(), at));
      held.count++;
    }
    if (++inStretch >= MOST_HELD) {
      endStretch();
    }
  }

  private void sendFold(@Nullable Held held) {
    if (held != null) {
      List<Given> summary = held.fold.tracedSummary(held.type.identity());
      for (int i = 0; i < summary.size(); i++) {
        Given turn = summary.get(i);
        List<Position> origins =
            IntStream.range(0, turn.properties().size()).mapToObj(turn::origin).toList();
        new VertexEntry(
                VertexEntry.Kind.PLAIN,
                i == 0 ? held.count : 0,
                turn.properties(),
                origins,
                List.of())
            .send(merging, held.type, held.first, i, out);
      }
    }
  }

  private static Identity canonical(Occurrence vertex) {
    Struct key = vertex.key();
    if (vertex.isProvisional()) {
      key = key.withValues(key.values().stream().map(Values::canonical).toArray(Value[]::new));
    }
    return new Identity(vertex.type().name(), key);
  }
}
