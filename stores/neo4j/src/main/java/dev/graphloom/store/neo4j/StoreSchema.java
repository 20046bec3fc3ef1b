package dev.graphloom.store.neo4j;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.remote.Requests;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import dev.graphloom.store.neo4j.syntax.SchemaRule;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Holds a database's constraints and indexes against those that a load needs. */
final class StoreSchema {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Bolt bolt;
  private final List<SchemaRule> needed;
  private @Nullable Set<String> tokens;

  private record Present(SchemaRule rule, String state) {}

  StoreSchema(Bolt bolt, Layout layout) {
    this.bolt = bolt;
    this.needed = SchemaRule.of(layout);
  }

  /** What would keep {@link #establish} from succeeding. Only reads. */
  List<Finding> inspect(boolean mayCreate) {
    List<Finding> findings = new ArrayList<>();
    List<Present> present = present(bolt);
    for (SchemaRule rule : missing(present)) {
      boolean constraint = rule.kind() == Table.Index.Kind.UNIQUE;
      if (!mayCreate) {
        findings.add(new Finding(constraint, lacks(rule), List.of()));
      }
      present.stream()
          .map(Present::rule)
          .filter(other -> other.obstructs(rule))
          .forEach(
              index ->
                  findings.add(
                      Finding.blocker(
                          (constraint
                                  ? "a plain index stands in the way of the "
                                      + rule
                                      + ", which brings its own"
                                  : "the stored " + rule + " has another dimension or similarity")
                              + "; run DROP INDEX "
                              + Syntax.quote(String.valueOf(index.name()))
                              + " and load again")));
      List<String> duplicates = constraint && isInUse(rule) ? duplicates(rule) : List.of();
      if (!duplicates.isEmpty()) {
        findings.add(
            new Finding(
                true,
                "stored duplicates prevent the " + rule + "; merge or remove them and load again",
                duplicates));
      }
    }
    return findings;
  }

  /** Whether the store can find a node by these fields without a scan. */
  static boolean finds(Bolt bolt, String label, List<String> fields) {
    SchemaRule wanted = new SchemaRule(Table.Index.Kind.RANGE, false, label, fields, null, null);
    return present(bolt).stream()
        .anyMatch(index -> index.state().equals("ONLINE") && index.rule().serves(wanted));
  }

  static Map<Table, List<List<String>>> uniqueKeys(Bolt bolt, Set<Table> tables) {
    List<Present> present = present(bolt);
    return tables.stream()
        .collect(Collectors.toMap(table -> table, table -> uniqueKeys(present, table)));
  }

  private static List<List<String>> uniqueKeys(List<Present> present, Table table) {
    return present.stream()
        .map(Present::rule)
        .filter(
            rule ->
                rule.kind() == Table.Index.Kind.UNIQUE
                    && rule.onEdges() == (table instanceof EdgeTable)
                    && rule.token().equals(table.label()))
        .map(SchemaRule::fields)
        .toList();
  }

  /** The labels that have a uniqueness constraint. */
  static List<String> constrainedLabels(Bolt bolt) {
    return present(bolt).stream()
        .map(Present::rule)
        .filter(rule -> rule.kind() == Table.Index.Kind.UNIQUE && !rule.onEdges())
        .map(SchemaRule::token)
        .toList();
  }

  /** Whether the store has no constraint or index but those that the load needs. */
  boolean hasNothingElse() {
    return bolt.list("SHOW INDEXES YIELD type WHERE type <> 'LOOKUP' RETURN type").size()
        == needed.size() - missing(present(bolt)).size();
  }

  /**
   * Creates what is missing, if allowed; checks that the constraints exist; waits for the indexes.
   */
  void establish(boolean mayCreate) {
    List<Present> present = present(bolt);
    if (mayCreate && createSideBySide(missing(present))) {
      present = present(bolt);
    }
    if (mayCreate && !missing(present).isEmpty()) {
      create(missing(present));
      present = present(bolt);
    }
    for (SchemaRule rule : missing(present)) {
      if (mayCreate) {
        throw new LoadException(
            "the "
                + rule
                + " was not created, because another has its name; rename it in db_profile");
      }
      if (rule.kind() == Table.Index.Kind.UNIQUE) {
        throw new LoadException(lacks(rule));
      }
    }
    while (inState(present, "POPULATING").isPresent()) {
      Pause.of(POLL);
      present = present(bolt);
    }
    Optional<SchemaRule> failed = inState(present, "FAILED");
    if (failed.isPresent()) {
      throw new LoadException(
          "the store could not build the " + failed.get() + "; SHOW INDEXES YIELD * says why");
    }
  }

  private Optional<SchemaRule> inState(List<Present> present, String state) {
    return present.stream()
        .filter(index -> index.state().equals(state))
        .map(Present::rule)
        .filter(rule -> needed.stream().anyMatch(rule::serves))
        .findFirst();
  }

  /**
   * A constraint on stored elements takes a while, and one transaction would wait for each in turn.
   * Whatever this fails to create is left to {@link #create}, which says why.
   *
   * @return whether it tried
   */
  private boolean createSideBySide(List<SchemaRule> rules) {
    List<List<SchemaRule>> byToken =
        List.copyOf(
            rules.stream()
                .filter(this::isInUse)
                .collect(Collectors.groupingBy(SchemaRule::token))
                .values());
    if (byToken.size() < 2) {
      return false;
    }
    Requests.map(byToken, this::tryToCreate);
    return true;
  }

  private boolean tryToCreate(List<SchemaRule> rules) {
    try {
      create(rules);
      return true;
    } catch (StoreException e) {
      return false;
    }
  }

  private void create(List<SchemaRule> rules) {
    try {
      bolt.transact(
          null,
          transaction -> {
            rules.forEach(rule -> transaction.run(rule.create()).consume());
            return rules;
          });
    } catch (StoreException e) {
      throw new StoreException(
          e.kind(),
          e.code(),
          "cannot create the constraints and indexes: "
              + e.getMessage()
              + (e.code().equals("Forbidden")
                  ? " Have them created, and load with --no-create-schema."
                  : ""),
          e);
    }
  }

  /** Spares a new store the planning of a search for each rule. */
  private boolean isInUse(SchemaRule rule) {
    if (tokens == null) {
      tokens =
          Stream.of("CALL db.labels()", "CALL db.relationshipTypes()")
              .flatMap(call -> bolt.list(call).stream())
              .map(row -> row.get(0).asString())
              .collect(Collectors.toSet());
    }
    return tokens.contains(rule.token());
  }

  private List<String> duplicates(SchemaRule rule) {
    return bolt.list(rule.findDuplicates()).stream()
        .filter(row -> row.get(0).asLong() > 1)
        .map(
            row ->
                Values.show(BoltValues.fields(rule.fields(), row::get, 1))
                    + " is stored "
                    + Printable.count(row.get(0).asLong(), "time"))
        .toList();
  }

  private List<SchemaRule> missing(List<Present> present) {
    return needed.stream()
        .filter(rule -> present.stream().noneMatch(index -> index.rule().serves(rule)))
        .toList();
  }

  /** Every uniqueness or key constraint owns an index, so one listing shows both. */
  private static List<Present> present(Bolt bolt) {
    List<Present> present = new ArrayList<>();
    for (Record row :
        bolt.list(
            "SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, state, owningConstraint, options")) {
      String type = row.get("type").asString();
      if (Set.of("RANGE", "FULLTEXT", "POINT", "VECTOR").contains(type)) {
        Table.Index.Kind kind =
            row.get("owningConstraint").isNull()
                ? Table.Index.Kind.valueOf(type)
                : Table.Index.Kind.UNIQUE;
        for (String token : row.get("labelsOrTypes").asList(value -> value.asString())) {
          present.add(
              new Present(
                  new SchemaRule(
                      kind,
                      row.get("entityType").asString().equals("RELATIONSHIP"),
                      token,
                      row.get("properties").asList(value -> value.asString()),
                      row.get("name").asString(),
                      kind == Table.Index.Kind.VECTOR ? vectors(row) : null),
                  row.get("state").asString()));
        }
      }
    }
    return present;
  }

  private static Table.Index.Vectors vectors(Record index) {
    org.neo4j.driver.Value config = index.get("options").get("indexConfig");
    return new Table.Index.Vectors(
        config.get("vector.dimensions", 0),
        config.get("vector.similarity_function", "").toLowerCase(Locale.ROOT));
  }

  private static String lacks(SchemaRule rule) {
    return "the store lacks the " + rule + "; have an administrator run " + rule.create();
  }
}
