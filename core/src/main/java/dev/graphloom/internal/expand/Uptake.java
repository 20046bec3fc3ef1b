package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.expression.Expressions;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Expression;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what a resource's steps take of a walked record. An element that is skipped takes its
 * fields too, since the skip is counted.
 */
final class Uptake {
  private final Resource resource;
  private final Schema schema;
  private final Conditions conditions;
  private final IdentityHashMap<Step, List<String>> edgeFields = new IdentityHashMap<>();

  Uptake(Resource resource, Schema schema, Conditions conditions) {
    this.resource = resource;
    this.schema = schema;
    this.conditions = conditions;
  }

  /** The record's vertices have been converted. */
  Taken of(Level top) {
    Search search = new Search();
    search.test(top, resource.where());
    top.withAllBelow().forEach(search::visit);
    return search.taken;
  }

  private List<String> fields(Step edge) {
    return edgeFields.computeIfAbsent(edge, step -> FieldUse.edgeFields(step, schema));
  }

  private record Read(Level level, List<String> path) {}

  private final class Search {
    final Taken taken = new Taken();
    private final Set<Read> done = new HashSet<>();

    /** Edges by position take their properties from wherever their ends lie. */
    private final List<String> paired =
        Stream.concat(
                resource.steps(Step.Pair.class).map(Uptake.this::fields),
                resource.inferred().stream()
                    .map(index -> FieldUse.fields(schema.edges().get(index).properties())))
            .flatMap(List::stream)
            .toList();

    void visit(Level level) {
      level.steps.own().forEach(step -> test(level, step.when()));
      level.made.forEach(this::visit);
      for (Step.Descend descend : level.steps.descends()) {
        enter(descend, level.value);
        descend.keys().forEach(key -> enter(descend.pipeline(), take(level, key, false)));
      }
      for (Step.Transform transform : level.steps.transforms()) {
        if (transform instanceof Step.Call call && call.mode() == Step.Call.Mode.VALUES) {
          call.groups().forEach(group -> group.inputs().forEach(name -> take(level, name, true)));
        } else if (transform instanceof Step.Call call && !Transforms.renamesKeys(call)) {
          taken.add(level.value, List.of());
        }
      }
      level.steps.routes().forEach(route -> take(level, route.typeField(), true));
      for (Step.Connect connect : level.steps.connects()) {
        if (conditions.holds(connect.when(), level)) {
          for (String name : fields(connect)) {
            if (take(level, name, true).isNull()) {
              level.withAllBelow().forEach(below -> take(below, name, true));
            }
          }
        }
      }
      paired.forEach(name -> take(level, name, true));
    }

    private void visit(Occurrence vertex) {
      Step.Extraction step = vertex.extraction();
      Level level = vertex.level;
      step.from().values().forEach(name -> take(level, name, true));
      step.parts().values().forEach(all -> all.values().forEach(name -> take(level, name, true)));
      for (Property property : vertex.shape.properties) {
        String name = property.name();
        if (!property.parts().isEmpty() && !step.maps(name)) {
          property.parts().values().forEach(part -> take(level, part, true));
        } else if (step.takes(name) || isOutput(level, name, step)) {
          take(level, name, true);
        }
      }
      Step.OtherFields rule = step.otherFields();
      if (rule != null && rule.of() != null) {
        taken.enter(take(level, rule.of(), false));
      }
      for (int i = 0; i < vertex.otherFields.size(); i++) {
        String name = vertex.otherFields.name(i);
        if (vertex.leftovers.stream().noneMatch(leftover -> leftover.name().equals(name))) {
          taken.add(vertex.otherFields.value(i), List.of());
        }
      }
    }

    /** A vertex takes the output of a transform whatever fields it keeps. */
    private boolean isOutput(Level level, String name, Step.Extraction step) {
      return !step.maps(name)
          && level.batches.stream().anyMatch(batch -> batch.names().contains(name));
    }

    /** Follows the steps and not the levels, of which those that made nothing are gone. */
    private void enter(Steps steps, Value value) {
      taken.enter(value);
      if (value instanceof Value.Items list) {
        list.values().forEach(item -> enter(steps, item));
      } else {
        steps.descends().forEach(descend -> enter(descend, value));
      }
    }

    private void enter(Step.Descend descend, Value owner) {
      if (!(owner instanceof Struct fields)) {
        return;
      } else if (descend.anyKey()) {
        fields.values().forEach(value -> enter(descend.pipeline(), value));
      } else if (descend.keys().isEmpty()) {
        descend.pipeline().descends().forEach(inner -> enter(inner, owner));
      } else {
        descend.keys().forEach(key -> enter(descend.pipeline(), fields.get(key)));
      }
    }

    void test(Level level, Condition condition) {
      if (condition instanceof Condition.Holds holds) {
        holds.expression().reads().forEach(path -> read(level, path));
      } else {
        condition.fields().forEach(name -> take(level, name, false));
      }
    }

    /** Takes a field of the view; an object or list only if {@code whole}. */
    private Value take(Level level, String name, boolean whole) {
      Value value = level.get(name);
      if (whole || !Taken.isNested(value)) {
        follow(level, name, value, List.of());
      }
      return value;
    }

    private void read(Level level, List<String> path) {
      String name = path.get(0);
      List<String> rest = path.subList(1, path.size());
      if (!Expression.RESERVED.contains(name)) {
        follow(level, name, level.get(name), rest);
        return;
      }
      taken.add(level.variable(name), rest);
      if (!rest.isEmpty() && (name.equals("root") || name.equals("parent"))) {
        trace(level, rest.get(0), rest.subList(1, rest.size()));
      }
    }

    private void follow(Level level, String name, Value value, List<String> rest) {
      taken.add(value, rest);
      if (rest.isEmpty() && !Taken.isNested(value)) {
        taken.add(level.fields, List.of(name));
      }
      trace(level, name, rest);
    }

    /** Takes what a computed field was made of. */
    private void trace(Level level, String name, List<String> rest) {
      for (Level at = level; at != null; at = at.parent) {
        for (Step.Let let : at.steps.lets()) {
          // A lone path gives the very instance, of which the rest has been taken.
          boolean isAlias = !rest.isEmpty() && Expressions.isPath(let.expression());
          if (let.name().equals(name) && !isAlias && at.find(name, Batch.START) != null) {
            for (List<String> path : let.expression().reads()) {
              if (done.add(new Read(at, path))) {
                read(at, path);
              }
            }
          }
        }
      }
    }
  }
}
