package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.io.input.BoundedInputStream;

/** A file or a part of one. */
record FileSplit(int resource, int source, FileOrigin origin, Range range) implements Split {
  /**
   * The part.
   *
   * @param start the first byte, or row group
   * @param end the one after the last
   * @param before the number of lines, or rows, before the start
   * @param head how many bytes the file takes up to the end of its header, or of its root's start
   *     tag
   * @param records the number of XML records before the start
   */
  record Range(long start, long end, long before, long bytes, long head, long records)
      implements Serializable {
    Range(long start, long end, long before, long bytes) {
      this(start, end, before, bytes, 0, 0);
    }

    Range endingAt(long otherEnd, long otherHead) {
      return new Range(start, otherEnd, before, otherEnd - start, otherHead, records);
    }

    static Range whole(long bytes) {
      return new Range(0, Long.MAX_VALUE, 0, bytes);
    }

    boolean isPart() {
      return end != Long.MAX_VALUE;
    }
  }

  @Override
  public long estimatedBytes() {
    return range.bytes();
  }

  @Override
  public void read(RecordSink sink) {
    try {
      Formats.read(this, FolderFields.addingTo(sink, origin));
    } catch (IOException e) {
      throw failure(e);
    }
    sink.advancedTo(range.bytes());
  }

  LoadException failure(IOException cause) {
    // A decompressor reads its first block when it is opened.
    boolean damaged =
        cause instanceof CharacterCodingException
            || cause instanceof EOFException
            || !origin.file().isPlain();
    return damaged ? origin.damaged(1, cause) : origin.file().unreadable(cause);
  }

  /** Its decompressed bytes, which report their progress to the sink. */
  Meter open(RecordSink sink) throws IOException {
    InputStream content =
        range.isPart()
            ? BoundedInputStream.builder()
                .setInputStream(
                    Channels.newInputStream(origin.file().seekable().position(range.start())))
                .setMaxCount(range.end() - range.start())
                .get()
            : origin.file().open();
    return new Meter(content, position -> sink.advancedTo(Math.min(position, range.bytes())));
  }

  @Override
  public void checkReachable() {
    try {
      origin.file().stored().close();
    } catch (IOException e) {
      throw new LoadException(
          "a worker cannot read "
              + origin.file().location()
              + "; the input must be under the same path on every worker",
          e);
    }
  }
}
