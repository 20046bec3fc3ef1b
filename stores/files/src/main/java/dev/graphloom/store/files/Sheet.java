package dev.graphloom.store.files;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where an export keeps one table.
 *
 * @param name that of its table, collection or type there
 * @param properties the name there of each property
 * @param zones for each property whose time zone has a column of its own, the name of that
 */
record Sheet(
    Table table,
    String name,
    String file,
    Map<String, String> properties,
    Map<String, String> zones) {
  Sheet(Table table, String name, String file, Map<String, String> properties) {
    this(table, name, file, properties, Map.of());
  }

  /** The edge tables that share a label, which other stores keep together. */
  static Map<String, List<EdgeTable>> relations(Layout layout) {
    return layout.edges().stream()
        .collect(Collectors.groupingBy(Table::label, LinkedHashMap::new, Collectors.toList()));
  }

  /** Tells an edge table from the others of its label. */
  static String withEnds(EdgeTable table) {
    return table.label() + "_" + table.source().label() + "_" + table.target().label();
  }

  /** The layout's clashes, and a warning of the names that the store cannot take as they are. */
  static List<Finding> inspect(Layout layout, List<Sheet> sheets, String store) {
    Set<String> renamed = new LinkedHashSet<>();
    for (Sheet sheet : sheets) {
      if (!sheet.name.equals(sheet.table.label())) {
        renamed.add(Subject.of(sheet.table) + " becomes " + sheet.name);
      }
      sheet.properties.forEach(
          (property, name) -> {
            if (!property.equals(name) && !Labels.isReserved(property)) {
              renamed.add(property + " of " + sheet.table.label() + " becomes " + name);
            }
          });
    }
    List<Finding> findings = new ArrayList<>(layout.clashes());
    if (!renamed.isEmpty()) {
      findings.add(
          new Finding(
              false,
              store
                  + " cannot take "
                  + Printable.count(renamed.size(), "name")
                  + " of this graph unchanged; contents.json lists what each became",
              renamed.stream().limit(5).toList()));
    }
    return findings;
  }

  /** Writes what each file holds, in the manifest's names and in the store's. */
  static void describe(List<Sheet> sheets, Folder folder) {
    folder.write(
        "contents.json",
        sheets.stream()
            .map(sheet -> Json.toText(sheet.toJson()))
            .collect(Collectors.joining(",\n", "[\n", "\n]\n")));
  }

  private Struct toJson() {
    Struct.Builder json = Struct.builder().put("file", Value.of(file)).put("name", Value.of(name));
    if (table instanceof EdgeTable edges) {
      json.put("source", Value.of(edges.source().type()))
          .put("relation", edges.relation() == null ? Value.NULL : Value.of(edges.relation()))
          .put("target", Value.of(edges.target().type()));
    } else {
      json.put("type", Value.of(((VertexTable) table).type()));
    }
    json.put("rows", Value.of(table.rows())).put("properties", toJson(properties));
    return (zones.isEmpty() ? json : json.put("zones", toJson(zones))).build();
  }

  private static Struct toJson(Map<String, String> names) {
    Struct.Builder json = Struct.builder();
    names.forEach((property, stored) -> json.put(property, Value.of(stored)));
    return json.build();
  }
}
