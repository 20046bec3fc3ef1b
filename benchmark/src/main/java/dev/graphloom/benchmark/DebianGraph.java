package dev.graphloom.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** The Debian graph as a plain Jackson loop builds it, with duplicates removed in memory. */
final class DebianGraph {
  static final String MAINTAINS = "maintainer_package";
  static final String HAS_BUG = "package_bug";

  /** The keys of an edge's ends. */
  record Ends(Object source, Object target) {}

  /** Properties by key. A later record's values win. */
  final Map<Object, Map<String, Object>> packages = new LinkedHashMap<>();

  final Map<Object, Map<String, Object>> maintainers = new LinkedHashMap<>();
  final Map<Object, Map<String, Object>> bugs = new LinkedHashMap<>();

  /** How many parallel edges join each pair, by relation. */
  final Map<String, Map<Ends, Integer>> edges = new TreeMap<>();

  private DebianGraph() {}

  static DebianGraph read(Path folder) throws IOException {
    DebianGraph graph = new DebianGraph();
    ObjectMapper mapper = new ObjectMapper();
    forEach(mapper, folder.resolve("data/package.meta.json.gz"), graph::addPackage);
    forEach(mapper, folder.resolve("data/bugs.json.gz"), graph::addBug);
    return graph;
  }

  private static void forEach(ObjectMapper mapper, Path file, Consumer<JsonNode> action)
      throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), 1 << 16);
        MappingIterator<JsonNode> records = mapper.readerFor(JsonNode.class).readValues(in)) {
      records.forEachRemaining(action);
    }
  }

  private void addPackage(JsonNode record) {
    String name = record.get("name").asText();
    copy(record, vertex(packages, "name", name), "version");
    JsonNode maintainer = record.path("maintainer");
    if (maintainer.hasNonNull("email")) {
      String email = maintainer.get("email").asText();
      copy(maintainer, vertex(maintainers, "email", email), "name");
      edges(MAINTAINS).merge(new Ends(email, name), 1, Integer::sum);
    }
    for (Map.Entry<String, JsonNode> group : record.path("dependencies").properties()) {
      String relation = group.getKey().replace('-', '_');
      for (JsonNode dependency : group.getValue()) {
        String other = dependency.path("name").textValue();
        if (other != null) {
          vertex(packages, "name", other);
          edges(relation).put(new Ends(name, other), 1);
        }
      }
    }
  }

  private void addBug(JsonNode record) {
    String name = record.get("package").asText();
    long id = record.get("bug_num").asLong();
    vertex(packages, "name", name);
    Map<String, Object> bug = vertex(bugs, "id", id);
    copy(record, bug, "subject", "severity");
    bug.put("date", LocalDateTime.parse(record.get("date").asText()));
    edges(HAS_BUG).merge(new Ends(name, id), 1, Integer::sum);
  }

  private Map<Ends, Integer> edges(String relation) {
    return edges.computeIfAbsent(relation, key -> new LinkedHashMap<>());
  }

  private static Map<String, Object> vertex(
      Map<Object, Map<String, Object>> type, String keyName, Object key) {
    return type.computeIfAbsent(key, absent -> new HashMap<>(Map.of(keyName, key)));
  }

  private static void copy(JsonNode from, Map<String, Object> to, String... fields) {
    for (String field : fields) {
      if (from.hasNonNull(field)) {
        to.put(field, from.get(field).asText());
      }
    }
  }
}
