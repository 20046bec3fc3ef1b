package dev.graphloom.internal.expand;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.convert.Storable;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one resource's pipeline on one record at a time, in plain Java. Not for several threads.
 *
 * <p>The result depends on the record alone, which is what lets any worker expand any record.
 */
public final class Expander {
  private final Plan plan;
  private final Resource resource;
  private final Limits limits;
  private final Subject subject;
  private final Conditions conditions = new Conditions();
  private final FieldCensus census;
  private final Walker walker;
  private final VertexFinisher finisher;
  private final RecordIds ids;
  private final EdgeMaker edges;
  private final List<Step.Pair> inferred;

  /** If not, a record that is passed over computes nothing, and so cannot be rejected for it. */
  private final boolean whereReadsComputed;

  public Expander(Plan plan, Resource resource, Limits limits) {
    Schema schema = plan.schema();
    List<Shape> shapes = schema.vertices().stream().map(Shape::new).toList();
    PropertyValues values = new PropertyValues(resource.spelling(), new Storable(plan.traits()));
    this.plan = plan;
    this.resource = resource;
    this.limits = limits;
    this.whereReadsComputed =
        resource.pipeline().lets().stream()
            .anyMatch(let -> resource.where().fields().contains(let.name()));
    this.subject = Subject.resource(resource.name());
    this.census = new FieldCensus(plan, resource);
    this.walker =
        new Walker(
            conditions,
            new Cutter(limits.depth()),
            new Transforms(resource),
            new VertexSteps(schema, shapes),
            census);
    this.finisher =
        new VertexFinisher(shapes, values, conditions, new Uptake(resource, schema, conditions));
    this.ids = new RecordIds(plan, resource, limits, shapes, finisher);
    this.edges = new EdgeMaker(schema, values);
    this.inferred =
        resource.inferred().stream()
            .map(index -> PairSteps.inferred(schema.edges().get(index), schema))
            .toList();
  }

  /**
   * What the record makes; empty if the resource's {@code where} passes it over.
   *
   * @throws Rejection if the record cannot be loaded
   */
  public Optional<Expansion> expand(Value read) {
    return expand(read, null);
  }

  /** The same, noting in the trace what each step did. */
  public Optional<Expansion> expand(Value read, @Nullable Trace trace) {
    Value record = Cleaning.apply(resource, read);
    Level top = new Level(resource.pipeline(), record, plan.params());
    census.seeUnfiltered(top);
    if (saysDeleted(record)) {
      return Optional.empty();
    }
    if (whereReadsComputed) {
      walker.compute(top);
    }
    if (!conditions.holds(resource.where(), top)) {
      return Optional.empty();
    }
    if (!whereReadsComputed) {
      walker.compute(top);
    }
    Expansion out = new Expansion(subject, limits.recordElements());
    out.trace = trace;
    walker.walk(top, out);
    List<Level> levels = top.withAllBelow();
    List<Occurrence> vertices = new ArrayList<>();
    for (Level level : levels) {
      if (!level.made.isEmpty()) {
        vertices.addAll(level.made);
      }
    }
    finisher.finish(top, vertices, ids.of(read, record), out);
    PairSteps pairs = new PairSteps(plan.schema(), edges, vertices, out);
    for (Level level : levels) {
      runEdgeSteps(level, pairs, out);
    }
    for (Step.Pair step : inferred) {
      pairs.infer(step, top);
    }
    return Optional.of(out);
  }

  /**
   * Whether the resource's {@code deleted_when} holds.
   *
   * @throws Rejection if that cannot be told
   */
  public boolean isDeleted(Value read) {
    return resource.versions().deletedWhen() != null && saysDeleted(Cleaning.apply(resource, read));
  }

  private boolean saysDeleted(Value cleaned) {
    Condition deleted = resource.versions().deletedWhen();
    return deleted != null && conditions.holds(deleted, top(cleaned, deleted.fields()));
  }

  /**
   * The record's top-level fields as steps see them or, if it cannot be cleaned, as they were read.
   */
  public Function<String, Value> fields(Value read, List<String> wanted) {
    try {
      return top(Cleaning.apply(resource, read), wanted)::get;
    } catch (Rejection e) {
      return new Level(resource.pipeline(), read, plan.params())::get;
    }
  }

  private Level top(Value cleaned, List<String> wanted) {
    Level top = new Level(resource.pipeline(), cleaned, plan.params());
    if (resource.pipeline().lets().stream().anyMatch(let -> wanted.contains(let.name()))) {
      walker.compute(top);
    }
    return top;
  }

  /** Adds which fields the records so far had; see {@link FieldCensus#warn}. */
  public void addCensusTo(Tally tally) {
    census.addTo(tally);
  }

  private void runEdgeSteps(Level level, PairSteps pairs, Expansion out) {
    for (Step.Pair pair : level.steps.pairs()) {
      if (walker.applies(pair, level, out)) {
        pairs.run(pair, level);
      }
    }
    for (Step.Connect connect : level.steps.connects()) {
      if (walker.applies(connect, level, out)) {
        new ConnectStep(plan.schema(), edges, connect, level, out).run();
      }
    }
  }
}
