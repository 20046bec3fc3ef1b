package dev.graphloom.app.sources;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.testkit.SourceContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class WebContractTest extends SourceContract {
  private WebServer server;

  @BeforeEach
  void start() throws IOException {
    server = new WebServer();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  protected Given hold(List<Struct> records, Path folder) {
    server.put(
        "/people.jsonl",
        records.stream().map(record -> Json.toText(record) + "\n").collect(Collectors.joining()));
    return new Given(
        "{path: '" + server.address("/people.jsonl?access=opensesame") + "'}",
        Map.of(),
        List.of("opensesame"));
  }
}
