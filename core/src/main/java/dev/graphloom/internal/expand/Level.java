package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.expression.Expressions;
import dev.graphloom.internal.plan.Steps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a pipeline on one value, and the view that its steps have of it. */
final class Level implements Expressions.Scope {
  final @Nullable Level parent;
  final Steps steps;
  final Location location;
  final Value value;
  final Struct fields;
  final List<Batch> batches = new ArrayList<>(0);
  final List<Level> children = new ArrayList<>(0);
  final List<Occurrence> made = new ArrayList<>(1);

  /** The number of the latest vertex or router step that ran. */
  int moment = Batch.START;

  private final int index;

  /** Whether it only groups steps: its value and its surroundings are its parent's. */
  private final boolean stays;

  private final Struct params;
  private Struct computed = Struct.EMPTY;
  private @Nullable Value whole;

  /** The top level of a record. */
  Level(Steps steps, Value record, Struct params) {
    this(null, steps, new Location(), record, 0, false, params);
  }

  private Level(
      @Nullable Level parent,
      Steps steps,
      Location location,
      Value value,
      int index,
      boolean stays,
      Struct params) {
    this.parent = parent;
    this.steps = steps;
    this.location = location;
    this.value = value;
    this.fields = value instanceof Struct struct ? struct : Struct.EMPTY;
    this.index = index;
    this.stays = stays;
    this.params = params;
  }

  Level below(Steps pipeline, Location at, Value element, int elementIndex) {
    Level child = new Level(this, pipeline, at, element, elementIndex, false, params);
    children.add(child);
    return child;
  }

  /** A level on the same value, which starts with what this one has computed. */
  Level group(Steps pipeline) {
    Level child = new Level(this, pipeline, location.child(null, 0), value, index, true, params);
    child.computed = computed;
    children.add(child);
    return child;
  }

  /** Whether nothing at or below it is needed once it has been walked. */
  boolean isBarren() {
    return made.isEmpty()
        && children.isEmpty()
        && steps.pairs().isEmpty()
        && steps.connects().isEmpty();
  }

  void compute(String name, Value result) {
    computed =
        computed.isEmpty()
            ? Struct.of(name, result)
            : computed.toBuilder().put(name, result).build();
    whole = null;
  }

  /** A field of the view at a moment; null if it is absent, which a null value is not. */
  @Nullable Value find(String name, int at) {
    for (int i = batches.size() - 1; i >= 0; i--) {
      Value output = batches.get(i).find(name, at);
      if (output != null || batches.get(i).hides(name, at)) {
        return output;
      }
    }
    int position = computed.indexOf(name);
    if (position >= 0) {
      return computed.value(position);
    }
    position = fields.indexOf(name);
    if (position >= 0) {
      return fields.value(position);
    }
    for (Level above = parent; above != null; above = above.parent) {
      if (above.computed.has(name)) {
        return above.computed.get(name);
      }
    }
    return null;
  }

  Value get(String name, int at) {
    Value found = find(name, at);
    return found == null ? Value.NULL : found;
  }

  /** A field of the view with every claimed output restored. */
  Value get(String name) {
    return get(name, Batch.START);
  }

  /** The view as one object. Computed fields are in it only where they replace a field. */
  Struct view(int at) {
    if (batches.isEmpty() && computed.isEmpty()) {
      return fields;
    }
    List<String> names = new ArrayList<>(fields.names());
    batches.forEach(batch -> names.addAll(batch.names()));
    Struct.Builder view = Struct.builder();
    for (String name : names) {
      Value found = find(name, at);
      if (found != null) {
        view.put(name, found);
      }
    }
    return view.build();
  }

  /** This level and those below, a parent before its children. */
  List<Level> withAllBelow() {
    List<Level> levels = new ArrayList<>();
    addAllTo(levels);
    return levels;
  }

  private void addAllTo(List<Level> levels) {
    levels.add(this);
    for (int i = 0; i < children.size(); i++) {
      children.get(i).addAllTo(levels);
    }
  }

  @Override
  public Value variable(String name) {
    return switch (name) {
      case "this" -> value;
      case "parent" ->
          parent == null ? Value.NULL : stays ? parent.variable(name) : parent.withComputed();
      case "root" -> parent == null ? withComputed() : parent.variable(name);
      case "key" -> {
        String key = location.nearestKey();
        yield key == null ? Value.NULL : Value.of(key);
      }
      case "index" -> Value.of(index);
      case "params" -> params;
      default -> get(name);
    };
  }

  private Value withComputed() {
    if (whole == null) {
      whole = computed.isEmpty() ? value : fields.toBuilder().putAll(computed).build();
    }
    return whole;
  }
}
