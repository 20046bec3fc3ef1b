package dev.graphloom.app.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NodeIdsTest {
  @Test
  void eachIdentityFindsItsOwnId() {
    List<Identity> vertices = new ArrayList<>();
    for (long n = 0; n < 10_000; n++) {
      vertices.addAll(
          List.of(
              vertex("a", Value.of(n)),
              vertex("b", Value.of(n)),
              vertex("a", Value.of(Long.toString(n)))));
    }
    try (NodeIds ids = new NodeIds(vertices.size())) {
      for (int id = 0; id < vertices.size(); id++) {
        ids.put(vertices.get(id), id);
      }
      assertThat(vertices.stream().map(ids::get).toList())
          .isEqualTo(LongStream.range(0, vertices.size()).boxed().toList());
      assertThat(ids.get(vertex("a", Value.of(1.0)))).isEqualTo(ids.get(vertex("a", Value.of(1))));
    }
  }

  @Test
  void anUnknownOrRepeatedIdentityFailsTheImport() {
    try (NodeIds ids = new NodeIds(1)) {
      ids.put(vertex("a", Value.of(1)), 0);
      assertThatThrownBy(() -> ids.get(vertex("a", Value.of(2))))
          .hasMessageContaining("not prepared");
      assertThatThrownBy(() -> ids.put(vertex("a", Value.of(1)), 1))
          .hasMessageContaining("another vertex");
    }
  }

  private static Identity vertex(String type, Value key) {
    return new Identity(type, Struct.of("id", key));
  }
}
