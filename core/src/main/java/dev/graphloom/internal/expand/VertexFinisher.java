package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.Property;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Completes the vertices of a walked record: converts, filters, and gives each its identity. */
final class VertexFinisher {
  private final PropertyValues values;
  private final Conditions conditions;
  private final Labeller labeller;
  private final List<PropertyValues.Owner> owners;
  private final Uptake uptake;

  VertexFinisher(List<Shape> shapes, PropertyValues values, Conditions conditions, Uptake uptake) {
    this.uptake = uptake;
    this.values = values;
    this.conditions = conditions;
    this.labeller = new Labeller(shapes, values.store);
    this.owners =
        shapes.stream()
            .map(
                shape ->
                    new PropertyValues.Owner(
                        shape.subject,
                        shape.properties,
                        shape.type.identity(),
                        shape.type.objects(),
                        shape.type.span()))
            .toList();
  }

  /** The vertices are in the order of their paths. */
  void finish(
      Level top, List<Occurrence> vertices, Function<Occurrence, String> ids, Expansion out) {
    vertices.forEach(vertex -> convert(vertex, out));
    Taken taken = null;
    for (Occurrence vertex : vertices) {
      if (vertex.generated) {
        fillId(vertex, ids.apply(vertex));
        identify(vertex);
      }
      complete(vertex, out);
      if (!vertex.leftovers.isEmpty() && vertex.skipped == null && !vertex.lookupOnly) {
        taken = taken == null ? uptake.of(top) : taken;
        OtherFields.requireNoLoss(vertex, taken);
      }
    }
    for (Occurrence vertex : vertices) {
      List<Occurrence> neighbours = vertex.location.vertices;
      if (neighbours.size() > 1 && neighbours.get(0) == vertex) {
        uniteEqual(neighbours);
      }
    }
  }

  void convert(Occurrence vertex, Expansion out) {
    Shape shape = vertex.shape;
    @Nullable Value[] taken = vertex.taken;
    PropertyValues.Owner owner = owners.get(shape.type.index());
    Struct labels = shape.type.labels().isEmpty() ? null : Labeller.withdraw(vertex);
    Struct properties = values.of(owner, taken, vertex.otherFields, vertex::leave);
    for (int i = 0; i < taken.length; i++) {
      Property property = shape.properties.get(i);
      // Other defaults wait for the merge, or they would replace the values of other records.
      if (!property.fallback().isNull()
          && (shape.identifies[i] || property.merge() == MergeRule.COUNT)
          && properties.get(property.name()).isBlank()) {
        Value fallback = property.merge() == MergeRule.COUNT ? Value.of(1) : property.fallback();
        properties = properties.toBuilder().put(property.name(), fallback).build();
      }
    }
    vertex.properties = properties;
    for (Condition filter : vertex.lookupOnly ? List.<Condition>of() : shape.type.filters()) {
      if (!conditions.holds(filter, properties::get, properties::get)) {
        vertex.skipped = Skip.FILTERED;
        return;
      }
    }
    Value id = properties.get(shape.type.identity().get(0));
    if (shape.type.ids() instanceof IdRule.Generated rule) {
      vertex.generated = id.isBlank() && !vertex.lookupOnly;
      if (rule.assigned() && !id.isBlank() && !Conversions.isUuid(id)) {
        throw Rejection.of(
            "conversion", "the id " + Values.show(id) + " of " + shape.subject + " is not a UUID");
      }
    } else if (id.isBlank()) {
      String digest = DigestIds.of(shape.type.ids(), properties);
      if (digest != null) {
        fillId(vertex, digest);
      }
    }
    if (vertex.generated
        || (!vertex.lookupOnly && Keys.of(shape.type.identity(), vertex.properties) != null)) {
      vertex.properties = values.storable(owner, vertex.properties, out);
      if (labels != null) {
        vertex.properties = labeller.label(shape, labels, vertex.properties);
      }
    }
    if (!vertex.generated) {
      identify(vertex);
    }
  }

  private static void fillId(Occurrence vertex, String id) {
    String field = vertex.type().identity().get(0);
    vertex.properties = vertex.properties.toBuilder().put(field, Value.of(id)).build();
  }

  private static void identify(Occurrence vertex) {
    List<String> identity = vertex.type().identity();
    Struct key = Keys.of(identity, vertex.properties);
    if (key != null) {
      Keys.check(vertex.shape.subject, key);
      vertex.key = key;
    } else {
      boolean partial =
          identity.stream().anyMatch(field -> !vertex.properties.get(field).isBlank());
      boolean empty = vertex.properties.values().stream().allMatch(Value::isBlank);
      vertex.skipped = partial ? Skip.PARTIAL_IDENTITY : empty ? Skip.NO_VALUE : Skip.NO_IDENTITY;
    }
  }

  private void complete(Occurrence vertex, Expansion out) {
    Shape shape = vertex.shape;
    vertex.atLocation = vertex.properties;
    if (vertex.lookupOnly) {
      return;
    }
    if (vertex.skipped != Skip.FILTERED) {
      checkRequired(vertex);
    }
    if (vertex.skipped != null) {
      out.skip(shape.subject, vertex.skipped, vertex.span(), () -> describe(vertex));
      return;
    }

    for (int i = 0; i < shape.indexed.size(); i++) {
      values.store.checkIndexKey(shape.indexed.get(i), vertex.properties);
    }
    vertex.order = out.vertices().size();
    out.vertices().add(vertex);
  }

  /** A step that only mentions a vertex by its key cannot be held to the other properties. */
  private static void checkRequired(Occurrence vertex) {
    Shape shape = vertex.shape;
    for (int i = 0; i < shape.properties.size(); i++) {
      Property property = shape.properties.get(i);
      if (property.required()
          && property.fallback().isNull()
          && vertex.properties.get(property.name()).isBlank()
          && (shape.identifies[i]
              || (vertex.skipped == null && vertex.canSupply(property.name())))) {
        throw PropertyValues.missing(shape.subject, property);
      }
    }
  }

  private static String describe(Occurrence vertex) {
    Value shown = vertex.properties.isEmpty() ? vertex.level.value : vertex.properties;
    return Values.show(shown) + (vertex.path().isEmpty() ? "" : " at " + vertex.path());
  }

  private static void uniteEqual(List<Occurrence> neighbours) {
    if (!mayShareAType(neighbours)) {
      return;
    }
    Map<ByteBuffer, Occurrence> first = new HashMap<>();
    for (Occurrence vertex : neighbours) {
      if (vertex.skipped == null && !vertex.generated) {
        Occurrence earlier = first.putIfAbsent(Keys.canonical(vertex.type(), vertex.key), vertex);
        if (earlier != null) {
          vertex.earlier = earlier;
          earlier.atLocation = earlier.atLocation.toBuilder().putAll(vertex.properties).build();
        }
      }
    }
  }

  private static boolean mayShareAType(List<Occurrence> vertices) {
    long types = 0;
    for (int i = 0; i < vertices.size(); i++) {
      types |= 1L << vertices.get(i).type().index();
    }
    return Long.bitCount(types) < vertices.size();
  }
}
