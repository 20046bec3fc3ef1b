package dev.graphloom.testing;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.ExpandRecords;
import dev.graphloom.GraphElements;
import dev.graphloom.Manifest;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class GraphAssertTest {
  private static final String EMMA =
      """
      {"isbn": "1", "title": "Emma", "reviews": [{"reviewer": {"email": "a@example.org"}, "rating": "4"}]}
      """;

  @Test
  void passesOnTheGraphThatItDescribes(TestPipeline pipeline) {
    GraphElements graph = books(pipeline, EMMA, "{");

    GraphAssert.that(graph)
        .matches(
            """
            exact: true
            vertices: {book: [{title: Emma}], reviewer: 1}
            edges: {review: [{from: a@example.org, to: "1", properties: {rating: 4}}]}
            rejects: [JSON]
            """);
    GraphAssert.that(graph).matches("rejects: 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GraphAssert.that(graph).matches("vertexes: {book: 1}"))
        .withMessageContaining("`vertices`");

    pipeline.run().waitUntilFinish();
  }

  @Test
  void failsWithTheDifference(TestPipeline pipeline) {
    GraphAssert.that(books(pipeline, EMMA)).matches("edges: {review: [{properties: {rating: 5}}]}");

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "- {properties: {rating: 5}}",
            "+ {from: \"a@example.org\", to: \"1\", properties: {rating: 4}}");
  }

  @Test
  void failsOnAnEmptyGraph(TestPipeline pipeline) {
    GraphAssert.that(books(pipeline, "")).matches("vertices: {book: 1}");

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish())
        .hasMessageContaining("book vertices: expected 1, found 0");
  }

  private static GraphElements books(TestPipeline pipeline, String... lines) {
    Manifest manifest = Manifest.read(Path.of("../manifests/books/manifest.yaml"));
    return pipeline.apply(Create.of(List.of(lines))).apply(ExpandRecords.ofJson(manifest, "books"));
  }
}
