package dev.graphloom.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.Entity;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;

/**
 * {@code Fingerprint URI [LABEL.PROPERTY...]}: prints, for each label and relationship type, a
 * count and a hash of the contents that does not depend on order. An edge's hash covers its two
 * ends. The properties named, and those that start with an underscore, are a loader's own and left
 * out. So are empty lists, which the offline importer cannot store.
 */
public final class Fingerprint {
  private final Set<String> ignored;
  private final Map<String, Long> vertices = new HashMap<>();
  private final Map<String, Sum> sums = new TreeMap<>();

  private record Sum(long count, long hash) {}

  private Fingerprint(Set<String> ignored) {
    this.ignored = ignored;
  }

  public static void main(String[] args) {
    Fingerprint graph = new Fingerprint(Set.copyOf(List.of(args).subList(1, args.length)));
    try (Driver driver = Bolt.connect(args[0]);
        Session session = driver.session()) {
      session
          .run("MATCH (n) RETURN n")
          .forEachRemaining(row -> graph.addVertex(row.get(0).asNode()));
      session
          .run("MATCH ()-[r]->() RETURN r")
          .forEachRemaining(row -> graph.addEdge(row.get(0).asRelationship()));
    }
    graph.sums.forEach(
        (name, sum) -> System.out.printf("%s %d %x%n", name, sum.count(), sum.hash()));
  }

  private void addVertex(Node node) {
    List<String> labels = new ArrayList<>();
    node.labels().forEach(labels::add);
    String name = labels.stream().sorted().collect(joining(":"));
    vertices.put(node.elementId(), add(name, node, ""));
  }

  private void addEdge(Relationship edge) {
    add(
        edge.type(),
        edge,
        vertices.get(edge.startNodeElementId()) + ">" + vertices.get(edge.endNodeElementId()));
  }

  private long add(String name, Entity element, String ends) {
    Map<String, String> properties = new TreeMap<>();
    for (String key : element.keys()) {
      Value value = element.get(key);
      boolean emptyList = value.type().name().startsWith("LIST") && value.isEmpty();
      if (!key.startsWith("_") && !emptyList && !ignored.contains(name + "." + key)) {
        properties.put(key, value.type().name() + value);
      }
    }
    long hash =
        UUID.nameUUIDFromBytes((name + properties + ends).getBytes(UTF_8))
            .getLeastSignificantBits();
    sums.merge(name, new Sum(1, hash), (a, b) -> new Sum(a.count() + 1, a.hash() + b.hash()));
    return hash;
  }
}
