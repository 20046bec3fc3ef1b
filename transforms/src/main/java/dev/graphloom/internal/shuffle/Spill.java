package dev.graphloom.internal.shuffle;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.files.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A file for the blocks of all threads, made when it is first needed. It loses its name at once, so
 * not even a killed process leaves it behind.
 */
final class Spill implements AutoCloseable {
  private final Path folder;
  private final AtomicLong size = new AtomicLong();
  private @Nullable FileChannel file;
  private boolean isClosed;

  Spill(Path folder) {
    this.folder = folder;
  }

  static Path temporaryFolder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** Returns where the block starts. */
  long append(byte[] block) {
    long start = size.getAndAdd(block.length);
    try {
      for (ByteBuffer rest = ByteBuffer.wrap(block); rest.hasRemaining(); ) {
        file().write(rest, start + rest.position());
      }
      return start;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  byte[] read(long start, int length) {
    ByteBuffer block = ByteBuffer.allocate(length);
    try {
      while (block.hasRemaining()) {
        if (file().read(block, start + block.position()) < 0) {
          throw new EOFException("its file was cut");
        }
      }
      return block.array();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized FileChannel file() throws IOException {
    if (isClosed) {
      throw new ClosedChannelException();
    }
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(Files.createDirectories(folder), "graphloom-", ".shuffle"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private LoadException failure(IOException cause) {
    return new LoadException(
        "cannot keep the shuffle in " + folder + ": " + Disk.reason(cause), cause);
  }
}
