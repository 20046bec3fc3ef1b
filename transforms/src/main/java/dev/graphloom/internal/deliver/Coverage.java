package dev.graphloom.internal.deliver;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.ObjectRule;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.io.Serializable;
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
 * @param tables the types that it owns, vertices first
 * @param openTypes those whose property names come from data
 */
public record Coverage(Plan plan, Layout layout, Map<Subject, Table> tables, Set<Subject> openTypes)
    implements Serializable {
  public static Coverage of(Plan plan, Receipt prepared) {
    Layout layout = new Tables(plan, prepared).layout();
    Map<Subject, Table> tables = new LinkedHashMap<>();
    Set<Subject> openTypes = new HashSet<>();
    for (VertexType type : plan.schema().vertices()) {
      if (owns(plan, type, prepared.tally())) {
        tables.put(Subject.vertex(type.name()), layout.vertex(type.name()));
        if (type.objects() == ObjectRule.FLATTEN || takesOtherFields(plan, type)) {
          openTypes.add(Subject.vertex(type.name()));
        }
      }
    }
    for (EdgeTable table : layout.edges()) {
      if (table.rows() > 0
          || Stream.of(table.source(), table.target())
              .noneMatch(end -> isLeftAlone(plan, end, tables))) {
        tables.put(Subject.of(table), table);
        if (declaration(plan, table).objects() == ObjectRule.FLATTEN) {
          openTypes.add(Subject.of(table));
        }
      }
    }
    return new Coverage(plan, layout, tables, openTypes);
  }

  /**
   * Whether the manifest says that it writes the type, or a router sent some of this input there.
   */
  public static boolean owns(Plan plan, VertexType type, Tally prepared) {
    return plan.names(type) || prepared.total(Metric.PREPARED, Subject.vertex(type.name())) > 0;
  }

  static EdgeType declaration(Plan plan, EdgeTable table) {
    return requireNonNull(
        plan.schema().admitting(table.source().type(), table.relation(), table.target().type()));
  }

  /** Whether the declaration's relation names come from data. */
  static boolean isOpen(Plan plan, EdgeType type) {
    return type.relation() == null
        && Tables.relations(plan, type)
            .anyMatch(relation -> relation.field() != null || relation.fromKey());
  }

  public Table table(Subject subject) {
    return requireNonNull(tables.get(subject));
  }

  public List<EdgeTable> edges() {
    return tables.values().stream()
        .filter(EdgeTable.class::isInstance)
        .map(EdgeTable.class::cast)
        .toList();
  }

  /** The declared properties of one of its types. */
  List<Property> declared(Table table) {
    return declared(plan, table);
  }

  static List<Property> declared(Plan plan, Table table) {
    return table instanceof EdgeTable edges
        ? declaration(plan, edges).properties()
        : plan.schema().vertex(((VertexTable) table).type()).properties();
  }

  /** Counts what is stored under names that data could give, and that this input does not. */
  void reportOthers(Reads reads, Tally findings) {
    for (VertexType type : plan.schema().vertices()) {
      Subject subject = Subject.vertex(type.name());
      if (plan.mayWrite(type) && !tables.containsKey(subject)) {
        findings
            .counter(
                Metric.KEPT,
                subject,
                "no `type_map` names its type, and this input routes nothing to it")
            .add(Retries.call(() -> reads.count(layout.vertex(type.name()))));
      }
    }
    for (EdgeType open :
        plan.schema().edges().stream().filter(type -> isOpen(plan, type)).toList()) {
      List<String> known =
          layout.edges().stream()
              .filter(
                  table ->
                      table.source().type().equals(open.source())
                          && table.target().type().equals(open.target()))
              .map(EdgeTable::label)
              .toList();
      Retries.call(
              () ->
                  reads.otherRelations(
                      layout.vertex(open.source()), layout.vertex(open.target()), known))
          .forEach(
              (label, count) ->
                  findings
                      .counter(
                          Metric.KEPT,
                          Subject.edge(open.source(), label, open.target()),
                          "neither the manifest nor this input names its relation")
                      .add(count));
    }
  }

  /**
   * A type that only a router could make, and that this input is not about. Its edges stay with it.
   */
  private static boolean isLeftAlone(Plan plan, VertexTable end, Map<Subject, Table> owned) {
    VertexType type = plan.schema().vertex(end.type());
    return plan.mayWrite(type)
        && !owned.containsKey(Subject.of(end))
        && !plan.searchedInStore().contains(type);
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
}
