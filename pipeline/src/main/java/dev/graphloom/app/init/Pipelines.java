package dev.graphloom.app.init;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the resources of a draft, and collects the vertex and edge types that their steps make.
 */
final class Pipelines {
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?!(true|false|null|in)$)[A-Za-z_]\\w*");

  final Set<Kind> kinds = new LinkedHashSet<>();
  final Map<Ends, Edge> edges = new LinkedHashMap<>();

  private final Yaml yaml = new Yaml();
  private final Map<DraftLevel, String> roles = new HashMap<>();

  /** What identifies an edge type. */
  record Ends(Kind source, String relation, Kind target) {}

  /**
   * An edge type.
   *
   * @param counted whether each occurrence is an edge, even between the same vertices
   */
  record Edge(String evidence, boolean counted, Map<String, List<Column>> properties) {}

  /** One end of a connect step, as its keys. */
  private record End(Kind kind, String how, Value value) {}

  Pipelines(List<DraftSource> sources) {
    for (DraftLevel level : sources.stream().flatMap(source -> source.top().all()).toList()) {
      Kind kind = level.kind;
      if (kind != null) {
        kinds.add(kind);
        level.properties.forEach(kind::fill);
        kind.meetsId |=
            Stream.concat(
                    level.columns.stream().map(Column::path),
                    level.children.stream().map(child -> child.way.keys()))
                .anyMatch(path -> !path.isEmpty() && path.get(0).equalsIgnoreCase("id"));
      }
      for (DraftReference reference : level.references) {
        if (!Set.copyOf(reference.key()).equals(Set.copyOf(reference.target().identity))) {
          reference.target().secondaryKeys.add(reference.key().stream().sorted().toList());
        }
      }
    }
  }

  void add(String name, DraftSource source) {
    // Where a record holds one type at several levels, a connect step must say which it means.
    Set<String> taken = new HashSet<>();
    for (DraftLevel level : source.top().all().toList()) {
      Stream<DraftLevel> beside =
          level.way.equals(DraftLevel.Way.BESIDE)
              ? requireNonNull(level.parent).all().filter(other -> other != level)
              : Stream.empty();
      if (level.kind != null
          && Stream.of(level.ancestors(), level.all().skip(1), beside)
              .flatMap(levels -> levels)
              .anyMatch(other -> other.kind == level.kind)) {
        roles.put(
            level,
            Names.unique(
                Names.relation(Names.singular(Names.words(level.name))).toLowerCase(Locale.ROOT),
                taken));
      }
    }
    yaml.line(2, "- name: " + Yaml.scalar(name));
    yaml.line(3, "infer_edges: false");
    List<String> marks =
        source
            .top()
            .all()
            .flatMap(level -> level.references.stream())
            .flatMap(reference -> reference.columns().stream())
            .flatMap(column -> column.typing().spelling().nullValues().stream())
            .distinct()
            .toList();
    if (!marks.isEmpty()) {
      yaml.line(
          3, "null_values: " + Yaml.list(marks), "what its references hold where there is none");
    }
    yaml.line(3, "pipeline:");
    steps(source.top(), 4);
  }

  String text() {
    return yaml.toString();
  }

  private void steps(DraftLevel level, int depth) {
    lets(level, depth);
    Optional<End> owner = level.owner().map(this::made);
    if (level.kind != null) {
      vertex(level, depth);
      if (owner.isPresent() && requireNonNull(level.parent).kind != null) {
        String name = Names.type(level.name);
        String relation =
            Names.relation(
                made(level).kind().name.endsWith(name)
                    ? Names.words("Has" + name)
                    : Names.words(level.name));
        connect(
            depth,
            owner.get(),
            relation,
            made(level),
            level.edgeColumns,
            level.evidence
                + (level.edgeColumns.isEmpty()
                    ? ""
                    : "; its properties differ between the occurrences of one vertex"),
            !level.edgeColumns.isEmpty());
      }
      level.references.forEach(
          reference ->
              connect(
                  depth,
                  made(level),
                  reference.relation(),
                  referred(reference),
                  List.of(),
                  reference.evidence(),
                  false));
    } else {
      edge(level, owner, depth);
    }
    descend(level.children, 0, depth);
  }

  /** The edge that a level without a vertex is, if it is one. */
  private void edge(DraftLevel level, Optional<End> owner, int depth) {
    List<DraftReference> references = level.references;
    String relation = Names.relation(Names.singular(Names.words(level.name)));
    String evidence =
        Stream.concat(
                Stream.of(level.evidence),
                references.stream()
                    .map(
                        reference ->
                            (owner.isPresent() && level.rows() == 0
                                    ? level.name
                                    : reference.columns().get(0).field())
                                + ": "
                                + reference.evidence()))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    if (owner.isPresent()) {
      End target = references.isEmpty() ? made(level.children.get(0)) : referred(references.get(0));
      connect(
          depth,
          owner.get(),
          level.rows() == 0 ? references.get(0).relation() : relation,
          target,
          level.edgeColumns,
          evidence,
          level.rows() > 0);
    } else if (references.size() == 2) {

      connect(
          depth,
          referred(references.get(0)),
          relation,
          referred(references.get(1)),
          level.edgeColumns,
          evidence,
          true);
    }
  }

  private void lets(DraftLevel level, int depth) {
    List<Column> computed =
        level.columns.stream()
            .filter(
                column ->
                    column.path().isEmpty()
                        ? level.way.anyKey()
                        : !column.path().equals(List.of(column.field())))
            // One that hides the field it comes from is computed after the others that read that
            // field.
            .sorted(Comparator.comparing(column -> column.path().indexOf(column.field()) == 0))
            .toList();
    if (!computed.isEmpty()) {
      yaml.line(
          depth,
          "- let:",
          computed.stream().anyMatch(column -> column.path().size() > 1)
              ? "objects without a key are part of what holds them"
              : "");
    }
    for (Column column : computed) {
      List<String> path = column.path();
      String expression =
          path.isEmpty()
              ? "key"
              : path.stream().allMatch(key -> IDENTIFIER.matcher(key).matches())
                  ? (Expression.RESERVED.contains(path.get(0)) ? "this." : "")
                      + String.join(".", path)
                  : "'"
                      + path.stream()
                          .map(key -> "[" + Yaml.quoted(key).replace("'", "''") + "]")
                          .collect(Collectors.joining("", "this", ""))
                      + "'";
      yaml.line(depth + 2, Yaml.scalar(column.field()) + ": " + expression);
    }
  }

  private void vertex(DraftLevel level, int depth) {
    Kind kind = requireNonNull(level.kind);
    yaml.line(depth, "- vertex: " + Yaml.scalar(kind.name));
    if (roles.containsKey(level)) {
      yaml.line(depth + 1, "role: " + Yaml.scalar(roles.get(level)));
    }
    boolean beside = level.way.equals(DraftLevel.Way.BESIDE);
    Struct.Builder from = Struct.builder();
    level.properties.forEach(
        (property, column) -> {
          if (beside || !property.equals(column.field())) {
            from.put(property, Value.of(column.field()));
          }
        });
    Struct mapped = from.build();
    if (!mapped.isEmpty()) {
      yaml.line(depth + 1, "from: " + Yaml.flow(mapped));
    }
    if (beside) {
      yaml.line(depth + 1, "extraction_scope: mapped_only");
    }
    Stream<String> strangers =
        Stream.of(
                level.edgeColumns.stream().map(Column::field),
                level.children.stream()
                    .flatMap(
                        child ->
                            child.way.keys().stream()
                                .limit(1)
                                .filter(key -> level.column(key).isEmpty())),
                level.columns.stream()
                    .filter(column -> column.path().size() > 1)
                    .map(column -> column.path().get(0)))
            .flatMap(names -> names);
    if (strangers.anyMatch(kind.properties::containsKey)) {
      yaml.line(depth + 1, "keep_fields: " + Yaml.list(level.properties.keySet()));
    }
    if (level.overflows) {
      yaml.line(depth + 1, "other_fields: true", "it has too many fields to list");
    }
  }

  /** Goes down to the levels, whose first {@code taken} keys were followed, each key once. */
  private void descend(List<DraftLevel> levels, int taken, int depth) {
    Map<String, List<DraftLevel>> byKey = new LinkedHashMap<>();
    for (DraftLevel level : levels) {
      if (level.way.keys().size() > taken) {
        byKey.computeIfAbsent(level.way.keys().get(taken), unused -> new ArrayList<>()).add(level);
      } else if (level.way.anyKey()) {
        yaml.line(depth, "- any_key: true");
        yaml.line(depth + 1, "pipeline:");
        steps(level, depth + 2);
      } else {
        steps(level, depth);
      }
    }
    byKey.forEach(
        (key, below) -> {
          yaml.line(depth, "- key: " + Yaml.scalar(key));
          DraftLevel first = below.get(0);
          if (first.rows() == 0 && first.way.keys().size() == taken + 1) {
            Optional.ofNullable(first.way.separator())
                .ifPresent(
                    separator -> yaml.line(depth + 1, "split_regex: " + Yaml.quoted(separator)));
            yaml.line(depth + 1, "as: " + Yaml.scalar(first.columns.get(0).field()));
          }
          yaml.line(depth + 1, "pipeline:");
          descend(below, taken + 1, depth + 2);
        });
  }

  private End made(DraftLevel level) {
    String role = roles.get(level);
    return new End(requireNonNull(level.kind), "_role", role == null ? Value.NULL : Value.of(role));
  }

  private static End referred(DraftReference reference) {
    List<String> fields = reference.columns().stream().map(Column::field).toList();
    if (fields.size() == 1 && reference.key().equals(reference.target().identity)) {
      return new End(reference.target(), "_key", Value.of(fields.get(0)));
    }
    Struct.Builder key = Struct.builder();
    IntStream.range(0, fields.size())
        .forEach(i -> key.put(reference.key().get(i), Value.of(fields.get(i))));
    return new End(reference.target(), "_key", key.build());
  }

  private void connect(
      int depth,
      End source,
      String relation,
      End target,
      List<Column> properties,
      String evidence,
      boolean counted) {
    Edge edge =
        edges.computeIfAbsent(
            new Ends(source.kind(), relation, target.kind()),
            ends -> new Edge(evidence, counted, new LinkedHashMap<>()));
    properties.forEach(
        column ->
            edge.properties()
                .computeIfAbsent(column.field(), unused -> new ArrayList<>())
                .add(column));
    Struct.Builder step = Struct.builder();
    put(step, "from", source);
    step.put("relation", Value.of(relation));
    put(step, "to", target);

    yaml.line(depth, "- connect: " + Yaml.flow(step.build()));
  }

  private static void put(Struct.Builder step, String side, End end) {
    step.put(side, Value.of(end.kind().name));
    if (!end.value().isNull()) {
      step.put(side + end.how(), end.value());
    }
  }
}
