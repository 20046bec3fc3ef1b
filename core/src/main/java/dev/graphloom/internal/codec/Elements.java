package dev.graphloom.internal.codec;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import java.nio.ByteBuffer;

/** Small operations that apply to vertices and edges alike. */
public final class Elements {
  private Elements() {}

  /** The element with other properties. */
  public static Element with(Element element, Struct properties) {
    return element instanceof Edge edge
        ? new Edge(edge.source(), edge.relation(), edge.target(), properties, edge.copy())
        : new Vertex(((Vertex) element).identity(), properties);
  }

  /** Whether a store can find the vertex, or both ends of the edge, by key. */
  public static boolean isIdentified(Element element) {
    return element instanceof Edge edge
        ? isComplete(edge.source()) && isComplete(edge.target())
        : isComplete(((Vertex) element).identity());
  }

  /** Equal for one vertex, or for all edges of one type between two vertices. */
  public static ByteBuffer place(ValueCodec codec, Element element) {
    ByteSink encoded = new ByteSink();
    codec.writeElement(with(element, Struct.EMPTY), encoded);
    ByteSink place = new ByteSink();
    codec.copyPlace(new ByteSource(encoded.buffer(), 0, encoded.size()), place);
    return ByteBuffer.wrap(place.toArray());
  }

  /** Ranks samples in a way that does not depend on the order of arrival. */
  public static int rank(Element element) {
    return element instanceof Edge edge
        ? 31 * edge.source().hashCode() + edge.target().hashCode()
        : ((Vertex) element).identity().hashCode();
  }

  private static boolean isComplete(Identity identity) {
    return identity.key().values().stream().allMatch(Values::isFindable);
  }
}
