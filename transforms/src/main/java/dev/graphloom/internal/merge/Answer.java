package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one lookup found.
 *
 * @param vertices in the order of their keys as text; cut short if they are too many to link
 * @param count how many there are in all
 * @param explanation why the key matched nothing; null if it matched
 */
record Answer(List<Identity> vertices, long count, @Nullable Explanation explanation) {
  private static final List<Closeness> CLOSENESS = List.of(Closeness.values());

  static final Answer DROPPED = new Answer(List.of(), 0, null);

  /**
   * Why a key matched no vertex of the load.
   *
   * @param near the vertex that it matches in another spelling, or the type whose identity it is,
   *     or empty
   */
  record Explanation(Closeness closeness, String reason, String near) {}

  /** How near a key came to matching. The later ones are likelier to be mistakes. */
  enum Closeness {
    NONE,
    OTHER_KEY,
    OTHER_SPELLING,
    ONLY_STORED;

    boolean exceeds(Closeness other) {
      return compareTo(other) > 0;
    }
  }

  static final String SPELLED_OTHERWISE = "the key differs only in ";

  static Answer of(Identity vertex) {
    return new Answer(List.of(vertex), 1, null);
  }

  void writeTo(Merging merging, ByteSink out) {
    out.writeCount(vertices.size());
    vertices.forEach(vertex -> merging.writeIdentity(vertex, out));
    out.writeCount(count);
    out.writeFlag(explanation != null);
    if (explanation != null) {
      out.writeCount(CLOSENESS.indexOf(explanation.closeness()));
      out.writeText(explanation.reason());
      out.writeText(explanation.near());
    }
  }

  static Answer read(Merging merging, ByteSource in) {
    Identity[] vertices = new Identity[in.readInt()];
    Arrays.setAll(vertices, i -> merging.readIdentity(in));
    return new Answer(
        Arrays.asList(vertices),
        in.readCount(),
        in.readFlag()
            ? new Explanation(CLOSENESS.get(in.readInt()), in.readText(), in.readText())
            : null);
  }
}
