package dev.graphloom.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognizes each spelling of a step, and sorts a pipeline's steps into the order they run in. */
final class StepCompiler {
  private static final List<String> WRAPPERS = List.copyOf(Grammar.section("step_kinds").keys());
  private static final List<String> OPENERS =
      Stream.concat(
              WRAPPERS.stream(), Stream.of("vertex", "key", "keys", "any_key", "rename", "call"))
          .toList();
  private static final List<String> FLAT_KINDS =
      List.of("vertex", "descend", "transform", "edge", "vertex_router");

  private final Context context;
  private final CallCompiler calls;
  private final VertexStepCompiler vertices;
  private final PairCompiler pairs;
  private final ConnectCompiler connects;

  private record Written(Section kind, Fields fields) {}

  StepCompiler(Context context, CallCompiler calls, Step.Ambiguity onAmbiguous) {
    this.context = context;
    this.calls = calls;
    this.vertices = new VertexStepCompiler(context);
    this.pairs = new PairCompiler(context, onAmbiguous);
    this.connects = new ConnectCompiler(context, onAmbiguous);
  }

  /**
   * Compiles the {@code pipeline} of a resource or descend.
   *
   * @param rolesAbove the roles that the enclosing levels give vertices
   */
  Steps compile(Fields owner, String path, List<String> rolesAbove) {
    boolean topLevel = path.isEmpty();
    List<Node> nodes = owner.items(owner.require(owner.oneOf("pipeline", "apply")));
    List<Written> written =
        nodes.stream().flatMap(node -> Stream.ofNullable(recognize(node))).toList();
    List<String> roles = written.stream().flatMap(step -> Stream.ofNullable(role(step))).toList();
    List<String> rolesInSight = Stream.concat(rolesAbove.stream(), roles.stream()).toList();
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < written.size(); i++) {
      Section kind = written.get(i).kind();
      Fields step = written.get(i).fields();
      Condition when = context.condition(step, "when", topLevel);
      if (kind.equals(Sections.STEP)) {
        steps.addAll(lets(step, when, topLevel));
      } else if (kind.equals(Sections.DESCEND)) {
        steps.add(descend(step, when, path, rolesInSight));
      } else if (kind.equals(Sections.TRANSFORM)) {
        steps.add(calls.compile(step, when, nextIdentity(written, i)));
      } else if (kind.equals(Sections.EDGE_STEP)) {
        steps.addAll(pairs.compile(step, when, roles));
      } else if (kind.equals(Sections.CONNECT)) {
        connects.compile(step, when, rolesInSight).ifPresent(steps::add);
      } else {
        (kind.equals(Sections.ROUTER) ? vertices.router(step, when) : vertices.vertex(step, when))
            .ifPresent(steps::add);
      }
    }
    return new Steps(
        path,
        only(steps, Step.Let.class),
        only(steps, Step.Descend.class),
        only(steps, Step.Transform.class),
        only(steps, Step.Route.class),
        only(steps, Step.MakeVertex.class),
        only(steps, Step.Pair.class),
        only(steps, Step.Connect.class));
  }

  private static <S extends Step> List<S> only(List<Step> steps, Class<S> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static @Nullable String role(Written step) {
    if (step.kind().equals(Sections.ROUTER)) {
      return step.fields().text("role", step.fields().text("type_field", ""));
    }
    return step.kind().equals(Sections.VERTEX_STEP) ? step.fields().text("role") : null;
  }

  private List<String> nextIdentity(List<Written> written, int position) {
    return Stream.concat(written.stream().skip(position), written.stream())
        .filter(step -> step.kind().equals(Sections.VERTEX_STEP))
        .findFirst()
        .flatMap(step -> context.schema().findVertex(step.fields().text("vertex", "")))
        .map(VertexType::identity)
        .orElse(List.of());
  }

  private @Nullable Written recognize(Node node) {
    Diagnostics problems = context.problems();
    if (!(node instanceof Node.Mapping step) || step.pairs().isEmpty()) {
      problems.report(
          Code.WRONG_SHAPE, node.span(), "a step must be a mapping, such as `vertex: Person`");
      return null;
    }
    for (String wrapper : WRAPPERS) {
      Node.Pair inner = step.find(wrapper);
      if (inner != null) {
        return unwrap(step, inner);
      }
    }
    String kind = flatKind(step);
    if (kind == null) {
      Node.Scalar first = step.pairs().get(0).key();
      problems.unknown(Code.UNKNOWN_KEY, first.span(), "kind of step", first.text(), OPENERS);
      return null;
    }
    if (!FLAT_KINDS.contains(kind) && !kind.equals("create_edge")) {
      problems.unknown(
          Code.BAD_VALUE,
          requireNonNull(step.find("type")).value().span(),
          "type of step",
          kind,
          FLAT_KINDS);
      return null;
    }
    Section section = kind.equals("vertex") ? Sections.VERTEX_STEP : under(kind);
    return new Written(section, Fields.of(step, section, problems));
  }

  private Written unwrap(Node.Mapping step, Node.Pair inner) {
    Fields outer = Fields.of(step, Sections.STEP, context.problems());
    outer.oneOf(WRAPPERS.toArray(String[]::new));
    Section section = under(inner.key().text());
    if (section.equals(Sections.STEP)) {
      return new Written(section, outer);
    }
    Node.Pair when = step.find("when");
    Node options = inner.value();
    if (when != null && options instanceof Node.Mapping mapping) {
      if (mapping.find("when") != null) {
        context
            .problems()
            .report(Code.DUPLICATE_KEY, when.key().span(), "this step has `when` twice");
      }
      options = mapping.over(new Node.Mapping(List.of(when), step.span()));
    }
    return new Written(section, Fields.of(options, section, context.problems()));
  }

  /** A wrapper without a section of its own, such as {@code let}, is read as part of the step. */
  private static Section under(String wrapper) {
    String shape = Sections.STEP.key(wrapper).shape();
    return shape.startsWith("@") ? Grammar.section(shape.substring(1)) : Sections.STEP;
  }

  private static @Nullable String flatKind(Node.Mapping step) {
    Node.Pair type = step.find("type");
    if (type != null) {
      return type.value().value().asText();
    }
    Predicate<String> hasAny =
        keys -> Arrays.stream(keys.split(" ", -1)).anyMatch(key -> step.find(key) != null);
    if (hasAny.test("vertex")) {
      return "vertex";
    }
    if (hasAny.test("type_field")) {
      return "vertex_router";
    }
    if (hasAny.test("rename call")) {
      return "transform";
    }
    if (hasAny.test("key keys any_key pipeline apply")) {
      return "descend";
    }
    return hasAny.test(
            "links source to target source_role target_role source_type_field target_type_field")
        ? "edge"
        : null;
  }

  private List<Step.Let> lets(Fields step, Condition when, boolean topLevel) {
    List<Step.Let> lets = new ArrayList<>();
    for (Node.Pair computed : step.pairs("let")) {
      Node.Scalar source = step.scalarOf(computed.value(), computed.key().text());
      Expression expression = source == null ? null : context.expression(source, false, topLevel);
      if (expression != null) {
        lets.add(new Step.Let(computed.key().text(), expression, when, computed.key().span()));
      }
    }
    return lets;
  }

  private Step.Descend descend(Fields step, Condition when, String path, List<String> roles) {
    List<String> keys = step.texts(step.oneOf("key", "keys"));
    boolean anyKey = step.flag("any_key", false);
    if (anyKey && !keys.isEmpty()) {
      step.oneOf("key", "keys", "any_key");
    }
    String name = anyKey ? "*" : keys.isEmpty() ? "[]" : String.join("|", keys);
    Steps pipeline = compile(step, path.isEmpty() ? name : path + "." + name, roles);
    return new Step.Descend(keys, anyKey, cut(step), step.text("as"), pipeline, when, step.span());
  }

  private Step.Cut cut(Fields step) {
    String key = step.oneOf("split", "split_regex", "extract", "parse");
    boolean keepSpaces = step.flag("keep_spaces", false);
    if (step.has("keep_spaces")
        && Stream.of("split", "split_regex")
            .noneMatch(cut -> step.has(cut) || step.isDamaged(cut))) {
      context
          .problems()
          .report(
              Code.IGNORED,
              step.keySpan("keep_spaces"),
              "`keep_spaces` has no effect without `split` or `split_regex`");
    }
    String text = key.equals("split") || key.equals("parse") ? step.text(key) : step.regex(key);
    if (text == null) {
      return new Step.Cut.None();
    }
    if (text.isEmpty()) {
      context.problems().report(Code.BAD_VALUE, step.span(key), "`" + key + "` cannot be empty");
    }
    if (key.equals("parse")) {
      step.choice("parse", "json");
      return new Step.Cut.Json();
    }
    if (key.equals("extract")) {
      Map<String, Integer> groups = Pattern.compile(text).namedGroups();
      return new Step.Cut.Matches(
          text, groups.keySet().stream().sorted(Comparator.comparing(groups::get)).toList());
    }
    return key.equals("split")
        ? new Step.Cut.At(text, keepSpaces)
        : new Step.Cut.AtPattern(text, keepSpaces);
  }
}
