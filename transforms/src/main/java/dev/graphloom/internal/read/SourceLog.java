package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A source's log as the follower sees it: with the follower's numbers for connectors, within the
 * limits, and left as it is by a dry run.
 *
 * @param positions the follower's number for each of the source's connectors
 */
record SourceLog(ChangeLog own, List<Integer> positions, Limits limits, boolean dryRun)
    implements ChangeLog {
  @Override
  public Struct read(Struct cursor, Changes changes) {
    return own.read(cursor, new Passing(changes, positions, limits));
  }

  @Override
  public void acknowledge(Struct cursor) {
    if (!dryRun) {
      own.acknowledge(cursor);
    }
  }

  @Override
  public Map<String, Long> lag(Struct cursor) {
    return own.lag(cursor);
  }

  @Override
  public void forget() {
    if (!dryRun) {
      own.forget();
    }
  }

  @Override
  public void close() {
    own.close();
  }

  private record Passing(Changes next, List<Integer> positions, Limits limits) implements Changes {
    @Override
    public void append(int connector, Part part, long offset, Value record) {
      if (RecordSize.exceeds(record, limits)) {
        reject(
            connector,
            part,
            offset,
            RecordSize.CAUSE,
            RecordSize.reason(limits),
            Values.show(record),
            Message.of(record).map(message -> message.attachTo(Struct.EMPTY)).orElse(Struct.EMPTY));
      } else {
        next.append(positions.get(connector), part, offset, record);
      }
    }

    @Override
    public void reject(
        int connector,
        Part part,
        long offset,
        String cause,
        String reason,
        String text,
        Struct added) {
      next.reject(positions.get(connector), part, offset, cause, reason, text, added);
    }

    @Override
    public void put(int connector, Struct key, Struct row) {
      if (RecordSize.exceeds(row, limits)) {
        rejectRow(connector, key, RecordSize.CAUSE, RecordSize.reason(limits), Values.show(row));
      } else {
        next.put(positions.get(connector), key, row);
      }
    }

    @Override
    public void rejectRow(int connector, Struct key, String cause, String reason, String text) {
      next.rejectRow(positions.get(connector), key, cause, reason, text);
    }

    @Override
    public void remove(int connector, Struct key) {
      next.remove(positions.get(connector), key);
    }

    @Override
    public void truncate(int connector) {
      next.truncate(positions.get(connector));
    }

    @Override
    public Optional<Struct> current(int connector, Struct key) {
      return next.current(positions.get(connector), key);
    }

    @Override
    public boolean syncs() {
      return next.syncs();
    }

    @Override
    public void retain(int connector, Predicate<Struct> keys) {
      next.retain(positions.get(connector), keys);
    }
  }
}
