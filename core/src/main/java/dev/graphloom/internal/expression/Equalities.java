package dev.graphloom.internal.expression;

import dev.cel.common.ast.CelExpr;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Lookalikes;
import dev.graphloom.internal.convert.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an expression tests its fields against with {@code ==}, {@code !=} and {@code in}. Unlike
 * its other operators, these of CEL take a text and a number without failing.
 */
final class Equalities {
  private static final Set<String> OPERATORS = Set.of("_==_", "_!=_", "@in");

  private final List<Tested> tested = new ArrayList<>();

  /** A field, and the constants and other fields that it is tested against. */
  private record Tested(List<String> path, List<Expressions.Evaluator> others) {}

  Equalities(List<CelExpr> nodes) {
    for (CelExpr node : nodes) {
      if (node.getKind() == CelExpr.ExprKind.Kind.CALL
          && OPERATORS.contains(node.call().function())) {
        List<CelExpr> sides = node.call().args();
        add(sides.get(0), sides.get(1));
        add(sides.get(1), sides.get(0));
      }
    }
  }

  /**
   * Evaluates the expression, and rejects the record if the result would be another had a field not
   * missed its match only by being text, or a number.
   */
  Value evaluate(Expressions.Evaluator expression, Expressions.Scope scope) {
    Value result = expression.evaluate(scope);
    Expressions.Scope matching = scope;
    Rejection doubt = null;
    for (Tested field : tested) {
      Value value = valueAt(field.path(), matching);
      Value missed = missed(value, field, matching);
      if (missed != null) {
        doubt = doubt != null ? doubt : Lookalikes.rejection(String.join(".", field.path()), value);
        matching = with(matching, field.path(), missed);
      }
    }
    if (doubt != null && !gives(result, expression, matching)) {
      throw doubt;
    }
    return result;
  }

  private static boolean gives(
      Value result, Expressions.Evaluator expression, Expressions.Scope scope) {
    try {
      return result.equals(expression.evaluate(scope));
    } catch (Rejection e) {
      return false;
    }
  }

  private static @Nullable Value missed(Value value, Tested field, Expressions.Scope scope) {
    Value missed = null;
    for (Expressions.Evaluator other : field.others()) {
      Value wanted = other.evaluate(scope);
      if (Values.same(value, wanted)) {
        return null;
      }
      missed = Lookalikes.areEqual(value, wanted) ? wanted : missed;
    }
    return missed;
  }

  private static Expressions.Scope with(Expressions.Scope scope, List<String> path, Value value) {
    return name ->
        name.equals(path.get(0))
            ? with(scope.variable(name), path.subList(1, path.size()), value)
            : scope.variable(name);
  }

  private static Value with(Value whole, List<String> path, Value value) {
    return whole instanceof Struct fields && !path.isEmpty()
        ? fields.toBuilder()
            .put(path.get(0), with(fields.get(path.get(0)), path.subList(1, path.size()), value))
            .build()
        : value;
  }

  private void add(CelExpr field, CelExpr against) {
    List<String> path = path(field);
    List<Expressions.Evaluator> others = operands(against).toList();
    if (path.isEmpty() || others.isEmpty()) {
      return;
    }
    if (tested.stream().noneMatch(known -> known.path().equals(path))) {
      tested.add(new Tested(path, new ArrayList<>()));
    }
    tested.stream()
        .filter(known -> known.path().equals(path))
        .forEach(known -> known.others().addAll(others));
  }

  /** Only those that can be a number, or spell one. */
  private static Stream<Expressions.Evaluator> operands(CelExpr expr) {
    if (expr.getKind() == CelExpr.ExprKind.Kind.LIST) {
      return expr.list().elements().stream().flatMap(Equalities::operands);
    }
    List<String> path = path(expr);
    if (!path.isEmpty()) {
      return Stream.of(scope -> valueAt(path, scope));
    }
    Value constant = constant(expr);
    return Values.isNumber(constant) || Lookalikes.spellsNumber(constant)
        ? Stream.of(scope -> constant)
        : Stream.empty();
  }

  private static Value constant(CelExpr expr) {
    if (expr.getKind() != CelExpr.ExprKind.Kind.CONSTANT) {
      return Value.NULL;
    }
    return switch (expr.constant().getKind()) {
      case INT64_VALUE -> Value.of(expr.constant().int64Value());
      case DOUBLE_VALUE -> Value.of(expr.constant().doubleValue());
      case STRING_VALUE -> Value.of(expr.constant().stringValue());
      default -> Value.NULL;
    };
  }

  /** Empty unless it is a name, or a selection from one. */
  private static List<String> path(CelExpr expr) {
    return switch (expr.getKind()) {
      case IDENT -> List.of(expr.ident().name());
      case SELECT ->
          expr.select().testOnly()
              ? List.of()
              : below(expr.select().operand(), expr.select().field());
      case CALL ->
          expr.call().function().equals("_[_]")
                  && constant(expr.call().args().get(1)) instanceof Value.Text key
              ? below(expr.call().args().get(0), key.value())
              : List.of();
      default -> List.of();
    };
  }

  private static List<String> below(CelExpr owner, String key) {
    List<String> path = path(owner);
    return path.isEmpty() ? path : Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  private static Value valueAt(List<String> path, Expressions.Scope scope) {
    return Expressions.follow(path.toArray(String[]::new), scope);
  }
}
