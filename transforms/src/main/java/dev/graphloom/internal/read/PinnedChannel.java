package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.remote.ReadOnlyChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.IOUtils;

/**
 * Gives a file's bytes as they were surveyed, or fails. Each block is checked before any of it is
 * handed on, so no parser sees another byte, wherever it starts, seeks or stops.
 */
final class PinnedChannel implements ReadOnlyChannel {
  private final ReadableByteChannel stored;
  private final Checksums checksums;
  private final String name;
  private final byte[] block;
  private int loaded = -1;
  private long position;
  private long storedPosition;

  /** The file is not what it was. Code that makes the best of damage lets this pass. */
  static final class Changed extends LoadException {
    private static final long serialVersionUID = 1L;

    Changed(String name) {
      super(name + " changed while it was being read; start a new load when the file is complete");
    }
  }

  PinnedChannel(ReadableByteChannel stored, Checksums checksums, String name) {
    this.stored = stored;
    this.checksums = checksums;
    this.name = name;
    this.block = new byte[(int) Math.min(Checksums.BLOCK_BYTES, checksums.size())];
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position >= checksums.size()) {
      checkSize();
      return -1;
    }
    int wanted = Checksums.blockAt(position);
    long start = (long) wanted * Checksums.BLOCK_BYTES;
    int length = (int) Math.min(block.length, checksums.size() - start);
    if (wanted != loaded) {
      load(wanted, start, length);
    }
    int count = (int) Math.min(into.remaining(), start + length - position);
    into.put(block, (int) (position - start), count);
    position += count;
    return count;
  }

  private void load(int wanted, long start, int length) throws IOException {
    loaded = -1;
    checkSize();
    if (start != storedPosition) {
      if (!(stored instanceof SeekableByteChannel seekable)) {
        throw new IOException("its file system cannot seek");
      }
      seekable.position(start);
    }
    int count = IOUtils.read(stored, ByteBuffer.wrap(block, 0, length));
    storedPosition = start + count;
    if (count < length || !checksums.matches(wanted, block, length)) {
      throw new Changed(name);
    }
    loaded = wanted;
  }

  /**
   * A file that has grown was surveyed unfinished, so even its old bytes may end in half a record.
   */
  private void checkSize() throws IOException {
    boolean resized =
        stored instanceof SeekableByteChannel seekable
            ? seekable.size() != checksums.size()
            : storedPosition == checksums.size()
                && IOUtils.read(stored, ByteBuffer.allocate(1)) > 0;
    if (resized) {
      throw new Changed(name);
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() {
    return checksums.size();
  }

  @Override
  public boolean isOpen() {
    return stored.isOpen();
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
