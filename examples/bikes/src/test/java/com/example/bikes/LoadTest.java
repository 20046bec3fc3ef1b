package com.example.bikes;

import static dev.graphloom.builder.PropertyType.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.builder.ManifestBuilder;
import dev.graphloom.builder.Source;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadTest {
  @TempDir Path folder;

  @Test
  void loadsItsOwnFormatThroughItsOwnFunctionIntoItsOwnStore() throws IOException {
    Ledger ledger =
        Graphloom.load(Manifest.read(Path.of("manifest.yaml")))
            .withRunFolder(folder.resolve("run"))
            .to("edge-list:" + folder.resolve("out"))
            .run();

    assertEquals(1, ledger.recordsRejected());
    assertEquals(2, ledger.vertex("Station").written());
    assertEquals(
        List.of("Bike:1 Station:N7", "Bike:1 Station:S12", "Bike:2 Station:N7"),
        sortedLines(folder.resolve("out")));
  }

  @Test
  void countsWithAManifestBuiltInCode() {
    Manifest manifest =
        ManifestBuilder.named("fleet")
            .vertex(
                "Bike", Source.files("data/*.docklog"), bike -> bike.identity("id", INT, "bike"))
            .build();

    Ledger ledger = Graphloom.load(manifest).withRunFolder(folder).withDryRun().run();

    assertEquals(3, ledger.vertex("Bike").seen());
    assertEquals(2, ledger.vertex("Bike").written());
  }

  private static List<String> sortedLines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines.stream().sorted().toList();
  }
}
