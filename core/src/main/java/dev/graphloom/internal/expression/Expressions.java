package dev.graphloom.internal.expression;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Expression;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Checks and evaluates the manifest's CEL. */
public final class Expressions {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+|`(?:[^`]|``)*+`");

  /**
   * A name, or names joined by dots: common enough to be worth answering without loading CEL. After
   * a dot any name can stand in backquotes, with those in it doubled.
   */
  private static final Pattern PATH =
      Pattern.compile(
          "(?!(?:true|false|null|in)\\b)[A-Za-z_]\\w*+(?:\\.(?:" + NAME.pattern() + "))*+");

  private Expressions() {}

  /** What names mean where an expression stands. */
  public interface Scope {
    /** {@link Value#NULL} for a field that is absent. */
    Value variable(String name);
  }

  /** An expression ready to run. */
  public interface Evaluator {
    Value evaluate(Scope scope);
  }

  /** Throws {@link IllegalArgumentException} with the first problem. */
  public static Expression check(String source, boolean condition, Span span) {
    String text = source.strip();
    if (!PATH.matcher(text).matches()) {
      return Cel.check(text, condition, span);
    }
    String[] names = names(text);
    boolean member = names.length > 1 && Expression.RESERVED.contains(names[0]);
    return new Expression(
        text,
        List.of(names[0]),
        member ? List.of(names[0] + "." + names[1]) : List.of(),
        List.of(List.of(names)),
        List.of(List.of(names)),
        span);
  }

  /**
   * An evaluator whose result is null when the expression fails for want of a field. Any other
   * failure rejects the record.
   */
  public static Evaluator evaluator(Expression expression) {
    if (isPath(expression)) {
      String[] names = names(expression.source());
      return scope -> follow(names, scope);
    }
    return TextTests.before(expression.source(), Interpreted.of(expression));
  }

  /** Whether it only names a value. */
  public static boolean isPath(Expression expression) {
    return PATH.matcher(expression.source()).matches();
  }

  private static String[] names(String path) {
    return NAME.matcher(path)
        .results()
        .map(MatchResult::group)
        .map(name -> name.startsWith("`") ? name.substring(1, name.length() - 1) : name)
        .map(name -> name.replace("``", "`"))
        .toArray(String[]::new);
  }

  static Value follow(String[] names, Scope scope) {
    Value value = scope.variable(names[0]);
    for (int i = 1; i < names.length; i++) {
      value = value instanceof Struct struct ? struct.get(names[i]) : Value.NULL;
    }
    return value;
  }

  /** Apart from its parent, so that a manifest with only paths loads no CEL class. */
  private static final class Interpreted {
    /** How a parser words its failure on an empty text. That of durations does not tell. */
    private static final Pattern EMPTY_TEXT = Pattern.compile("\"\"|''|empty|\\[]|duration");

    private Interpreted() {}

    static Evaluator of(Expression expression) {
      Cel.Planned planned = Cel.plan(expression);
      CelRuntime.Program program = planned.program();
      Evaluator plain =
          scope -> {
            CelValues values = new CelValues();
            CelVariableResolver variables =
                name -> Optional.of(values.variable(scope.variable(name)));
            try {
              return CelValues.fromCel(program.eval(variables));
            } catch (CelEvaluationException e) {
              if (lacksInput(e, values)) {
                Optional<Rejection> mixture =
                    values.readDigits()
                        ? planned.mixtures().find(program, variables)
                        : Optional.empty();
                if (mixture.isPresent()) {
                  throw mixture.get();
                }
                return Value.NULL;
              }
              throw Rejection.of("expression", new Advice(expression, e, scope).reason());
            }
          };
      return scope -> planned.equalities().evaluate(plain, scope);
    }

    /** A blank field excuses only a failure that it can have caused. */
    private static boolean lacksInput(CelEvaluationException failure, CelValues values) {
      return switch (failure.getErrorCode()) {
        case ATTRIBUTE_NOT_FOUND -> true;
        case DIVIDE_BY_ZERO, NUMERIC_OVERFLOW -> false;
        case BAD_FORMAT ->
            values.readBlank() && EMPTY_TEXT.matcher(String.valueOf(failure.getMessage())).find();
        default -> values.readBlank();
      };
    }
  }
}
