package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Iterator;

/** Sorted entries that wait in a temporary file, which disappears when the run is closed. */
final class SpilledRun implements Iterator<Slice>, Closeable {
  private static final int BLOCK_BYTES = 64 << 10;

  private final FileChannel file;
  private final DataInputStream in;
  private final ArrayDeque<Slice> loaded = new ArrayDeque<>();
  private long left;

  SpilledRun(Iterator<Slice> sorted) throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("graphloom-", ".run"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    in = new DataInputStream(Channels.newInputStream(file));
    try {
      write(sorted);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private void write(Iterator<Slice> sorted) throws IOException {
    DataOutputStream out = new DataOutputStream(Channels.newOutputStream(file));
    ByteSink block = new ByteSink();
    while (sorted.hasNext()) {
      sorted.next().appendTo(block);
      left++;
      if (block.size() >= BLOCK_BYTES || !sorted.hasNext()) {
        out.writeInt(block.size());
        out.write(block.buffer(), 0, block.size());
        block.clear();
      }
    }
    file.position(0);
  }

  @Override
  public boolean hasNext() {
    return left > 0;
  }

  @Override
  public Slice next() {
    if (loaded.isEmpty()) {
      try {
        Slice.forEach(in.readNBytes(in.readInt()), loaded::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    left--;
    return loaded.remove();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
