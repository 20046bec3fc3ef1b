package dev.graphloom.internal.merge;

import dev.graphloom.internal.expand.Expansion;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.shuffle.Outbox;
import java.util.List;

/** Sends what each record makes to the groups in which it will be merged or looked up. */
public final class Scatter {
  private final VertexSender vertices;
  private final EdgeSender edges;
  private final QuestionSender questions;
  private final SureEdges sure;
  private final Riders riders;
  private final DataNames names;

  public Scatter(Merging merging, Outbox out) {
    this.vertices = new VertexSender(merging, out);
    this.edges = new EdgeSender(merging, out);
    this.questions = new QuestionSender(merging, out);
    this.sure = new SureEdges(merging, out, edges);
    this.riders = new Riders(merging, out);
    this.names = new DataNames(merging);
  }

  public void add(Position record, Expansion expansion) {
    riders.clear();
    List<MadeEdge> made = expansion.edges();
    for (int order = 0; order < made.size(); order++) {
      add(record.withOrder(order), made.get(order));
    }
    for (Occurrence vertex : expansion.vertices()) {
      Position at = record.withOrder(vertex.order());
      if (!riders.send(at, vertex)) {
        vertices.add(at, vertex);
      }
    }
  }

  /** The next record may not follow the last one in source order. */
  public void endStretch() {
    vertices.endStretch();
    questions.endStretch();
  }

  /** Sends what was held back. */
  public void flush() {
    vertices.flush();
    sure.flush();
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
      OpenEdge open = new OpenEdge(at, source, target, made.variants(), made.policy());
      if (!riders.take(made, open) && !sure.send(open)) {
        questions.ask(open);
      }
    }
  }
}
