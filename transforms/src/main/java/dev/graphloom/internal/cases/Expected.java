package dev.graphloom.internal.cases;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.tally.Subject;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a case demands. A type or property that it does not name is not checked, unless it is {@code
 * exact}.
 *
 * @param rejects null if they are not checked
 * @param stops a part of the reason for which the load must stop at the gate
 */
public record Expected(
    List<Group> groups, boolean exact, @Nullable Rejects rejects, @Nullable String stops)
    implements Serializable {

  /**
   * The vertices of one type, or the edges of one name.
   *
   * @param name for edges a relation, {@code source -> target} or {@code source -relation-> target}
   * @param elements all of them, in any order; empty where only their number matters
   */
  public record Group(boolean ofEdges, String name, long count, List<Struct> elements)
      implements Serializable {
    boolean selects(Element element) {
      return element instanceof Edge edge
          ? ofEdges && (name.equals(edge.relation()) || name.equals(Subject.of(edge).toString()))
          : !ofEdges && name.equals(((Vertex) element).type());
    }
  }

  /**
   * The rejected records.
   *
   * @param reasons a part of each one's reason; empty where only their number matters
   */
  public record Rejects(long count, List<String> reasons) implements Serializable {}
}
