package dev.graphloom.internal.remote;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SeekableByteChannel;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one version of an object in ranges, which grow while reading goes straight on. A range that
 * breaks off is asked for again from that place.
 */
public final class RangedChannel implements ReadOnlyChannel {
  private static final long FIRST_RANGE = 1 << 20;
  private static final long LARGEST_RANGE = 64 << 20;
  private static final int ATTEMPTS = 4;

  private final StoredObject object;
  private final Supplier<RuntimeException> gone;
  private @Nullable InputStream range;
  private long rangeEnd;
  private long rangeBytes = FIRST_RANGE;
  private long position;
  private boolean open = true;

  RangedChannel(StoredObject object) {
    this(object, () -> new LoadException(object + " changed while it was being read"));
  }

  /** Reading throws what {@code gone} gives once this version cannot be had. */
  public RangedChannel(StoredObject object, Supplier<RuntimeException> gone) {
    this.object = object;
    this.gone = gone;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (!open) {
      throw new ClosedChannelException();
    } else if (position >= object.size()) {
      return -1;
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return into.hasRemaining() ? readOnce(into) : 0;
      } catch (IOException e) {
        leaveRange();
        if (attempt == ATTEMPTS) {
          throw new ObjectStore.Unavailable(
              "cannot read %s: the transfer keeps breaking off at byte %d"
                  .formatted(object, position));
        }
        Pause.of(Duration.ofMillis(50L << attempt));
      }
    }
  }

  private int readOnce(ByteBuffer into) throws IOException {
    if (range == null) {
      rangeEnd = Math.min(object.size(), position + Math.max(rangeBytes, into.remaining()));
      range = ObjectStores.of(object.location()).read(object, position, rangeEnd).orElseThrow(gone);
    }
    int most = (int) Math.min(into.remaining(), rangeEnd - position);
    byte[] bytes = into.hasArray() ? into.array() : new byte[Math.min(most, 1 << 16)];
    int offset = into.hasArray() ? into.arrayOffset() + into.position() : 0;
    int count = range.read(bytes, offset, Math.min(most, bytes.length));
    if (count < 0) {
      throw new EOFException();
    } else if (into.hasArray()) {
      into.position(into.position() + count);
    } else {
      into.put(bytes, 0, count);
    }
    position += count;
    if (position == rangeEnd) {
      leaveRange();
      rangeBytes = Math.min(LARGEST_RANGE, 8 * rangeBytes);
    }
    return count;
  }

  private void leaveRange() {
    try {
      if (range != null) {
        range.close();
      }
    } catch (IOException ignored) {
      // Nothing more is wanted of it.
    }
    range = null;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    if (next != position) {
      leaveRange();
      rangeBytes = FIRST_RANGE;
      position = next;
    }
    return this;
  }

  @Override
  public long size() {
    return object.size();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() {
    open = false;
    leaveRange();
  }
}
