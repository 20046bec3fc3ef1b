package dev.graphloom.internal.expand;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Lookalikes;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.expression.Expressions;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates conditions and expressions, each of which is compiled once. */
final class Conditions {
  private final IdentityHashMap<Expression, Expressions.Evaluator> evaluators =
      new IdentityHashMap<>();

  /** About a test of the current condition that failed only because a number or boolean is text. */
  private @Nullable Rejection doubt;

  Value evaluate(Expression expression, Expressions.Scope scope) {
    return evaluators.computeIfAbsent(expression, Expressions::evaluator).evaluate(scope);
  }

  boolean holds(Condition condition, Level level) {
    return (condition instanceof Condition.All all && all.parts().isEmpty())
        || holds(condition, level, level::get);
  }

  /** Rejects the record if the answer turns on whether a number or boolean is text. */
  boolean holds(Condition condition, Expressions.Scope scope, Function<String, Value> fields) {
    doubt = null;
    boolean holds = holds(condition, scope, fields, false);
    Rejection found = doubt;
    if (found != null && holds != holds(condition, scope, fields, true)) {
      throw found;
    }
    return holds;
  }

  private boolean holds(
      Condition condition,
      Expressions.Scope scope,
      Function<String, Value> fields,
      boolean lenient) {
    if (condition instanceof Condition.All all) {
      for (int i = 0; i < all.parts().size(); i++) {
        if (!holds(all.parts().get(i), scope, fields, lenient)) {
          return false;
        }
      }
      return true;
    }
    if (condition instanceof Condition.Any any) {
      return any.parts().stream().anyMatch(part -> holds(part, scope, fields, lenient));
    }
    if (condition instanceof Condition.Not not) {
      return !holds(not.part(), scope, fields, lenient);
    }
    if (condition instanceof Condition.Test test) {
      Value field = fields.apply(test.field());
      boolean passes = passes(field, test.operator(), test.value());
      Optional<Value> missed =
          passes ? Optional.empty() : missedLookalike(field, test.operator(), test.value());
      if (missed.isPresent()) {
        doubt = Lookalikes.rejection(test.field(), field, missed.get());
        return lenient;
      }
      return passes;
    }
    Expression expression = ((Condition.Holds) condition).expression();
    Value result = evaluate(expression, scope);
    if (!(result instanceof Value.Bool) && !result.isBlank()) {
      throw Rejection.of(
          "expression",
          "`" + expression.source() + "` must be true or false, and is " + Values.show(result));
    }
    return result instanceof Value.Bool flag && flag.value();
  }

  private static boolean passes(Value field, Condition.Operator operator, Value written) {
    if (field.isNull()) {
      return operator == Condition.Operator.IS_NULL;
    }
    Value other = likeField(field, written);
    boolean comparable = Values.comparable(field, other);
    return switch (operator) {
      case IS_NULL -> false;
      case IS_NOT_NULL -> true;
      case IN ->
          written instanceof Value.Items list
              && list.values().stream()
                  .anyMatch(item -> Values.same(field, likeField(field, item)));
      case EQ -> Values.same(field, other);
      case NE -> comparable && !Values.same(field, other);
      case GT -> comparable && Values.compare(field, other) > 0;
      case GE -> comparable && Values.compare(field, other) >= 0;
      case LT -> comparable && Values.compare(field, other) < 0;
      case LE -> comparable && Values.compare(field, other) <= 0;
    };
  }

  /** The written value with which the test would pass, were both of one kind. */
  private static Optional<Value> missedLookalike(
      Value field, Condition.Operator operator, Value written) {
    if (operator == Condition.Operator.IN && written instanceof Value.Items list) {
      return list.values().stream().filter(item -> Lookalikes.areEqual(field, item)).findFirst();
    }
    return Lookalikes.are(field, written)
            && passes(
                Lookalikes.spelled(field, written), operator, Lookalikes.spelled(written, field))
        ? Optional.of(written)
        : Optional.empty();
  }

  /** A manifest can only write a date or a duration as text. */
  private static Value likeField(Value field, Value written) {
    if (field instanceof Value.Duration && written instanceof Value.Text) {
      return Conversions.to(ValueType.DURATION, written, Spelling.USUAL);
    }
    if (!(field instanceof Value.Time time) || !(written instanceof Value.Text)) {
      return written;
    }
    Temporal when = time.value();
    ValueType type = when instanceof LocalDate ? ValueType.DATE : ValueType.TIME;
    if (when instanceof LocalDateTime) {
      type = ValueType.LOCAL_DATETIME;
    } else if (when instanceof ZonedDateTime) {
      type = ValueType.ZONED_DATETIME;
    }
    Value converted =
        Conversions.to(
            type,
            written,
            new Spelling(null, when instanceof ZonedDateTime ? "UTC" : null, null, List.of()));
    return when instanceof ZonedDateTime zoned
            && converted instanceof Value.Time other
            && other.value() instanceof ZonedDateTime bound
        ? new Value.Time(bound.withZoneSameInstant(zoned.getZone()))
        : converted;
  }
}
