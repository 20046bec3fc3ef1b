package dev.graphloom.app.describe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.plan.Schema;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class DiagramTest {
  private static final String MANIFEST =
      """
      schema:
        metadata: {name: shop}
        graph:
          vertex_config:
            vertices:
              - {name: end, identity: [user_id], properties: [user_id, {name: born, type: DATE}]}
              - {name: 'a"]<i>\\N&`*', identity: [id], properties: [id]}
          edge_config:
            edges:
              - {source: end, relation: 'x|y"', target: 'a"]<i>\\N&`*', properties: [since]}
              - {source: end, target: end}
      """;

  private static Schema schema() {
    Compilation compilation =
        ManifestCompiler.compile(
            "m", MANIFEST, Map.of(), Limits.DEFAULT, ManifestCompiler.Purpose.INSPECT);
    return Objects.requireNonNull(compilation.plan(), compilation.render()).schema();
  }

  @Test
  void mermaidKeepsNamesAsText() {
    assertThat(Diagram.MERMAID.of(schema()))
        .isEqualTo(
            """
            flowchart LR
              v0["<b>end</b><br>user_id (key)<br>born: DATE"]
              v1["<b>a#34;#93;#60;i#62;#92;N#38;#96;#42;</b><br>id (key)"]
              v0 -->|"x#124;y#34;<br>(since)"| v1
              v0 --> v0
            """);
  }

  @Test
  void dotKeepsNamesAsText() {
    assertThat(Diagram.DOT.outline(schema()))
        .isEqualTo(
            """
            digraph schema {
              rankdir=LR
              node [shape=box, style=rounded]
              v0 [label="end"]
              v1 [label="a\\"]<i>\\\\N&amp;`*"]
              v0 -> v1 [label="x|y\\""]
              v0 -> v0
            }
            """);
  }
}
