package dev.graphloom.store.files;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.ValueKind;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scripts of an export for ArangoDB. Users' names are in them only as JSON. */
record ArangoScripts(Layout layout, Map<Subject, Sheet> sheets) {
  private static final String README =
      """
      With arangosh and arangoimport on the path, and a database that exists:

          sh import.sh --server.endpoint tcp://HOST:8529 --server.database NAME --server.username USER

      Each of the two tools gets these options. A document replaces a stored one with its key, and nothing is removed.
      contents.json says what each file holds.
      """;
  private static final String IMPORT =
      """
      #!/bin/sh
      set -eu
      cd "$(dirname "$0")"
      arangosh "$@" --javascript.execute collections.js
      %sarangosh "$@" --javascript.execute indexes.js
      """;
  private static final String COLLECTIONS =
      """
      const database = require("@arangodb").db;
      const graphs = require("@arangodb/general-graph");
      const graph = %s;
      graph.vertices.forEach(name => database._collection(name) || database._createDocumentCollection(name));
      graph.edges.forEach(edge => database._collection(edge.collection) || database._createEdgeCollection(edge.collection));
      if (!graphs._exists(graph.name)) {
        const orphans = graph.vertices.filter(name => !graph.edges.some(edge => edge.from.includes(name) || edge.to.includes(name)));
        graphs._create(graph.name, graph.edges, orphans);
      }
      """;
  private static final String INDEXES =
      """
      const database = require("@arangodb").db;
      const collections = %s;
      collections.forEach(({name, rows, indexes}) => {
        // arangoimport goes on past a document that it cannot store.
        if (database._collection(name).count() < rows) {
          throw new Error(name + " holds fewer than the " + rows + " documents of its file");
        }
        indexes.forEach(index => {
          if (index.type === "vector") {
            // It is trained on the vectors, and can have no more lists than there are of them.
            const query = "FOR d IN @@name FILTER d[@field] != null COLLECT WITH COUNT INTO n RETURN n";
            const vectors = database._query(query, {"@name": name, field: index.fields[0]}).toArray()[0];
            if (vectors === 0) {
              return;
            }
            index.params.nLists = Math.ceil(Math.sqrt(vectors));
          }
          database._collection(name).ensureIndex(index);
        });
      });
      """;

  void write(Folder folder) {
    Map<String, List<Sheet>> collections =
        sheets.values().stream()
            .collect(Collectors.groupingBy(Sheet::name, LinkedHashMap::new, Collectors.toList()));
    StringBuilder imports = new StringBuilder();
    List<Value> edges = new ArrayList<>();
    StringJoiner filled = new StringJoiner(",\n  ", "[\n  ", "\n]");
    collections.forEach(
        (name, tables) -> {
          long rows = tables.stream().mapToLong(sheet -> sheet.table().rows()).sum();
          if (rows > 0) {
            imports.append(
                "arangoimport \"$@\" --type jsonl --on-duplicate replace --collection "
                    + name
                    + " --file "
                    + tables.get(0).file()
                    + "\n");
          }
          if (tables.get(0).table() instanceof EdgeTable) {
            edges.add(
                Struct.builder()
                    .put("collection", Value.of(name))
                    .put("from", ends(tables, EdgeTable::source))
                    .put("to", ends(tables, EdgeTable::target))
                    .build());
          }
          filled.add(
              Json.toText(
                  Struct.builder()
                      .put("name", Value.of(name))
                      .put("rows", Value.of(rows))
                      .put(
                          "indexes",
                          new Value.Items(
                              tables.stream().flatMap(ArangoScripts::indexes).distinct().toList()))
                      .build()));
        });
    Struct graph =
        Struct.builder()
            .put("name", Value.of(ArangoExport.legal(layout.name())))
            .put("vertices", names(layout.vertices().stream().map(this::collection)))
            .put("edges", new Value.Items(edges))
            .build();
    folder.write("collections.js", COLLECTIONS.formatted(Json.toText(graph)));
    folder.write("indexes.js", INDEXES.formatted(filled));
    folder.write("import.sh", IMPORT.formatted(imports));
    folder.write("README.txt", README);
  }

  private Value ends(List<Sheet> tables, Function<EdgeTable, VertexTable> end) {
    return names(
        tables.stream().map(sheet -> collection(end.apply((EdgeTable) sheet.table()))).distinct());
  }

  private String collection(VertexTable table) {
    return requireNonNull(sheets.get(Subject.of(table))).name();
  }

  private static Stream<Value> indexes(Sheet sheet) {
    List<Table.Index> indexes = new ArrayList<>(sheet.table().indexes());
    if (sheet.table() instanceof VertexTable vertices) {
      // Two identities can be one in JSON, as a date and its text are. Their keys still differ.
      boolean staysApart =
          vertices.columns().stream()
              .filter(column -> vertices.identity().contains(column.name()))
              .allMatch(
                  column ->
                      column.kinds().size() <= 1
                          && !column.kinds().contains(ValueKind.ZONED_DATETIME));
      indexes.add(
          0,
          new Table.Index(
              staysApart ? Table.Index.Kind.UNIQUE : Table.Index.Kind.RANGE,
              vertices.identity(),
              null));
    }
    return indexes.stream().map(index -> index(index, sheet));
  }

  private static Value index(Table.Index index, Sheet sheet) {
    Value yes = Value.of(true);
    Struct.Builder json =
        switch (index.kind()) {
          case RANGE -> ofType("persistent");
          case UNIQUE -> ofType("persistent").put("unique", yes).put("sparse", yes);
          case FULLTEXT -> ofType("inverted").put("analyzer", Value.of("text_en"));
          case POINT -> ofType("geo").put("geoJson", yes);
          case VECTOR ->
              ofType("vector")
                  .put("sparse", yes)
                  .put("params", parameters(requireNonNull(index.vectors())));
        };
    if (index.name() != null) {
      json.put("name", Value.of(ArangoExport.legal(index.name())));
    }
    return json.put(
            "fields",
            names(
                index.fields().stream()
                    .map(field -> sheet.properties().getOrDefault(field, field))))
        .build();
  }

  private static Struct.Builder ofType(String type) {
    return Struct.builder().put("type", Value.of(type));
  }

  private static Struct parameters(Table.Index.Vectors vectors) {
    return Struct.builder()
        .put("metric", Value.of(vectors.similarity().equals("cosine") ? "cosine" : "l2"))
        .put("dimension", Value.of(vectors.dimension()))
        .build();
  }

  private static Value names(Stream<String> names) {
    return new Value.Items(names.map(Value::of).toList());
  }
}
