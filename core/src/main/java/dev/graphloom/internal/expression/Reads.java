package dev.graphloom.internal.expression;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.graphloom.internal.plan.Expression;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the {@link Expression#reads} of an expression. An empty path stands for no data. */
final class Reads {
  private static final Set<String> SELECTIONS = Set.of("_[_]", "_[?_]", "_?._");

  /** These tell how much there is, and not what. */
  private static final Set<String> MEASURES = Set.of("size", "hasValue");

  private final Set<List<String>> found = new LinkedHashSet<>();

  private Reads() {}

  static List<List<String>> of(CelExpr root) {
    Reads reads = new Reads();
    reads.use(root, Map.of());
    return List.copyOf(reads.found);
  }

  private void use(CelExpr expr, Map<String, List<String>> bound) {
    List<String> path = path(expr, bound);
    if (!path.isEmpty()) {
      found.add(path);
    }
  }

  /** The data that it stands for, after noting what else it uses. */
  private List<String> path(CelExpr expr, Map<String, List<String>> bound) {
    return switch (expr.getKind()) {
      case IDENT -> bound.getOrDefault(expr.ident().name(), List.of(expr.ident().name()));
      case SELECT -> {
        List<String> owner = path(expr.select().operand(), bound);
        yield expr.select().testOnly() ? List.of() : below(owner, expr.select().field());
      }
      case CALL -> call(expr.call(), bound);
      case COMPREHENSION -> macro(expr.comprehension(), bound);
      case LIST -> useAll(expr.list().elements().stream(), bound);
      case MAP ->
          useAll(
              expr.map().entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.value())),
              bound);
      default -> List.of();
    };
  }

  private List<String> call(CelExpr.CelCall call, Map<String, List<String>> bound) {
    List<CelExpr> args = Stream.concat(call.target().stream(), call.args().stream()).toList();
    String function = call.function();
    if (SELECTIONS.contains(function) && is(args.get(1), CelConstant.Kind.STRING_VALUE)) {
      return below(path(args.get(0), bound), args.get(1).constant().stringValue());
    } else if (SELECTIONS.contains(function) && is(args.get(1), CelConstant.Kind.INT64_VALUE)) {
      return below(path(args.get(0), bound), Long.toString(args.get(1).constant().int64Value()));
    } else if (function.equals("orValue")) {
      use(args.get(1), bound);
      return path(args.get(0), bound);
    } else if (MEASURES.contains(function)
        || (function.matches("_[=!]=_")
            && args.stream().anyMatch(arg -> is(arg, CelConstant.Kind.NULL_VALUE)))) {
      args.forEach(arg -> path(arg, bound));
      return List.of();
    }
    return useAll(args.stream(), bound);
  }

  private List<String> macro(CelExpr.CelComprehension macro, Map<String, List<String>> bound) {
    List<String> range = path(macro.iterRange(), bound);
    Map<String, List<String>> inner = new HashMap<>(bound);
    inner.put(macro.iterVar(), below(range, Expression.EACH));
    inner.put(macro.accuVar(), List.of());
    if (isFilter(macro)) {
      use(macro.loopStep().call().args().get(0), inner);
      return range;
    }
    use(macro.loopStep(), inner);
    return List.of();
  }

  /** {@code filter} expands to a step {@code test ? result + [item] : result}. */
  private static boolean isFilter(CelExpr.CelComprehension macro) {
    CelExpr step = macro.loopStep();
    if (!step.callOrDefault().function().equals("_?_:_")) {
      return false;
    }
    List<CelExpr> added = step.call().args().get(1).callOrDefault().args();
    return added.size() == 2
        && added.get(1).listOrDefault().elements().stream()
            .anyMatch(item -> item.identOrDefault().name().equals(macro.iterVar()));
  }

  private List<String> useAll(Stream<CelExpr> parts, Map<String, List<String>> bound) {
    parts.forEach(part -> use(part, bound));
    return List.of();
  }

  private static boolean is(CelExpr expr, CelConstant.Kind kind) {
    return expr.getKind() == Kind.CONSTANT && expr.constant().getKind() == kind;
  }

  private static List<String> below(List<String> owner, String key) {
    return owner.isEmpty() ? owner : Stream.concat(owner.stream(), Stream.of(key)).toList();
  }
}
