package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.Arrays;
import java.util.function.Consumer;

/** One entry inside a block, read in place. */
public final class Slice implements Comparable<Slice> {
  private final byte[] block;
  private final int start;
  private final int groupEnd;
  private final int keyEnd;
  private final int end;

  private Slice(byte[] block, ByteSource in) {
    int groupLength = in.readInt();
    int keyLength = in.readInt();
    int length = in.readInt();
    this.block = block;
    this.start = in.position();
    this.groupEnd = start + groupLength;
    this.keyEnd = start + keyLength;
    this.end = start + length;
    in.skip(length);
  }

  private Slice(byte[] entry, int groupLength, int keyLength) {
    this.block = entry;
    this.start = 0;
    this.groupEnd = groupLength;
    this.keyEnd = keyLength;
    this.end = entry.length;
  }

  /** An entry that stands alone. */
  public static Slice of(byte[] entry, int groupLength, int keyLength) {
    return new Slice(entry, groupLength, keyLength);
  }

  /** The entries that a {@code GroupByKey} delivered, unsorted. */
  public static void forEach(Iterable<byte[]> blocks, Consumer<Slice> consumer) {
    Fragments fragments = new Fragments();
    blocks.forEach(arrived -> forEach(fragments.receive(Transit.unwrap(arrived)), consumer));
  }

  /** The entries of one block, in the order sent. */
  static void forEach(byte[] block, Consumer<Slice> consumer) {
    ByteSource in = new ByteSource(block);
    while (in.hasMore()) {
      consumer.accept(new Slice(block, in));
    }
  }

  /** In bytes. */
  public int size() {
    return end - start;
  }

  /** The whole entry, from its first byte. */
  public ByteSource whole() {
    return new ByteSource(block, start, end);
  }

  public ByteSource group() {
    return new ByteSource(block, start, groupEnd);
  }

  public int groupLength() {
    return groupEnd - start;
  }

  /** The group and the rest of the sort key. */
  public ByteSource key() {
    return new ByteSource(block, start, keyEnd);
  }

  /** The part of the key that follows the group. */
  public ByteSource subkey() {
    return new ByteSource(block, groupEnd, keyEnd);
  }

  public ByteSource payload() {
    return new ByteSource(block, keyEnd, end);
  }

  /** Writes it as a block holds it. */
  void appendTo(ByteSink out) {
    out.writeCount(groupEnd - start);
    out.writeCount(keyEnd - start);
    out.writeCount(end - start);
    out.writeRaw(block, start, end - start);
  }

  /** Reads its first and last byte, to no other end. */
  int touch() {
    return end > start ? block[start] + block[end - 1] : 0;
  }

  int keyLength() {
    return keyEnd - start;
  }

  /** Eight bytes of the key as a number, with zeros past its end. */
  long keyBytes(int offset) {
    long bytes = 0;
    for (int at = start + offset; at < start + offset + Long.BYTES; at++) {
      bytes = (bytes << Byte.SIZE) | (at < keyEnd ? block[at] & 0xff : 0);
    }
    return bytes;
  }

  boolean sameGroup(Slice other) {
    return Arrays.equals(block, start, groupEnd, other.block, other.start, other.groupEnd);
  }

  @Override
  public int compareTo(Slice other) {
    return Arrays.compareUnsigned(block, start, keyEnd, other.block, other.start, other.keyEnd);
  }
}
