package dev.graphloom.internal.follow;

import dev.graphloom.internal.state.Head;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A state's {@code status.json}, as its follower last wrote it.
 *
 * @param problem what the follower waits for, or is stopped by; null if nothing
 * @param positions how far each source has been read; of many files, the last ones
 * @param lag how far each source is ahead: in messages, or in bytes of a log or a file
 * @param epochs the last ones, oldest first
 */
public record Status(
    int format,
    String name,
    String target,
    boolean running,
    String updated,
    @Nullable String problem,
    long epoch,
    long records,
    long rejects,
    long vertices,
    long edges,
    long stateBytes,
    SortedMap<String, String> positions,
    SortedMap<String, Long> lag,
    List<Past> epochs) {
  static final int FORMAT = 1;
  private static final String FILE = "status.json";

  /** One epoch. */
  public record Past(
      long number,
      String started,
      double seconds,
      Ledger.Outcome outcome,
      long added,
      long withdrawn,
      long rejected,
      long created,
      long changed,
      long removed) {
    public static Past of(Epoch epoch) {
      return new Past(
          epoch.number(),
          epoch.ledger().run().started(),
          epoch.seconds(),
          epoch.ledger().outcome(),
          epoch.added(),
          epoch.withdrawn(),
          epoch.rejected(),
          epoch.created(),
          epoch.changed(),
          epoch.removed());
    }
  }

  /** Of the state in this folder, whose follower may be running. */
  public static Status read(Path folder) {
    Head head = StateFolder.head(folder.toAbsolutePath().normalize());
    Status saved =
        saved(folder)
            .orElse(
                new Status(
                    FORMAT,
                    "",
                    head.target(),
                    false,
                    "",
                    null,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    new TreeMap<>(),
                    new TreeMap<>(),
                    List.of()));
    return saved.with(StateFolder.isInUse(folder), saved.problem);
  }

  Status with(boolean isRunning, @Nullable String otherProblem) {
    return new Status(
        format,
        name,
        target,
        isRunning,
        updated,
        otherProblem,
        epoch,
        records,
        rejects,
        vertices,
        edges,
        stateBytes,
        positions,
        lag,
        epochs);
  }

  static Optional<Status> saved(Path folder) {
    return Optional.of(folder.resolve(FILE))
        .filter(Files::exists)
        .map(file -> Documents.read(file, Status.class, "status", FORMAT));
  }

  void saveTo(Path folder) {
    Documents.write(folder.resolve(FILE), this);
  }
}
