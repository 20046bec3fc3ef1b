package dev.graphloom.internal.store.neo4j;

import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Index;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Counter;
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
 */
public record SchemaRule(
    Kind kind, boolean onEdges, String token, List<String> fields, @Nullable String name) {
  /** What the rule makes. */
  public enum Kind {
    UNIQUE,
    RANGE,
    FULLTEXT
  }

  /** A uniqueness constraint for each identity, and what {@code db_profile} asks for. */
  public static List<SchemaRule> of(Schema schema) {
    List<SchemaRule> asked = new ArrayList<>();
    for (VertexType type : schema.vertices()) {
      asked.add(new SchemaRule(Kind.UNIQUE, false, type.label(), type.identity(), null));
      type.indexes().forEach(index -> asked.add(of(index, false, type.label())));
    }
    for (EdgeType type : schema.edges()) {
      type.indexes().forEach(index -> asked.add(of(index, true, type.storedType(type.relation()))));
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

  private static SchemaRule of(Index index, boolean onEdges, String token) {
    Kind plain = index.unique() ? Kind.UNIQUE : Kind.RANGE;
    return new SchemaRule(
        index.fullText() ? Kind.FULLTEXT : plain, onEdges, token, index.fields(), index.name());
  }

  public String create() {
    String head = (name == null ? "" : Cypher.quote(name) + " ") + "IF NOT EXISTS FOR " + pattern();
    String columns = Cypher.columns("x", fields);
    return switch (kind) {
      case UNIQUE -> "CREATE CONSTRAINT " + head + " REQUIRE (" + columns + ") IS UNIQUE";
      case RANGE -> "CREATE INDEX " + head + " ON (" + columns + ")";
      case FULLTEXT -> "CREATE FULLTEXT INDEX " + head + " ON EACH [" + columns + "]";
    };
  }

  /** Whether a store that has this rule needs the other no more. A constraint brings its index. */
  boolean serves(SchemaRule other) {
    return onEdges == other.onEdges
        && token.equals(other.token)
        && Set.copyOf(fields).equals(Set.copyOf(other.fields))
        && (kind == other.kind || (kind == Kind.UNIQUE && other.kind == Kind.RANGE));
  }

  /** Whether Neo4j refuses the other rule while this one exists. */
  boolean obstructs(SchemaRule other) {
    return kind == Kind.RANGE
        && other.kind == Kind.UNIQUE
        && other.serves(this)
        && fields.equals(other.fields);
  }

  /** Returns how many elements share a key, and the key's fields. */
  String findDuplicates() {
    return "MATCH "
        + pattern()
        + " WHERE "
        + Cypher.hasAll("x", fields)
        + " RETURN count(*) AS holders, "
        + Cypher.columns("x", fields)
        + " ORDER BY holders DESC LIMIT "
        + Counter.SAMPLES;
  }

  @Override
  public String toString() {
    return (kind == Kind.UNIQUE ? "uniqueness constraint" : "index")
        + " on "
        + token
        + "("
        + String.join(", ", fields)
        + ")";
  }

  private String pattern() {
    return onEdges ? "()-[x:" + Cypher.quote(token) + "]->()" : "(x:" + Cypher.quote(token) + ")";
  }
}
