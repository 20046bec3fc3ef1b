package dev.graphloom.internal.store.neo4j;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.Neo4jException;

/** One database of a server, which may still have to be created. */
public final class Database implements AutoCloseable {
  private final Connection connection;
  private @Nullable String id;

  private Database(Connection connection) {
    this.connection = connection;
  }

  /** Fails at once if the server cannot be used, or lacks the database and cannot create it. */
  public static Database open(Server server) {
    Database database = new Database(server.connect());
    try {
      database.connection.check();
      database.identify();
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  public Connection connection() {
    return connection;
  }

  public void createIfAbsent() {
    if (!exists()) {
      administer(
          "CREATE DATABASE "
              + Cypher.quote(requireNonNull(connection.server().database()))
              + " IF NOT EXISTS WAIT");
      identify();
    }
  }

  @Override
  public void close() {
    connection.close();
  }

  boolean exists() {
    return id != null;
  }

  /** Differs from that of any other database, even one that later has its name and address. */
  String id() {
    return id == null ? "" : id;
  }

  boolean isEnterprise() {
    return administer("CALL dbms.components()").stream()
        .anyMatch(row -> row.get("edition").asString().equals("enterprise"));
  }

  private void identify() {
    try {
      id =
          connection.run(
              "CALL db.info()", AccessMode.WRITE, result -> result.single().get("id").asString());
    } catch (Neo4jException e) {
      if (!Connection.isUnknownDatabase(e)
          || connection.server().database() == null
          || !isEnterprise()) {
        throw connection.explain(e);
      }
    }
  }

  private List<Record> administer(String statement) {
    try (Connection system = connection.server().withDatabase("system").connect()) {
      return system.list(statement);
    }
  }
}
