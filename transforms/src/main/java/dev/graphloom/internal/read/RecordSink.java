package dev.graphloom.internal.read;

import dev.graphloom.graph.Value;
import java.util.function.Function;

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

  /**
   * A record that could not be read; the next one can.
   *
   * @param cause a stable code such as {@code malformed}, {@code surplus-cells} or {@code
   *     too-large}
   * @param raw its text, cut short if it is too large
   * @param reread reads a mended version of {@code raw} the way its file would have; it throws
   *     {@link IllegalArgumentException} with the reason if that is still broken
   */
  void broken(
      long line,
      long ordinal,
      String cause,
      String reason,
      String raw,
      Function<String, Value> reread);

  /** Counts something that lost no record, such as a short row. Few distinct texts, please. */
  void note(long line, String what);

  /** How far the split has been read, in the units of {@link Split#estimatedBytes}. */
  void advancedTo(long bytes);
}
