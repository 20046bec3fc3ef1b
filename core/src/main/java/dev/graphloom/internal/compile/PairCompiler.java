package dev.graphloom.internal.compile;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles GraFlo's edge steps, and each entry of their {@code links}. */
record PairCompiler(Context context, Step.Ambiguity onAmbiguous) {
  /**
   * Compiles one step.
   *
   * @param roles those that its own level gives vertices
   */
  List<Step.Pair> compile(Fields step, Condition when, List<String> roles) {
    if (step.items("links").isEmpty()) {
      return pair(step, when, roles).stream().toList();
    }
    for (Node.Pair other :
        step.mapping().without(List.of("links", "when", "type", "description")).pairs()) {
      if (Sections.EDGE_STEP.keys().contains(other.key().text())) {
        context
            .problems()
            .report(
                Code.NOT_APPLIED,
                other.key().span(),
                "links inherit nothing, so `" + other.key().text() + "` has no effect here",
                "write it in each link");
      }
    }
    return step.sections("links", Sections.LINK).stream()
        .flatMap(
            link -> {
              List<Node.Pair> known =
                  link.mapping().pairs().stream()
                      .filter(pair -> Sections.LINK.keys().contains(pair.key().text()))
                      .toList();
              boolean sound = known.size() == link.mapping().pairs().size() && !known.isEmpty();
              return sound
                  ? pair(
                      Fields.of(link.mapping(), Sections.EDGE_STEP, context.problems()),
                      when,
                      roles)
                      .stream()
                  : Stream.empty();
            })
        .toList();
  }

  private Optional<Step.Pair> pair(Fields step, Condition when, List<String> roles) {
    boolean byRole =
        Stream.of("source_role", "source_type_field", "target_role", "target_type_field")
            .anyMatch(step::has);
    for (String key :
        byRole
            ? List.of(
                "match",
                "match_source",
                "match_target",
                "exclude_source",
                "exclude_target",
                "relation_from_key")
            : List.<String>of()) {
      if (step.has(key) && !step.value(key).equals(Value.of(false))) {
        context
            .problems()
            .report(
                Code.NOT_APPLIED,
                step.keySpan(key),
                "`" + key + "` has no effect on a step with a role end",
                "name the ends by their types, or give the step a `when`");
      }
    }
    Step.Side source = side(step, "source", "from", roles, byRole);
    Step.Side target = side(step, "target", "to", roles, byRole);
    Step.Relation relation = relation(step, !byRole && step.flag("relation_from_key", false));
    Map<String, Property> properties = PropertyCompiler.compile(step);
    properties.values().stream()
        .filter(property -> !property.equals(Property.plain(property.name(), property.span())))
        .forEach(
            property ->
                context
                    .problems()
                    .report(
                        Code.NOT_APPLIED,
                        property.span(),
                        "a step only names its properties, so the details of `"
                            + property.name()
                            + "` have no effect",
                        "declare it on the schema's edge"));
    List<Step.Weight> weights =
        step.sections("vertex_weights", Sections.WEIGHT).stream()
            .flatMap(weight -> Stream.ofNullable(weight(weight)))
            .toList();
    Step.Ambiguity ambiguity = step.choice("on_ambiguous", onAmbiguous);
    boolean strict = step.flag("strict_edge_types", false) && byRole;
    return source == null || target == null
        ? Optional.empty()
        : Optional.of(
            new Step.Pair(
                source,
                target,
                relation,
                List.copyOf(properties.keySet()),
                weights,
                ambiguity,
                strict,
                when,
                step.span()));
  }

  static Step.Relation relation(Fields step, boolean fromKey) {
    String name = step.text("relation");
    if (name != null) {
      PropertyCompiler.checkName(name, step.span("relation"), step.problems());
    }
    return new Step.Relation(
        name, step.text("relation_field"), step.textMap("relation_map"), fromKey);
  }

  private Step.@Nullable Side side(
      Fields step, String end, String alias, List<String> roles, boolean byRole) {
    String key = step.oneOf(alias, end, end + "_role", end + "_type_field");
    Node.Scalar name =
        step.isDamaged(end) || step.isDamaged(end + "_role")
            ? step.scalar(key)
            : step.scalar(step.require(key));
    if (name == null) {
      return null;
    }
    List<Integer> keys =
        context.schema().vertices().stream().map(type -> key(step, end + "_match", type)).toList();
    if (key.length() > end.length()) {
      if (!roles.contains(name.text())) {
        context
            .problems()
            .unknown(Code.UNKNOWN_ROLE, name.span(), "role of this level", name.text(), roles);
      }
      if (!keys.isEmpty() && keys.stream().allMatch(found -> found < 0)) {
        context
            .problems()
            .report(
                Code.UNKNOWN_IDENTITY, step.span(end + "_match"), "no vertex has such an identity");
      }
      return new Step.Side(-1, name.text(), List.of(name.text()), true, null, keys);
    }
    VertexType type = context.vertex(name);
    if (type == null) {
      return null;
    }
    if (keys.get(type.index()) < 0 && context.schemaComplete()) {
      List<String> names =
          Stream.concat(
                  Stream.of("identity"),
                  type.secondaryKeys().stream().map(VertexType.SecondaryKey::name))
              .toList();
      context
          .problems()
          .unknown(
              Code.UNKNOWN_IDENTITY,
              step.span(end + "_match"),
              "identity of `" + type.name() + "`",
              String.join(", ", step.texts(end + "_match")),
              names);
    }
    List<String> matches =
        byRole
            ? List.of()
            : Stream.of("match_" + end, "match")
                .flatMap(match -> Stream.ofNullable(step.text(match)))
                .toList();
    return new Step.Side(
        type.index(),
        null,
        matches,
        !byRole && step.has("match_" + end),
        byRole ? null : step.text("exclude_" + end),
        keys);
  }

  private static int key(Fields step, String key, VertexType type) {
    List<String> written = step.texts(key);
    if (written.isEmpty() || written.equals(List.of("identity"))) {
      return VertexType.PRIMARY;
    }
    for (int i = 0; i < type.secondaryKeys().size(); i++) {
      if (written.equals(List.of(type.secondaryKeys().get(i).name()))) {
        return i + 1;
      }
    }
    return written.equals(List.of("secondary")) && type.secondaryKeys().size() == 1
        ? 1
        : keyWithFields(type, written);
  }

  /** The identity or secondary key that has exactly these fields, in any order; else -1. */
  static int keyWithFields(VertexType type, Collection<String> fields) {
    return IntStream.rangeClosed(0, type.secondaryKeys().size())
        .filter(key -> Set.copyOf(type.keyFields(key)).equals(Set.copyOf(fields)))
        .findFirst()
        .orElse(-1);
  }

  private Step.@Nullable Weight weight(Fields weight) {
    VertexType type = context.vertex(weight.scalar(weight.require("name")));
    if (type == null) {
      return null;
    }
    String prefix = weight.flag("keep_vertex_name", true) ? type.name() : null;
    Map<String, String> names = new LinkedHashMap<>();
    weight.scalars("fields").stream()
        .filter(field -> context.hasProperty(type, field))
        .forEach(
            field ->
                names.put(
                    field.text(), prefix == null ? field.text() : prefix + "@" + field.text()));
    Stream.of("map", "filter")
        .flatMap(key -> weight.pairs(key).stream())
        .forEach(entry -> context.hasProperty(type, entry.key()));
    names.putAll(weight.textMap("map"));
    if (names.isEmpty()) {
      type.identity().forEach(field -> names.put(field, type.name() + "." + field));
    }
    return new Step.Weight(
        type.index(),
        Collections.unmodifiableMap(names),
        weight.value("filter") instanceof Struct filter ? filter : Struct.EMPTY);
  }
}
