package dev.graphloom.store.files;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ElementJson;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph as ArangoDB's collections: one for each vertex type, and one for each relation. */
final class ArangoExport {
  private static final List<String> RESERVED = List.of("_key", "_id", "_rev", "_from", "_to");
  private static final int LONGEST_NAME = 200;

  /** An index would read a name with one of these as a path into objects or lists. */
  private static final Pattern PATH = Pattern.compile("\\.|\\[\\*]|^:|:\\z");

  private final Layout layout;
  private final Map<Subject, Sheet> sheets = new LinkedHashMap<>();

  ArangoExport(Layout layout) {
    this.layout = layout;
    Names collections = Names.exact(ArangoExport::legal, List.of());
    Names files = Names.ofFiles();
    Map<String, String> ofVertices =
        collections.addAll(layout.vertices().stream().map(Table::label).toList(), "_");
    layout
        .vertices()
        .forEach(
            table -> add(requireNonNull(ofVertices.get(table.label())), List.of(table), files));
    Map<String, List<EdgeTable>> relations = Sheet.relations(layout);
    collections
        .addAll(relations.keySet(), "_edge")
        .forEach((label, name) -> add(name, requireNonNull(relations.get(label)), files));
  }

  /** As a collection, a graph or an index can be called on any server. */
  static String legal(String name) {
    String plain = Names.cut(name.replaceAll("[^\\w-]", "_"), LONGEST_NAME);
    return plain.matches("[A-Za-z].*") ? plain : "x" + plain;
  }

  List<Finding> inspect() {
    return Sheet.inspect(layout, List.copyOf(sheets.values()), "ArangoDB");
  }

  void write(String part, List<Element> elements, Folder folder) {
    int number = 0;
    for (Map.Entry<Table, List<Element>> group : layout.sort(elements)) {
      Sheet sheet = sheet(group.getKey());
      folder.write(
          Pieces.name(sheet.file(), part, number++),
          out ->
              ElementJson.writeLines(
                  group.getValue().stream().map(element -> document(sheet, element)), out));
    }
  }

  void complete(Folder folder) {
    Pieces pieces = new Pieces(folder);
    sheets.values().stream()
        .map(Sheet::file)
        .distinct()
        .forEach(file -> folder.write(file, out -> pieces.forEach(file, out::write)));
    new ArangoScripts(layout, sheets).write(folder);
    Sheet.describe(List.copyOf(sheets.values()), folder);
  }

  private void add(String collection, List<? extends Table> tables, Names files) {
    String file = files.add(collection, "_") + ".jsonl";
    Set<String> indexed =
        tables.stream().flatMap(ArangoExport::indexedFields).collect(Collectors.toSet());
    Map<String, String> attributes =
        Names.exact(
                name -> indexed.contains(name) ? PATH.matcher(name).replaceAll("_") : name,
                RESERVED)
            .addAll(
                tables.stream()
                    .flatMap(table -> table.columns().stream())
                    .map(Table.Column::name)
                    .toList(),
                "_");
    tables.forEach(
        table -> sheets.put(Subject.of(table), new Sheet(table, collection, file, attributes)));
  }

  private static Stream<String> indexedFields(Table table) {
    return Stream.concat(
        table instanceof VertexTable vertices ? vertices.identity().stream() : Stream.empty(),
        table.indexes().stream().flatMap(index -> index.fields().stream()));
  }

  private Sheet sheet(Table table) {
    return requireNonNull(sheets.get(Subject.of(table)));
  }

  private Struct document(Sheet sheet, Element element) {
    Struct.Builder document = Struct.builder();
    if (element instanceof Edge edge && sheet.table() instanceof EdgeTable table) {
      String from = handle(table.source(), edge.source());
      String to = handle(table.target(), edge.target());
      document
          .put("_key", Value.of(ArangoKeys.of(table, edge, from, to)))
          .put("_from", Value.of(from))
          .put("_to", Value.of(to));
    } else {
      document.put(
          "_key",
          Value.of(ArangoKeys.of((VertexTable) sheet.table(), ((Vertex) element).identity())));
    }
    Struct properties = element.properties();
    for (int i = 0; i < properties.size(); i++) {
      document.put(
          requireNonNull(sheet.properties().get(properties.name(i))), plain(properties.value(i)));
    }
    return document.build();
  }

  private String handle(VertexTable table, Identity vertex) {
    return sheet(table).name() + "/" + ArangoKeys.of(table, vertex);
  }

  /** AQL's date functions read an offset, and no name of a zone. */
  private static Value plain(Value value) {
    if (value instanceof Value.Time time && time.value() instanceof ZonedDateTime zoned) {
      return new Value.Time(zoned.toOffsetDateTime());
    }
    return value instanceof Value.Items items
        ? new Value.Items(items.values().stream().map(ArangoExport::plain).toList())
        : value;
  }
}
