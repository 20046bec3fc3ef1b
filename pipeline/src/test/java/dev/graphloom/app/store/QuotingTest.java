package dev.graphloom.app.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.Neo4jServer;
import dev.graphloom.store.neo4j.syntax.Syntax;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and values from data stay text. */
@Tag("slow")
class QuotingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b",
        "a`b",
        "``",
        "a\\u0060b",
        "\\u005Cu0060",
        "\\",
        "\\\\u0060",
        "x`]->() DETACH DELETE a //",
        "$p {q}",
        "é\n😀'\""
      })
  void aQuotedNameIsStoredAsItIs(String name) {
    Neo4jServer server = Neo4jServer.shared();
    String quoted = Syntax.quote(name);

    server.query("CREATE (a:" + quoted + " {" + quoted + ": 1})-[:" + quoted + "]->(a)");

    String node = "(:" + name + " {" + name + ": 1})";
    assertThat(server.graph()).containsExactly(node, node + "-[:" + name + "]->" + node);
  }
}
