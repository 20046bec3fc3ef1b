package dev.graphloom.testing;

import dev.graphloom.GraphElements;
import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.cases.CasesParser;
import dev.graphloom.internal.cases.Expected;
import dev.graphloom.internal.cases.Mismatches;
import dev.graphloom.internal.cases.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * The checks of {@code graphloom test}, on a {@code TestPipeline}.
 *
 * <pre>{@code
 * GraphElements graph = pipeline.apply(Create.of(lines)).apply(ExpandRecords.ofJson(manifest, "books"));
 * GraphAssert.that(graph).matches("""
 *     vertices: {book: 2, reviewer: [{email: a@example.org}]}
 *     edges: {review: [{from: a@example.org, to: "1", properties: {rating: 5}}]}
 *     """);
 * pipeline.run();
 * }</pre>
 *
 * <p>As with {@link PAssert}, the check happens when the pipeline runs. It fails with what is
 * missing and what was found instead. One worker holds the whole graph for it.
 */
public final class GraphAssert {
  /** Keeps the names of transforms unique, which a {@code TestPipeline} insists on. */
  private static final AtomicInteger CHECKS = new AtomicInteger();

  private final GraphElements graph;

  private GraphAssert(GraphElements graph) {
    this.graph = graph;
  }

  /** Starts a check. */
  public static GraphAssert that(GraphElements graph) {
    return new GraphAssert(graph);
  }

  /**
   * Demands what a case would.
   *
   * @param expected YAML with {@code vertices}, {@code edges}, {@code rejects} and {@code exact}
   * @throws IllegalArgumentException if it has errors, or expects nothing
   */
  public void matches(String expected) {
    Expected parsed = CasesParser.parseExpected(expected);
    String name = "GraphAssert " + CHECKS.incrementAndGet();
    Compare compare =
        new Compare(
            parsed,
            graph.vertices().apply(name + "/Vertices", View.asIterable()),
            graph.edges().apply(name + "/Edges", View.asIterable()),
            graph.rejects().apply(name + "/Rejects", View.asIterable()));
    PCollection<String> difference =
        graph
            .getPipeline()
            .apply(name + "/Once", Impulse.create())
            .apply(
                name + "/Compare",
                ParDo.of(compare).withSideInputs(compare.vertices, compare.edges, compare.rejects))
            .setCoder(StringUtf8Coder.of());
    PAssert.thatSingleton(difference)
        .satisfies(
            lines -> {
              if (!lines.isEmpty()) {
                throw new AssertionError("the graph is not as expected\n" + lines);
              }
              return null;
            });
  }

  private static final class Compare extends DoFn<byte[], String> {
    private static final long serialVersionUID = 1L;

    private final Expected expected;
    private final PCollectionView<Iterable<Vertex>> vertices;
    private final PCollectionView<Iterable<Edge>> edges;
    private final PCollectionView<Iterable<Reject>> rejects;

    Compare(
        Expected expected,
        PCollectionView<Iterable<Vertex>> vertices,
        PCollectionView<Iterable<Edge>> edges,
        PCollectionView<Iterable<Reject>> rejects) {
      this.expected = expected;
      this.vertices = vertices;
      this.edges = edges;
      this.rejects = rejects;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      var elements = new ArrayList<dev.graphloom.graph.Element>();
      context.sideInput(vertices).forEach(elements::add);
      context.sideInput(edges).forEach(elements::add);
      List<Reject> rejected = new ArrayList<>();
      context.sideInput(rejects).forEach(rejected::add);
      context.output(
          String.join(
              "\n", Mismatches.between(expected, new Outcome(elements, rejected, List.of()))));
    }
  }
}
