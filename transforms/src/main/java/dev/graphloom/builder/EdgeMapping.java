package dev.graphloom.builder;

import java.util.List;
import java.util.Map;

/**
 * Makes an edge of each record, such as a row of a link table.
 *
 * <pre>{@code
 * review -> review.property("rating", PropertyType.INT)
 * }</pre>
 */
public final class EdgeMapping extends Mapping<EdgeMapping> {
  private final Reference source;
  private final String relation;
  private final Reference target;

  EdgeMapping(Reference source, String relation, Reference target) {
    if (source.isMany() || target.isMany()) {
      throw new IllegalArgumentException(
          "each record makes one "
              + relation
              + " edge; use each() or split() in a vertex's mapping");
    }
    this.source = source;
    this.relation = relation;
    this.target = target;
    links.add(new Link(source.type(), relation, target.type(), types, List.of(source, target)));
  }

  @Override
  EdgeMapping self() {
    return this;
  }

  @Override
  List<Object> steps() {
    Map<String, Object> connect = ManifestYaml.map("from", source.type(), "from_key", source.key());
    connect.putAll(
        ManifestYaml.map("relation", relation, "to", target.type(), "to_key", target.key()));
    connect.putAll(ManifestYaml.map("properties", fields));
    return List.of(Map.of("connect", connect));
  }
}
