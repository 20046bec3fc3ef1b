package dev.graphloom.internal.plan;

import dev.graphloom.graph.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says when a source that is followed by a mark is to be read whole, for what was committed later
 * than any overlap covers. A cursor keeps that time, so that it holds for {@code --once} too.
 */
public final class Recheck {
  /** Its key in a cursor. */
  public static final String DUE = "recheck";

  /** A rest is so many times as long as the reading. */
  private static final int REST = 100;

  /** A new process repeats a reading as quick as this at once. */
  private static final Duration FREE = Duration.ofSeconds(10);

  private static final Duration OFTEN = Duration.ofSeconds(5);

  private final Duration leastRest;
  private @Nullable Value expected;
  private Instant next = Instant.MIN;

  public Recheck(Duration leastRest) {
    this.leastRest = leastRest;
  }

  /** One whose epoch was given up is still due. So is the first of a process that syncs. */
  public boolean isDue(Value stored, boolean syncs) {
    if (stored.equals(expected)) {
      return !Instant.now().isBefore(next);
    }
    return syncs || stored.isNull() || !Instant.now().isBefore(Instant.parse(stored.asText()));
  }

  /** A whole reading has ended. Returns what the cursor is to keep. */
  public Value done(Instant began) {
    Duration took = Duration.between(began, Instant.now());
    Value due = Value.of(after(took.minus(FREE), Duration.ZERO).toString());
    postpone(began, due);
    return due;
  }

  /** A look has left the cursor with what it had, and this process rests before the next. */
  public void postpone(Instant began, Value stored) {
    expected = stored;
    next = after(Duration.between(began, Instant.now()), OFTEN);
  }

  private Instant after(Duration work, Duration least) {
    return Instant.now().plus(Collections.max(List.of(leastRest, least, work.multipliedBy(REST))));
  }
}
