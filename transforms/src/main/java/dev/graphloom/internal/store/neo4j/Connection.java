package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.store.Credentials;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.neo4j.bolt.connection.exception.BoltServiceUnavailableException;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.SecurityException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;

/**
 * Runs tagged transactions on one database, and rides out restarts and deadlocks. The driver's own
 * retries are not used, because they would replay a batch that is too large.
 */
public final class Connection implements AutoCloseable {
  private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);
  private static final int CONTENDED_ATTEMPTS = 6;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  private final Server server;
  private final Driver driver;
  private final Turns turns;

  Connection(Server server) {
    Drivers.Shared shared = Drivers.acquire(server);
    this.server = server;
    this.driver = shared.driver();
    this.turns = shared.turns();
  }

  Server server() {
    return server;
  }

  /** Fails at once unless the server answers and accepts the account. */
  public void check() {
    try {
      driver.verifyConnectivity();
    } catch (Neo4jException e) {
      throw explain(e);
    }
  }

  /** Runs a user's statement once, in a transaction that the statement may manage itself. */
  public <T> T run(String statement, AccessMode mode, Function<Result, T> reader) {
    try (Session session = session(mode)) {
      Result result = session.run(statement, config(null));
      T read = reader.apply(result);
      result.consume();
      return read;
    }
  }

  /** All rows of a statement with a small result. */
  List<Record> list(String statement) {
    return retrying(transaction -> transaction.run(statement).list());
  }

  /** Commits work that is safe to repeat, and words any failure for the user. */
  <T> T retrying(Function<Transaction, T> work) {
    try {
      return transact(null, work);
    } catch (Neo4jException e) {
      throw explain(e);
    }
  }

  /**
   * Commits work that is safe to repeat.
   *
   * @param timeout null for the server's own
   * @throws Neo4jException if repeating it unchanged does not help
   */
  <T> T transact(@Nullable Duration timeout, Function<Transaction, T> work) {
    Instant giveUp = null;
    int contended = 0;
    for (long pause = 50; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return attempt(timeout, work);
      } catch (Neo4jException e) {
        Fault fault = Fault.of(e);
        if (fault == Fault.CONTENTION) {
          turns.deadlocked();
        }
        // A server that is starting takes connections before it knows its databases.
        if (fault == Fault.OUTAGE || (giveUp != null && isUnknownDatabase(e))) {
          giveUp = giveUp == null ? Instant.now().plus(LONGEST_OUTAGE) : giveUp;
          if (Instant.now().isAfter(giveUp)) {
            throw e;
          }
        } else if (fault != Fault.CONTENTION || ++contended == CONTENDED_ATTEMPTS) {
          throw e;
        }
      }
      sleep(Duration.ofMillis(pause + ThreadLocalRandom.current().nextLong(pause)));
    }
  }

  private <T> T attempt(@Nullable Duration timeout, Function<Transaction, T> work) {
    turns.begin();
    // Reads go to a cluster's leader too, so that they see what the workers wrote.
    try (Session session = session(AccessMode.WRITE);
        Transaction transaction = session.beginTransaction(config(timeout))) {
      T result = work.apply(transaction);
      // It holds most of its locks by now, so the next writer can start while this one commits.
      turns.end();
      if (transaction.isOpen()) {
        transaction.commit();
        // A server that is shutting down can send a bare success for a commit that it never saw.
        if (session.lastBookmarks().isEmpty()) {
          throw new ServiceUnavailableException("it did not confirm a commit");
        }
      }
      return result;
    } finally {
      turns.end();
    }
  }

  /** One sentence for the user. */
  public LoadException explain(Neo4jException failure) {
    return new LoadException(describe(failure), failure);
  }

  @Override
  public void close() {
    Drivers.release(server);
  }

  static boolean isUnknownDatabase(Neo4jException failure) {
    return Fault.name(failure).equals("DatabaseNotFound");
  }

  static void sleep(Duration time) {
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LoadException("the load was interrupted", e);
    }
  }

  private String describe(Neo4jException failure) {
    Credentials account = server.credentials();
    if (Fault.name(failure).equals("Unauthorized")) {
      return account == null
          ? server.uri() + " needs an account; set NEO4J_USERNAME and NEO4J_PASSWORD"
          : server.uri()
              + " refused the password of "
              + account.username()
              + "; check NEO4J_USERNAME and NEO4J_PASSWORD";
    }
    if (Fault.name(failure).equals("CredentialsExpired")) {
      return server.uri()
          + " wants a new password first; set one with graphloom query --to "
          + server.uri()
          + " --database system \"ALTER CURRENT USER SET PASSWORD FROM 'old' TO 'new'\"";
    }
    if (isUnknownDatabase(failure)) {
      return server.uri()
          + " has no database named "
          + server.database()
          + "; choose one with --database";
    }
    Throwable root = root(failure);
    if (failure instanceof ServiceUnavailableException) {
      String reason = Fault.reason(root);
      boolean hungUp =
          root instanceof ClosedChannelException
              || reason.startsWith("Connection to the database terminated");
      return "cannot reach "
          + server.uri()
          + ": "
          + (hungUp
              ? "it closed the connection; write +s after the scheme if, and only if, it uses TLS"
              : reason);
    }
    if (failure instanceof SecurityException && failure.getCause() instanceof SSLException) {
      return "cannot make a TLS connection to "
          + server.uri()
          + ": "
          + Fault.reason(root)
          + "; for a self-signed certificate, write +ssc in place of +s";
    }
    return server.uri() + " answered: " + Fault.reason(failure);
  }

  /** A routing driver keeps what each server did among the suppressed exceptions. */
  private static Throwable root(Throwable failure) {
    if (failure.getCause() != null) {
      return root(failure.getCause());
    }
    return Stream.of(failure.getSuppressed())
        .filter(BoltServiceUnavailableException.class::isInstance)
        .findFirst()
        .map(Connection::root)
        .orElse(failure);
  }

  private Session session(AccessMode mode) {
    SessionConfig.Builder config =
        SessionConfig.builder()
            .withDefaultAccessMode(mode)
            .withBookmarkManager(driver.executableQueryBookmarkManager());
    if (server.database() != null) {
      config.withDatabase(server.database());
    }
    return driver.session(config.build());
  }

  private TransactionConfig config(@Nullable Duration timeout) {
    TransactionConfig.Builder config =
        TransactionConfig.builder().withMetadata(Map.of("app", "graphloom", "run", server.run()));
    return (timeout == null ? config : config.withTimeout(timeout)).build();
  }
}
