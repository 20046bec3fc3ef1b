package dev.graphloom.internal.compile;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.plan.VertexType;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns of conditions and expressions that cannot mean what their author thinks. */
record ExpressionLint(Plan plan, Diagnostics problems) {
  private static final Pattern TEXT_LITERAL =
      Pattern.compile("\"(\\\\.|[^\"\\\\])*+\"|'(\\\\.|[^'\\\\])*+'");
  private static final String COMPARES = "\\s*(?:[=!<>]=|[<>]|\\bin\\s*\\[)\\s*";

  void run() {
    for (Resource resource : plan.resources()) {
      check(resource, resource.where(), resource.span(), computed(resource.pipeline(), Set.of()));
      checkLevel(resource, resource.pipeline(), Set.of());
    }
  }

  /** Only the levels that run on the record itself, whose fields the connectors describe. */
  private void checkLevel(Resource resource, Steps level, Set<String> inherited) {
    Set<String> computed = computed(level, inherited);
    level.own().forEach(step -> check(resource, step.when(), step.span(), computed));
    level.lets().forEach(let -> check(resource, let.expression(), computed));
    for (Step.MakeVertex step : level.vertices()) {
      VertexType type = plan.schema().vertex(step.type());
      type.filters().stream()
          .flatMap(ExpressionLint::leaves)
          .forEach(filter -> checkFilter(resource, step, type, filter, computed));
    }
    level.descends().stream()
        .filter(
            step -> !step.anyKey() && step.keys().isEmpty() && step.cut() instanceof Step.Cut.None)
        .forEach(group -> checkLevel(resource, group.pipeline(), computed));
  }

  private static Set<String> computed(Steps level, Set<String> inherited) {
    return Stream.concat(inherited.stream(), level.own().flatMap(FieldUse::outputs))
        .collect(Collectors.toSet());
  }

  private void checkFilter(
      Resource resource,
      Step.MakeVertex step,
      VertexType type,
      Condition filter,
      Set<String> computed) {
    if (!step.lookupOnly() && filter instanceof Condition.Test test && wantsNumber(test)) {
      Property property = type.property(test.field());
      String field = step.extraction().from().getOrDefault(test.field(), test.field());
      if (property != null
          && property.type() == ValueType.ANY
          && isText(resource, field, computed)) {
        textAgainstNumber(
            step.span(),
            field,
            "a filter of `" + type.name() + "`",
            "declare the property's `type`");
      }
    }
  }

  private void check(Resource resource, Condition condition, Span span, Set<String> computed) {
    for (Condition leaf : leaves(condition).toList()) {
      if (leaf instanceof Condition.Holds holds) {
        check(resource, holds.expression(), computed);
      } else if (leaf instanceof Condition.Test test
          && wantsNumber(test)
          && isText(resource, test.field(), computed)) {
        textAgainstNumber(
            span,
            test.field(),
            "a condition",
            "quote the value, or convert the field with `types`");
      }
    }
  }

  private void check(Resource resource, Expression expression, Set<String> computed) {
    String code = TEXT_LITERAL.matcher(expression.source()).replaceAll("''");
    for (String field : expression.fields()) {
      Pattern comparison =
          Pattern.compile(
              "(?<![\\w.])("
                  + field
                  + COMPARES
                  + "-?\\d|\\d[\\d.]*"
                  + COMPARES
                  + field
                  + "(?![\\w.\\[]))");
      if (isText(resource, field, computed) && comparison.matcher(code).find()) {
        textAgainstNumber(
            expression.span(),
            field,
            "this",
            "write `int(" + field + ")` or `double(" + field + ")`");
      }
    }
    for (String name : List.of("parent", "key")) {
      if (expression.variables().contains(name)) {
        problems.report(
            Code.NOT_APPLIED,
            expression.span(),
            "`" + name + "` is always null here, since nothing lies above the record",
            "a field of that name is `this." + name + "`");
      }
    }
  }

  private void textAgainstNumber(Span span, String field, String what, String help) {
    problems.report(
        Code.TEXT_AGAINST_NUMBER,
        span,
        "`"
            + field
            + "` is text, like every field of CSV and XML, and "
            + what
            + " compares it with a number",
        help);
  }

  private static boolean isText(Resource resource, String field, Set<String> computed) {
    return !computed.contains(field)
        && !resource.casts().containsKey(field)
        && !resource.connectors().isEmpty()
        && resource.connectors().stream().allMatch(Connector::yieldsOnlyText);
  }

  private static boolean wantsNumber(Condition.Test test) {
    return test.value() instanceof Value.Items list
        ? !list.values().isEmpty() && list.values().stream().allMatch(Values::isNumber)
        : Values.isNumber(test.value());
  }

  private static Stream<Condition> leaves(Condition condition) {
    if (condition instanceof Condition.All all) {
      return all.parts().stream().flatMap(ExpressionLint::leaves);
    }
    if (condition instanceof Condition.Any any) {
      return any.parts().stream().flatMap(ExpressionLint::leaves);
    }
    return condition instanceof Condition.Not not ? leaves(not.part()) : Stream.of(condition);
  }
}
