package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.codec.ByteSink;

/**
 * One entry being written, in three parts: what it is grouped by, the rest of its sort key, and its
 * payload. Reused from entry to entry.
 */
public final class Entry extends ByteSink {
  private int placeLength;
  private int groupLength;
  private int keyLength;

  public Entry start() {
    clear();
    placeLength = 0;
    groupLength = 0;
    keyLength = 0;
    return this;
  }

  /** Groups that are equal up to here share a partition. By default each has its own hash. */
  public void endPlace() {
    placeLength = size();
  }

  /** Entries that are equal up to here meet in one group. Also ends the key, for now. */
  public void endGroup() {
    groupLength = size();
    keyLength = size();
  }

  /** Within a group, entries are sorted by their bytes up to here. */
  public void endKey() {
    keyLength = size();
  }

  int placeLength() {
    return placeLength > 0 ? placeLength : groupLength;
  }

  public int groupLength() {
    return groupLength;
  }

  public int keyLength() {
    return keyLength;
  }

  void appendTo(ByteSink block) {
    block.writeCount(groupLength);
    block.writeCount(keyLength);
    block.writeCount(size());
    block.writeRaw(buffer(), 0, size());
  }
}
