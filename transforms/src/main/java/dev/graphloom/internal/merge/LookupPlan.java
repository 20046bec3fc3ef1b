package dev.graphloom.internal.merge;

import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.plan.VertexType;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which lookups a plan can make. Each shuffle that it rules out is saved.
 *
 * @param offered for each vertex type, the keys under which its vertices can be found
 * @param asks whether any end may have to be looked up, or there may be {@link CopyIds}
 * @param joins whether one edge may need several lookups
 * @param ratesMatter whether an expectation depends on how many references match
 */
record LookupPlan(List<List<Integer>> offered, boolean asks, boolean joins, boolean ratesMatter)
    implements Serializable {
  private record Key(int type, int key) {}

  static LookupPlan of(Plan plan) {
    Schema schema = plan.schema();
    Set<Key> paired = new HashSet<>();
    plan.steps(Step.MakeVertex.class)
        .filter(Step.MakeVertex::lookupOnly)
        .forEach(step -> paired.add(new Key(step.type(), VertexType.PRIMARY)));
    plan.steps(Step.Pair.class)
        .flatMap(step -> Stream.of(step.source(), step.target()))
        .forEach(
            side -> {
              for (int type = 0; type < side.keys().size(); type++) {
                if (side.mayBe(type) && side.keys().get(type) > VertexType.PRIMARY) {
                  paired.add(new Key(type, side.keys().get(type)));
                }
              }
            });
    Set<Key> wanted = new HashSet<>(paired);
    plan.steps(Step.Connect.class)
        .flatMap(Step.Connect::lookedUp)
        .forEach(candidate -> wanted.add(new Key(candidate.type(), candidate.key())));

    boolean provisional =
        !schema.edges().isEmpty()
            && schema.vertices().stream().anyMatch(LookupPlan::mayBeProvisional);
    boolean joins =
        provisional
            || !paired.isEmpty()
            || plan.steps(Step.Connect.class).anyMatch(step -> step.lookedUp().count() > 1);
    return new LookupPlan(
        schema.vertices().stream().map(type -> offered(schema, type, wanted)).toList(),
        provisional
            || !wanted.isEmpty()
            || schema.vertices().stream().anyMatch(type -> type.ids() instanceof IdRule.Generated),
        joins,
        plan.expectations().stream().anyMatch(Expectation.MatchRate.class::isInstance));
  }

  /**
   * Whether the store should be asked for the question's key. Creating a vertex from its key gives
   * the same graph as finding it stored, so that costs no search unless the difference is asked
   * for.
   */
  boolean seeks(Question question) {
    return question.search() == Step.Search.ALWAYS
        || (question.search() == Step.Search.UNRESOLVED && (!question.creates() || ratesMatter));
  }

  /** An identity that nobody wants is offered too, to explain a reference to the wrong type. */
  private static List<Integer> offered(Schema schema, VertexType type, Set<Key> wanted) {
    boolean couldBeMeant =
        wanted.stream()
            .anyMatch(
                key ->
                    schema.vertex(key.type()).keyFields(key.key()).size()
                        == type.identity().size());
    return IntStream.rangeClosed(0, type.secondaryKeys().size())
        .filter(
            key ->
                key == VertexType.PRIMARY
                    ? couldBeMeant
                    : wanted.contains(new Key(type.index(), key)))
        .boxed()
        .toList();
  }

  private static boolean mayBeProvisional(VertexType type) {
    return type.ids() instanceof IdRule.Generated
        || type.ids() instanceof IdRule.FirstOnly
        || type.properties().stream()
            .anyMatch(
                property ->
                    property.type() == ValueType.ANY && type.identity().contains(property.name()));
  }
}
