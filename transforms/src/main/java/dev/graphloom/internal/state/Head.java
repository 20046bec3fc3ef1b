package dev.graphloom.internal.state;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.workspace.Documents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A state's {@code state.json}.
 *
 * @param id names the follower to its sources and its store
 * @param data the folder of its database
 * @param commits how many the database must hold, so that a lost log does not pass for an earlier
 *     state
 */
public record Head(int format, String id, String target, String data, long commits) {
  static final String FILE = "state.json";

  private static final int FORMAT = 1;

  /** Of a new follower, which has no database yet. */
  static Head first(String target) {
    return new Head(FORMAT, UUID.randomUUID().toString().replace("-", ""), target, "", 0);
  }

  static Head read(Path root) {
    Path file = root.resolve(FILE);
    if (!Files.exists(file)) {
      throw new DamagedState(root, FILE + " is missing");
    }
    return Documents.readChecked(
        file, Head.class, "state", FORMAT, detail -> new DamagedState(root, FILE + " " + detail));
  }

  void write(Path root) {
    Documents.writeChecked(root.resolve(FILE), this);
  }

  Head belongingTo(String other) {
    return new Head(format, id, other, data, commits);
  }

  Head naming(Rocks database, long itsCommits) {
    return new Head(
        FORMAT, id, target, String.valueOf(database.folder().getFileName()), itsCommits);
  }

  /** A state that no epoch has changed may still go to any target. */
  public void requireTarget(Path root, String wanted) {
    if (!target.equals(wanted) && commits > 1) {
      throw new UsageException(
          "the state in "
              + root
              + " belongs to "
              + target
              + "; follow into that, name another --state, or if the store has moved, add --move");
    }
  }
}
