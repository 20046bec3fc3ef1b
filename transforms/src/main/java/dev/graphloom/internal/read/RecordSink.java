package dev.graphloom.internal.read;

import dev.graphloom.graph.Value;

/** Takes the records of one {@link Split}, in source order. */
public interface RecordSink {
  /**
   * A record that could be read.
   *
   * @param line where it starts, from 1; its row in a table or Parquet file
   * @param ordinal grows with each record of the source, across its splits, and does not depend on
   *     how the source was split; never negative
   */
  void record(long line, long ordinal, Value record);

  /** A record that could not be read; the next one can. */
  void broken(long line, long ordinal, Broken record);

  /** Counts something that lost no record, such as a short row. Few distinct texts, please. */
  default void note(long line, String what) {}

  /**
   * Notes that the records seem to be elsewhere than the connector says. If the resource then makes
   * nothing, the gate stops the load with this text.
   */
  default void misdirected(long line, String what) {
    note(line, what);
  }

  /** How far the split has been read, in the units of {@link Split#estimatedBytes}. */
  default void advancedTo(long bytes) {}
}
