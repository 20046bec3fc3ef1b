package dev.graphloom.store.files;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Element;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.ValueKind;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph as Kuzu's tables: their names, their columns and their script. */
final class ParquetExport {
  private static final String SCRIPT = "import.cypher";
  private static final String README =
      """
      DuckDB and Spark read the Parquet files as they are; contents.json says what each holds.
      To make a new Kuzu or LadybugDB database of them, run one of these in this folder:

          kuzu PATH/TO/DATABASE < %1$s
          lbug PATH/TO/DATABASE < %1$s

      The script makes the primary keys, and no other index.
      """
          .formatted(SCRIPT);
  private static final List<String> RESERVED =
      List.of(
          "_id",
          "_label",
          "_src",
          "_dst",
          "_nodes",
          "_rels",
          "_length",
          "_direction",
          "_row_offset",
          "_src_offset",
          "_dst_offset",
          "_place_holder");

  private final Layout layout;
  private final Names tables = Names.ignoringCase(ParquetExport::legal, List.of());
  private final Names files = Names.ofFiles();
  private final Map<String, String> nodeTables;
  private final List<Sheet> sheets = new ArrayList<>();
  private final Map<Subject, Content> contents = new HashMap<>();
  private final List<String> creations = new ArrayList<>();
  private final List<String> copies = new ArrayList<>();

  private record Content(String file, List<Field> fields) {}

  ParquetExport(Layout layout) {
    this.layout = layout;
    this.nodeTables = tables.addAll(layout.vertices().stream().map(Table::label).toList(), "_");
    layout.vertices().forEach(this::addNodes);
    Map<String, List<EdgeTable>> relations = Sheet.relations(layout);
    Map<String, String> names = tables.addAll(relations.keySet(), "_edge");
    relations.forEach(
        (label, pairs) -> {
          if (commonTypes(pairs).values().stream().allMatch(types -> types.size() <= 1)) {
            addRelationships(requireNonNull(names.get(label)), pairs);
          } else {
            pairs.forEach(
                pair -> addRelationships(tables.add(Sheet.withEnds(pair), "_edge"), List.of(pair)));
          }
        });
  }

  List<Finding> inspect() {
    List<Finding> findings = new ArrayList<>(ColumnType.objections(layout, "a Parquet column"));
    findings.addAll(Sheet.inspect(layout, sheets, "Kuzu"));
    return findings;
  }

  void write(String part, List<Element> elements, Folder folder) {
    for (Map.Entry<Table, List<Element>> group : layout.sort(elements)) {
      Content content = content(group.getKey());
      folder.write(
          Pieces.name(content.file(), part, 0),
          out -> ParquetFiles.write(content.fields(), group.getValue(), out));
    }
  }

  void complete(Folder folder) {
    Pieces pieces = new Pieces(folder);
    for (Sheet sheet : sheets) {
      folder.write(
          sheet.file(),
          out -> ParquetFiles.join(content(sheet.table()).fields(), pieces, sheet.file(), out));
    }
    folder.write(
        SCRIPT,
        Stream.concat(creations.stream(), copies.stream())
            .map(statement -> statement + ";\n")
            .collect(Collectors.joining()));
    folder.write("README.txt", README);
    Sheet.describe(sheets, folder);
  }

  private Content content(Table table) {
    return requireNonNull(contents.get(Subject.of(table)));
  }

  private void addNodes(VertexTable table) {
    Names columns = Names.ignoringCase(ParquetExport::legal, RESERVED);
    Map<String, String> names =
        columns.addAll(table.columns().stream().map(Table.Column::name).toList(), "_");
    VertexKey key = VertexKey.of(table);
    String primary =
        key.isOwn() ? requireNonNull(names.get(table.identity().get(0))) : columns.add("_key", "_");
    List<Field> fields =
        new ArrayList<>(key.isOwn() ? List.of() : List.of(Field.ofKey(primary, key)));
    table
        .columns()
        .forEach(
            column ->
                fields.add(
                    Field.ofProperty(
                        requireNonNull(names.get(column.name())),
                        ColumnType.of(column),
                        column.name())));
    Map<String, String> zones = addZones(fields, names, columns);
    String name = nodeTable(table);
    creations.add(
        "CREATE NODE TABLE "
            + quote(name)
            + "("
            + String.join(", ", declare(fields))
            + ", PRIMARY KEY("
            + quote(primary)
            + "))");
    add(new Sheet(table, name, files.add(name, "_") + ".parquet", names, zones), fields, "");
  }

  /** The pairs share one table, so each of their files has the columns of all. */
  private void addRelationships(String name, List<EdgeTable> pairs) {
    Map<String, Set<ColumnType>> types = commonTypes(pairs);
    // COPY calls the ends by these names, whatever their columns are called.
    List<String> reserved = Stream.concat(RESERVED.stream(), Stream.of("from", "to")).toList();
    Names columns = Names.ignoringCase(ParquetExport::legal, reserved);
    Map<String, String> names = columns.addAll(types.keySet(), "_");
    List<Field> properties = new ArrayList<>();
    types.forEach(
        (property, seen) ->
            properties.add(
                Field.ofProperty(
                    requireNonNull(names.get(property)),
                    seen.stream().findFirst().orElse(ColumnType.TEXT),
                    property)));

    Map<String, String> zones = addZones(properties, names, columns);
    Set<String> ends = new LinkedHashSet<>();
    for (EdgeTable pair : pairs) {
      String source = nodeTable(pair.source());
      String target = nodeTable(pair.target());
      ends.add("FROM " + quote(source) + " TO " + quote(target));
      add(
          new Sheet(
              pair,
              name,
              files.add(pairs.size() == 1 ? name : Sheet.withEnds(pair), "_edge") + ".parquet",
              names,
              zones),
          Stream.concat(Field.ofEnds("from", "to", pair).stream(), properties.stream()).toList(),
          pairs.size() == 1 ? "" : " (from=" + literal(source) + ", to=" + literal(target) + ")");
    }
    creations.add(
        "CREATE REL TABLE "
            + quote(name)
            + Stream.concat(ends.stream(), declare(properties).stream())
                .collect(Collectors.joining(", ", "(", ")")));
  }

  /**
   * Parquet's timestamp is an instant, so each zoned one gets a second column. Returns their names.
   */
  private static Map<String, String> addZones(
      List<Field> fields, Map<String, String> names, Names columns) {
    Map<String, ColumnType> types =
        fields.stream().collect(Collectors.toMap(Field::name, Field::type));
    Map<String, String> zones = new LinkedHashMap<>();
    names.forEach(
        (property, name) -> {
          ColumnType type = requireNonNull(types.get(name));
          if (type.scalar() == ValueKind.ZONED_DATETIME) {
            String column = columns.add(name + "_zone", "_");
            zones.put(property, column);
            fields.add(Field.ofZone(column, type, property));
          }
        });
    return zones;
  }

  private void add(Sheet sheet, List<Field> fields, String options) {
    sheets.add(sheet);
    contents.put(Subject.of(sheet.table()), new Content(sheet.file(), fields));
    copies.add("COPY " + quote(sheet.name()) + " FROM " + literal(sheet.file()) + options);
  }

  private String nodeTable(VertexTable table) {
    return requireNonNull(nodeTables.get(table.label()));
  }

  /** For each property, the types that the pairs give it. */
  private static Map<String, Set<ColumnType>> commonTypes(List<EdgeTable> pairs) {
    Map<String, Set<ColumnType>> types = new LinkedHashMap<>();
    for (EdgeTable pair : pairs) {
      for (Table.Column column : pair.columns()) {
        Set<ColumnType> seen = types.computeIfAbsent(column.name(), name -> new HashSet<>());
        if (!column.kinds().isEmpty()) {
          seen.add(ColumnType.of(column));
        }
      }
    }
    return types;
  }

  private static List<String> declare(List<Field> fields) {
    return fields.stream()
        .map(field -> quote(field.name()) + " " + kuzuType(field.type()))
        .toList();
  }

  private static String kuzuType(ColumnType type) {
    String scalar =
        switch (type.scalar()) {
          case BOOL -> "BOOLEAN";
          case INT -> "INT64";
          case FLOAT -> "DOUBLE";
          case BYTES -> "BLOB";
          case DATE -> "DATE";
          case LOCAL_DATETIME -> "TIMESTAMP";
          case ZONED_DATETIME -> "TIMESTAMP_TZ";
          case POINT -> "STRUCT(srid INT64, x DOUBLE, y DOUBLE, z DOUBLE)";
          default -> "STRING";
        };
    return type.isList()
        ? scalar + "[" + (type.dimension() > 0 ? type.dimension() : "") + "]"
        : scalar;
  }

  /** Kuzu has no escape for a backtick, and its shell reads a script by lines and semicolons. */
  private static String legal(String name) {
    return name.replaceAll("[`;\\p{Cc}]", "_");
  }

  private static String quote(String name) {
    return "`" + name + "`";
  }

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
