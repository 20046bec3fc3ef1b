package dev.graphloom.internal.expand;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline down a record. Edge steps wait until the whole record has been walked. */
final class Walker {
  private final Conditions conditions;
  private final Cutter cutter;
  private final Transforms transforms;
  private final VertexSteps vertexSteps;
  private final FieldCensus census;

  Walker(
      Conditions conditions,
      Cutter cutter,
      Transforms transforms,
      VertexSteps vertexSteps,
      FieldCensus census) {
    this.conditions = conditions;
    this.cutter = cutter;
    this.transforms = transforms;
    this.vertexSteps = vertexSteps;
    this.census = census;
  }

  void compute(Level level) {
    for (Step.Let let : level.steps.lets()) {
      if (conditions.holds(let.when(), level)) {
        level.compute(let.name(), conditions.evaluate(let.expression(), level));
      }
    }
  }

  /** Runs the steps that follow the computed fields. */
  void walk(Level level, Expansion out) {
    Steps steps = level.steps;
    census.see(level);
    for (Step.Descend descend : steps.descends()) {
      if (applies(descend, level, out)) {
        descend(descend, level, out);
      }
    }
    sortByDocument(level);
    for (Step.Transform transform : steps.transforms()) {
      if (applies(transform, level, out)) {
        transforms.run(transform, level, out);
      }
    }
    for (Step.Route route : steps.routes()) {
      if (applies(route, level, out)) {
        vertexSteps.route(route, level, out);
      }
    }
    for (Step.MakeVertex vertex : steps.vertices()) {
      if (applies(vertex, level, out)) {
        vertexSteps.make(vertex, level, out);
      }
    }
  }

  boolean applies(Step step, Level level, Expansion out) {
    boolean holds = conditions.holds(step.when(), level);
    if (out.trace != null) {
      out.trace.visit(step, level, holds);
    }
    return holds;
  }

  private void descend(Step.Descend step, Level level, Expansion out) {
    if (step.anyKey()) {
      for (int i = 0; i < level.fields.size(); i++) {
        enter(step, level, level.fields.name(i), level.fields.value(i), out);
      }
    } else if (step.keys().isEmpty()) {
      enter(step, level, null, level.value, out);
    } else {
      for (String key : step.keys()) {
        enter(step, level, key, level.get(key), out);
      }
    }
  }

  private void enter(
      Step.Descend step, Level level, @Nullable String key, Value value, Expansion out) {
    boolean stays =
        key == null && step.cut() instanceof Step.Cut.None && !(value instanceof Value.Items);
    int[] count = {0};
    cutter.cut(
        value,
        step,
        out,
        piece -> {
          int index = count[0]++;
          if (!piece.value().isNull()) {
            Level child =
                stays
                    ? level.group(step.pipeline())
                    : level.below(
                        step.pipeline(), level.location.child(key, index), piece.value(), index);
            if (step.alias() != null) {
              child.compute(step.alias(), piece.named());
            }
            compute(child);
            walk(child, out);
            if (child.isBarren()) {
              level.children.remove(level.children.size() - 1);
            } else if (out.keepLevel()) {
              foreseeEdges(child, out);
            }
          }
        });
  }

  /** Refuses a record with too many edges before the levels that wait for them fill the heap. */
  private void foreseeEdges(Level level, Expansion out) {
    for (Step.Connect connect : level.steps.connects()) {
      if (conditions.holds(connect.when(), level)) {
        out.foreseeEdge();
      }
    }
  }

  /** "Later" within a record means later in the document, not in the manifest. */
  private static void sortByDocument(Level level) {
    List<Step.Descend> descends = level.steps.descends();
    if (level.children.size() > 1 && (descends.size() > 1 || descends.get(0).keys().size() > 1)) {
      level.children.sort(
          Comparator.comparingInt(
              child -> child.location.key == null ? -1 : level.fields.indexOf(child.location.key)));
    }
  }
}
