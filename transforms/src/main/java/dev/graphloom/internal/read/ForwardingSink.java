package dev.graphloom.internal.read;

import dev.graphloom.graph.Value;

/** Passes on whatever a subclass does not take. */
public abstract class ForwardingSink implements RecordSink {
  private final RecordSink next;

  protected ForwardingSink(RecordSink next) {
    this.next = next;
  }

  @Override
  public void record(long line, long ordinal, Value record) {
    next.record(line, ordinal, record);
  }

  @Override
  public void broken(long line, long ordinal, Broken record) {
    next.broken(line, ordinal, record);
  }

  @Override
  public void note(long line, String what) {
    next.note(line, what);
  }

  @Override
  public void misdirected(long line, String what) {
    next.misdirected(line, what);
  }

  @Override
  public void advancedTo(long bytes) {
    next.advancedTo(bytes);
  }
}
