package dev.graphloom.store.neo4j.syntax;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A constraint or an index that a load needs.
 *
 * @param token the label, or the relationship type
 * @param name null lets the server choose one that is free
 * @param vectors for a vector index alone
 */
public record SchemaRule(
    Table.Index.Kind kind,
    boolean onEdges,
    String token,
    List<String> fields,
    @Nullable String name,
    Table.Index.@Nullable Vectors vectors) {
  private static final int MOST_DIMENSIONS = 4096;

  /** What stops any Neo4j from taking the layout's rules. */
  public static List<Finding> objections(Layout layout) {
    return of(layout).stream()
        .filter(rule -> rule.vectors != null && rule.vectors.dimension() > MOST_DIMENSIONS)
        .map(
            rule ->
                Finding.blocker(
                    "the "
                        + rule
                        + " has more than the "
                        + Printable.count(MOST_DIMENSIONS)
                        + " dimensions that Neo4j can index"))
        .toList();
  }

  /** A uniqueness constraint for each identity, and what {@code db_profile} asks for. */
  public static List<SchemaRule> of(Layout layout) {
    List<SchemaRule> asked = new ArrayList<>();
    for (Table table : layout.tables()) {
      if (table instanceof VertexTable vertices) {
        asked.add(
            new SchemaRule(
                Table.Index.Kind.UNIQUE, false, table.label(), vertices.identity(), null, null));
      }
      table
          .indexes()
          .forEach(
              index ->
                  asked.add(
                      new SchemaRule(
                          index.kind(),
                          table instanceof EdgeTable,
                          table.label(),
                          index.fields(),
                          index.name(),
                          index.vectors())));
    }
    asked.sort(Comparator.comparing(SchemaRule::kind));
    List<SchemaRule> rules = new ArrayList<>();
    for (SchemaRule rule : asked) {
      if (rules.stream().noneMatch(other -> other.serves(rule))) {
        rules.add(rule);
      }
    }
    return rules;
  }

  public String create() {
    String head = (name == null ? "" : Syntax.quote(name) + " ") + "IF NOT EXISTS FOR " + pattern();
    String columns = Syntax.columns("x", fields);
    return switch (kind) {
      case UNIQUE -> "CREATE CONSTRAINT " + head + " REQUIRE (" + columns + ") IS UNIQUE";
      case RANGE -> "CREATE INDEX " + head + " ON (" + columns + ")";
      case FULLTEXT -> "CREATE FULLTEXT INDEX " + head + " ON EACH [" + columns + "]";
      case POINT -> "CREATE POINT INDEX " + head + " ON (" + columns + ")";
      case VECTOR ->
          "CREATE VECTOR INDEX "
              + head
              + " ON ("
              + columns
              + ") OPTIONS {indexConfig: {`vector.dimensions`: "
              + requireNonNull(vectors).dimension()
              + ", `vector.similarity_function`: '"
              + vectors.similarity()
              + "'}}";
    };
  }

  /** Whether a store that has this rule needs the other no more. A constraint brings its index. */
  public boolean serves(SchemaRule other) {
    return onEdges == other.onEdges
        && token.equals(other.token)
        && Set.copyOf(fields).equals(Set.copyOf(other.fields))
        && (vectors == null || vectors.equals(other.vectors))
        && (kind == other.kind
            || (kind == Table.Index.Kind.UNIQUE && other.kind == Table.Index.Kind.RANGE));
  }

  /** Whether Neo4j refuses the other rule while this one exists. */
  public boolean obstructs(SchemaRule other) {
    if (kind == Table.Index.Kind.VECTOR) {
      return new SchemaRule(kind, onEdges, token, fields, name, null).serves(other);
    }
    return kind == Table.Index.Kind.RANGE
        && other.kind == Table.Index.Kind.UNIQUE
        && other.serves(this)
        && fields.equals(other.fields);
  }

  /** Returns how many elements share a key, and the key's fields. */
  public String findDuplicates() {
    return "MATCH "
        + pattern()
        + " WHERE "
        + Syntax.hasAll("x", fields)
        + " RETURN count(*) AS holders, "
        + Syntax.columns("x", fields)
        + " ORDER BY holders DESC LIMIT 5";
  }

  @Override
  public String toString() {
    return (kind == Table.Index.Kind.UNIQUE ? "uniqueness constraint" : "index")
        + " on "
        + token
        + "("
        + String.join(", ", fields)
        + ")";
  }

  private String pattern() {
    return onEdges ? "()-[x:" + Syntax.quote(token) + "]->()" : "(x:" + Syntax.quote(token) + ")";
  }
}
