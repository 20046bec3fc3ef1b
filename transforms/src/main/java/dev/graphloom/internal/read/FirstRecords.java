package dev.graphloom.internal.read;

import dev.graphloom.graph.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The first records of a split, whether or not they can be read: {@code --max-rows}. */
record FirstRecords(Split whole, long count, long estimatedBytes) implements Split {
  /**
   * Cuts one resource's splits short. They are counted here, so that no worker waits for another.
   */
  static List<Split> of(List<Split> splits, long wanted) {
    List<Split> kept = new ArrayList<>();
    long left = wanted;
    for (Split split : splits) {
      if (left <= 0) {
        break;
      }
      Counting counted = new Counting(null, left);
      try {
        counted.read(split);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      kept.add(
          counted.left > 0 ? split : new FirstRecords(split, left, Math.max(1, counted.bytes)));
      left = counted.left;
    }
    return kept;
  }

  @Override
  public int resource() {
    return whole.resource();
  }

  @Override
  public int source() {
    return whole.source();
  }

  @Override
  public void read(RecordSink sink) throws IOException {
    new Counting(sink, count).read(whole);
  }

  @Override
  public void checkReachable() {
    whole.checkReachable();
  }

  /** Unwinds a reader that has given enough. */
  static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Enough() {
      super(null, null, false, false);
    }
  }

  private static final class Counting implements RecordSink {
    private final @Nullable RecordSink sink;
    private long left;
    private long bytes;

    Counting(@Nullable RecordSink sink, long left) {
      this.sink = sink;
      this.left = left;
    }

    void read(Split split) throws IOException {
      try {
        split.read(this);
      } catch (Enough e) {
        left = 0;
      }
    }

    @Override
    public void record(long line, long ordinal, Value record) {
      if (sink != null) {
        sink.record(line, ordinal, record);
      }
      count();
    }

    @Override
    public void broken(
        long line,
        long ordinal,
        String cause,
        String reason,
        String raw,
        Function<String, Value> reread) {
      if (sink != null) {
        sink.broken(line, ordinal, cause, reason, raw, reread);
      }
      count();
    }

    @Override
    public void note(long line, String what) {
      if (sink != null) {
        sink.note(line, what);
      }
    }

    @Override
    public void advancedTo(long position) {
      bytes = position;
      if (sink != null) {
        sink.advancedTo(position);
      }
    }

    private void count() {
      if (--left == 0) {
        throw new Enough();
      }
    }
  }
}
