package dev.graphloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.graphloom.graph.LoadException;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphloomTest {
  private static final String PEOPLE =
      """
      params:
        day: {type: DATE}
      schema:
        metadata: {name: people}
        graph:
          vertex_config:
            vertices: [{name: person, identity: [id], properties: [{name: age, type: INT}]}]
          edge_config: {edges: []}
      ingestion_model:
        resources: [{name: people, pipeline: [{vertex: person}]}]
      bindings:
        connectors: [{resource_name: people, path: "people-${day}.csv"}]
      """;

  @TempDir Path folder;
  private Manifest manifest;
  private Graphloom load;

  @BeforeEach
  void describeALoad() throws IOException {
    Files.writeString(folder.resolve("people-2026-03-01.csv"), "id,age\na,30\nb,old\na,31\n");
    manifest = Manifest.read(Files.writeString(folder.resolve("manifest.yaml"), PEOPLE));
    load =
        Graphloom.load(manifest.withParam("day", "2026-03-01"))
            .withRunFolder(folder.resolve("run"))
            .to("jsonl:" + folder.resolve("out"));
  }

  @Test
  void aLoadGivesTheLedgerThatItsReportHolds() {
    Ledger ledger =
        load.withShuffle(Graphloom.Shuffle.PACKED)
            .withPipelineOptions(PipelineOptionsFactory.create())
            .run();

    assertThat(ledger.outcome()).isEqualTo(Ledger.Outcome.LOADED_WITH_REJECTS);
    assertThat(ledger.run().shuffle()).isEqualTo("packed");
    assertThat(ledger.vertex("person").merged()).isEqualTo(1);
    assertThat(Graphloom.readReport(folder.resolve("run/report.json"))).isEqualTo(ledger);
    assertThat(folder.resolve("out/vertices-00000.jsonl"))
        .content()
        .hasLineCount(1)
        .contains("\"age\":31");
  }

  @Test
  void aStoppedLoadThrowsWithItsLedgerAndCanBeResumedOrRetried() throws IOException {
    assertThatExceptionOfType(IncompleteLoadException.class)
        .isThrownBy(load.withMaxRejects(0)::run)
        .withMessageContaining("1 record was rejected")
        .matches(stopped -> stopped.ledger().outcome() == Ledger.Outcome.STOPPED);
    assertThat(folder.resolve("out")).doesNotExist();

    assertThat(load.resume(folder.resolve("run")).verticesWritten()).isEqualTo(1);

    Path rejects = folder.resolve("run/rejects.jsonl");
    Files.writeString(rejects, Files.readString(rejects).replace("old", "80"));
    assertThat(load.retryRejects(folder.resolve("run")).verticesWritten()).isEqualTo(2);
  }

  @Test
  void aWorkersFailureKeepsItsSentence() throws IOException {
    Files.writeString(folder.resolve("people-2026-03-01.csv"), "id,age\na,30\n\"b,1\n");

    assertThatExceptionOfType(IncompleteLoadException.class)
        .isThrownBy(load::run)
        .withMessageStartingWith("people-2026-03-01.csv, line 3")
        .withCauseInstanceOf(LoadException.class);
  }

  @Test
  void mistakesAreRefusedBeforeAnythingRuns() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Manifest.parse(PEOPLE.replace("vertex: person", "vertex: persn")))
        .withMessageContaining("`person`");
    assertThatIllegalArgumentException().isThrownBy(() -> manifest.withParam("day", "soon"));
    assertThatIllegalArgumentException()
        .isThrownBy(manifest::plan)
        .withMessageContaining("has no value");
    assertThatIllegalArgumentException()
        .isThrownBy(Graphloom.load(manifest.withParam("day", "2026-03-01"))::run)
        .withMessageContaining("to(TARGET)");
  }
}
