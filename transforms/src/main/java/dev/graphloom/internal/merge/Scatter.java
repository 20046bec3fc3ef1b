package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.internal.expand.Expansion;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.HashMap;
import java.util.Map;

/** Sends what each record makes to the groups in which it will be merged or looked up. */
public final class Scatter {
  private static final int MOST_MENTIONS = 100_000;

  private final Merging merging;
  private final Outbox out;
  private final EdgeSender edges;
  private final DataNames names;

  /** Occurrences that are nothing but a key are counted here, so that a hub travels once. */
  private final Map<Identity, Mentions> mentions = new HashMap<>();

  private static final class Mentions {
    final VertexType type;
    Position first;
    long count;

    Mentions(VertexType type, Position first) {
      this.type = type;
      this.first = first;
    }
  }

  public Scatter(Merging merging, Outbox out) {
    this.merging = merging;
    this.out = out;
    this.edges = new EdgeSender(merging, out);
    this.names = new DataNames(merging);
  }

  public void add(Position record, Expansion expansion) {
    for (Occurrence vertex : expansion.vertices()) {
      add(record.withOrder(vertex.order()), vertex);
    }
    int order = 0;
    for (MadeEdge edge : expansion.edges()) {
      add(record.withOrder(order++), edge);
    }
  }

  /** Sends what was held back. */
  public void flush() {
    mentions.forEach(
        (identity, held) ->
            new VertexEntry(VertexEntry.Kind.PLAIN, held.count, identity.key())
                .send(merging, held.type, identity.key(), held.first, out));
    mentions.clear();
  }

  private void add(Position at, Occurrence vertex) {
    if (vertex.properties().size() > vertex.key().size() || vertex.isProvisional()) {
      new VertexEntry(VertexEntry.Kind.of(vertex), 1, vertex.properties())
          .send(merging, vertex.type(), vertex.key(), at, out);
      return;
    }
    Mentions held =
        mentions.computeIfAbsent(
            new Identity(vertex.type().name(), vertex.key()),
            key -> new Mentions(vertex.type(), at));
    held.count++;
    if (at.compareTo(held.first) < 0) {
      held.first = at;
    }
    if (mentions.size() >= MOST_MENTIONS) {
      flush();
    }
  }

  private void add(Position at, MadeEdge made) {
    for (MadeEdge.Variant variant : made.variants()) {
      if (variant.type().relation() == null && variant.relation() != null) {
        names.add(variant.relation());
      }
    }
    OpenEdge.End source = OpenEdge.end(made.source());
    OpenEdge.End target = OpenEdge.end(made.target());
    if (source instanceof OpenEdge.Known from && target instanceof OpenEdge.Known to) {
      edges.send(at, from.vertex(), to.vertex(), made.variants().get(0));
    } else {
      LookupEntry.ask(
          merging, new OpenEdge(at, source, target, made.variants(), made.policy()), out);
    }
  }
}
