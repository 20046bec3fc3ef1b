package dev.graphloom.spi;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells a follower what has changed in the sources behind some connectors. It throws {@link
 * Unavailable} while they are away, and any other exception to stop the follower.
 */
public interface ChangeLog extends AutoCloseable {
  /**
   * Reports every change after the cursor, up to the end that it sees when it is called. An epoch
   * may be given up, so it can be called with the same cursor again, also by another process.
   *
   * @param cursor as an earlier call returned it, or empty at first
   * @return where to go on from. It is stored and shown, so it holds no secret.
   */
  Struct read(Struct cursor, Changes changes);

  /** The follower has stored everything up to this cursor for good. */
  default void acknowledge(Struct cursor) {}

  /** How far the source is ahead of the cursor, in the log's own unit, by name. */
  default Map<String, Long> lag(Struct cursor) {
    return Map.of();
  }

  /** Removes whatever it keeps at the source for this follower. */
  default void forget() {}

  @Override
  default void close() {}

  /** Takes changes. A {@code connector} is a position in the list that the log was opened for. */
  interface Changes {
    /**
     * A record at the end of a part that only grows. A {@link Message} gives it a key and a time.
     */
    void append(int connector, Part part, long offset, Value record);

    /**
     * In place of {@link #append}, something that is no record. A mend of it gets the {@code added}
     * fields.
     */
    void reject(
        int connector,
        Part part,
        long offset,
        String cause,
        String reason,
        String text,
        Struct added);

    /**
     * A table's row, whole, in place of any with the same key. Its fields are in the order of the
     * columns.
     */
    void put(int connector, Struct key, Struct row);

    /** In place of {@link #put}, a row that cannot be read. */
    void rejectRow(int connector, Struct key, String cause, String reason, String text);

    void remove(int connector, Struct key);

    /** Removes every row. What that takes from the graph must pass the delete guards. */
    void truncate(int connector);

    /** The row as it was last put, for values that a change leaves out. */
    Optional<Struct> current(int connector, Struct key);

    /** Whether tables are the whole truth, so that a row goes that is only seen to be missing. */
    default boolean syncs() {
      return false;
    }

    /** If it {@link #syncs}, removes the rows with other keys, behind the delete guards. */
    default void retain(int connector, Predicate<Struct> keys) {}
  }

  /**
   * One sequence of records, such as a topic's partition.
   *
   * @param name what reports call it
   * @param order its place among a resource's parts and files, compared as text
   */
  record Part(String name, String order) {}

  /** The source is away for now, and it is worth waiting. */
  final class Unavailable extends LoadException {
    public Unavailable(String message, Throwable cause) {
      super(message, cause);
    }
  }
}
