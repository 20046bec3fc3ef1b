package dev.graphloom.internal.follow;

import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Bytes;
import java.util.stream.Stream;

/**
 * A file, table or partition whose records a state keeps.
 *
 * @param number names it in the state
 * @param connector a file's selection, or the id of any other connector
 * @param order its place among its resource's sources, compared as text
 * @param label the same place, as a sort key that stays when others come and go; empty until it has
 *     one
 */
record KeptSource(
    int number,
    String resource,
    String connector,
    Kind kind,
    String name,
    String order,
    Bytes label,
    Presence presence,
    FileMark mark,
    Dropped dropped) {

  /** States store these names. */
  enum Kind {
    LINES,
    /** A file whose positions are rows. */
    ROW_FILE,
    /** Read whole each time. */
    POLLED,
    /** A partition, which only grows. */
    LOG,
    /** A table whose log names each row by its key. */
    TABLE;

    boolean isFile() {
      return this == LINES || this == ROW_FILE;
    }
  }

  /** States store these names. */
  enum Presence {
    PRESENT,
    /** Gone from where it was. Its records still count. */
    ARCHIVED,
    /** The manifest no longer reads it. Its records count again if a later one does. */
    DORMANT
  }

  boolean counts() {
    return presence != Presence.DORMANT;
  }

  boolean isArchived() {
    return presence == Presence.ARCHIVED;
  }

  KeptSource in(String otherResource) {
    return new KeptSource(
        number, otherResource, connector, kind, name, order, label, presence, mark, dropped);
  }

  KeptSource named(String otherName, String otherOrder) {
    return new KeptSource(
        number, resource, connector, kind, otherName, otherOrder, label, presence, mark, dropped);
  }

  KeptSource labelled(Bytes other) {
    return new KeptSource(
        number, resource, connector, kind, name, order, other, presence, mark, dropped);
  }

  KeptSource with(Presence other) {
    return new KeptSource(
        number, resource, connector, kind, name, order, label, other, mark, dropped);
  }

  KeptSource with(FileMark other) {
    return new KeptSource(
        number, resource, connector, kind, name, order, label, presence, other, dropped);
  }

  KeptSource with(Dropped other) {
    return new KeptSource(
        number, resource, connector, kind, name, order, label, presence, mark, other);
  }

  Bytes toBytes() {
    return Bytes.written(
        out -> {
          out.writeCount(number);
          Stream.of(resource, connector, kind.name(), name, order).forEach(out::writeText);
          out.writeBytes(label.toArray());
          out.writeText(presence.name());
          mark.writeTo(out);
          dropped.writeTo(out);
        });
  }

  static KeptSource of(Bytes bytes) {
    ByteSource in = bytes.read();
    return new KeptSource(
        in.readInt(),
        in.readText(),
        in.readText(),
        Kind.valueOf(in.readText()),
        in.readText(),
        in.readText(),
        Bytes.of(in.readBytes()),
        Presence.valueOf(in.readText()),
        FileMark.read(in),
        Dropped.read(in));
  }
}
