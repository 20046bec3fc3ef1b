package dev.graphloom.app.follow;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws manifests from the whole language, and records for them in which much collides. */
record Draw(Random random, int spread, boolean sharesTags) {
  private static final String TEMPLATE =
      """
        schema:
          metadata: {name: drawn}
          graph:
            vertex_config:
              vertices:
                - {name: Person, identity: [id], properties: [{name: id, type: INT}, {name: score, type: INT, merge: %s}, {name: price, type: FLOAT, merge: %s}, {name: mail%s}, k, {name: realm, merge: %s}]%s}
                - {name: Club, identity: [id], properties: [town, size, {name: floor, default: 0}], secondary_identities: [town]%s}
                - {name: Note, properties: [text], %s}
                - {name: Tag, identity: [name], properties: [name, {name: day, merge: %s}], shared: %s}
                - {name: Cat, identity: [pet], properties: [mail]}
                - {name: Dog, identity: [pet]}
            edge_config:
              edges:
                - {source: Person, relation: KNOWS, target: Person, properties: [day, hour, {name: score, type: INT}]%s}
                - {source: Person, relation: NEAR, target: Club%s}
                - {source: Club, relation: RIVAL, target: Person, properties: [day]%s}
                - {source: Person, target: Tag, properties: [hour]%s}
                - {source: Person, relation: WROTE, target: Note}
                - {source: Person, relation: KEEPS, target: Cat%s}
                - {source: Person, relation: KEEPS, target: Dog}
                - {source: Club, relation: NEXT, target: Club, chain: {%sorder_by: size, as: %s}}
                - {source: Person, relation: OUTDONE_BY, target: Person, chain: {order_by: price}}
        %s
        ingestion_model:
          resources:
            - name: people
              infer_edge_only: [{source: Person, target: Note}, {source: Person, target: Cat}, {source: Person, target: Dog}]
        %s%s
              pipeline:
                - let: {double: "k * 2"}
                - {vertex: Person%s}
        %s
            - name: clubs
              infer_edges: false
        %s%s
              pipeline:
                - {vertex: Club%s}
        %s
        bindings:
          connectors:
            - {resource_name: people, path: "people/*.jsonl", optional: true}
            - {resource_name: clubs, path: "clubs/*.csv", optional: true}
        %s
        """;
  private static final List<String> RULES =
      List.of("last", "first", "min", "max", "sum", "count", "set", "list");

  /** The text of {@code versions} goes into both resources. */
  String manifest(String versions) {
    return TEMPLATE
        .formatted(
            pick(RULES),
            pick(RULES),
            maybe(", merge: set"),
            pick("last", "last", "first", "first", "fail"),
            pick(
                "",
                ", on_duplicate: skip",
                ", labels: [Agent, {field: role}]",
                ", filters: [{field: id, cmp_operator: '!=', value: 1}]"),
            maybe(", on_duplicate: skip"),
            pick(
                "blank: true",
                "assigned: true",
                "hash_identity_properties: [text]",
                "identity_funnel: {branches: [{id: by_text, fields: [text]}]}"),
            pick(RULES),
            sharesTags,
            identities(
                "[[source, target]]",
                "[[source, target, day]]",
                "[[source, target, day], [source, target, hour]]"),
            identities("[[source, target]]"),
            identities("[[source, target, day]]"),
            identities("[[source, target]]", "[[source, target, hour]]"),
            identities("[[source, target]]"),
            maybe("within: [town], "),
            pick("natural", "text", "number"),
            // Each record gives its key to one person, and new versions pass it on.
            !versions.contains("record_key: k\n")
                ? ""
                : "  db_profile: {vertex_indexes: {Person: [{fields: [k], unique: true}]}}",
            versions,
            limits("k != 3"),
            maybe(", other_fields: {of: extra, prefix: x_}"),
            steps(
                "connect: {from: Person, relation: KNOWS, to: Person, to_key: knows, if_missing: "
                    + pick("skip", "create")
                    + "}",
                "connect: {from: Person, relation: NEAR, to: Club, to_key: {town: town}, on_ambiguous: "
                    + pick("all", "first", "skip")
                    + "}",
                "connect: {from: Person, relation: NEAR, to: Club, to_key: club, if_missing: "
                    + pick("skip", "create")
                    + "}",
                "connect: {from: Person, relation: KEEPS, to: [Cat, Dog], to_key: minds, on_ambiguous: "
                    + pick("all", "first")
                    + "}",
                "{key: pals, pipeline: [{vertex: Person"
                    + maybe(", lookup_only: true")
                    + "}]}\n        - edge: {from: Person, to: Person, relation: KNOWS, match_target: pals}",
                "{key: home, pipeline: [{vertex: Club, lookup_only: true}]}\n        - edge: {from: Person, to: Club, relation: NEAR"
                    + maybe(", target_match: [town]")
                    + "}",
                "{key: notes, as: text, pipeline: [{vertex: Note}]}",
                "vertex_router: {type_field: kind, type_map: {cat: Cat, dog: Dog}}",
                "{key: tags, pipeline: [{vertex: Tag}, {connect: {from: Person, to: Tag, relation_field: how}}]}"),
            versions,
            limits("k != '2'"),
            maybe(", other_fields: {except: [k, v, gone]}"),
            steps(
                "connect: {from: Club, relation: RIVAL, to: Person, to_key: rival, if_missing: "
                    + pick("skip", "create")
                    + "}",
                "{vertex: Person, from: {id: rival}, role: patron}"),
            "expect: [{edge: NEAR, match_rate: 0}, {edge: KEEPS, match_rate: 0}%s]"
                .formatted(
                    maybe(
                        ", {vertex: Club, has: {edge: NEXT, direction: out, count: {max: 1}}}, {edge: KNOWS, match_rate: 0}")))
        .replace(
            "{name: score, type: INT}], identities",
            "{name: score, type: INT" + maybe(", merge: " + pick(RULES)) + "}], identities");
  }

  /** A line of JSON. Some cannot be converted, and a few are no JSON. */
  String person() {
    if (random.nextInt(60) == 0) {
      return "{\"broken\": " + random.nextInt(1000);
    }
    Stream<String> optional =
        Stream.of(
                "'id': " + pick("%d", "%d", "%d", "'%d'").formatted(random.nextInt(spread)),
                "'score': " + (random.nextInt(25) == 0 ? "'high'" : random.nextInt(12)),
                "'price': " + random.nextInt(30) / 10.0,
                "'knows': " + random.nextInt(spread + 2),
                "'day': " + random.nextInt(2),
                "'hour': " + random.nextInt(3),
                "'town': '" + random.nextInt(4) + "'",
                "'club': '" + random.nextInt(spread + 1) + "'",
                "'mail': 'm" + random.nextInt(3) + "'",
                "'role': '" + pick("Cook", "Pilot") + "'",
                "'kind': '" + pick("cat", "dog") + "', 'pet': " + pet(),
                "'minds': " + pet(),
                "'realm': '" + (random.nextInt(400) == 0 ? "far" : "near") + "'",
                "'pals': [{'id': %d}, {'id': %d, 'score': 1}]"
                    .formatted(random.nextInt(spread + 2), random.nextInt(spread)),
                "'home': {'id': '%d', 'town': '%d'}"
                    .formatted(random.nextInt(spread + 1), random.nextInt(4)),
                "'notes': " + pick("['a']", "['a', 'a']", "['b', 'a']"),
                "'extra': {'" + pick("p", "q") + "': 1}",
                "'tags': [{'name': 't%d', 'how': '%s', 'day': %d, 'hour': %d}]"
                    .formatted(
                        random.nextInt(3),
                        pick("LIKES", "SHUNS"),
                        random.nextInt(5),
                        random.nextInt(2)))
            .filter(field -> random.nextInt(6) > 0);
    return Stream.concat(
            Stream.of("'k': %d, 'v': %d, 'gone': '%s'".formatted(key(), random.nextInt(9), gone())),
            optional)
        .collect(Collectors.joining(", ", "{", "}"))
        .replace('\'', '"');
  }

  static final String CLUB_HEADER = "k,v,gone,id,town,size,rival,day";

  String club() {
    return Stream.concat(
                Stream.of(key(), random.nextInt(9), gone()).map(String::valueOf),
                IntStream.of(spread, 3, 12, spread + 1, 2)
                    .mapToObj(
                        bound ->
                            random.nextInt(8) == 0 ? "" : String.valueOf(random.nextInt(bound))))
            .collect(Collectors.joining(","))
        + (random.nextInt(60) == 0 ? ",surplus" : "");
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** 1 and 1.0 are one key, which only the text is not. */
  private String pet() {
    return pick("%d", "%d.0", "%d.0", "'%d'").formatted(random.nextInt(3));
  }

  private int key() {
    return random.nextInt(random.nextBoolean() ? 12 : 2_000);
  }

  private String gone() {
    return random.nextInt(7) == 0 ? "yes" : "no";
  }

  private String maybe(String text) {
    return random.nextBoolean() ? text : "";
  }

  private String identities(String... choices) {
    return random.nextInt(choices.length + 1) == 0
        ? ""
        : ", identities: " + pick(choices) + maybe(", on_duplicate: upsert");
  }

  private String limits(String condition) {
    return (random.nextInt(3) == 0 ? "      where: " + condition + "\n" : "")
        + (random.nextInt(6) == 0 ? "      max_rows: " + pick(3, 20, 100) + "\n" : "");
  }

  private String steps(String... choices) {
    return Stream.of(choices)
        .filter(step -> random.nextInt(4) > 0)
        .map(step -> "        - " + step + "\n")
        .collect(Collectors.joining());
  }
}
