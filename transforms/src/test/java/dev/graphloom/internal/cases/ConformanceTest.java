package dev.graphloom.internal.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ElementJson;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.orchestration.OptionsRunner;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small manifests, each with the graph that GraFlo 1.10.5 gives for it, under both shuffles. */
class ConformanceTest {
  static List<Arguments> cases() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("src/test/resources/conformance"))) {
      return folders
          .sorted()
          .flatMap(
              folder ->
                  Stream.of(
                      Arguments.of(folder, Grouping.PER_IDENTITY),
                      Arguments.of(folder, new Grouping(3))))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheExpectedGraph(Path folder, Grouping grouping) throws IOException {
    ManifestSource manifest =
        ManifestSource.read(folder.resolve("manifest.yaml"), Map.of(), Limits.DEFAULT);
    Struct expected = (Struct) Json.parse(Files.readString(folder.resolve("expected.json")), 10);

    Outcome outcome =
        new CaseRunner(manifest, OptionsRunner.of(null), grouping)
            .run(
                new Case(
                    "",
                    Map.of(),
                    null,
                    null,
                    new Expected(List.of(), false, null, null),
                    Span.START));

    assertThat(outcome.stops()).isEmpty();
    assertThat(outcome.elements().stream().<Value>map(ElementJson::of).toList())
        .as(expected.get("about").asText())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("vertices", "edges")
                .flatMap(kind -> ((Value.Items) expected.get(kind)).values().stream())
                .toList());
  }

  @ParameterizedTest
  @MethodSource("folders")
  void passesTheGate(Path folder, @TempDir Path run) {
    Graphloom load = Graphloom.load(Manifest.read(folder.resolve("manifest.yaml")));

    assertThat(load.withDryRun().withRunFolder(run).run().outcome())
        .isIn(Ledger.Outcome.LOADED, Ledger.Outcome.LOADED_WITH_REJECTS);
  }

  static Stream<Object> folders() throws IOException {
    return cases().stream().map(arguments -> arguments.get()[0]).distinct();
  }
}
