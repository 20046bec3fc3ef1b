package dev.graphloom.store.neo4j;

import dev.graphloom.spi.Claims;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Claims as idle transactions, which carry them in their metadata. So nothing is written, and the
 * server drops a claim with the connection of its process, or at its timeout.
 */
final class OpenTransactions implements Claims, AutoCloseable {
  private static final String STANDING =
      "SHOW TRANSACTIONS YIELD database, status, metaData WHERE database = $database"
          + " AND metaData.claim IS NOT NULL AND NOT status STARTS WITH 'Terminated' RETURN metaData.claim, metaData.terms";

  private final Bolt bolt;
  private final Database database;
  private final Map<String, Session> held = new HashMap<>();

  OpenTransactions(Bolt bolt, Database database) {
    this.bolt = bolt;
    this.database = database;
  }

  @Override
  public synchronized void announce(String id, String text, Duration life) {
    release(held.put(id, bolt.hold(Map.of("claim", id, "terms", text), life)));
  }

  @Override
  public Map<String, String> standing() {
    return bolt.transact(
        null,
        transaction -> {
          Map<String, String> claims = new HashMap<>();
          String name = transaction.run("CALL db.info()").single().get("name").asString();
          transaction
              .run(STANDING, Map.of("database", name))
              .forEachRemaining(row -> claims.put(row.get(0).asString(), row.get(1).asString()));
          return claims;
        });
  }

  @Override
  public synchronized void withdraw(String id) {
    release(held.remove(id));
  }

  @Override
  public Optional<String> blindSpot() {
    return database.hidesTransactions()
        ? Optional.of(
            "this account cannot see those of other accounts; have an administrator run"
                + " GRANT SHOW TRANSACTION (*) ON DATABASE name TO role")
        : Optional.empty();
  }

  @Override
  public Duration lingers(Duration life) {
    return Duration.ofSeconds(2);
  }

  @Override
  public synchronized void close() {
    List.copyOf(held.keySet()).forEach(this::withdraw);
  }

  private static void release(@Nullable Session holder) {
    try {
      if (holder != null) {
        holder.close();
      }
    } catch (Neo4jException e) {
      // Its connection is gone, and the transaction with it.
    }
  }
}
