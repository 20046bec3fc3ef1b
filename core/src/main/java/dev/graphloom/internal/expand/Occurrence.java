package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One vertex as one record has it, before it is merged with the others of its identity. */
public final class Occurrence {
  final Shape shape;
  final Level level;
  final Location location;
  final @Nullable String role;
  final boolean lookupOnly;

  /** What the steps took, by the position of the declared property. */
  final @Nullable Value[] taken;

  /** The batch that started it. */
  final @Nullable Batch origin;

  Struct otherFields = Struct.EMPTY;
  List<Leftover> leftovers = List.of();
  Struct properties = Struct.EMPTY;
  Struct key = Struct.EMPTY;

  /** Why it is not written. */
  @Nullable Skip skipped;

  /** The earlier occurrence of its identity at its location, which stands for both in edges. */
  @Nullable Occurrence earlier;

  /** Its properties under those of the later occurrences that it stands for. */
  Struct atLocation = Struct.EMPTY;

  boolean generated;
  boolean awaited;
  int order;

  private final Step step;

  Occurrence(
      Shape shape,
      Level level,
      Step step,
      @Nullable String role,
      @Nullable Value[] taken,
      @Nullable Batch origin) {
    this.shape = shape;
    this.level = level;
    this.location = role == null ? level.location : level.location.child(role, 0);
    this.role = role;
    this.lookupOnly = step instanceof Step.MakeVertex vertex && vertex.lookupOnly();
    this.taken = taken;
    this.origin = origin;
    this.step = step;
  }

  /** Whether its step reads the property at all. */
  boolean canSupply(String property) {
    return extraction().takes(property) || extraction().maps(property);
  }

  Step.Extraction extraction() {
    return step instanceof Step.Route route
        ? route.byType().getOrDefault(shape.type.name(), route.extraction())
        : ((Step.MakeVertex) step).extraction();
  }

  void leave(Leftover leftover) {
    if (leftover.isEmpty()) {
      return;
    }
    if (leftovers.isEmpty()) {
      leftovers = new ArrayList<>();
    }
    leftovers.add(leftover);
  }

  public VertexType type() {
    return shape.type;
  }

  /** The identity. A generated id is that of copy 0; merging numbers the copies. */
  public Struct key() {
    return key;
  }

  /** Converted, with the identity and with the lookup keys that are not stored. */
  public Struct properties() {
    return properties;
  }

  public boolean isGenerated() {
    return generated;
  }

  /** Whether only merging can tell what it is finally called, or whether it stays. */
  public boolean isProvisional() {
    return generated || shape.type.ids() instanceof IdRule.FirstOnly || shape.isUntypedWhole(key);
  }

  /** Whether an edge of the record waits to learn what became of this provisional vertex. */
  public boolean isAwaited() {
    return awaited;
  }

  /** Its place among the vertices of its record. */
  public int order() {
    return order;
  }

  /** The step that made it. */
  public Span span() {
    return step.span();
  }

  /** Where it lies in the record, such as {@code orders[2].items[0]}. */
  public String path() {
    return location.toString();
  }

  @Override
  public String toString() {
    return shape.type.name() + " " + Values.show(key.isEmpty() ? properties : key);
  }
}
