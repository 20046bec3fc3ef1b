package dev.graphloom.internal.remote;

import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** A channel that can seek and read, and refuses every change. */
public interface ReadOnlyChannel extends SeekableByteChannel {
  @Override
  default int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  default SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }
}
