package dev.graphloom.app.store;

import dev.graphloom.app.Neo4jServer;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.spi.Layout;
import dev.graphloom.testkit.Backdoor;
import dev.graphloom.testkit.StoreContract;
import dev.graphloom.testkit.Stored;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class Neo4jContractTest extends StoreContract implements Backdoor {
  private Neo4jServer server;

  @Override
  protected String emptyTarget(Path folder) {
    if (server == null) {
      server = Neo4jServer.shared();
    } else {
      // Within one test the constraints stay, or every statement would be planned again.
      server.query("MATCH (n) DETACH DELETE n");
    }
    return server.uri();
  }

  @Override
  protected List<Stored> read(String target, List<Layout> layouts) {
    return server.elements();
  }

  @Override
  protected Optional<Backdoor> backdoor(String target) {
    return Optional.of(this);
  }

  @Override
  public String addVertex(String label, Struct properties) {
    return server
        .query("CREATE (n:%s %s) RETURN elementId(n)".formatted(label, literal(properties)))
        .get(0)
        .value(0)
        .asText();
  }

  @Override
  public void addEdge(String source, String label, String target, Struct properties) {
    server.query(
        "MATCH (a) WHERE elementId(a) = '%s' MATCH (b) WHERE elementId(b) = '%s' CREATE (a)-[:%s %s]->(b)"
            .formatted(source, target, label, literal(properties)));
  }

  @Override
  public void set(Stored element, String property, Value value) {
    server.query(
        "MATCH %s WHERE elementId(x) = '%s' SET x.%s = %s"
            .formatted(
                element.ends().isEmpty() ? "(x)" : "()-[x]->()",
                element.id(),
                property,
                Json.toText(value)));
  }

  @Override
  public void deleteEdge(String id) {
    server.query("MATCH ()-[r]->() WHERE elementId(r) = '%s' DELETE r".formatted(id));
  }

  @Override
  public void requireUnique(String label, String property) {
    server.query("CREATE CONSTRAINT FOR (n:" + label + ") REQUIRE n." + property + " IS UNIQUE");
  }

  @Override
  public boolean addLabel(String id, String label) {
    server.query("MATCH (n) WHERE elementId(n) = '%s' SET n:%s".formatted(id, label));
    return true;
  }

  @Override
  public Object writes() {
    return server.lastTransaction();
  }

  @Override
  public List<String> schema() {
    return server.rows("SHOW INDEXES YIELD name, labelsOrTypes, properties, owningConstraint");
  }

  private static String literal(Struct properties) {
    return properties.names().stream()
        .map(name -> name + ": " + Json.toText(properties.get(name)))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
