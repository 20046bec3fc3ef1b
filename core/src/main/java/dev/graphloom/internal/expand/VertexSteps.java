package dev.graphloom.internal.expand;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs vertex and router steps: collects pieces from the view and combines them into vertices. */
final class VertexSteps {
  private final Schema schema;
  private final List<Shape> shapes;

  VertexSteps(Schema schema, List<Shape> shapes) {
    this.schema = schema;
    this.shapes = shapes;
  }

  void make(Step.MakeVertex step, Level level, Expansion out) {
    level.moment++;
    new Run(shapes.get(step.type()), step, step.role(), step.extraction(), level, out)
        .collect(level.batches);
  }

  void route(Step.Route step, Level level, Expansion out) {
    level.moment++;
    Value written = level.get(step.typeField(), level.moment);
    String name = step.typeMap().getOrDefault(written.asText(), written.asText());
    Optional<VertexType> type = written.isNull() ? Optional.empty() : schema.findVertex(name);
    if (type.isEmpty()) {
      out.note(
          "values of `" + step.typeField() + "` that name no vertex type",
          step.span(),
          () -> Values.show(written));
      return;
    }
    Step.Extraction extraction = step.byType().getOrDefault(name, step.extraction());
    new Run(shapes.get(type.get().index()), step, step.role(), extraction, level, out)
        .collect(List.of());
  }

  /** One step on one level. */
  private static final class Run {
    private final Shape shape;
    private final Step step;
    private final @Nullable String role;
    private final Step.Extraction extraction;
    private final Level level;
    private final Expansion out;
    private final List<Occurrence> started = new ArrayList<>(1);

    /** Pieces without a key that wait for the first vertex. */
    private @Nullable Value @Nullable [] waiting;

    private @Nullable Batch waitingOrigin;
    private boolean sawKeyField;

    Run(
        Shape shape,
        Step step,
        @Nullable String role,
        Step.Extraction extraction,
        Level level,
        Expansion out) {
      this.shape = shape;
      this.step = step;
      this.role = role;
      this.extraction = extraction;
      this.level = level;
      this.out = out;
    }

    void collect(List<Batch> batches) {
      if (!extraction.from().isEmpty()) {
        mapped(batches);
      }
      boolean[] transformed = new boolean[shape.properties.size()];
      for (Batch batch : batches) {
        transformed(batch, transformed);
      }
      if (!extraction.mappedOnly()) {
        @Nullable Value[] rest = emptyPiece();
        for (int i = 0; i < rest.length; i++) {
          String name = shape.properties.get(i).name();
          if (!transformed[i]
              && extraction.takes(name)
              && shape.properties.get(i).parts().isEmpty()) {
            put(rest, i, level.find(name, level.moment));
          }
        }
        add(rest, null);
      }
      Occurrence last = started.isEmpty() ? keyless() : started.get(started.size() - 1);
      if (!shape.gathered.isEmpty() || !extraction.parts().isEmpty()) {
        (started.isEmpty() ? List.of(last) : started)
            .forEach(vertex -> Gathering.take(extraction, vertex, level));
      }
      if (extraction.otherFields() != null) {
        OtherFields.take(extraction, last, level);
      }
    }

    private void mapped(List<Batch> batches) {
      boolean found = false;
      for (Batch batch : batches) {
        if (extraction.from().values().stream()
            .allMatch(field -> batch.find(field, Batch.END) != null)) {
          found = true;
          add(mappedPiece(field -> batch.find(field, Batch.END)), batch);
          extraction.from().values().forEach(field -> batch.claim(field, level.moment));
        }
      }
      if (!found) {
        add(mappedPiece(field -> level.find(field, level.moment)), null);
      }
    }

    private @Nullable Value[] mappedPiece(Function<String, @Nullable Value> fields) {
      @Nullable Value[] piece = emptyPiece();
      extraction
          .from()
          .forEach((property, field) -> put(piece, shape.position(property), fields.apply(field)));
      return piece;
    }

    private void transformed(Batch batch, boolean[] transformed) {
      @Nullable Value[] piece = emptyPiece();
      boolean gave = false;
      for (String name : batch.names()) {
        int position = shape.position(name);
        Value value = batch.find(name, Batch.END);
        if (position >= 0
            && value != null
            && !value.isNull()
            && !extraction.from().containsKey(name)) {
          put(piece, position, value);
          batch.claim(name, level.moment);
          transformed[position] = true;
          gave = true;
        }
      }
      if (gave) {
        add(piece, batch);
      }
    }

    private @Nullable Value[] emptyPiece() {
      return new Value[shape.properties.size()];
    }

    private void put(@Nullable Value[] piece, int position, @Nullable Value value) {
      if (value != null && position >= 0) {
        sawKeyField |= shape.identifies[position];
        piece[position] = value.isNull() ? null : value;
      }
    }

    private void add(@Nullable Value[] piece, @Nullable Batch origin) {
      if (!hasKey(piece)) {
        if (!started.isEmpty()) {
          overlay(started.get(started.size() - 1).taken, piece);
        } else if (waiting != null) {
          overlay(waiting, piece);
        } else {
          waiting = piece;
          waitingOrigin = origin;
        }
        return;
      }
      boolean joined = false;
      for (Occurrence vertex : started) {
        if (!contradicts(vertex.taken, piece)) {
          overlay(vertex.taken, piece);
          joined = true;
        }
      }
      if (!joined) {
        start(started.isEmpty() && waiting != null ? overlay(waiting, piece) : piece, origin);
      }
    }

    private Occurrence keyless() {
      @Nullable Value[] values = waiting == null ? emptyPiece() : waiting;
      if (!sawKeyField) {
        List<Occurrence> here =
            (role == null ? level.location : level.location.child(role, 0)).vertices;
        for (int i = here.size() - 1; i >= 0; i--) {
          if (here.get(i).shape == shape) {
            overlay(here.get(i).taken, values);
            return here.get(i);
          }
        }
      }
      return start(values, waitingOrigin);
    }

    private Occurrence start(@Nullable Value[] values, @Nullable Batch origin) {
      out.admitOne();
      Occurrence vertex = new Occurrence(shape, level, step, role, values, origin);
      started.add(vertex);
      level.made.add(vertex);
      vertex.location.vertices.add(vertex);
      return vertex;
    }

    private boolean hasKey(@Nullable Value[] piece) {
      for (int i = 0; i < piece.length; i++) {
        if (shape.identifies[i] && piece[i] != null) {
          return true;
        }
      }
      return false;
    }

    private boolean contradicts(@Nullable Value[] vertex, @Nullable Value[] piece) {
      for (int i = 0; i < piece.length; i++) {
        Value has = vertex[i];
        Value gets = piece[i];
        if (shape.identifies[i] && has != null && gets != null && !Values.same(has, gets)) {
          return true;
        }
      }
      return false;
    }

    private static @Nullable Value[] overlay(@Nullable Value[] under, @Nullable Value[] over) {
      for (int i = 0; i < over.length; i++) {
        if (over[i] != null) {
          under[i] = over[i];
        }
      }
      return under;
    }
  }
}
