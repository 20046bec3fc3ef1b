package dev.graphloom.internal.expand;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.codec.ValueCodec;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The ids of {@code blank} and {@code assigned} vertices. Stored graphs hold them, so what is
 * digested here can never change.
 */
public final class GeneratedIds {
  private final Value record;
  private byte @Nullable [] recordDigest;

  GeneratedIds(Value record) {
    this.record = record;
  }

  /** The id of another copy, given that of copy 0. */
  public static String ofCopy(String first, long copy) {
    if (copy == 0) {
      return first;
    }
    ByteSink content = new ByteSink();
    content.writeText(first);
    content.writeCount(copy);
    return uuid(content);
  }

  /** Whether the id has the length and version of those made here. */
  public static boolean mayHaveMade(Value id) {
    return id instanceof Value.Text text
        && text.value().length() == 36
        && text.value().startsWith("-5", 13);
  }

  /**
   * The id of copy 0: from its content, the nearest keyed vertex above, and its path below that.
   */
  String of(Occurrence vertex) {
    ByteSink content = new ByteSink();
    content.writeText(vertex.type().name());
    ValueCodec.PLAIN.writeCanonical(vertex.properties, content);
    Occurrence owner = null;
    for (Location at = vertex.location; owner == null && at.parent != null; at = at.parent) {
      ValueCodec.PLAIN.writeName(at.key, content);
      content.writeCount(at.index);
      owner = keyed(at.parent);
    }
    if (owner != null) {
      content.writeText(owner.type().name());
      ValueCodec.PLAIN.writeCanonical(owner.key, content);
    } else {
      content.writeBytes(recordDigest());
    }
    return uuid(content);
  }

  /** The id of a vertex that the record makes only with fields that were added to it. */
  String ofPlace(Occurrence vertex) {
    ByteSink content = new ByteSink();
    content.writeText(vertex.type().name());
    content.writeText(vertex.path());
    content.writeBytes(recordDigest());
    return uuid(content);
  }

  private byte[] recordDigest() {
    if (recordDigest == null) {
      recordDigest = Digests.of(record);
    }
    return recordDigest;
  }

  private static @Nullable Occurrence keyed(Location location) {
    for (Occurrence vertex : location.vertices) {
      if (!vertex.key.isEmpty() && !vertex.generated) {
        return vertex;
      }
    }
    return null;
  }

  private static String uuid(ByteSink content) {
    ByteBuffer digest = ByteBuffer.wrap(Digests.of(content));
    long nameBased = (digest.getLong() & ~0xf000L) | 0x5000L;
    return new UUID(nameBased, (digest.getLong() >>> 2) | Long.MIN_VALUE).toString();
  }
}
