package dev.graphloom.app.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
      List<Edge> pairs =
          IntStream.range(0, vertices.size() / 2)
              .mapToObj(n -> edge(vertices.get(2 * n), vertices.get(2 * n + 1)))
              .toList();
      assertThat(ids.ends(pairs)).isEqualTo(LongStream.range(0, vertices.size()).toArray());
      assertThat(ids.ends(List.of(edge(vertex("a", Value.of(1.0)), vertex("a", Value.of(1))))))
          .containsExactly(3, 3);
    }
  }

  @Test
  void anUnknownOrRepeatedIdentityFailsTheImport() {
    try (NodeIds ids = new NodeIds(1)) {
      ids.put(vertex("a", Value.of(1)), 0);
      assertThatThrownBy(
              () -> ids.ends(List.of(edge(vertex("a", Value.of(1)), vertex("a", Value.of(72))))))
          .hasMessageContainingAll("72", "not prepared");
      assertThatThrownBy(() -> ids.put(vertex("a", Value.of(1)), 1))
          .hasMessageContaining("another vertex");
    }
  }

  private static Edge edge(Identity source, Identity target) {
    return new Edge(source, "knows", target, Struct.EMPTY, 0);
  }

  private static Identity vertex(String type, Value key) {
    return new Identity(type, Struct.of("id", key));
  }
}
