package dev.graphloom.store.neo4j;

import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.Access;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Claims;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Deletes;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Queries;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.Upserts;
import dev.graphloom.store.neo4j.syntax.SchemaRule;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One Neo4j database, as the engine's primitives. */
public class Neo4jConnection implements Connection {
  /** Of the record format, which is the only one in Community Edition. */
  private static final int MOST_TYPES = 65_535;

  private final Bolt bolt;
  private final Access access;
  private final Database database;
  private final Neo4jWrites writes;
  private final OpenTransactions claims;

  /** The server is asked for when it is first needed. */
  public Neo4jConnection(Supplier<Server> server, Access access) {
    this.bolt = new Bolt(server);
    this.access = access;
    this.database = new Database(bolt);
    this.writes = new Neo4jWrites(bolt, access.timeout());
    this.claims = new OpenTransactions(bolt, database);
  }

  @Override
  public void check() {
    database.check();
  }

  @Override
  public List<Finding> inspect(Layout layout) {
    List<Finding> objections = SchemaRule.objections(layout);
    if (!objections.isEmpty()) {
      return objections;
    }
    if (id().isEmpty()) {
      return access.createSchema()
          ? List.of()
          : List.of(
              Finding.blocker(
                  "the database does not exist yet, so it has no constraints; load without --no-create-schema"));
    }
    List<Finding> findings = new StoreSchema(bolt, layout).inspect(access.createSchema());
    Set<String> types =
        layout.edges().stream()
            .filter(table -> table.rows() > 0)
            .map(EdgeTable::label)
            .collect(Collectors.toCollection(HashSet::new));
    bolt.list("CALL db.relationshipTypes()").forEach(row -> types.add(row.get(0).asString()));
    if (types.size() > MOST_TYPES && !database.isEnterprise()) {
      findings.add(
          Finding.blocker(
              "the store would have "
                  + Printable.count(types.size(), "relationship type")
                  + " and can hold "
                  + Printable.count(MOST_TYPES)
                  + "; keep the varying part of their names in a property"));
    }
    return findings;
  }

  @Override
  public void establish(Layout layout) {
    if (access.createSchema()) {
      database.createIfAbsent();
    }
    new StoreSchema(bolt, layout).establish(access.createSchema());
  }

  @Override
  public Optional<Upserts> upserts() {
    return Optional.of(writes);
  }

  @Override
  public Optional<Deletes> deletes() {
    return Optional.of(writes);
  }

  @Override
  public Optional<Reads> reads() {
    return Optional.of(new Neo4jReads(bolt, this::id, this::counter));
  }

  @Override
  public Optional<BulkFill> bulkFill() {
    return Optional.of(new BoltFill(bolt, access.timeout(), () -> id().isPresent()));
  }

  @Override
  public Optional<Queries> queries() {
    return Optional.of(new CypherQueries(bolt));
  }

  @Override
  public Optional<Claims> claims() {
    return Optional.of(claims);
  }

  /** The count store answers for one label, or for that of an edge's source and its type. */
  protected long counter(Table table) {
    return bolt.list(
            "MATCH "
                + (table instanceof EdgeTable edges ? Syntax.fromSource(edges) : Syntax.any(table))
                + " RETURN count(*)")
        .get(0)
        .get(0)
        .asLong();
  }

  /** See {@link Reads#id}. */
  protected Optional<String> id() {
    return database.id();
  }

  /**
   * Whether nothing would be lost if the database were replaced by a new one with this layout's
   * schema.
   */
  protected boolean isBlank(Layout layout) {
    return bolt.list("MATCH (n) RETURN count(n)").get(0).get(0).asLong() == 0
        && new StoreSchema(bolt, layout).hasNothingElse();
  }

  /** Lets go of the server, which is asked for again at the next call. */
  protected void disconnect() {
    bolt.close();
    database.forget();
  }

  @Override
  public void close() {
    try (bolt) {
      claims.close();
    }
  }
}
