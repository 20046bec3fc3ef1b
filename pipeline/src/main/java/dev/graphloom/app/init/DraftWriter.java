package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the manifest for what was found in the sources. */
final class DraftWriter {
  private DraftWriter() {}

  static Draft write(List<DraftSource> sources, List<String> empty, String caution) {
    Pipelines pipelines = new Pipelines(sources);
    Yaml bindings = new Yaml();
    Set<String> names = new LinkedHashSet<>();
    for (DraftSource source : sources) {
      List<String> words = Names.words(source.top().name);
      String name = Names.unique(words.isEmpty() ? "records" : String.join("_", words), names);
      pipelines.add(name, source);
      bindings.comment(2, source.evidence());
      bindings.line(
          2,
          "- "
              + Yaml.flow(
                  Struct.builder()
                      .put("resource_name", Value.of(name))
                      .putAll(source.connector())
                      .build()));
    }
    Yaml schema = new Yaml();
    schema.comment(
        0,
        "Drafted by `graphloom init`. It loads as it is; the comments give the evidence for each guess.");
    schema.comment(0, caution);
    schema.line(0, "schema:");
    schema.line(
        1,
        "metadata: {name: "
            + Yaml.scalar(names.size() == 1 ? names.iterator().next() : "draft")
            + "}");
    schema.line(1, "graph:");
    schema.line(2, "vertex_config:");
    schema.line(3, "vertices:");
    pipelines.kinds.forEach(kind -> vertex(schema, kind));
    schema.line(2, "edge_config:");
    schema.line(3, pipelines.edges.isEmpty() ? "edges: []" : "edges:");
    pipelines.edges.forEach((ends, edge) -> edge(schema, ends, edge));
    return new Draft(
        schema
            + "\ningestion_model:\n  resources:\n"
            + pipelines.text()
            + "\nbindings:\n  connectors:\n"
            + bindings,
        pipelines.kinds.size(),
        pipelines.edges.size(),
        empty);
  }

  private static void vertex(Yaml yaml, Kind kind) {
    yaml.line(4, "- name: " + Yaml.scalar(kind.name), kind.evidence);
    if (!kind.identity.isEmpty()) {
      yaml.line(5, "identity: " + Yaml.list(kind.identity), kind.identityEvidence);
    } else {
      // Unlike `blank`, this kind of generated id allows secondary keys.
      yaml.line(
          5,
          kind.secondaryKeys.isEmpty() ? "blank: true" : "assigned: true",
          kind.identityEvidence);
      if (kind.meetsId || kind.properties.keySet().stream().anyMatch("id"::equalsIgnoreCase)) {
        yaml.line(
            5,
            "identity: ["
                + Names.unique("generated_id", new HashSet<>(kind.properties.keySet()))
                + "]");
      }
    }
    if (!kind.secondaryKeys.isEmpty()) {
      yaml.line(
          5,
          "secondary_identities: "
              + kind.secondaryKeys.stream()
                  .map(Yaml::list)
                  .collect(Collectors.joining(", ", "[", "]")),
          "references find it by these");
    }
    properties(yaml, kind.properties);
  }

  private static void edge(Yaml yaml, Pipelines.Ends ends, Pipelines.Edge edge) {
    yaml.comment(4, edge.evidence());
    Struct.Builder keys =
        Struct.builder()
            .put("source", Value.of(ends.source().name))
            .put("relation", Value.of(ends.relation()))
            .put("target", Value.of(ends.target().name));
    if (edge.properties().isEmpty()) {
      yaml.line(
          4,
          "- "
              + Yaml.flow(
                  (edge.counted()
                          ? keys
                          : keys.put("identities", Yaml.items(List.of("source", "target"))))
                      .build()));
      return;
    }
    yaml.line(4, "- source: " + Yaml.scalar(ends.source().name));
    yaml.line(5, "relation: " + Yaml.scalar(ends.relation()));
    yaml.line(5, "target: " + Yaml.scalar(ends.target().name));
    properties(yaml, edge.properties());
  }

  private static void properties(Yaml yaml, Map<String, List<Column>> properties) {
    Map<String, Typing> typings = new LinkedHashMap<>();
    properties.forEach((name, columns) -> typings.put(name, Column.typing(columns)));
    if (typings.values().stream().anyMatch(Typing::json)) {
      yaml.line(5, "objects: json");
    }
    if (!typings.isEmpty()) {
      yaml.line(5, "properties:");
    }
    typings.forEach(
        (name, typing) -> yaml.line(6, "- " + property(name, typing), typing.evidence()));
  }

  private static String property(String name, Typing typing) {
    if (typing.type() == ValueType.ANY) {
      return Yaml.scalar(name);
    }
    Struct.Builder keys =
        Struct.builder()
            .put("name", Value.of(name))
            .put("type", Value.of(typing.list() ? "LIST" : typing.type().name()));
    if (typing.list()) {
      keys.put("item_type", Value.of(typing.type().name()));
    }
    Spelling spelling = typing.spelling();
    Optional.ofNullable(spelling.datePattern())
        .ifPresent(pattern -> keys.put("date_pattern", Value.of(pattern)));
    Optional.ofNullable(spelling.decimalMark())
        .ifPresent(mark -> keys.put("decimal_mark", Value.of(mark)));
    if (!spelling.nullValues().isEmpty()) {
      keys.put("null_values", Yaml.items(spelling.nullValues()));
    }
    return Yaml.flow(keys.build());
  }
}
