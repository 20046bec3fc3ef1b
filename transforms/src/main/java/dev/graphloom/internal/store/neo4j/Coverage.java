package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.ObjectRule;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a load answers for: the names that its manifest lists, and those that its input produced. A
 * sync or a clear touches nothing else.
 *
 * @param vertices the types that it can write
 * @param properties by vertex or edge type
 * @param openTypes the types whose property names come from data
 * @param openEdges the declarations whose relation names come from data
 */
record Coverage(
    Schema schema,
    List<VertexType> vertices,
    List<EdgeShape> edges,
    Map<Subject, Set<String>> properties,
    Set<Subject> openTypes,
    List<EdgeType> openEdges)
    implements Serializable {

  static Coverage of(Plan plan, Tally prepared) {
    Schema schema = plan.schema();
    List<VertexType> vertices = schema.vertices().stream().filter(plan::writes).toList();
    Map<Subject, Set<String>> properties = new HashMap<>();
    Set<Subject> openTypes = new HashSet<>();
    for (VertexType type : vertices) {
      Subject subject = Subject.vertex(type.name());
      properties.put(subject, names(type.properties(), List.of(), prepared, subject));
      if (type.objects() == ObjectRule.FLATTEN || takesOtherFields(plan, type)) {
        openTypes.add(subject);
      }
    }
    List<EdgeShape> edges = edges(plan, prepared);
    for (EdgeShape shape : edges) {
      EdgeType type = shape.declared();
      Set<String> names =
          names(type.properties(), type.addedProperties(), prepared, shape.subject());
      names.add(EdgeType.OCCURRENCE);
      properties.put(shape.subject(), names);
      if (type.objects() == ObjectRule.FLATTEN) {
        openTypes.add(shape.subject());
      }
    }
    List<EdgeType> openEdges =
        schema.edges().stream()
            .filter(
                type ->
                    type.relation() == null
                        && relations(plan, type)
                            .anyMatch(relation -> relation.field() != null || relation.fromKey()))
            .toList();
    return new Coverage(schema, vertices, edges, properties, openTypes, openEdges);
  }

  /** The vertex types, then the edge types. */
  List<Subject> subjects() {
    return Stream.concat(
            vertices.stream().map(type -> Subject.vertex(type.name())),
            edges.stream().map(EdgeShape::subject))
        .toList();
  }

  Set<String> properties(Subject subject) {
    return properties.getOrDefault(subject, Set.of());
  }

  private static List<EdgeShape> edges(Plan plan, Tally prepared) {
    List<Subject> subjects = new ArrayList<>(prepared.subjects(Metric.PREPARED));
    subjects.removeIf(subject -> subject.kind() != Subject.Kind.EDGE);
    for (EdgeType type : plan.schema().edges()) {
      subjects.add(Subject.edge(type.source(), type.relation(), type.target()));
      if (type.relation() == null) {
        relations(plan, type)
            .flatMap(
                relation ->
                    Stream.concat(
                        Stream.ofNullable(relation.name()),
                        relation.map().values().stream().sorted()))
            .forEach(name -> subjects.add(Subject.edge(type.source(), name, type.target())));
      }
    }
    Map<String, EdgeShape> byPattern = new LinkedHashMap<>();
    for (Subject subject : subjects) {
      EdgeShape shape = EdgeShape.of(plan.schema(), subject);
      byPattern.putIfAbsent(Cypher.anyEdge(shape), shape);
    }
    return List.copyOf(byPattern.values());
  }

  /** How the steps that can join the declaration's two types name their edges. */
  private static Stream<Step.Relation> relations(Plan plan, EdgeType type) {
    int source = plan.schema().vertex(type.source()).index();
    int target = plan.schema().vertex(type.target()).index();
    return Stream.concat(
        plan.steps(Step.Pair.class)
            .filter(step -> admits(step.source(), source) && admits(step.target(), target))
            .map(Step.Pair::relation),
        plan.steps(Step.Connect.class)
            .filter(step -> admits(step.source(), source) && admits(step.target(), target))
            .map(Step.Connect::relation));
  }

  private static boolean admits(Step.Side side, int type) {
    return side.type() < 0 || side.type() == type;
  }

  private static boolean admits(Step.End end, int type) {
    return end.candidates().stream().anyMatch(candidate -> candidate.type() == type);
  }

  private static boolean takesOtherFields(Plan plan, VertexType type) {
    return Stream.concat(
            plan.steps(Step.MakeVertex.class)
                .filter(step -> step.type() == type.index())
                .map(Step.MakeVertex::extraction),
            plan.steps(Step.Route.class)
                .map(step -> step.byType().getOrDefault(type.name(), step.extraction())))
        .anyMatch(extraction -> extraction.otherFields() != null);
  }

  private static Set<String> names(
      List<Property> declared, List<String> added, Tally prepared, Subject subject) {
    Set<String> names = new HashSet<>(added);
    names.addAll(prepared.details(Metric.FILLED, subject).keySet());
    for (Property property : declared) {
      if (property.stored()) {
        names.add(property.name());
      } else {
        names.remove(property.name());
      }
    }
    return names;
  }
}
