package dev.graphloom.store.neo4j.csv;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Sorts elements into tables. A column has one type, so the elements of a kind need several tables
 * where a property is a number in one and text in another.
 */
final class CsvTables {
  private final Map<String, Integer> typeNumbers = new HashMap<>();
  private final Map<String, List<CsvTable>> tables = new LinkedHashMap<>();
  private final SortedSet<String> repairs = new TreeSet<>();

  CsvTables(Layout layout) {
    layout.vertices().forEach(table -> typeNumbers.put(table.type(), typeNumbers.size()));
  }

  void add(Table of, List<Element> elements) {
    if (of instanceof EdgeTable edges) {
      addEdges(edges, elements);
    } else {
      addVertices((VertexTable) of, elements);
    }
  }

  private void addEdges(EdgeTable of, List<Element> elements) {
    String name = of.source().type() + "-" + of.target().type();
    for (Element element : elements) {
      Edge edge = (Edge) element;
      table(
          name,
          true,
          cells(of, of.stored(edge)),
          List.of(id(edge.source()), id(edge.target()), of.label()));
    }
  }

  private void addVertices(VertexTable of, List<Element> elements) {
    for (Element element : elements) {
      Vertex vertex = (Vertex) element;
      StringJoiner labels = new StringJoiner(String.valueOf(Cell.ITEM_SEPARATOR)).add(of.label());
      Labels.of(vertex.properties()).forEach(labels::add);
      table(
          of.type(),
          false,
          cells(of, Labels.without(vertex.properties())),
          List.of(id(vertex.identity()), labels.toString()));
    }
  }

  List<CsvTable> all() {
    return tables.values().stream().flatMap(List::stream).toList();
  }

  /** The statements that turn the stand-ins into the properties for which they stand. */
  SortedSet<String> repairs() {
    return repairs;
  }

  private void table(String name, boolean edges, List<Cell> cells, List<String> fixed) {
    List<CsvTable> candidates = tables.computeIfAbsent(name, unused -> new ArrayList<>());
    for (CsvTable table : candidates) {
      if (table.admits(cells)) {
        table.add(fixed, cells);
        return;
      }
    }
    CsvTable table = new CsvTable(name, edges);
    table.add(fixed, cells);
    candidates.add(table);
  }

  private List<Cell> cells(Table of, Struct properties) {
    List<Cell> cells = new ArrayList<>(properties.size());
    for (int i = 0; i < properties.size(); i++) {
      String name = properties.name(i);
      Value value = properties.value(i);
      StandIn standIn = StandIn.neededFor(name, value);
      if (standIn == null) {
        cells.add(Cell.of(name, value));
      } else {
        repairs.add(standIn.repair(Syntax.any(of), of instanceof EdgeTable ? "r" : "a"));
        cells.add(standIn.cell(value));
      }
    }
    return cells;
  }

  private String id(Identity vertex) {
    return ImportId.of(requireNonNull(typeNumbers.get(vertex.type())), vertex.key());
  }
}
