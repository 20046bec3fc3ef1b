package dev.graphloom;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Vertex;
import dev.graphloom.ledger.Ledger;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * What {@link ExpandRecords} gives: collections to assert on, transform, or hand to {@link
 * WriteGraph}.
 *
 * <pre>{@code
 * PAssert.that(graph.rejects()).empty();
 * graph.vertices().apply(WriteGraph.to("bolt://localhost:7687", manifest).withEdges(graph.edges()));
 * }</pre>
 */
public final class GraphElements implements POutput {
  private final PCollection<Vertex> vertices;
  private final PCollection<Edge> edges;
  private final PCollection<Reject> rejects;
  private final PCollection<Ledger> ledger;

  GraphElements(
      PCollection<Vertex> vertices,
      PCollection<Edge> edges,
      PCollection<Reject> rejects,
      PCollection<Ledger> ledger) {
    this.vertices = vertices;
    this.edges = edges;
    this.rejects = rejects;
    this.ledger = ledger;
  }

  /** One for each identity. */
  public PCollection<Vertex> vertices() {
    return vertices;
  }

  /** Both ends of each are among the vertices. */
  public PCollection<Edge> edges() {
    return edges;
  }

  /** Their file is the resource's name, and their line is 0. */
  public PCollection<Reject> rejects() {
    return rejects;
  }

  /** One element, as after a dry run: it tells what was merged, skipped and not matched. */
  public PCollection<Ledger> ledger() {
    return ledger;
  }

  @Override
  public Pipeline getPipeline() {
    return vertices.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    return Map.of(
        new TupleTag<>("vertices"),
        vertices,
        new TupleTag<>("edges"),
        edges,
        new TupleTag<>("rejects"),
        rejects,
        new TupleTag<>("ledger"),
        ledger);
  }

  @Override
  public void finishSpecifyingOutput(
      String transformName, PInput input, PTransform<?, ?> transform) {}
}
