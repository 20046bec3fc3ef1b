package com.example.bikes;

import dev.graphloom.ExpandRecords;
import dev.graphloom.GraphElements;
import dev.graphloom.Manifest;
import java.nio.file.Path;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class PipelineTest {
  @Test
  void twoSpellingsOfAStationAreOneVertex(TestPipeline pipeline) {
    GraphElements graph =
        pipeline
            .apply(
                Create.of(
                    "{\"bike\": 1, \"station\": \"n-7\"}",
                    "{\"bike\": 2, \"station\": \"N007\"}",
                    "{\"bike\": \"red\", \"station\": \"S1\"}"))
            .apply(ExpandRecords.ofJson(Manifest.read(Path.of("manifest.yaml")), "dockings"));

    PAssert.thatSingleton(graph.vertices().apply("Vertices", Count.globally())).isEqualTo(3L);
    PAssert.thatSingleton(graph.edges().apply("Edges", Count.globally())).isEqualTo(2L);
    PAssert.thatSingleton(graph.rejects().apply("Rejects", Count.globally())).isEqualTo(1L);
    pipeline.run().waitUntilFinish();
  }
}
