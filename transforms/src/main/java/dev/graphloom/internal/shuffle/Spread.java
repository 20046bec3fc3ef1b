package dev.graphloom.internal.shuffle;

import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;

/** A source of tasks that splits into one part per task, so that a runner runs them in parallel. */
final class Spread<T extends Serializable> extends BoundedSource<T> {
  private static final long serialVersionUID = 1L;

  private final List<T> tasks;
  private final Class<T> type;

  Spread(List<T> tasks, Class<T> type) {
    this.tasks = List.copyOf(tasks);
    this.type = type;
  }

  @Override
  public List<Spread<T>> split(long desiredBytes, PipelineOptions options) {
    return tasks.size() <= 1
        ? List.of(this)
        : tasks.stream().map(task -> new Spread<>(List.of(task), type)).toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return Math.max(1, tasks.size()) * (64L << 20);
  }

  @Override
  public Coder<T> getOutputCoder() {
    return SerializableCoder.of(type);
  }

  @Override
  public BoundedReader<T> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int position;

      @Override
      public boolean start() {
        return !tasks.isEmpty();
      }

      @Override
      public boolean advance() {
        return ++position < tasks.size();
      }

      @Override
      public T getCurrent() {
        return tasks.get(position);
      }

      @Override
      public void close() {}

      @Override
      public BoundedSource<T> getCurrentSource() {
        return Spread.this;
      }
    };
  }
}
