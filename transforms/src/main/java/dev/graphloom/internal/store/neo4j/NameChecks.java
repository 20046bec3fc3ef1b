package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.neo4j.driver.Record;

/** Checks, before the gate, the names under which Neo4j would keep a load's edges. */
public final class NameChecks {
  /** Of the record format, which is the only one in Community Edition. */
  private static final int MOST_TYPES = 65_535;

  private NameChecks() {}

  /** Blocks a load in which two different things would be stored under one name. */
  public static void clashes(Schema schema, Tally prepared, Tally findings) {
    Map<String, Subject> byPattern = new HashMap<>();
    for (EdgeShape shape : shapes(schema, prepared)) {
      Subject other = byPattern.put(Cypher.anyEdge(shape), shape.subject());
      if (other != null) {
        findings.tell(
            Metric.BLOCKER,
            other
                + " and "
                + shape.subject()
                + " would both be stored as "
                + shape.type()
                + "; give one another relation_name in db_profile");
      }
      if (prepared.details(Metric.FILLED, shape.subject()).containsKey(EdgeType.OCCURRENCE)) {
        findings.tell(
            Metric.BLOCKER,
            shape.subject()
                + " has a property named "
                + EdgeType.OCCURRENCE
                + ", which is reserved; rename it");
      }
    }
  }

  static void capacity(Database database, Schema schema, Tally prepared, Tally findings) {
    Set<String> types = new HashSet<>();
    shapes(schema, prepared).forEach(shape -> types.add(shape.type()));
    if (database.exists()) {
      database
          .connection()
          .list("CALL db.relationshipTypes()")
          .forEach(row -> types.add(row.get(0).asString()));
    }
    if (types.size() > MOST_TYPES && !database.isEnterprise()) {
      findings.tell(
          Metric.BLOCKER,
          "the store would have "
              + Printable.count(types.size(), "relationship type")
              + " and can hold "
              + Printable.count(MOST_TYPES)
              + "; keep the varying part of their names in a property");
    }
  }

  /**
   * Where relation names come from data, reports the stored ones that this input does not produce.
   */
  static void otherRelations(Connection connection, Coverage coverage, Tally findings) {
    for (EdgeType open : coverage.openEdges()) {
      List<String> known =
          coverage.edges().stream()
              .filter(
                  shape ->
                      shape.source().name().equals(open.source())
                          && shape.target().name().equals(open.target()))
              .map(EdgeShape::type)
              .toList();
      String statement =
          Cypher.countOtherEdges(
              coverage.schema().vertex(open.source()), coverage.schema().vertex(open.target()));
      for (Record row :
          connection.retrying(
              transaction -> transaction.run(statement, Map.of("known", known)).list())) {
        findings
            .counter(
                Metric.KEPT,
                Subject.edge(open.source(), row.get(0).asString(), open.target()),
                "neither the manifest nor this input names its relation")
            .add(row.get(1).asLong());
      }
    }
  }

  private static List<EdgeShape> shapes(Schema schema, Tally prepared) {
    return prepared.subjects(Metric.PREPARED).stream()
        .filter(subject -> subject.kind() == Subject.Kind.EDGE)
        .map(subject -> EdgeShape.of(schema, subject))
        .toList();
  }
}
