package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A random manifest with records, and the graph that they should make, worked out in memory without
 * any of the product's merging.
 */
record Scenario(
    String rule,
    List<List<String>> keys,
    boolean upsert,
    boolean create,
    String ambiguity,
    List<Struct> people,
    List<Struct> clubs) {

  static Scenario of(Random random) {
    return new Scenario(
        pick(random, List.of("last", "first", "min", "max", "sum", "count", "set", "list")),
        pick(
            random,
            List.of(
                List.of(),
                List.of(List.of()),
                List.of(List.of("day")),
                List.of(List.of("day"), List.of("hour")))),
        random.nextBoolean(),
        random.nextBoolean(),
        pick(random, List.of("all", "first", "skip")),
        records(
            random, 70, Map.of("id", 6, "score", 12, "knows", 8, "day", 2, "hour", 3, "town", 4)),
        records(random, 8, Map.of("id", 6, "town", 3, "size", 3)));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Small numbers, so that much collides. Some fields are absent, and some cannot be converted. */
  private static List<Struct> records(Random random, int most, Map<String, Integer> bounds) {
    List<Struct> records = new ArrayList<>();
    for (int left = random.nextInt(most + 1); left > 0; left--) {
      Struct.Builder record = Struct.builder();
      new TreeMap<>(bounds)
          .forEach(
              (field, bound) -> {
                if (field.equals("score") && random.nextInt(12) == 0) {
                  record.put("age", Value.of("old"));
                } else if (random.nextInt(6) > 0) {
                  record.put(field, Value.of(random.nextInt(bound)));
                }
              });
      records.add(record.build());
    }
    return records;
  }

  String manifest() {
    String identities =
        keys.isEmpty()
            ? ""
            : keys.stream()
                    .map(key -> Stream.concat(Stream.of("source", "target"), key.stream()).toList())
                    .toList()
                    .toString()
                    .transform(list -> ", identities: " + list)
                + (upsert ? ", on_duplicate: upsert" : "");
    return """
        schema:
          metadata: {name: test}
          graph:
            vertex_config:
              vertices:
                - {name: Person, identity: [id], properties: [{name: score, type: INT, merge: %s}, {name: age, type: INT}]}
                - {name: Club, identity: [id], properties: [town, size], secondary_identities: [town]}
            edge_config:
              edges:
                - {source: Person, relation: KNOWS, target: Person, properties: [day, hour]%s}
                - {source: Person, relation: NEAR, target: Club}
                - {source: Club, relation: NEXT, target: Club, chain: {within: [town], order_by: size}}
        ingestion_model:
          resources:
            - name: people
              pipeline:
                - vertex: Person
                - connect: {from: Person, relation: KNOWS, to: Person, to_key: knows, if_missing: %s}
                - connect: {from: Person, relation: NEAR, to: Club, to_key: {town: town}, on_ambiguous: %s}
            - name: clubs
              pipeline: [{vertex: Club}]
        """
        .formatted(rule, identities, create ? "create" : "skip", ambiguity);
  }

  List<Long> rejectedLines() {
    return LongStream.rangeClosed(1, people.size())
        .filter(line -> isBad(people.get((int) line - 1)))
        .boxed()
        .toList();
  }

  List<Element> graph() {
    List<Struct> accepted =
        people.stream().filter(person -> !isBad(person) && person.has("id")).toList();
    Map<Value, List<Long>> scores = new HashMap<>();
    for (Struct person : accepted) {
      List<Long> own = scores.computeIfAbsent(person.get("id"), id -> new ArrayList<>());
      if (person.has("score")) {
        own.add(number(person, "score"));
      }
    }
    if (create) {
      accepted.stream()
          .filter(person -> person.has("knows"))
          .forEach(person -> scores.putIfAbsent(person.get("knows"), List.of()));
    }
    Map<Value, Struct> merged = new HashMap<>();
    clubs.stream()
        .filter(club -> club.has("id"))
        .forEach(club -> merged.merge(club.get("id"), club, Scenario::overlay));
    List<Struct> byId =
        merged.values().stream()
            .sorted(Comparator.comparingLong(club -> number(club, "id")))
            .toList();

    List<Element> graph = new ArrayList<>();
    scores.forEach(
        (id, own) ->
            graph.add(
                new Vertex(
                    person(id),
                    own.isEmpty()
                        ? person(id).key()
                        : overlay(person(id).key(), Struct.of("score", settle(own))))));
    byId.forEach(club -> graph.add(new Vertex(club(club), club)));
    graph.addAll(
        knows(
            accepted.stream().filter(person -> scores.containsKey(person.get("knows"))).toList()));
    graph.addAll(near(accepted, byId));
    graph.addAll(chains(byId));
    return graph;
  }

  private Value settle(List<Long> scores) {
    return switch (rule) {
      case "last" -> Value.of(scores.get(scores.size() - 1));
      case "first" -> Value.of(scores.get(0));
      case "min" -> Value.of(Collections.min(scores));
      case "max" -> Value.of(Collections.max(scores));
      case "sum" -> Value.of(scores.stream().mapToLong(Long::longValue).sum());
      case "count" -> Value.of(scores.size());
      case "set" -> new Value.Items(scores.stream().distinct().map(Value::of).toList());
      default -> new Value.Items(scores.stream().map(Value::of).toList());
    };
  }

  private List<Edge> knows(List<Struct> records) {
    List<Edge> edges = new ArrayList<>();
    for (Struct record : records) {
      Edge edge =
          new Edge(
              person(record.get("id")),
              "KNOWS",
              person(record.get("knows")),
              only(record, name -> List.of("day", "hour").contains(name)),
              0);
      int duplicate =
          IntStream.range(0, edges.size())
              .filter(i -> areDuplicates(edges.get(i), edge))
              .findFirst()
              .orElse(-1);
      if (duplicate < 0) {
        addCopy(edges, edge);
      } else if (upsert) {
        Struct later =
            only(edge.properties(), name -> keys.stream().noneMatch(key -> key.contains(name)));
        edges.set(
            duplicate,
            new Edge(
                edge.source(),
                "KNOWS",
                edge.target(),
                overlay(edges.get(duplicate).properties(), later),
                0));
      }
    }
    return edges;
  }

  private boolean areDuplicates(Edge a, Edge b) {
    return a.source().equals(b.source())
        && a.target().equals(b.target())
        && keys.stream()
            .anyMatch(
                key ->
                    only(a.properties(), key::contains)
                        .equals(only(b.properties(), key::contains)));
  }

  private List<Edge> near(List<Struct> records, List<Struct> byId) {
    List<Edge> edges = new ArrayList<>();
    for (Struct person : records) {
      List<Struct> found =
          byId.stream()
              .filter(club -> club.has("town") && club.get("town").equals(person.get("town")))
              .toList();
      int taken =
          found.size() < 2 || ambiguity.equals("all")
              ? found.size()
              : ambiguity.equals("first") ? 1 : 0;
      found
          .subList(0, taken)
          .forEach(
              club ->
                  addCopy(
                      edges,
                      new Edge(person(person.get("id")), "NEAR", club(club), Struct.EMPTY, 0)));
    }
    return edges;
  }

  private static List<Edge> chains(List<Struct> byId) {
    List<Edge> edges = new ArrayList<>();
    Map<Value, Struct> last = new HashMap<>();
    byId.stream()
        .filter(club -> club.has("town") && club.has("size"))
        .sorted(Comparator.comparingLong(club -> number(club, "size")))
        .forEach(
            club -> {
              Struct previous = last.put(club.get("town"), club);
              if (previous != null) {
                edges.add(new Edge(club(previous), "NEXT", club(club), Struct.EMPTY, 0));
              }
            });
    return edges;
  }

  private static void addCopy(List<Edge> edges, Edge edge) {
    Edge copy = edge;
    while (edges.contains(copy)) {
      copy =
          new Edge(
              edge.source(), edge.relation(), edge.target(), edge.properties(), copy.copy() + 1);
    }
    edges.add(copy);
  }

  private static boolean isBad(Struct person) {
    return person.has("age");
  }

  private static long number(Struct record, String field) {
    return ((Value.Int) record.get(field)).value();
  }

  private static Struct overlay(Struct earlier, Struct later) {
    return earlier.toBuilder().putAll(later).build();
  }

  private static Struct only(Struct record, Predicate<String> wanted) {
    Struct.Builder kept = Struct.builder();
    record.names().stream().filter(wanted).forEach(name -> kept.put(name, record.get(name)));
    return kept.build();
  }

  private static Identity person(Value id) {
    return new Identity("Person", Struct.of("id", id));
  }

  private static Identity club(Struct club) {
    return new Identity("Club", Struct.of("id", club.get("id")));
  }
}
