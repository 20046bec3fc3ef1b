package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Subject;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edges of one relation between two vertex types, as Neo4j keeps them. */
public record EdgeShape(
    VertexType source, @Nullable String relation, VertexType target, EdgeType declared)
    implements Serializable {

  private static final int DIGEST_BYTES = 12;

  public static EdgeShape of(Schema schema, Subject subject) {
    EdgeType declared = schema.admitting(subject.name(), subject.relation(), subject.target());
    if (declared == null) {
      throw new LoadException("the manifest declares no edge " + subject);
    }
    return new EdgeShape(
        schema.vertex(subject.name()),
        subject.relation(),
        schema.vertex(subject.target()),
        declared);
  }

  /** The relationship type. */
  public String type() {
    return declared.storedType(relation);
  }

  /** What the relationship holds: the edge's properties, and its occurrence if it needs one. */
  public Struct stored(Edge edge) {
    Struct properties = edge.properties();
    if (!isParallel() || (properties.isEmpty() && edge.copy() == 0)) {
      return properties;
    }
    // A null asks for a stored property to be erased, and is no part of the content.
    Struct content = withoutNulls(properties);
    String digest =
        content.isEmpty()
            ? ""
            : Base64.getUrlEncoder()
                .encodeToString(Arrays.copyOf(Digests.of(content), DIGEST_BYTES));
    String occurrence = edge.copy() == 0 ? digest : digest + "#" + edge.copy();
    return occurrence.isEmpty()
        ? properties
        : properties.toBuilder().put(EdgeType.OCCURRENCE, Value.of(occurrence)).build();
  }

  static Struct withoutNulls(Struct properties) {
    Struct.Builder present = Struct.builder();
    for (int i = 0; i < properties.size(); i++) {
      if (!properties.value(i).isNull()) {
        present.put(properties.name(i), properties.value(i));
      }
    }
    return present.build();
  }

  Subject subject() {
    return Subject.edge(source.name(), relation, target.name());
  }

  /** Whether every occurrence is an edge of its own. */
  boolean isParallel() {
    return declared.identities().isEmpty();
  }

  /** Two edges of one pair are the same edge if they agree on the properties of any of these. */
  List<List<String>> keys() {
    if (isParallel()) {
      return List.of(List.of(EdgeType.OCCURRENCE));
    }
    return declared.identities().contains(List.<String>of())
        ? List.of(List.of())
        : declared.identities();
  }

  /** A property on which the same edge always agrees, if there is one. */
  Optional<String> distinguishing() {
    return keys().size() == 1 ? keys().get(0).stream().findFirst() : Optional.empty();
  }
}
