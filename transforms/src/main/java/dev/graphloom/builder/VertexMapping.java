package dev.graphloom.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Makes a vertex of each record, and the edges that its foreign keys name.
 *
 * <pre>{@code
 * book ->
 *     book.identity("isbn", PropertyType.STRING)
 *         .property("title")
 *         .edgeFrom("WROTE", Reference.to("Author", "author_id"))
 * }</pre>
 */
public final class VertexMapping extends Mapping<VertexMapping> {
  final String type;
  final List<String> identity = new ArrayList<>();
  private final List<Object> edgeSteps = new ArrayList<>();

  VertexMapping(String type) {
    this.type = type;
  }

  /** Adds a property to the identity. Without any, each record is a vertex of its own. */
  public VertexMapping identity(String name, PropertyType type) {
    return identity(name, type, name);
  }

  /** Adds a property to the identity, read from a field of another name. */
  public VertexMapping identity(String name, PropertyType type, String field) {
    identity.add(name);
    return property(name, type, field);
  }

  /** An edge from this vertex to the one that the record names. */
  public VertexMapping edgeTo(String relation, Reference target) {
    return edge(new Link(type, relation, target.type(), Map.of(), List.of(target)), "to_key");
  }

  /** An edge to this vertex from the one that the record names. */
  public VertexMapping edgeFrom(String relation, Reference source) {
    return edge(new Link(source.type(), relation, type, Map.of(), List.of(source)), "from_key");
  }

  private VertexMapping edge(Link link, String end) {
    Reference other = link.ends().get(0);
    links.add(link);
    Map<String, Object> connect =
        ManifestYaml.map(
            "from",
            link.source(),
            "relation",
            link.relation(),
            "to",
            link.target(),
            end,
            other.key());
    edgeSteps.add(other.around(Map.of("connect", connect)));
    return this;
  }

  @Override
  VertexMapping self() {
    return this;
  }

  @Override
  List<Object> steps() {
    List<Object> steps = new ArrayList<>(edgeSteps);
    steps.add(
        0, ManifestYaml.map("vertex", type, "from", fields, "extraction_scope", "mapped_only"));
    return steps;
  }
}
