package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.Neo4jServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SpareThreadsTest {
  @TempDir Path folder;

  @Test
  @Timeout(180)
  void writesEveryPhaseWithMoreThreadsThanTasks() {
    Neo4jServer server = Neo4jServer.shared();
    server.clear();
    Shop shop = Shop.in(folder);

    Shop.run(
            "load",
            shop.path("manifest.yaml"),
            "--run-dir",
            shop.path("run"),
            "--to",
            server.uri(),
            "--targetParallelism=16")
        .exits(0);

    assertThat(server.vertices() + server.edges()).isEqualTo(9);
  }
}
