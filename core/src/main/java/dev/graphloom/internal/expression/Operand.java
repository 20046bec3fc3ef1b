package dev.graphloom.internal.expression;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Lookalikes;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Printable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One side of a comparison.
 *
 * @param name what messages call it
 * @param constants the plain values that it is, or lists
 */
record Operand(String name, List<Value> constants) {
  static Operand of(CelExpr expr) {
    return new Operand(name(expr), constants(expr).toList());
  }

  /** Names the side that comes from the data or, if both do, the text. */
  static Rejection rejection(Operand left, Value leftValue, Operand right, Value rightValue) {
    return left.constants.isEmpty()
            && (leftValue instanceof Value.Text || !right.constants.isEmpty())
        ? Lookalikes.rejection(Printable.shorten(left.name, 80), leftValue, rightValue)
        : Lookalikes.rejection(Printable.shorten(right.name, 80), rightValue, leftValue);
  }

  private static Stream<Value> constants(CelExpr expr) {
    if (expr.getKind() == Kind.LIST) {
      return expr.list().elements().stream().flatMap(Operand::constants);
    } else if (expr.getKind() == Kind.MAP) {
      return expr.map().entries().stream().flatMap(entry -> constants(entry.key()));
    }
    return switch (expr.constantOrDefault().getKind()) {
      case INT64_VALUE -> Stream.of(Value.of(expr.constant().int64Value()));
      case DOUBLE_VALUE -> Stream.of(Value.of(expr.constant().doubleValue()));
      case BOOLEAN_VALUE -> Stream.of(Value.of(expr.constant().booleanValue()));
      case STRING_VALUE -> Stream.of(Value.of(expr.constant().stringValue()));
      default -> Stream.empty();
    };
  }

  private static String name(CelExpr expr) {
    return switch (expr.getKind()) {
      case IDENT -> expr.ident().name();
      case SELECT -> name(expr.select().operand()) + "." + expr.select().field();
      case CONSTANT -> constants(expr).map(Value::asText).findFirst().orElse("...");
      case COMPREHENSION -> name(expr.comprehension().iterRange()) + "...";
      case CALL -> name(expr.call());
      default -> "...";
    };
  }

  private static String name(CelExpr.CelCall call) {
    List<String> args = call.args().stream().map(Operand::name).toList();
    // An operator's name has an underscore in place of each operand.
    String[] around = call.function().split("_", -1);
    if (call.function().equals("_[_]")
        && constants(call.args().get(1)).anyMatch(Value.Text.class::isInstance)) {
      return args.get(0) + "." + args.get(1);
    } else if (call.target().isPresent() || around.length != args.size() + 1) {
      return call.target().map(target -> name(target) + ".").orElse("")
          + call.function()
          + "("
          + String.join(", ", args)
          + ")";
    }
    StringBuilder name = new StringBuilder(around[0]);
    for (int i = 0; i < args.size(); i++) {
      name.append(args.get(i)).append(around[i + 1]);
    }
    return name.toString();
  }
}
