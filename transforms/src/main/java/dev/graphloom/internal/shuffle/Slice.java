package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.ByteWords;
import java.util.Arrays;
import java.util.function.Consumer;

/** One entry inside a block, read in place. */
public final class Slice implements Comparable<Slice> {
  private final byte[] block;
  private final int start;
  private final int groupEnd;
  private final int keyEnd;
  private final int end;

  private Slice(byte[] block, int start, int groupLength, int keyLength, int length) {
    this.block = block;
    this.start = start;
    this.groupEnd = start + groupLength;
    this.keyEnd = start + keyLength;
    this.end = start + length;
  }

  /** The entry whose three lengths start at this position. */
  static Slice at(byte[] block, int position) {
    int start = position + 3;
    int groupLength = block[position];
    int keyLength = block[position + 1];
    int length = block[position + 2];
    // Most entries are so short that each length takes one byte.
    if ((groupLength | keyLength | length) < 0) {
      ByteSource in = new ByteSource(block, position, block.length);
      groupLength = in.readInt();
      keyLength = in.readInt();
      length = in.readInt();
      start = in.position();
    }
    return new Slice(block, start, groupLength, keyLength, length);
  }

  /** An entry that stands alone. */
  public static Slice of(byte[] entry, int groupLength, int keyLength) {
    return new Slice(entry, 0, groupLength, keyLength, entry.length);
  }

  /** The entries that a {@code GroupByKey} delivered, unsorted. */
  public static void forEach(Iterable<byte[]> blocks, Consumer<Slice> consumer) {
    Fragments fragments = new Fragments();
    blocks.forEach(arrived -> forEach(fragments.receive(Transit.unwrap(arrived)), consumer));
  }

  /** The entries of one block, in the order sent. */
  static void forEach(byte[] block, Consumer<Slice> consumer) {
    for (int position = 0; position < block.length; ) {
      Slice entry = at(block, position);
      consumer.accept(entry);
      position = entry.end;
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

  /** Where the block's next entry is. */
  int end() {
    return end;
  }

  int keyLength() {
    return keyEnd - start;
  }

  /** Eight bytes of the key as a number, with zeros past its end. */
  long keyBytes(int offset) {
    return ByteWords.at(block, start + offset, keyEnd);
  }

  boolean sameGroup(Slice other) {
    return Arrays.equals(block, start, groupEnd, other.block, other.start, other.groupEnd);
  }

  @Override
  public int compareTo(Slice other) {
    return Arrays.compareUnsigned(block, start, keyEnd, other.block, other.start, other.keyEnd);
  }
}
