package dev.graphloom.internal.compile;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Condition;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the filter language that vertices, tables and {@code when} share. */
final class FilterCompiler {
  private static final Section FILTER = Grammar.section("filter");

  private static final List<String> COMBINERS = List.copyOf(Grammar.section("combiners").keys());
  private static final List<String> FORMS =
      Stream.concat(Stream.of("field", "deps"), COMBINERS.stream()).toList();
  private static final List<String> METHODS =
      List.of("__eq__", "__ne__", "__gt__", "__ge__", "__lt__", "__le__");
  private static final List<String> SYMBOLS =
      List.of("==", "!=", ">", ">=", "<", "<=", "IN", "IS_NULL", "IS_NOT_NULL");

  /** In the order of the spellings above. */
  private static final List<Condition.Operator> OPERATORS =
      List.of(
          Condition.Operator.EQ,
          Condition.Operator.NE,
          Condition.Operator.GT,
          Condition.Operator.GE,
          Condition.Operator.LT,
          Condition.Operator.LE,
          Condition.Operator.IN,
          Condition.Operator.IS_NULL,
          Condition.Operator.IS_NOT_NULL);

  private final Diagnostics problems;
  private final Function<Node, Value> values;
  private final Consumer<Node.Scalar> fieldCheck;

  /**
   * Makes a compiler.
   *
   * @param values reads the value of a test, filling in parameters
   * @param fieldCheck sees each field name, and reports those that cannot be
   */
  FilterCompiler(
      Diagnostics problems, Function<Node, Value> values, Consumer<Node.Scalar> fieldCheck) {
    this.problems = problems;
    this.values = values;
    this.fieldCheck = fieldCheck;
  }

  Condition compile(Node node) {
    if (node instanceof Node.Sequence list) {
      return listForm(list);
    }
    Fields fields = Fields.of(withLowerCaseCombiners(node), FILTER, problems);
    String combiner = fields.oneOf(FORMS.toArray(String[]::new));
    if (combiner.equals("deps")) {
      return combine(
          fields.choice(fields.require("operator"), "and", COMBINERS.toArray(String[]::new)),
          fields,
          "deps");
    }
    if (COMBINERS.contains(combiner)) {
      return combine(combiner, fields, combiner);
    }
    Node.Scalar field = fields.scalar(fields.require("field"));
    Node.Scalar operator =
        fields.scalar(fields.require(fields.oneOf("cmp_operator", "foo", "operator")));
    return test(field, operator, fields.node("value"));
  }

  private Condition listForm(Node.Sequence list) {
    List<Node> items = list.items();
    if (items.size() == 3
        && items.get(0) instanceof Node.Scalar operator
        && items.get(2) instanceof Node.Scalar field) {
      return test(field, operator, items.get(1));
    }
    problems.report(
        Code.WRONG_SHAPE, list.span(), "a filter written as a list is [operator, value, field]");
    return Condition.ALWAYS;
  }

  private Condition combine(String combiner, Fields fields, String key) {
    List<Condition> parts = fields.items(key).stream().map(this::compile).toList();
    if (combiner.equals("and") || combiner.equals("or")) {
      return combiner.equals("and") ? new Condition.All(parts) : new Condition.Any(parts);
    }
    boolean negates = combiner.equals("not");
    if (parts.size() != (negates ? 1 : 2)) {
      problems.report(
          Code.WRONG_SHAPE,
          fields.span(key),
          "`" + combiner + "` takes exactly " + (negates ? "one filter" : "two filters"));
      return Condition.ALWAYS;
    }
    Condition negated = new Condition.Not(parts.get(0));
    return negates ? negated : new Condition.Any(List.of(negated, parts.get(1)));
  }

  private Condition test(
      Node.@Nullable Scalar field, Node.@Nullable Scalar operator, @Nullable Node operand) {
    if (field == null || operator == null) {
      return Condition.ALWAYS;
    }
    fieldCheck.accept(field);
    int position =
        Math.max(
            METHODS.indexOf(operator.text()),
            SYMBOLS.indexOf(operator.text().toUpperCase(Locale.ROOT)));
    if (position < 0) {
      problems.unknown(
          Code.BAD_VALUE,
          operator.span(),
          "operator",
          operator.text(),
          Stream.concat(METHODS.stream(), SYMBOLS.stream()).toList());
      return Condition.ALWAYS;
    }
    Condition.Operator test = OPERATORS.get(position);
    Value value = operand == null ? Value.NULL : values.apply(operand);
    if (test == Condition.Operator.IN) {
      value =
          value instanceof Value.Items || value.isNull() ? value : new Value.Items(List.of(value));
    } else if (value instanceof Value.Items items && items.values().size() == 1) {
      value = items.values().get(0);
    }
    if (value.isNull()
        && test != Condition.Operator.IS_NULL
        && test != Condition.Operator.IS_NOT_NULL) {
      problems.report(
          Code.MISSING_KEY,
          operator.span(),
          "`" + operator.text() + "` needs a `value` to compare with",
          "to test for null, use IS_NULL or IS_NOT_NULL");
    }
    return new Condition.Test(field.text(), test, value);
  }

  private static Node withLowerCaseCombiners(Node node) {
    if (!(node instanceof Node.Mapping mapping)) {
      return node;
    }
    return new Node.Mapping(
        mapping.pairs().stream()
            .map(
                pair -> {
                  String lower = pair.key().text().toLowerCase(Locale.ROOT);
                  return COMBINERS.contains(lower)
                      ? new Node.Pair(Node.Scalar.of(lower, pair.key().span()), pair.value())
                      : pair;
                })
            .toList(),
        mapping.span());
  }
}
