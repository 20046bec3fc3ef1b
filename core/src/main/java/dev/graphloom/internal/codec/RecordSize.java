package dev.graphloom.internal.codec;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Limit;
import dev.graphloom.internal.diagnostic.Printable;

/** The limit on a record's size, for records that arrive already decoded. */
public final class RecordSize {
  public static final String CAUSE = "too-large";

  private RecordSize() {}

  /** Roughly its bytes. */
  public static long of(Value value) {
    long size = 0;
    if (value instanceof Struct struct) {
      for (int i = 0; i < struct.size(); i++) {
        size += of(struct.value(i));
      }
      return size;
    }
    if (value instanceof Value.Items items) {
      return items.values().stream().mapToLong(RecordSize::of).sum();
    }
    if (value instanceof Value.Bytes bytes) {
      return bytes.base64().length() * 3L / 4;
    }
    return value instanceof Value.Text text ? text.value().length() : Long.BYTES;
  }

  public static boolean exceeds(Value record, Limits limits) {
    return of(record) > limits.recordBytes();
  }

  public static String reason(Limits limits) {
    return "the record is larger than "
        + Printable.count(limits.recordBytes(), "byte")
        + "; "
        + Limit.RECORD_BYTES.advice();
  }
}
