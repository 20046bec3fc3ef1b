package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The first records of a file or table.
 *
 * @param broken how many among them could not be read
 * @param complete whether there are no more
 * @param bytes roughly the memory that they take
 */
public record Sample(List<Struct> records, int broken, boolean complete, long bytes) {
  private static final int BYTES_PER_VALUE = 48;

  static Sample of(Consumer<RecordSink> reader, int records, long bytes) {
    Collector sink = new Collector(records, bytes);
    try {
      reader.accept(sink);
      return new Sample(sink.records, sink.broken, true, sink.bytes);
    } catch (FirstRecords.Enough e) {
      return new Sample(sink.records, sink.broken, false, sink.bytes);
    }
  }

  /** The first rows of a query, in the database's own order. */
  public static Sample of(Database database, String name, String query, int rows, long bytes) {
    TableSplit split = new TableSplit(0, 0, name, database, Limits.DEFAULT, Sql.of(query), 0, 0, 1);
    return of(split::readRows, rows, bytes);
  }

  /** This sample followed by that of the next file. */
  public Sample then(Sample next) {
    return new Sample(
        Stream.concat(records.stream(), next.records.stream()).toList(),
        broken + next.broken,
        complete && next.complete,
        bytes + next.bytes);
  }

  private static long weight(Value value) {
    List<Value> parts =
        value instanceof Struct struct
            ? struct.values()
            : value instanceof Value.Items items ? items.values() : List.of();
    long weight = BYTES_PER_VALUE + (parts.isEmpty() ? RowLimits.size(value) : 0);
    for (Value part : parts) {
      weight += weight(part);
    }
    return weight;
  }

  private static final class Collector implements RecordSink {
    private final List<Struct> records = new ArrayList<>();
    private final int mostRecords;
    private final long mostBytes;
    private int broken;
    private long bytes;

    Collector(int mostRecords, long mostBytes) {
      this.mostRecords = mostRecords;
      this.mostBytes = mostBytes;
    }

    @Override
    public void record(long line, long ordinal, Value record) {
      stopIfFull();
      records.add((Struct) record);
      bytes += weight(record);
    }

    @Override
    public void broken(
        long line,
        long ordinal,
        String cause,
        String reason,
        String raw,
        Function<String, Value> reread) {
      stopIfFull();
      broken++;
    }

    private void stopIfFull() {
      if (records.size() + broken >= mostRecords || bytes >= mostBytes) {
        throw new FirstRecords.Enough();
      }
    }

    @Override
    public void note(long line, String what) {}

    @Override
    public void advancedTo(long position) {}
  }
}
