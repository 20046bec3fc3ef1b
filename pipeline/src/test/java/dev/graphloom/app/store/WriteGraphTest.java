package dev.graphloom.app.store;

import static dev.graphloom.testkit.Prepared.book;
import static dev.graphloom.testkit.Prepared.edge;
import static dev.graphloom.testkit.Prepared.person;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Manifest;
import dev.graphloom.WriteGraph;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Vertex;
import dev.graphloom.testkit.Prepared;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestPipelineExtension.class)
@Tag("slow")
class WriteGraphTest {
  private final Neo4jServer server = Neo4jServer.shared();
  private final WriteGraph sink = WriteGraph.to(server.uri(), Manifest.parse(Prepared.MANIFEST));

  @Test
  void createsTheConstraintsEvenWithNothingToWrite(TestPipeline pipeline) {
    PAssert.thatSingleton(write(List.of(), sink, pipeline)).isEqualTo(0L);
    pipeline.run().waitUntilFinish();

    assertThat(server.query("SHOW CONSTRAINTS")).hasSize(2);
  }

  @Test
  void anEdgeWithoutAnEndFailsThePipelineAfterTheRestIsWritten(TestPipeline pipeline) {
    Vertex ada = person(1);
    write(
        List.of(ada, edge(ada, "knows", ada, 0), edge(ada, "read", book("a", 9), 0)),
        sink,
        pipeline);

    assertThatThrownBy(pipeline::run)
        .rootCause()
        .hasMessageContainingAll("refused 1 element", "one of its ends is not in the store");
    assertThat(server.graph())
        .containsExactly("(:Person {id: 1})", "(:Person {id: 1})-[:knows]->(:Person {id: 1})");
  }

  @Test
  void anUndeclaredTypeIsNamed(TestPipeline pipeline, @TempDir Path folder) {
    // A failed pipeline's other branches run on, and must not make constraints during a later test.
    Prepared.of(folder, List.of()).load(server.uri());
    write(List.of(edge(person(1), "envies", person(2), 0)), sink.withoutCreatingSchema(), pipeline);

    assertThatThrownBy(pipeline::run)
        .rootCause()
        .hasMessageContainingAll("does not declare", "envies");
  }

  @Test
  void withoutSchemaRightsAMissingConstraintStopsIt(TestPipeline pipeline) {
    write(List.of(person(1)), sink.withoutCreatingSchema(), pipeline);

    assertThatThrownBy(pipeline::run)
        .rootCause()
        .hasMessageContaining("the store lacks the uniqueness constraint");
    assertThat(server.vertices()).isZero();
  }

  @Test
  void aPartOfTheDataFailsBeforeAnyWriteUnlessItMayOverwrite() {
    WriteGraph members =
        WriteGraph.to(
                server.uri(),
                Manifest.parse(
                    """
                sources: {rows: rows.jsonl}
                vertices:
                  person:
                    identity: id
                    properties: [spent: {type: INT, merge: sum}, tier: {default: basic}, name]
                edges:
                  person -knows-> person: {to_key: friend}
                  person -next-> person: {chain: {order_by: id}}
                """))
            .withShards(2);
    Vertex ada = person(1, "spent", 105, "tier", "gold");
    List<Element> whole =
        List.of(ada, person(2), edge(ada, "knows", ada, 0), edge(ada, "knows", person(2), 0));
    List<Element> part =
        List.of(
            person(1, "spent", 12, "tier", "basic"),
            person(3),
            edge(ada, "knows", ada, 0),
            edge(ada, "knows", person(3), 0));
    run(whole, members);
    List<String> stored = server.graph();

    assertThatThrownBy(() -> run(part, members))
        .rootCause()
        .hasMessageContainingAll(
            "105 becomes 12",
            "by its `default`",
            "\"gold\" becomes \"basic\"",
            "the chain person -next-> person",
            "person -knows-> person has no `identities`",
            "withOverwrite()");
    assertThat(server.graph()).isEqualTo(stored);

    run(whole, members);
    assertThat(server.graph()).isEqualTo(stored);
    run(part, members.withOverwrite());
    assertThat(server.graph()).contains("(:person {id: 1, spent: 12, tier: 'basic'})");
  }

  private static void run(List<Element> elements, WriteGraph sink) {
    Pipeline pipeline = Pipeline.create();
    write(elements, sink, pipeline);
    pipeline.run().waitUntilFinish();
  }

  private static PCollection<Long> write(
      List<Element> elements, WriteGraph sink, Pipeline pipeline) {
    return Prepared.only(Vertex.class, elements, pipeline)
        .apply(sink.withEdges(Prepared.only(Edge.class, elements, pipeline)));
  }
}
