package dev.graphloom.internal.expression;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelMutableExpr.CelMutableMap;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.navigation.TraversalOrder;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Lookalikes;
import dev.graphloom.internal.convert.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches an expression's {@code ==}, {@code !=}, {@code in} and lookups by key. Unlike its other
 * operators, these of CEL take a text and a number without failing. Each is replaced by an {@link
 * EqualityFunctions} call, which sees the values themselves, however they were computed.
 */
final class Equalities {
  private static final Set<String> LOOKUPS = Set.of("_[_]", "_[?_]");

  /** CEL gives a function nothing but its arguments. */
  private static final ThreadLocal<Watch> WATCH = ThreadLocal.withInitial(Watch::new);

  private final List<Site> sites = new ArrayList<>();
  private final CelAbstractSyntaxTree watched;
  private long lastId;

  private record Site(Operand left, Operand right) {}

  /** The evaluation that a thread is at. */
  private static final class Watch {
    List<Site> sites = List.of();
    boolean lenient;
    @Nullable Rejection doubt;
  }

  Equalities(CelAbstractSyntaxTree parsed) {
    CelMutableAst tree = CelMutableAst.fromCelAst(parsed);
    List<CelMutableExpr> nodes =
        CelNavigableMutableAst.fromAst(tree)
            .getRoot()
            .allNodes(TraversalOrder.PRE_ORDER)
            .map(CelNavigableMutableExpr::expr)
            .toList();
    this.lastId = nodes.stream().mapToLong(CelMutableExpr::id).max().orElse(0);
    for (CelMutableExpr node : nodes) {
      if (node.getKind() == Kind.CALL) {
        watch(node.call());
      }
    }
    this.watched = tree.toParsedAst();
  }

  /** What is to be run in place of the expression. */
  CelAbstractSyntaxTree watched() {
    return watched;
  }

  /**
   * Evaluates that, and rejects the record if the result would be another had a value not missed
   * its match only by being text, or a number.
   */
  Value evaluate(Expressions.Evaluator expression, Expressions.Scope scope) {
    Watch watch = WATCH.get();
    watch.sites = sites;
    watch.lenient = false;
    watch.doubt = null;
    Value result = expression.evaluate(scope);
    Rejection doubt = watch.doubt;
    if (doubt != null) {
      watch.lenient = true;
      if (!gives(result, expression, scope)) {
        throw doubt;
      }
    }
    return result;
  }

  /** Whether values of two kinds that meet at a site are to pass for equal. */
  static boolean match(long site, Value left, Value right) {
    if (!Lookalikes.areEqual(left, right)) {
      return false;
    }
    Watch watch = WATCH.get();
    Site at = watch.sites.get((int) site);
    if (isListed(at.left(), left, watch.sites) || isListed(at.right(), right, watch.sites)) {
      return false;
    } else if (watch.doubt == null) {
      watch.doubt = Operand.rejection(at.left(), left, at.right(), right);
    }
    return watch.lenient;
  }

  /** An author who also tests for the value as it is has thought of both kinds. */
  private static boolean isListed(Operand tested, Value value, List<Site> sites) {
    return tested.constants().isEmpty()
        && sites.stream()
            .filter(site -> site.left().equals(tested) || site.right().equals(tested))
            .map(site -> site.left().equals(tested) ? site.right() : site.left())
            .flatMap(other -> other.constants().stream())
            .anyMatch(constant -> Values.same(constant, value));
  }

  private static boolean gives(
      Value result, Expressions.Evaluator expression, Expressions.Scope scope) {
    try {
      return result.equals(expression.evaluate(scope));
    } catch (Rejection e) {
      return false;
    }
  }

  private void watch(CelMutableCall call) {
    String function = EqualityFunctions.IN_PLACE_OF.get(call.function());
    List<CelMutableExpr> args = call.args();
    if (function != null) {
      call.setFunction(function);
      call.addArgs(site(args.get(0), args.get(1)));
    } else if (LOOKUPS.contains(call.function()) && mayMiss(args.get(0), args.get(1))) {
      CelMutableExpr owner =
          args.get(0).getKind() == Kind.MAP
              ? keysOf(args.get(0).map())
              : CelMutableExpr.newInstance(args.get(0));
      call.setArg(
          1,
          CelMutableExpr.ofCall(
              ++lastId,
              CelMutableCall.create(
                  EqualityFunctions.KEY, args.get(1), owner, site(args.get(1), owner))));
    }
  }

  /** A map of the constant keys alone, since the values may be costly, or be rewritten later. */
  private CelMutableExpr keysOf(CelMutableMap map) {
    List<CelMutableMap.Entry> entries = new ArrayList<>();
    for (CelMutableMap.Entry entry : map.entries()) {
      if (entry.key().getKind() == Kind.CONSTANT) {
        CelConstant key = entry.key().constant();
        entries.add(
            CelMutableMap.Entry.create(
                ++lastId,
                CelMutableExpr.ofConstant(++lastId, key),
                CelMutableExpr.ofConstant(++lastId, key)));
      }
    }
    return CelMutableExpr.ofMap(++lastId, CelMutableMap.create(entries));
  }

  /** The owner is evaluated a second time, so it must be cheap: a path, or a map as written. */
  private static boolean mayMiss(CelMutableExpr owner, CelMutableExpr key) {
    return owner.getKind() == Kind.MAP
        || (isPath(owner)
            && (key.getKind() != Kind.CONSTANT
                || key.constant().getKind() != CelConstant.Kind.STRING_VALUE));
  }

  private static boolean isPath(CelMutableExpr expr) {
    return expr.getKind() == Kind.IDENT
        || (expr.getKind() == Kind.SELECT && isPath(expr.select().operand()));
  }

  private CelMutableExpr site(CelMutableExpr left, CelMutableExpr right) {
    sites.add(new Site(operand(left), operand(right)));
    return CelMutableExpr.ofConstant(++lastId, CelConstant.ofValue(sites.size() - 1L));
  }

  private static Operand operand(CelMutableExpr side) {
    return Operand.of(CelMutableExprConverter.fromMutableExpr(side));
  }
}
