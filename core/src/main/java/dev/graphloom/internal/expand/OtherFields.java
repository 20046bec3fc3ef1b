package dev.graphloom.internal.expand;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import java.util.List;
import java.util.stream.Stream;

/** Takes the fields that no property declares, for a step with {@code other_fields}. */
final class OtherFields {
  private OtherFields() {}

  static void take(Step.Extraction extraction, Occurrence vertex, Level level) {
    Step.OtherFields rule = requireNonNull(extraction.otherFields());
    String nested = rule.of();
    Value source = nested == null ? level.view(level.moment) : level.get(nested, level.moment);
    if (!(source instanceof Struct fields)) {
      if (nested != null && vertex.shape.position(nested) < 0) {
        vertex.leave(new Leftover(Leftover.Cause.NO_FIELDS, nested, source));
      }
      return;
    }
    Struct.Builder others = vertex.otherFields.toBuilder();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.name(i);
      Value value = fields.value(i);
      if (value.isNull() || rule.except().contains(field)) {
        continue;
      }
      if (nested != null || !isUsed(field, value, extraction, vertex.shape, level)) {
        others.put(rule.prefix() + field, value);
      } else if (isPassedOver(field, extraction, rule, vertex.shape)) {
        vertex.leave(new Leftover(Leftover.Cause.PASSED_OVER, field, value));
      }
    }
    vertex.otherFields = others.build();
  }

  private static boolean isUsed(
      String field, Value value, Step.Extraction extraction, Shape shape, Level level) {
    if (extraction.from().containsValue(field)
        || (shape.position(field) >= 0 && !extraction.maps(field))) {
      return true;
    }
    return PropertyValues.holdsObjects(value)
        && level.steps.descends().stream()
            .anyMatch(descend -> descend.anyKey() || descend.keys().contains(field));
  }

  /** With a prefix the field would not be this property, so leaving that out does not mean it. */
  private static boolean isPassedOver(
      String field, Step.Extraction extraction, Step.OtherFields rule, Shape shape) {
    int position = shape.position(field);
    return position >= 0
        && (!shape.properties.get(position).parts().isEmpty()
            || (!rule.prefix().isEmpty() && !extraction.takes(field)));
  }

  /** Rejects the record if the vertex would be written without a value that nothing else takes. */
  static void requireNoLoss(Occurrence vertex, Taken taken) {
    for (Leftover leftover : vertex.leftovers) {
      if (!isTakenElsewhere(leftover, vertex, taken)) {
        throw leftover.rejection(vertex.shape.subject);
      }
    }
  }

  private static boolean isTakenElsewhere(Leftover leftover, Occurrence vertex, Taken taken) {
    return switch (leftover.cause()) {
      case NESTED -> taken.has(leftover.value());
      case NAME_TAKEN -> hasAnotherPlace(leftover, vertex, taken);
      case PASSED_OVER ->
          taken.has(vertex.level.fields, leftover.name(), leftover.value())
              || isHeld(leftover.name(), leftover.value(), vertex.level);
      case NO_FIELDS -> false;
    };
  }

  private static boolean hasAnotherPlace(Leftover leftover, Occurrence vertex, Taken taken) {
    Step.OtherFields rule = vertex.extraction().otherFields();
    if (rule == null || !leftover.name().startsWith(rule.prefix())) {
      return false;
    }
    String field = leftover.name().substring(rule.prefix().length());
    Level level = vertex.level;
    // The leftover of an object is its JSON text.
    Value read = vertex.otherFields.get(leftover.name());
    if (PropertyValues.holdsObjects(read)) {
      return taken.has(read);
    }

    return isHeld(field, leftover.value(), level)
        || (isComputedFrom(vertex, leftover.name(), rule.path(field))
            && taken.has(
                rule.of() == null ? level.fields : level.get(rule.of()), field, leftover.value()));
  }

  private static boolean isHeld(String property, Value value, Level level) {
    return level.made.stream()
        .anyMatch(
            other ->
                other.shape.position(property) >= 0
                    && value.equals(other.taken[other.shape.position(property)]));
  }

  private static boolean isComputedFrom(Occurrence vertex, String property, List<String> path) {
    Steps level = vertex.level.steps;
    String field = vertex.extraction().from().getOrDefault(property, property);
    return Stream.concat(
            FieldUse.origins(level, field).stream(),
            level.lets().stream()
                .filter(let -> let.name().equals(field))
                .flatMap(let -> let.expression().reads().stream()))
        .map(origin -> origin.get(0).equals("this") ? origin.subList(1, origin.size()) : origin)
        .anyMatch(origin -> vertex.extraction().maps(property) && origin.equals(path));
  }
}
