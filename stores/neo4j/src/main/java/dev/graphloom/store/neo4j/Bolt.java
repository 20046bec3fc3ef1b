package dev.graphloom.store.neo4j;

import dev.graphloom.spi.Credentials;
import dev.graphloom.spi.StoreException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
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
 * Runs tagged transactions on one database, once each. The driver's own retries are not used,
 * because they would replay a batch that is too large.
 */
public final class Bolt implements AutoCloseable {
  /** How many rows of a result the client holds at a time. */
  static final int FETCHED_ROWS = 10_000;

  private final Supplier<Server> whereTo;
  private @Nullable Link link;

  private record Link(Server server, Driver driver, Turns turns) {}

  Bolt(Supplier<Server> whereTo) {
    this.whereTo = whereTo;
  }

  Server server() {
    return link().server();
  }

  /** Fails at once unless the server answers and accepts the account. */
  public void check() {
    try {
      link().driver().verifyConnectivity();
    } catch (Neo4jException e) {
      throw explain(e);
    }
  }

  /** Runs a user's statement once, in a transaction that the statement may manage itself. */
  public <T> T run(String statement, AccessMode mode, Function<Result, T> reader) {
    try (Session session = session(mode, FETCHED_ROWS)) {
      Result result = session.run(statement, config(null, Map.of()));
      T read = reader.apply(result);
      result.consume();
      return read;
    } catch (Neo4jException e) {
      throw String.valueOf(e.code()).startsWith("Neo.ClientError.Statement.")
          ? new StoreException(
              StoreException.Kind.REFUSAL, Fault.name(e), String.valueOf(e.getMessage()), e)
          : explain(e);
    }
  }

  /** All rows of a statement with a small result. */
  List<Record> list(String statement) {
    return transact(null, transaction -> transaction.run(statement).list());
  }

  /**
   * Begins a transaction that does nothing. It ends when what is returned is closed, or at the
   * timeout.
   */
  Session hold(Map<String, Object> tags, Duration timeout) {
    Session session = session(AccessMode.WRITE, FETCHED_ROWS);
    try {
      session.beginTransaction(config(timeout, tags)).run("RETURN 1").consume();
      return session;
    } catch (Neo4jException e) {
      session.close();
      throw explain(e);
    }
  }

  /**
   * Commits work.
   *
   * @param timeout null for the server's own
   */
  <T> T transact(@Nullable Duration timeout, Function<Transaction, T> work) {
    return transact(timeout, FETCHED_ROWS, work);
  }

  /** For results whose rows are large. */
  <T> T transact(@Nullable Duration timeout, int fetchedRows, Function<Transaction, T> work) {
    Turns turns = link().turns();
    turns.begin();
    // Reads go to a cluster's leader too, so that they see what the workers wrote.
    try (Session session = session(AccessMode.WRITE, fetchedRows);
        Transaction transaction = session.beginTransaction(config(timeout, Map.of()))) {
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
    } catch (Neo4jException e) {
      if (Fault.of(e) == StoreException.Kind.CONTENTION) {
        turns.deadlocked();
      }
      throw explain(e);
    } finally {
      turns.end();
    }
  }

  private StoreException explain(Neo4jException failure) {
    StoreException.Kind kind = Fault.of(failure);
    return new StoreException(
        kind,
        Fault.name(failure),
        kind == StoreException.Kind.REFUSAL ? Fault.reason(failure) : describe(failure),
        failure);
  }

  @Override
  public synchronized void close() {
    if (link != null) {
      Drivers.release(link.server());
      link = null;
    }
  }

  private synchronized Link link() {
    if (link == null) {
      Server server = whereTo.get();
      Drivers.Shared shared = Drivers.acquire(server);
      link = new Link(server, shared.driver(), shared.turns());
    }
    return link;
  }

  private String describe(Neo4jException failure) {
    Server server = server();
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
    if (Fault.name(failure).equals(Fault.NO_DATABASE)) {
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
    if (Fault.isFailedCommit(failure)) {
      return server.uri()
          + " could not commit; look in its debug.log for the cause, such as a full disk. It answered: "
          + Fault.reason(failure);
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
        .map(Bolt::root)
        .orElse(failure);
  }

  private Session session(AccessMode mode, int fetchedRows) {
    Driver driver = link().driver();
    Server server = server();
    SessionConfig.Builder config =
        SessionConfig.builder()
            .withDefaultAccessMode(mode)
            .withFetchSize(fetchedRows)
            .withBookmarkManager(driver.executableQueryBookmarkManager());
    if (server.database() != null) {
      config.withDatabase(server.database());
    }
    return driver.session(config.build());
  }

  private TransactionConfig config(@Nullable Duration timeout, Map<String, Object> tags) {
    Map<String, Object> metadata = new HashMap<>(tags);
    metadata.putAll(Map.of("app", "graphloom", "run", server().run()));
    TransactionConfig.Builder config = TransactionConfig.builder().withMetadata(metadata);
    return (timeout == null ? config : config.withTimeout(timeout)).build();
  }
}
