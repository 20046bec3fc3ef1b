package dev.graphloom.internal.expression;

import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelOptionalLibrary;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The CEL environment. It takes most of a second to load, so only expressions touch this class. */
final class Cel {
  private static final CelOptions OPTIONS =
      CelOptions.current().enableHeterogeneousNumericComparisons(true).build();
  private static final Set<String> NAMESPACES = Set.of("math", "regex", "strings", "optional");
  private static final Set<String> OBJECTS = Set.of("this", "parent", "root", "params");
  private static final CelCompiler PARSER = compiler().build();
  private static final Map<String, Planned> PLANNED = new ConcurrentHashMap<>();

  private Cel() {}

  /** An expression ready to run, and what keeps its texts apart from its numbers. */
  record Planned(CelRuntime.Program program, Equalities equalities, Mixtures mixtures) {}

  /** Built when the first expression runs, which validating seldom needs. */
  private static final class Interpreter {
    static final CelRuntime INSTANCE =
        CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .addFunctionBindings(MixedArithmetic.bindings())
            .addFunctionBindings(EqualityFunctions.bindings())
            .addLibraries(
                CelExtensions.strings(),
                CelExtensions.math(),
                CelExtensions.regex(),
                CelOptionalLibrary.INSTANCE)
            .build();
  }

  private static CelCompilerBuilder compiler() {
    // Without CEL's names for its types, a field may be called `type`, `list` or `string`.
    return CelCompilerFactory.standardCelCompilerBuilder()
        .setOptions(OPTIONS)
        .addFunctionDeclarations(MixedArithmetic.declarations())
        .addFunctionDeclarations(EqualityFunctions.declarations())
        .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
        .setStandardDeclarations(
            CelStandardDeclarations.newBuilder().filterIdentifiers(identifier -> false).build())
        .addLibraries(
            CelExtensions.strings(),
            CelExtensions.math(),
            CelExtensions.regex(),
            CelOptionalLibrary.INSTANCE);
  }

  /** Parses and checks, throwing {@link IllegalArgumentException} with the first problem. */
  static Expression check(String source, boolean condition, Span span) {
    try {
      CelAbstractSyntaxTree parsed = PARSER.parse(source).getAst();
      List<CelNavigableExpr> nodes = CelNavigableAst.fromAst(parsed).getRoot().allNodes().toList();
      List<String> variables =
          nodes.stream()
              .filter(Cel::isFreeName)
              .map(node -> node.expr().ident().name())
              .distinct()
              .toList();
      CelAbstractSyntaxTree checked = checked(parsed, variables);
      if (source.contains("matches")) {
        // Only planning compiles a pattern.
        Interpreter.INSTANCE.createProgram(checked);
      }
      CelKind result = checked.getResultType().kind();
      if (condition && result != CelKind.BOOL && result != CelKind.DYN) {
        throw new IllegalArgumentException(
            "a condition must be true or false, and this is "
                + result.name().toLowerCase(Locale.ROOT));
      }
      List<String> members =
          nodes.stream().map(CelNavigableExpr::expr).flatMap(Cel::member).distinct().toList();
      return new Expression(
          source, variables, members, paths(nodes), Reads.of(parsed.getExpr()), span);
    } catch (CelValidationException e) {
      throw new IllegalArgumentException(inPlainWords(e.getErrors().get(0).getMessage()), e);
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(Advice.problem(e), e);
    }
  }

  /** Without the lists of tokens and overloads that CEL appends. */
  private static String inPlainWords(String message) {
    return message
        .replaceFirst("(?s) (\\(in container|\\(candidates|expecting \\{).*", "")
        .replace("mismatched input '<EOF>'", "it ends too early")
        .replaceFirst("undeclared reference to '(.*)'", "no function is named `$1`");
  }

  static Planned plan(Expression expression) {
    return PLANNED.computeIfAbsent(
        expression.source(),
        source -> {
          try {
            CelAbstractSyntaxTree parsed = PARSER.parse(source).getAst();
            Equalities equalities = new Equalities(parsed);
            return new Planned(
                Interpreter.INSTANCE.createProgram(
                    checked(equalities.watched(), expression.variables())),
                equalities,
                new Mixtures(
                    CelNavigableAst.fromAst(parsed)
                        .getRoot()
                        .allNodes()
                        .map(CelNavigableExpr::expr)));
          } catch (CelValidationException | CelEvaluationException e) {
            throw new IllegalStateException("the plan holds an unchecked expression: " + source, e);
          }
        });
  }

  private static CelAbstractSyntaxTree checked(CelAbstractSyntaxTree parsed, List<String> variables)
      throws CelValidationException {
    CelCompilerBuilder checker = compiler();
    variables.forEach(
        name -> checker.addVar(name, name.equals("index") ? SimpleType.INT : SimpleType.DYN));
    return checker.build().check(parsed).getAst();
  }

  private static boolean isFreeName(CelNavigableExpr node) {
    if (node.getKind() != CelExpr.ExprKind.Kind.IDENT) {
      return false;
    }
    String name = node.expr().ident().name();
    for (Optional<CelNavigableExpr> above = node.parent();
        above.isPresent();
        above = above.get().parent()) {
      CelExpr outer = above.get().expr();
      if (outer.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION
          && (name.equals(outer.comprehension().iterVar())
              || name.equals(outer.comprehension().accuVar()))) {
        return false;
      }
      if (NAMESPACES.contains(name)
          && outer.getKind() == CelExpr.ExprKind.Kind.CALL
          && outer.call().target().filter(node.expr()::equals).isPresent()) {
        return false;
      }
    }
    return true;
  }

  private static List<List<String>> paths(List<CelNavigableExpr> nodes) {
    Set<List<String>> paths = new LinkedHashSet<>();
    Set<List<String>> tested = new HashSet<>();
    for (CelNavigableExpr name : nodes.stream().filter(Cel::isFreeName).toList()) {
      List<String> path = new ArrayList<>(List.of(name.expr().ident().name()));
      boolean isTest = false;
      for (Optional<CelNavigableExpr> above = name.parent();
          above.isPresent() && above.get().getKind() == CelExpr.ExprKind.Kind.SELECT;
          above = above.get().parent()) {
        path.add(above.get().expr().select().field());
        isTest |= above.get().expr().select().testOnly();
      }
      (isTest ? tested : paths).add(List.copyOf(path));
    }
    paths.removeIf(
        path -> tested.stream().anyMatch(start -> Collections.indexOfSubList(path, start) == 0));
    return List.copyOf(paths);
  }

  /** {@code parent.id} for a selection or constant index of one of the surrounding objects. */
  private static Stream<String> member(CelExpr expr) {
    if (expr.getKind() == CelExpr.ExprKind.Kind.SELECT) {
      return owner(expr.select().operand()).map(owner -> owner + "." + expr.select().field());
    }
    if (expr.getKind() == CelExpr.ExprKind.Kind.CALL && expr.call().function().equals("_[_]")) {
      CelExpr index = expr.call().args().get(1);
      if (index.getKind() == CelExpr.ExprKind.Kind.CONSTANT
          && index.constant().getKind() == CelConstant.Kind.STRING_VALUE) {
        return owner(expr.call().args().get(0))
            .map(owner -> owner + "." + index.constant().stringValue());
      }
    }
    return Stream.empty();
  }

  private static Stream<String> owner(CelExpr operand) {
    return operand.getKind() == CelExpr.ExprKind.Kind.IDENT
        ? Stream.of(operand.ident().name()).filter(OBJECTS::contains)
        : Stream.empty();
  }
}
