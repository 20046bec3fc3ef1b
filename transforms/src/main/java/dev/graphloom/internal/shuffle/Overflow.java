package dev.graphloom.internal.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.files.Disk;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Keeps the blocks of a crowded partition in files, so that only their names pass through the
 * {@code GroupByKey}. Beam's Flink runner holds all the values of one key in the heap.
 *
 * @param folder absolute, and shared by all workers
 */
public record Overflow(String folder) implements Serializable {
  /** No block starts so, for the reason that none starts like a part of {@link Fragments}. */
  private static final short MARK = 0x0200;

  /** Returns what to send in the block's place. A retried bundle writes files of its own. */
  byte[] keep(ByteSink block) {
    Path file = Disk.path(folder).resolve(UUID.randomUUID().toString());
    try {
      Files.createDirectories(Disk.path(folder));
      Files.write(file, block.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file, e);
    }
    byte[] name = file.toString().getBytes(UTF_8);
    return ByteBuffer.allocate(Short.BYTES + name.length).putShort(MARK).put(name).array();
  }

  /** The block for which this stands; itself unless it came from {@link #keep}. */
  static byte[] fetch(byte[] arrived) {
    if (arrived.length < Short.BYTES || ByteBuffer.wrap(arrived).getShort() != MARK) {
      return arrived;
    }
    Path file = Disk.path(new String(arrived, Short.BYTES, arrived.length - Short.BYTES, UTF_8));
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file, e);
    }
  }
}
