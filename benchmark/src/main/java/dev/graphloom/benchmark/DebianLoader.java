package dev.graphloom.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;

/** {@code DebianLoader FOLDER URI}: constraints, then batches of UNWIND and MERGE on one thread. */
public final class DebianLoader {
  private static final int BATCH_ROWS = 10_000;

  private DebianLoader() {}

  public static void main(String[] args) throws IOException {
    DebianGraph graph = DebianGraph.read(Path.of(args[0]));
    try (Driver driver = Bolt.connect(args[1]);
        Session session = driver.session()) {
      Bolt.constrain(session, "package", "name");
      Bolt.constrain(session, "maintainer", "email");
      Bolt.constrain(session, "bug", "id");
      writeVertices(session, "package", "name", graph.packages.values());
      writeVertices(session, "maintainer", "email", graph.maintainers.values());
      writeVertices(session, "bug", "id", graph.bugs.values());
      graph.edges.forEach((relation, pairs) -> writeEdges(session, relation, pairs));
    }
  }

  private static void writeVertices(
      Session session, String label, String key, Collection<Map<String, Object>> rows) {
    write(
        session,
        "MERGE (n:%s {%s: row.%s}) SET n += row".formatted(label, key, key),
        List.copyOf(rows));
  }

  private static void writeEdges(
      Session session, String relation, Map<DebianGraph.Ends, Integer> pairs) {
    List<List<Object>> first = new ArrayList<>();
    List<List<Object>> parallel = new ArrayList<>();
    pairs.forEach(
        (ends, copies) -> {
          first.add(List.of(ends.source(), ends.target()));
          for (int copy = 2; copy <= copies; copy++) {
            parallel.add(List.of(ends.source(), ends.target(), copy));
          }
        });
    String match =
        "MATCH (a:%s: row[0]}) MATCH (b:%s: row[1]}) "
            .formatted(
                relation.equals(DebianGraph.MAINTAINS) ? "maintainer {email" : "package {name",
                relation.equals(DebianGraph.HAS_BUG) ? "bug {id" : "package {name");
    write(session, match + "MERGE (a)-[:`%s`]->(b)".formatted(relation), first);
    write(session, match + "MERGE (a)-[:`%s` {_copy: row[2]}]->(b)".formatted(relation), parallel);
  }

  private static void write(Session session, String statement, List<?> rows) {
    for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
      Map<String, Object> batch =
          Map.of("rows", rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS)));
      session.executeWriteWithoutResult(
          transaction -> transaction.run("UNWIND $rows AS row " + statement, batch).consume());
    }
  }
}
