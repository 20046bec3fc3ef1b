package dev.graphloom.internal.expression;

import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Lookalikes;
import dev.graphloom.internal.convert.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds where an evaluation orders or computes with a number and a text that spells one. CEL words
 * that failure as it does one on an absent value, which only gives null.
 */
final class Mixtures {
  /** The operands of each such operator, by the id of the right one. */
  private final Map<Long, List<CelExpr>> operands = new HashMap<>();

  Mixtures(Stream<CelExpr> nodes) {
    nodes
        .map(CelExpr::callOrDefault)
        .filter(call -> call.function().matches("_([-+*/%]|[<>]=?)_"))
        .forEach(call -> operands.put(call.args().get(1).id(), call.args()));
  }

  /** Repeats an evaluation that has failed. */
  Optional<Rejection> find(CelRuntime.Program program, CelVariableResolver variables) {
    Map<Long, Value> values = new HashMap<>();
    List<Rejection> found = new ArrayList<>();
    try {
      if (!operands.isEmpty()) {
        program.trace(
            variables,
            (expr, result) -> {
              boolean plain = result instanceof String || result instanceof Number;
              Value value = plain ? CelValues.fromCel(result) : Value.NULL;
              values.put(expr.id(), value);
              List<CelExpr> sides = operands.get(expr.id());
              if (sides != null) {
                Value left = values.getOrDefault(sides.get(0).id(), Value.NULL);
                if (Lookalikes.are(left, value)) {
                  found.add(
                      Operand.rejection(
                          Operand.of(sides.get(0)), left, Operand.of(sides.get(1)), value));
                }
              }
            });
      }
    } catch (CelEvaluationException ignored) {
      // It fails as it did before.
    }
    return found.stream().findFirst();
  }
}
