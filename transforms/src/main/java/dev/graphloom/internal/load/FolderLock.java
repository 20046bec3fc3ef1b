package dev.graphloom.internal.load;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.run.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a run folder for one process. The system releases it when that process dies. */
final class FolderLock implements AutoCloseable {
  static final String FILE = "run.lock";

  /** Closing a second channel on the file would release this process's own lock. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel channel;

  private FolderLock(Path folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  /** Creates the folder if need be. */
  static FolderLock take(Path folder) {
    try {
      Path real = Files.createDirectories(folder).toRealPath();
      synchronized (HELD) {
        if (!HELD.contains(real)) {
          FileChannel channel =
              FileChannel.open(
                  real.resolve(FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          if (channel.tryLock() != null) {
            HELD.add(real);
            return new FolderLock(real, channel);
          }
          channel.close();
        }
      }
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
    throw new LoadException(
        "another load is using the run folder " + folder + "; wait for that process, or stop it");
  }

  static LoadException unwritable(Path folder, IOException cause) {
    return new LoadException(
        "cannot write the run folder "
            + folder
            + ": "
            + RunFolder.reason(cause)
            + "; choose another with --run-dir",
        cause);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      HELD.remove(folder);
    }
  }
}
