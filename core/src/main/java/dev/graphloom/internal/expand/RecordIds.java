package dev.graphloom.internal.expand;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record's vertices their {@link GeneratedIds}. A field that a source added can reach a
 * vertex through any expression or transform, or as its owner's key. So where a record differs from
 * {@link Annotations#forIds}, the steps run on that as well, and each vertex takes the id of its
 * counterpart there.
 */
final class RecordIds {
  private final Plan plan;
  private final Resource resource;
  private final Limits limits;
  private final List<Shape> shapes;
  private final VertexFinisher finisher;
  private @Nullable Walker walker;

  private record Place(Span step, int type, String path) {
    Place(Occurrence vertex) {
      this(vertex.span(), vertex.type().index(), vertex.path());
    }
  }

  RecordIds(
      Plan plan, Resource resource, Limits limits, List<Shape> shapes, VertexFinisher finisher) {
    this.plan = plan;
    this.resource = resource;
    this.limits = limits;
    this.shapes = shapes;
    this.finisher = finisher;
  }

  /** To be asked once for each vertex that needs an id, in order. */
  Function<Occurrence, String> of(Value read, Value cleaned) {
    return read instanceof Struct record && !record.annotation().isEmpty()
        ? new Counterparts(record)
        : new GeneratedIds(cleaned)::of;
  }

  private Map<Place, Queue<String>> idsIn(Struct own) {
    if (walker == null) {
      // Its census is not kept.
      walker =
          new Walker(
              new Conditions(),
              new Cutter(limits.depth()),
              new Transforms(resource),
              new VertexSteps(plan.schema(), shapes),
              new FieldCensus(plan, resource));
    }
    Map<Place, Queue<String>> found = new HashMap<>();
    try {
      Value record = Cleaning.apply(resource, own);
      Level top = new Level(resource.pipeline(), record, plan.params());
      Expansion unused = new Expansion(Subject.resource(resource.name()), limits.recordElements());
      walker.compute(top);
      walker.walk(top, unused);
      List<Occurrence> vertices = new ArrayList<>();
      top.withAllBelow().forEach(level -> vertices.addAll(level.made));
      vertices.forEach(vertex -> finisher.convert(vertex, unused));
      GeneratedIds ids = new GeneratedIds(record);
      for (Occurrence vertex : vertices) {
        if (vertex.generated) {
          found
              .computeIfAbsent(new Place(vertex), place -> new ArrayDeque<>(1))
              .add(ids.of(vertex));
        }
      }
      return found;
    } catch (Rejection e) {
      // The steps cannot do without the added fields, so no vertex has a counterpart.
      return found;
    }
  }

  /** Does nothing until an id is needed. */
  private final class Counterparts implements Function<Occurrence, String> {
    private final Struct record;
    private @Nullable Map<Place, Queue<String>> ids;
    private @Nullable GeneratedIds byPlace;

    Counterparts(Struct record) {
      this.record = record;
    }

    @Override
    public String apply(Occurrence vertex) {
      if (ids == null || byPlace == null) {
        Struct own = Annotations.forIds(record);
        ids = idsIn(own);
        byPlace = new GeneratedIds(own);
      }
      Queue<String> there = ids.get(new Place(vertex));
      return there == null || there.isEmpty() ? byPlace.ofPlace(vertex) : there.remove();
    }
  }
}
