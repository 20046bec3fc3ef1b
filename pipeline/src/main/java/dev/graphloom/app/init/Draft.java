package dev.graphloom.app.init;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.read.Database;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A manifest drafted from data, with the evidence for each guess in a comment.
 *
 * @param empty the sources that were left out because they hold nothing to load
 */
public record Draft(String text, int vertexTypes, int edgeTypes, List<String> empty) {
  /**
   * Drafts from samples of files, or of the files in folders.
   *
   * @param folder the one that the manifest's paths will be resolved against
   */
  public static Draft ofFiles(
      List<Path> files,
      Path folder,
      @Nullable String format,
      @Nullable String encoding,
      int records) {
    Map<Boolean, List<Source>> byEmptiness =
        new FileSources(folder, format, encoding, records)
            .sample(files).stream()
                .collect(
                    Collectors.partitioningBy(
                        source -> source.top().all().allMatch(level -> level.columns.isEmpty())));
    List<Source> sources = requireNonNull(byEmptiness.get(false));
    List<String> empty =
        requireNonNull(byEmptiness.get(true)).stream().map(Source::evidence).toList();
    if (sources.isEmpty()) {
      throw new LoadException(
          "there are no records to draft from"
              + empty.stream().map(why -> ": " + why).findFirst().orElse(""));
    }
    Kinds kinds = new Kinds();
    kinds.assign(sources);
    References references = new References(sources, kinds);
    sources.stream().flatMap(source -> source.top().all()).toList().forEach(references::findIn);
    Links.find(sources, kinds);
    Embedded embedded = new Embedded(kinds);
    sources.forEach(source -> embedded.findIn(source.top()));
    boolean complete = sources.stream().allMatch(Source::complete);
    return write(
        sources,
        empty,
        complete
            ? ""
            : "Not every record was sampled, so a key may recur later. A dry run counts that; see also --sample.");
  }

  /** Drafts from a database's keys. A user and password come from the URL or the environment. */
  public static Draft ofDatabase(String url, Path folder, Map<String, String> environment) {
    Connector.Connection settings =
        new Connector.Connection(Connector.Connection.DEFAULT_LABEL, url, null);
    Map<String, String> credentials = new HashMap<>(environment);
    credentials.remove(settings.variable("URL"));
    String written =
        Database.sqliteFile(url)
            .map(file -> "jdbc:sqlite:" + FileSources.place(folder, Path.of(file)))
            .orElse(
                url.replaceAll("(?i)(?<=[?&;])\\w*(password|pwd)=[^&;]*[&;]?", "")
                    .replaceFirst("[?&;]$", "")
                    .replaceFirst("//[^/?]*@", "//"));
    List<Source> sources = Tables.of(Database.of(settings, "", credentials), written);
    if (sources.isEmpty()) {
      throw new LoadException("the database has no tables to draft from");
    }
    return write(
        sources,
        List.of(),
        url.startsWith("jdbc:sqlite:")
            ? ""
            : "A load takes its user and password from JDBC_USER and JDBC_PASSWORD; JDBC_URL replaces the `url`.");
  }

  private static Draft write(List<Source> sources, List<String> empty, String caution) {
    Pipelines pipelines = new Pipelines(sources);
    Yaml bindings = new Yaml();
    Set<String> names = new LinkedHashSet<>();
    for (Source source : sources) {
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
