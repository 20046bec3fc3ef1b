package dev.graphloom.internal.load;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.read.RecordSink;
import java.util.function.Function;

/** Passes on whatever a subclass does not take. */
abstract class ForwardingSink implements RecordSink {
  private final RecordSink next;

  ForwardingSink(RecordSink next) {
    this.next = next;
  }

  @Override
  public void record(long line, long ordinal, Value record) {
    next.record(line, ordinal, record);
  }

  @Override
  public void broken(
      long line,
      long ordinal,
      String cause,
      String reason,
      String raw,
      Function<String, Value> reread) {
    next.broken(line, ordinal, cause, reason, raw, reread);
  }

  @Override
  public void note(long line, String what) {
    next.note(line, what);
  }

  @Override
  public void advancedTo(long bytes) {
    next.advancedTo(bytes);
  }
}
