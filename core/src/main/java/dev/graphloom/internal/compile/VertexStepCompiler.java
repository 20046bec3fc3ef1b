package dev.graphloom.internal.compile;

import dev.graphloom.internal.convert.PointFields;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.plan.VertexType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles vertex steps and vertex routers. */
record VertexStepCompiler(Context context) {
  Optional<Step> vertex(Fields step, Condition when) {
    VertexType type = context.vertex(step.scalar(step.require("vertex")));
    String from = step.oneOf("from", "from_doc");
    Map<String, String> single = new LinkedHashMap<>();
    Map<String, Map<String, String>> parts = new LinkedHashMap<>();
    for (Node.Pair mapped : step.pairs(from)) {
      String name = mapped.key().text();
      Property property = type == null ? null : type.property(name);
      if (mapped.value() instanceof Node.Sequence list
          && property != null
          && property.type() == ValueType.POINT) {
        List<String> fields = step.scalarsOf(list, from).stream().map(Node.Scalar::text).toList();
        parts.put(
            name,
            PointFields.listed(fields, property.spelling().axes(), list.span(), step.problems()));
      } else {
        Stream.ofNullable(step.scalarOf(mapped.value(), from))
            .forEach(field -> single.put(name, field.text()));
      }
    }
    Step.Extraction extraction = extraction(step, single, parts);
    if (type == null) {
      return Optional.empty();
    }
    step.pairs(from).forEach(mapped -> context.hasProperty(type, mapped.key()));
    if (extraction.otherFields() == null) {
      step.scalars("keep_fields").stream()
          .filter(
              kept ->
                  !FieldUse.fields(type.properties()).contains(kept.text())
                      && !extraction.from().containsValue(kept.text()))
          .forEach(
              kept ->
                  context
                      .problems()
                      .report(
                          isSlip(kept.text(), type, extraction) ? Code.NOT_APPLIED : Code.IGNORED,
                          kept.span(),
                          "`" + type.name() + "` has no property `" + kept.text() + "` to keep",
                          PropertyCompiler.nearest(kept.text(), type.properties())));
    }
    return Optional.of(
        new Step.MakeVertex(
            type.index(),
            extraction,
            step.text("role"),
            step.flag("lookup_only", false),
            when,
            step.span()));
  }

  Optional<Step> router(Fields step, Condition when) {
    String typeField = step.text(step.require("type_field"));
    step.pairs("type_map")
        .forEach(entry -> context.vertex(step.scalarOf(entry.value(), "type_map")));
    Map<String, Step.Extraction> byType = new LinkedHashMap<>();
    for (Node.Pair entry : step.pairs("vertex_from_map")) {
      VertexType type = context.vertex(entry.key());
      if (type != null) {
        step.pairsOf(entry.value(), "vertex_from_map")
            .forEach(mapped -> context.hasProperty(type, mapped.key()));
        byType.put(
            type.name(),
            extraction(step, step.textMapOf(entry.value(), "vertex_from_map"), Map.of()));
      }
    }
    Step.Extraction usual =
        extraction(step, step.textMap(step.oneOf("from", "from_doc")), Map.of());
    return Optional.ofNullable(typeField)
        .map(
            field ->
                new Step.Route(
                    field,
                    step.textMap("type_map"),
                    step.text("role", field),
                    usual,
                    Collections.unmodifiableMap(byType),
                    when,
                    step.span()));
  }

  private static Step.Extraction extraction(
      Fields step, Map<String, String> from, Map<String, Map<String, String>> parts) {
    boolean mappedOnly = step.choice("extraction_scope", "full").equals("mapped_only");
    return new Step.Extraction(
        from,
        parts,
        step.has("keep_fields") ? step.texts("keep_fields") : null,
        mappedOnly,
        otherFields(step));
  }

  /** Whether the name surely stands for a property that the step now leaves empty. */
  private static boolean isSlip(String kept, VertexType type, Step.Extraction extraction) {
    return FieldUse.fields(type.properties()).stream()
        .anyMatch(
            name ->
                Nearest.isSlip(kept, name) && !extraction.takes(name) && !extraction.maps(name));
  }

  private static Step.@Nullable OtherFields otherFields(Fields step) {
    if (!(step.node("other_fields") instanceof Node.Mapping)) {
      return step.flag("other_fields", false) ? new Step.OtherFields(null, "", List.of()) : null;
    }
    Fields other = step.section("other_fields", Sections.OTHER_FIELDS);
    return new Step.OtherFields(other.text("of"), other.text("prefix", ""), other.texts("except"));
  }
}
