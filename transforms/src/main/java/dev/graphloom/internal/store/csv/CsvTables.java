package dev.graphloom.internal.store.csv;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.store.neo4j.Cypher;
import dev.graphloom.internal.store.neo4j.EdgeShape;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Sorts elements into tables. A column has one type, so the elements of a kind need several tables
 * where a property is a number in one and text in another.
 */
final class CsvTables {
  private final Schema schema;
  private final Map<String, List<CsvTable>> tables = new LinkedHashMap<>();
  private final Map<Subject, EdgeShape> shapes = new HashMap<>();
  private final Map<Subject, Set<StandIn>> standIns = new HashMap<>();

  CsvTables(Schema schema) {
    this.schema = schema;
  }

  void add(Element element) {
    if (element instanceof Edge edge) {
      EdgeShape shape = shape(Subject.of(edge));
      table(
          shape.source().name() + "-" + shape.target().name(),
          true,
          cells(edge, shape.stored(edge)),
          List.of(
              ImportId.of(shape.source(), edge.source().key()),
              ImportId.of(shape.target(), edge.target().key()),
              shape.type()));
    } else if (element instanceof Vertex vertex) {
      VertexType type = schema.vertex(vertex.type());
      table(
          type.name(),
          false,
          cells(vertex, vertex.properties()),
          List.of(ImportId.of(type, vertex.identity().key()), type.label()));
    }
  }

  List<CsvTable> all() {
    return tables.values().stream().flatMap(List::stream).toList();
  }

  /** The statements that turn the stand-ins into the properties for which they stand. */
  SortedSet<String> repairs() {
    SortedSet<String> statements = new TreeSet<>();
    standIns.forEach(
        (subject, needed) -> {
          for (StandIn standIn : needed) {
            statements.add(
                subject.kind() == Subject.Kind.EDGE
                    ? standIn.repair(Cypher.anyEdge(shape(subject)), "r")
                    : standIn.repair(Cypher.anyVertex(schema.vertex(subject.name())), "a"));
          }
        });
    return statements;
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

  private List<Cell> cells(Element element, Struct properties) {
    List<Cell> cells = new ArrayList<>(properties.size());
    for (int i = 0; i < properties.size(); i++) {
      String name = properties.name(i);
      Value value = properties.value(i);
      StandIn standIn = StandIn.neededFor(name, value);
      if (standIn == null) {
        cells.add(Cell.of(name, value));
      } else {
        standIns.computeIfAbsent(Subject.of(element), unused -> new HashSet<>()).add(standIn);
        cells.add(standIn.cell(value));
      }
    }
    return cells;
  }

  private EdgeShape shape(Subject subject) {
    return shapes.computeIfAbsent(subject, unused -> EdgeShape.of(schema, subject));
  }
}
