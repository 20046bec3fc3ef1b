package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How much of what a load covers is in the store, read from Neo4j's counters without a scan. Those
 * know a relationship's type and its source's label, so edges that differ only in their target's
 * type are counted together.
 */
final class Census {
  private final Schema schema;
  private final Tally counts;

  private Census(Schema schema, Tally counts) {
    this.schema = schema;
    this.counts = counts;
  }

  static Census empty(Schema schema) {
    return new Census(schema, new Tally());
  }

  static Census take(Connection connection, Coverage coverage) {
    Census census = empty(coverage.schema());
    Map<Subject, String> statements = new LinkedHashMap<>();
    coverage
        .schema()
        .vertices()
        .forEach(type -> statements.put(Subject.vertex(type.name()), Cypher.countVertices(type)));
    coverage
        .edges()
        .forEach(
            shape ->
                statements.put(
                    census.counted(shape.subject()), Cypher.countEdgesFromSource(shape)));
    if (!isVoid(connection)) {
      statements.forEach(
          (subject, statement) ->
              census
                  .counts
                  .counter(Metric.SEEN, subject)
                  .add(connection.list(statement).get(0).get(0).asLong()));
    }
    return census;
  }

  /** Whether the database has no node at all. */
  static boolean isVoid(Connection connection) {
    return connection.list("MATCH (n) RETURN count(n)").get(0).get(0).asLong() == 0;
  }

  static Census fromBytes(Schema schema, byte[] bytes) {
    return new Census(schema, Tally.fromBytes(bytes));
  }

  byte[] toBytes() {
    return counts.toBytes();
  }

  /** At least the number of stored elements of this type. */
  long atMost(Subject subject) {
    return counts.total(Metric.SEEN, counted(subject));
  }

  boolean hasEdges() {
    return counts.total(Metric.SEEN, subject -> subject.kind() == Subject.Kind.EDGE) > 0;
  }

  /** Whether any stored element might fall under the rule. */
  boolean uses(SchemaRule rule) {
    return rule.onEdges()
        || schema.vertices().stream()
            .anyMatch(
                type ->
                    type.label().equals(rule.token()) && atMost(Subject.vertex(type.name())) > 0);
  }

  /** This census with a metric's counts added, or with {@code sign} -1 taken away. */
  Census plus(int sign, Tally tally, Metric metric) {
    Tally sum = new Tally().addAll(counts);
    tally
        .entries()
        .forEach(
            (key, counter) -> {
              if (key.metric() == metric) {
                sum.counter(Metric.SEEN, counted(key.subject())).add(sign * counter.count());
              }
            });
    return new Census(schema, sum);
  }

  boolean agreesWith(Census other) {
    return counts.equals(other.counts);
  }

  /** Whether the store could hold everything that the other census counts. */
  boolean hasRoomFor(Census other) {
    return other.counts.entries().entrySet().stream()
        .allMatch(
            entry ->
                counts.total(Metric.SEEN, entry.getKey().subject()) >= entry.getValue().count());
  }

  private Subject counted(Subject subject) {
    return subject.kind() == Subject.Kind.EDGE
        ? Subject.edge(subject.name(), EdgeShape.of(schema, subject).type(), "")
        : subject;
  }
}
