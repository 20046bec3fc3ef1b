package dev.graphloom.internal.state;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.workspace.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one follower. It holds users' data, so whatever is opened there is checked first.
 */
public final class StateFolder implements AutoCloseable {
  private static final String LOCK = "state.lock";
  private static final String WORK = "epoch";
  private static final String DATABASE = "data-";
  private static final Bytes COMMITS = Shelf.FACTS.key("commits");
  private static final int READ_ATTEMPTS = 5;

  private final Path root;

  /** Where its copies go: the folder itself, unless it is only read. */
  private final Path scratch;

  private final @Nullable FolderLock lock;
  private Head head;
  private Rocks database;
  private boolean salvaged;

  private StateFolder(
      Path root, Path scratch, @Nullable FolderLock lock, Head head, Rocks database) {
    this.root = root;
    this.scratch = scratch;
    this.lock = lock;
    this.head = head;
    this.database = database;
  }

  public static boolean exists(Path root) {
    requireLocal(root);
    return Files.exists(root.resolve(Head.FILE)) || !databases(root).isEmpty();
  }

  /** Takes the state of this target for writing, and creates it if there is none. */
  public static StateFolder open(Path folder, String target, String holder) {
    Path root = folder.toAbsolutePath().normalize();
    if (!exists(root)
        && Disk.list(root).stream()
            .anyMatch(file -> !file.endsWith(LOCK) && !file.endsWith("lost+found"))) {
      throw new UsageException(
          root + " holds other files and no state; name a new or empty folder with --state");
    }
    FolderLock lock = lock(root, holder);
    try {
      if (!exists(root)) {
        Head.first(target).write(root);
      }
      Head found = head(root);
      found.requireTarget(root, target);
      Head head = found.belongingTo(target);
      if (!head.equals(found)) {
        head.write(root);
      }
      StateFolder state =
          checked(
              new StateFolder(
                  root,
                  root,
                  lock,
                  head,
                  head.data().isEmpty()
                      ? new Rocks(fresh(root), Rocks.Mode.BULK)
                      : new Rocks(root.resolve(head.data()), Rocks.Mode.WRITE)));
      // Only now is it sure that they are what a kill left, and not the only copy.
      databases(root).stream()
          .filter(other -> !other.equals(state.database.folder()))
          .forEach(Disk::remove);
      return state;
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** The state as it is now, also while its follower runs. Drafts of it cannot be committed. */
  public static StateFolder read(Path folder) {
    Path root = folder.toAbsolutePath().normalize();
    for (int attempt = 1; ; attempt++) {
      Head head = head(root);
      Path scratch = temporary();
      try {
        Rocks database =
            head.data().isEmpty()
                ? new Rocks(fresh(scratch), Rocks.Mode.BULK)
                : new Rocks(root.resolve(head.data()), Rocks.Mode.READ);
        StateFolder state = checked(new StateFolder(root, scratch, null, head, database));
        if (!state.salvaged || attempt == READ_ATTEMPTS || !isInUse(root)) {
          return state;
        }
        state.close();
      } catch (DamagedState e) {
        Disk.remove(scratch);
        // A running follower may have removed a file between two steps of opening.
        if (attempt == READ_ATTEMPTS || !isInUse(root)) {
          throw e;
        }
      }
    }
  }

  /** An empty state that leaves nothing behind. */
  public static StateFolder blank(String target) {
    Path scratch = temporary();
    return new StateFolder(
        scratch, scratch, null, Head.first(target), new Rocks(fresh(scratch), Rocks.Mode.BULK));
  }

  public static Head head(Path root) {
    if (!exists(root)) {
      throw new UsageException(
          "there is no follower's state in " + root + "; name its folder with --state");
    }
    return Head.read(root);
  }

  /** Lets a state belong to another target. */
  @SuppressWarnings("try") // the lock works by being open
  public static void reassign(Path folder, String target, String holder) {
    Path root = folder.toAbsolutePath().normalize();
    if (exists(root)) {
      try (FolderLock unused = lock(root, holder)) {
        head(root).belongingTo(target).write(root);
      }
    }
  }

  /** Removes a state, even a damaged one, once {@code first} has succeeded. */
  @SuppressWarnings("try") // the lock works by being open
  public static void destroy(Path folder, String holder, Consumer<Head> first) {
    Path root = folder.toAbsolutePath().normalize();
    Head head = head(root);
    try (FolderLock unused = lock(root, holder)) {
      first.accept(head);
      databases(root).forEach(Disk::remove);
      Stream.of(WORK, "status.json", "rejects.jsonl", Head.FILE, LOCK)
          .map(root::resolve)
          .forEach(Disk::remove);
    }
    // It stays if the user has put anything else there.
    root.toFile().delete();
  }

  /** Makes a private folder that appears whole. */
  public static void fill(Path to, Consumer<Path> filler) {
    requireLocal(to);
    Path target = to.toAbsolutePath().normalize();
    if (!Disk.list(target).isEmpty() || Files.isRegularFile(target)) {
      throw new UsageException(target + " is not empty; name a new folder");
    }
    Path draft = target.resolveSibling("." + target.getFileName() + ".graphloom-draft");
    Disk.remove(draft);
    try {
      Disk.writing(
          target,
          () -> {
            Disk.keepToOwner(Files.createDirectories(draft));
            filler.accept(draft);
            Disk.move(draft, target);
          });
    } finally {
      Disk.remove(draft);
    }
  }

  private static void requireLocal(Path folder) {
    if (folder instanceof RemotePath) {
      throw new UsageException(
          "a follower's state, and a copy of it, must be on a local disk, and "
              + folder
              + " is not; only --run-dir may be in a bucket");
    }
  }

  public static boolean isInUse(Path root) {
    return FolderLock.isTaken(root, LOCK);
  }

  public Path root() {
    return root;
  }

  /** A folder for the work of one epoch. */
  public Path work() {
    return scratch.resolve(WORK);
  }

  public Head head() {
    return head;
  }

  public Entries entries() {
    return database;
  }

  public long size() {
    return Rocks.size(database.folder());
  }

  /** Whether all that derives from the kept records was damaged, and is gone. */
  public boolean wasSalvaged() {
    return salvaged;
  }

  public Draft draft() {
    return new Draft(this);
  }

  /** Copies it to a new folder, with one entry changed. */
  public void backUp(Path to, Map.Entry<Bytes, Bytes> changed) {
    fill(
        to,
        draft -> {
          try (Rocks copy = database.copy(fresh(draft), Shelf.END)) {
            copy.write(Map.of(changed.getKey(), Optional.of(changed.getValue())));
            copy.flush();
            head.naming(copy, commits()).write(draft);
          }
        });
  }

  void write(Map<Bytes, Optional<Bytes>> changes) {
    long commit = commits() + 1;
    changes.put(COMMITS, Optional.of(Bytes.written(out -> out.writeCount(commit))));
    database.write(changes);
    if (lock != null) {
      save(database, commit);
    }
  }

  Rocks copy() {
    return database.copy(fresh(scratch));
  }

  /** Puts a finished copy in the database's place. */
  void replace(Rocks copy) {
    long commit = Math.max(head.commits(), commits()) + 1;
    try (copy) {
      copy.write(Map.of(COMMITS, Optional.of(Bytes.written(out -> out.writeCount(commit)))));
      copy.flush();
    }
    if (lock != null) {
      save(copy, commit);
    }
    Rocks old = database;
    database = new Rocks(copy.folder(), Rocks.Mode.WRITE);
    old.close();
    if (old.folder().startsWith(scratch) && !old.folder().equals(copy.folder())) {
      Disk.remove(old.folder());
    }
  }

  @Override
  public void close() {
    try (lock) {
      database.close();
      if (lock == null) {
        Disk.remove(scratch);
      }
    }
  }

  private void save(Rocks current, long commits) {
    head = head.naming(current, commits);
    head.write(root);
  }

  private long commits() {
    Bytes commits = database.get(COMMITS);
    return commits == null ? 0 : commits.read().readCount();
  }

  private static StateFolder checked(StateFolder state) {
    try {
      if (state.commits() < state.head.commits()) {
        throw new DamagedState(state.root, "its latest changes are missing");
      }
      state.verify();
      if (state.head.data().isEmpty() && state.lock != null) {
        state.replace(state.database.copy(fresh(state.scratch), Shelf.END));
      }
      return state;
    } catch (RuntimeException e) {
      state.database.close();
      throw e;
    }
  }

  /**
   * Damage is refused unless every kept record can still be read, and with it all else made again.
   */
  private void verify() {
    try {
      database.verify();
    } catch (DamagedState e) {
      replace(database.copy(fresh(scratch), Shelf.VERSIONS));
      salvaged = true;
    }
  }

  private static FolderLock lock(Path root, String holder) {
    try {
      Disk.keepToOwner(Files.createDirectories(root));
      Optional<FolderLock> lock = FolderLock.take(root, LOCK, holder);
      if (lock.isEmpty()) {
        // Whoever asks whether it is in use holds the lock for a moment.
        Pause.of(Duration.ofMillis(100));
        lock = FolderLock.take(root, LOCK, holder);
      }
      return lock.orElseThrow(
          () ->
              new LoadException(
                  "the state in "
                      + root
                      + " is in use by "
                      + FolderLock.holder(root, LOCK)
                      + "; stop that, or name another --state"));
    } catch (IOException e) {
      throw new LoadException("cannot write the state in " + root + ": " + Disk.reason(e), e);
    }
  }

  private static List<Path> databases(Path root) {
    return Disk.list(root).stream()
        .filter(file -> String.valueOf(file.getFileName()).matches(DATABASE + "[0-9a-f]{8}"))
        .toList();
  }

  private static Path fresh(Path parent) {
    return parent.resolve(DATABASE + UUID.randomUUID().toString().substring(0, 8));
  }

  private static Path temporary() {
    try {
      return Files.createTempDirectory("graphloom-state");
    } catch (IOException e) {
      throw new LoadException("cannot make a temporary folder: " + Disk.reason(e), e);
    }
  }
}
