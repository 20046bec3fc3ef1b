package dev.graphloom.builder;

import static dev.graphloom.builder.ManifestYaml.map;

import dev.graphloom.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Writes a manifest for flat records with foreign keys.
 *
 * <pre>{@code
 * Manifest manifest =
 *     ManifestBuilder.named("library")
 *         .vertex("Author", Source.files("authors.csv"), author -> author.identity("id", INT))
 *         .vertex(
 *             "Book",
 *             Source.files("books.csv"),
 *             book ->
 *                 book.identity("isbn", STRING)
 *                     .property("year", INT)
 *                     .edgeFrom("WROTE", Reference.to("Author", "author_id")))
 *         .build();
 * }</pre>
 *
 * <p>{@link Manifest#text} gives the result as YAML, a start for whatever the builder cannot say.
 */
public final class ManifestBuilder {
  private static final String GENERATED_ID = "_id";

  private final String name;
  private final Map<Source, List<Mapping<?>>> resources = new LinkedHashMap<>();
  private final Map<String, List<VertexMapping>> vertices = new LinkedHashMap<>();
  private final List<Mapping.Link> links = new ArrayList<>();

  private ManifestBuilder(String name) {
    this.name = name;
  }

  /** Starts an empty manifest. */
  public static ManifestBuilder named(String name) {
    return new ManifestBuilder(name);
  }

  /** Maps a source to a vertex type. Several sources may fill one type. */
  public ManifestBuilder vertex(String type, Source records, Consumer<VertexMapping> mapping) {
    VertexMapping vertex = new VertexMapping(type);
    mapping.accept(vertex);
    vertices.computeIfAbsent(type, key -> new ArrayList<>()).add(vertex);
    return add(records, vertex);
  }

  /** Maps a source to edges between the vertices that each record names. */
  public ManifestBuilder edge(
      String relation,
      Source records,
      Reference from,
      Reference to,
      Consumer<EdgeMapping> mapping) {
    EdgeMapping edge = new EdgeMapping(from, relation, to);
    mapping.accept(edge);
    return add(records, edge);
  }

  /** Compiles it, or throws {@link IllegalArgumentException} with its errors. */
  public Manifest build() {
    List<Object> steps = new ArrayList<>();
    List<Object> connectors = new ArrayList<>();
    Set<String> names = new HashSet<>();
    resources.forEach(
        (source, mappings) -> {
          String resource = source.name();
          for (int number = 2; !names.add(resource); number++) {
            resource = source.name() + " (" + number + ")";
          }
          List<Map<String, Object>> levels = mappings.stream().map(Mapping::level).toList();
          steps.add(map("name", resource, "infer_edges", false, "pipeline", levels));
          Map<String, Object> connector = map("resource_name", resource);
          connector.putAll(source.keys());
          connectors.add(connector);
        });
    Map<String, Object> graph =
        map(
            "vertex_config",
                Map.of("vertices", vertices.values().stream().map(this::vertexType).toList()),
            "edge_config", Map.of("edges", edgeTypes()));
    return Manifest.parse(
        ManifestYaml.text(
            map(
                "schema", map("metadata", map("name", name), "graph", graph),
                "ingestion_model", map("resources", steps),
                "bindings", map("connectors", connectors))));
  }

  private ManifestBuilder add(Source source, Mapping<?> mapping) {
    resources.computeIfAbsent(source, key -> new ArrayList<>()).add(mapping);
    links.addAll(mapping.links);
    return this;
  }

  private Map<String, Object> vertexType(List<VertexMapping> mappings) {
    String type = mappings.get(0).type;
    List<String> identity = mappings.get(0).identity;
    if (mappings.stream().anyMatch(other -> !other.identity.equals(identity))) {
      throw new IllegalArgumentException(
          "each mapping of " + type + " must have the identity " + identity);
    }
    List<List<String>> otherKeys =
        links.stream()
            .flatMap(link -> link.ends().stream())
            .filter(end -> end.type().equals(type))
            .map(Reference::lookedUpBy)
            .filter(key -> !key.isEmpty() && !Set.copyOf(key).equals(Set.copyOf(identity)))
            .distinct()
            .toList();
    // Unlike `blank`, `assigned` allows secondary keys.
    Map<String, Object> vertex =
        identity.isEmpty()
            ? map(
                "name",
                type,
                "identity",
                GENERATED_ID,
                otherKeys.isEmpty() ? "blank" : "assigned",
                true)
            : map("name", type, "identity", identity);
    vertex.putAll(
        map(
            "secondary_identities",
            otherKeys,
            "properties",
            properties(type, mappings.stream().map(mapping -> mapping.types).toList())));
    return vertex;
  }

  private List<Object> edgeTypes() {
    Map<Map<String, Object>, List<Map<String, PropertyType>>> byEnds = new LinkedHashMap<>();
    for (Mapping.Link link : links) {
      byEnds
          .computeIfAbsent(
              map("source", link.source(), "relation", link.relation(), "target", link.target()),
              key -> new ArrayList<>())
          .add(link.types());
    }
    List<Object> edges = new ArrayList<>();
    byEnds.forEach(
        (ends, types) -> {
          Map<String, Object> edge = new LinkedHashMap<>(ends);
          edge.putAll(map("properties", properties(String.valueOf(ends.get("relation")), types)));
          edges.add(edge);
        });
    return edges;
  }

  private static List<Object> properties(String owner, List<Map<String, PropertyType>> mapped) {
    Map<String, PropertyType> all = new LinkedHashMap<>();
    for (Map<String, PropertyType> types : mapped) {
      types.forEach(
          (property, type) -> {
            PropertyType earlier = all.put(property, type);
            if (earlier != null && earlier != type) {
              throw new IllegalArgumentException(
                  "the property "
                      + property
                      + " of "
                      + owner
                      + " is both "
                      + earlier
                      + " and "
                      + type);
            }
          });
    }
    List<Object> declared = new ArrayList<>();
    all.forEach(
        (property, type) ->
            declared.add(
                type == PropertyType.ANY ? property : map("name", property, "type", type)));
    return declared;
  }
}
