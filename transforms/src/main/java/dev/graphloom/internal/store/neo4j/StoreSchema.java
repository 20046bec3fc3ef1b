package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.Neo4jException;

/** Holds a database's constraints and indexes against those that a load needs. */
public final class StoreSchema {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Connection connection;
  private final List<SchemaRule> needed;

  private record Present(SchemaRule rule, String state) {}

  public StoreSchema(Connection connection, Schema schema) {
    this.connection = connection;
    this.needed = SchemaRule.of(schema);
  }

  /** Reports what would keep {@link #establish} from succeeding. Only reads. */
  void inspect(boolean mayCreate, Census census, Tally findings) {
    List<Present> present = present();
    for (SchemaRule rule : missing(present)) {
      boolean constraint = rule.kind() == SchemaRule.Kind.UNIQUE;
      if (!mayCreate) {
        findings.tell(constraint ? Metric.BLOCKER : Metric.WARNING, lacks(rule));
      }
      present.stream()
          .map(Present::rule)
          .filter(other -> other.obstructs(rule))
          .forEach(
              index ->
                  findings.tell(
                      Metric.BLOCKER,
                      "a plain index stands in the way of the "
                          + rule
                          + ", which brings its own; run DROP INDEX "
                          + Cypher.quote(String.valueOf(index.name()))
                          + " and load again"));
      if (constraint && census.uses(rule)) {
        nameDuplicates(rule, findings);
      }
    }
  }

  /** Whether the store can find a vertex of the type by its identity without a scan. */
  Predicate<VertexType> indexed() {
    List<Present> present = present();
    return type ->
        present.stream()
            .anyMatch(
                index ->
                    index.state().equals("ONLINE")
                        && index
                            .rule()
                            .serves(
                                new SchemaRule(
                                    SchemaRule.Kind.RANGE,
                                    false,
                                    type.label(),
                                    type.identity(),
                                    null)));
  }

  /** Whether the store has no constraint or index but those that the load needs. */
  boolean hasNothingElse() {
    return connection.list("SHOW INDEXES YIELD type WHERE type <> 'LOOKUP' RETURN type").size()
        == needed.size() - missing(present()).size();
  }

  /**
   * Creates what is missing, if allowed; checks that the constraints exist; waits for the indexes.
   */
  public void establish(boolean mayCreate) {
    List<Present> present = present();
    if (mayCreate && !missing(present).isEmpty()) {
      create(missing(present));
      present = present();
    }
    for (SchemaRule rule : missing(present)) {
      if (mayCreate) {
        throw new LoadException(
            "the "
                + rule
                + " was not created, because another has its name; rename it in db_profile");
      }
      if (rule.kind() == SchemaRule.Kind.UNIQUE) {
        throw new LoadException(lacks(rule));
      }
    }
    while (inState(present, "POPULATING").isPresent()) {
      Connection.sleep(POLL);
      present = present();
    }
    Optional<SchemaRule> failed = inState(present, "FAILED");
    if (failed.isPresent()) {
      throw new LoadException(
          "the store could not build the " + failed.get() + "; SHOW INDEXES YIELD * says why");
    }
  }

  private Optional<SchemaRule> inState(List<Present> present, String state) {
    return present.stream()
        .filter(index -> index.state().equals(state))
        .map(Present::rule)
        .filter(rule -> needed.stream().anyMatch(rule::serves))
        .findFirst();
  }

  private void create(List<SchemaRule> rules) {
    try {
      connection.transact(
          null,
          transaction -> {
            rules.forEach(rule -> transaction.run(rule.create()).consume());
            return rules;
          });
    } catch (Neo4jException e) {
      throw new LoadException(
          "cannot create the constraints and indexes: "
              + Fault.reason(e)
              + (Fault.name(e).equals("Forbidden")
                  ? " Have them created, and load with --no-create-schema."
                  : ""),
          e);
    }
  }

  private void nameDuplicates(SchemaRule rule, Tally findings) {
    for (Record row : connection.list(rule.findDuplicates())) {
      long holders = row.get(0).asLong();
      if (holders > 1) {
        findings
            .counter(
                Metric.BLOCKER,
                Subject.LOAD,
                "stored duplicates prevent the " + rule + "; merge or remove them and load again")
            .add(
                -holders,
                () ->
                    Values.show(BoltValues.fields(rule.fields(), row, 1))
                        + " is stored "
                        + Printable.count(holders, "time"));
      }
    }
  }

  private List<SchemaRule> missing(List<Present> present) {
    return needed.stream()
        .filter(rule -> present.stream().noneMatch(index -> index.rule().serves(rule)))
        .toList();
  }

  /** Every uniqueness or key constraint owns an index, so one listing shows both. */
  private List<Present> present() {
    List<Present> present = new ArrayList<>();
    for (Record row : connection.list("SHOW INDEXES")) {
      String type = row.get("type").asString();
      if (type.equals("RANGE") || type.equals("FULLTEXT")) {
        SchemaRule.Kind kind =
            row.get("owningConstraint").isNull()
                ? SchemaRule.Kind.valueOf(type)
                : SchemaRule.Kind.UNIQUE;
        for (String token : row.get("labelsOrTypes").asList(value -> value.asString())) {
          present.add(
              new Present(
                  new SchemaRule(
                      kind,
                      row.get("entityType").asString().equals("RELATIONSHIP"),
                      token,
                      row.get("properties").asList(value -> value.asString()),
                      row.get("name").asString()),
                  row.get("state").asString()));
        }
      }
    }
    return present;
  }

  private static String lacks(SchemaRule rule) {
    return "the store lacks the " + rule + "; have an administrator run " + rule.create();
  }
}
