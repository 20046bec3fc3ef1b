package dev.graphloom.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.expression.Expressions;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.Guarded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The manifest's parameters with their values, and {@code ${name}} where it stands for one. */
record Params(Struct values, Struct secrets, Diagnostics problems) {
  static final Pattern REFERENCE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

  /** A parameter's value, after reporting it if it is not declared. */
  Value get(String name, Span span) {
    if (secrets.has(name)) {
      problems.report(
          Code.BAD_PARAM,
          span,
          "the parameter `" + name + "` is secret, and here it could be shown or stored",
          "a secret may stand in an API's `path`, `params` and `headers`, in `endpoint_url`, and in the query of a file's web address");
      return Value.of("");
    }
    if (!values.has(name)) {
      problems.unknown(Code.BAD_PARAM, span, "parameter", name, values.names());
      return Value.of("");
    }
    return values.get(name);
  }

  /** The text with each parameter filled in, after {@code escape} has made its value literal. */
  String fill(Node.Scalar text, UnaryOperator<String> escape) {
    return REFERENCE
        .matcher(text.text())
        .replaceAll(
            found ->
                Matcher.quoteReplacement(escape.apply(get(found.group(1), text.span()).asText())));
  }

  /** As {@link #fill}, for a text that goes to a server and may hold secrets. */
  Guarded guarded(Node.Scalar text, UnaryOperator<String> escape) {
    Map<String, Value> used = new HashMap<>();
    REFERENCE
        .matcher(text.text())
        .results()
        .map(found -> found.group(1))
        .distinct()
        .forEach(
            name -> used.put(name, secrets.has(name) ? secrets.get(name) : get(name, text.span())));
    Function<MatchResult, String> actual =
        found ->
            Matcher.quoteReplacement(
                escape.apply(requireNonNull(used.get(found.group(1))).asText()));
    return new Guarded(
        REFERENCE
            .matcher(text.text())
            .replaceAll(
                found ->
                    secrets.has(found.group(1))
                        ? Matcher.quoteReplacement(found.group())
                        : actual.apply(found)),
        REFERENCE.matcher(text.text()).replaceAll(actual),
        used.keySet().stream()
            .filter(secrets::has)
            .map(name -> secrets.get(name).asText())
            .toList());
  }

  /** Whether a condition over the parameters alone holds; true after reporting a bad one. */
  boolean satisfy(Node.Scalar condition) {
    try {
      Expression expression = Expressions.check(condition.text(), true, condition.span());
      if (!List.of("params").containsAll(expression.variables())) {
        throw new IllegalArgumentException(
            "it is settled before any record is read, so it can use only `params`");
      }
      return !checkMembers(expression)
          || Expressions.evaluator(expression).evaluate(name -> values).equals(Value.of(true));
    } catch (IllegalArgumentException | Rejection e) {
      problems.report(
          Code.BAD_EXPRESSION,
          condition.span(),
          "this condition is not valid: " + Printable.shorten(String.valueOf(e.getMessage()), 200));
      return true;
    }
  }

  /**
   * Whether each parameter that the expression names is declared, after reporting any that is not.
   */
  boolean checkMembers(Expression expression) {
    List<String> unknown =
        expression.members().stream()
            .filter(member -> member.startsWith("params."))
            .map(member -> member.substring("params.".length()))
            .filter(name -> !values.has(name))
            .toList();
    unknown.forEach(name -> get(name, expression.span()));
    return unknown.isEmpty();
  }

  /** The entries of a mapping as data. */
  Struct values(List<Node.Pair> pairs) {
    Struct.Builder fields = Struct.builder();
    pairs.forEach(pair -> fields.put(pair.key().text(), value(pair.value())));
    return fields.build();
  }

  /** The node as data. A value that is exactly {@code ${name}} is that parameter, with its type. */
  Value value(Node node) {
    if (node instanceof Node.Sequence list) {
      return new Value.Items(list.items().stream().map(this::value).toList());
    }
    if (node instanceof Node.Scalar scalar && scalar.value() instanceof Value.Text) {
      Matcher whole = REFERENCE.matcher(scalar.text());
      return whole.matches()
          ? get(whole.group(1), scalar.span())
          : Value.of(fill(scalar, text -> text));
    }
    return node.value();
  }
}
