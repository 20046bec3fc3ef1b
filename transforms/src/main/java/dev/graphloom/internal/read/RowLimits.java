package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;

/** Holds the rows of tables and Parquet files to the limits, which they meet already decoded. */
final class RowLimits {
  private RowLimits() {}

  static void deliver(Struct record, long row, Limits limits, RecordSink sink) {
    if (size(record) > limits.recordBytes()) {
      sink.broken(
          row,
          row,
          Broken.json("too-large", FileOrigin.tooLarge(limits), Values.show(record), limits));
    } else {
      sink.record(row, row, record);
    }
  }

  /** Roughly its bytes. */
  static long size(Value value) {
    long size = 0;
    if (value instanceof Struct struct) {
      for (int i = 0; i < struct.size(); i++) {
        size += size(struct.value(i));
      }
      return size;
    }
    if (value instanceof Value.Items items) {
      return items.values().stream().mapToLong(RowLimits::size).sum();
    }
    if (value instanceof Value.Bytes bytes) {
      return bytes.base64().length() * 3L / 4;
    }
    return value instanceof Value.Text text ? text.value().length() : Long.BYTES;
  }
}
