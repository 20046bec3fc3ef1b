package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;

/** The Cypher of a plan, for people to read. */
public final class Statements {
  private Statements() {}

  /** The statements with which a load creates the schema and merges its elements. */
  public static List<String> of(Plan plan) {
    Schema schema = plan.schema();
    List<String> statements = new ArrayList<>();
    SchemaRule.of(schema).forEach(rule -> statements.add(rule.create()));
    schema.vertices().stream()
        .filter(plan::writes)
        .forEach(type -> statements.add(Cypher.mergeVertices(type)));
    for (EdgeShape shape : Coverage.of(plan, new Tally()).edges()) {
      boolean bare =
          shape.declared().properties().isEmpty() && shape.declared().addedProperties().isEmpty();
      if (shape.keys().size() == 1) {
        statements.add(Cypher.mergeEdges(shape, bare ? List.of() : shape.keys().get(0), !bare));
      } else {
        statements.addAll(
            List.of(
                Cypher.lockPairs(shape),
                Cypher.findEdges(shape),
                Cypher.UPDATE_EDGES,
                Cypher.createEdges(shape)));
      }
    }
    plan.afterLoad().forEach(after -> statements.add(after.statement()));
    return statements;
  }
}
