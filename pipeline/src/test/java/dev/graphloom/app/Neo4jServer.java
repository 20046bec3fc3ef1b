package dev.graphloom.app;

import dev.graphloom.app.embedded.EmbeddedServer;
import dev.graphloom.app.embedded.StoreFolder;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.spi.Credentials;
import dev.graphloom.store.neo4j.Bolt;
import dev.graphloom.store.neo4j.BoltValues;
import dev.graphloom.store.neo4j.Server;
import dev.graphloom.store.neo4j.syntax.Syntax;
import dev.graphloom.testkit.Prepared;
import dev.graphloom.testkit.Snapshot;
import dev.graphloom.testkit.Stored;
import dev.graphloom.testsupport.MemoryFolders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Bookmark;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.Session;

/** A real Neo4j server on a free loopback port. */
public final class Neo4jServer implements AutoCloseable {
  /** Points {@link #shared} at a running server, whose home database the tests will erase. */
  public static final String OUTSIDE_PROPERTY = "graphloom.test.neo4j";

  private static Neo4jServer shared;

  private final StoreFolder folder;
  private final Map<String, String> settings;
  private EmbeddedServer embedded;
  private final String uri;
  private final Bolt connection;

  private Neo4jServer(
      StoreFolder folder, Map<String, String> settings, String outside, Credentials account) {
    this.folder = folder;
    this.settings = settings;
    this.embedded = outside == null ? EmbeddedServer.startOpen(folder, 0, settings) : null;
    this.uri = outside == null ? embedded.uri() : outside;

    this.connection = new Server(uri, null, account, "test").connect();
  }

  /** The one server of this JVM, emptied of data, constraints and indexes. Do not close it. */
  public static synchronized Neo4jServer shared() {
    if (shared == null) {
      String outside = System.getProperty(OUTSIDE_PROPERTY);
      shared =
          new Neo4jServer(
              outside == null ? temporaryFolder() : null,
              // Planning is most of a small test, and its statistics change all the time.
              Map.of("dbms.cypher.min_replan_interval", "1h"),
              outside,
              outside == null ? null : Credentials.fromEnvironment("NEO4J", "neo4j").orElse(null));
      Runtime.getRuntime().addShutdownHook(new Thread(Neo4jServer::removeShared));
    }
    shared.clear();
    return shared;
  }

  /** A server of the caller's own, on a new store or one that a load made. */
  public static Neo4jServer start(Path folder, Map<String, String> settings) {
    return new Neo4jServer(StoreFolder.of("embedded:" + folder), settings, null, null);
  }

  /** A new server that accepts only this password, for the user {@code neo4j}. */
  public static Neo4jServer startWithPassword(
      Path folder, Map<String, String> settings, String password) {
    Map<String, String> secured = new HashMap<>(settings);
    secured.put("dbms.security.auth_enabled", "true");
    Neo4jServer server =
        new Neo4jServer(
            StoreFolder.of("embedded:" + folder),
            secured,
            null,
            new Credentials("neo4j", password));
    try (Bolt first =
        new Server(server.uri, "system", new Credentials("neo4j", "neo4j"), "test").connect()) {
      first.run(
          "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO '" + password + "'",
          AccessMode.WRITE,
          rows -> rows.consume());
    }
    return server;
  }

  /** As {@code --to} takes it. */
  public String uri() {
    return uri;
  }

  public boolean isOutside() {
    return folder == null;
  }

  public List<Struct> query(String statement) {
    return connection.run(statement, AccessMode.WRITE, rows -> rows.list(BoltValues::row));
  }

  /** Each row as its cells with spaces between them, sorted. */
  public List<String> rows(String statement) {
    return query(statement).stream()
        .map(row -> row.values().stream().map(Value::asText).collect(Collectors.joining(" ")))
        .sorted()
        .toList();
  }

  /** The one number that a statement returns. */
  public long count(String statement) {
    return ((Value.Int) query(statement).get(0).value(0)).value();
  }

  /** Changes with every transaction that writes. Only for a server without a password. */
  public Set<Bookmark> lastTransaction() {
    try (Driver driver =
            GraphDatabase.driver(uri, Config.builder().withLogging(Logging.none()).build());
        Session session = driver.session()) {
      session.run("MATCH (n) RETURN count(n)").consume();
      return session.lastBookmarks();
    }
  }

  public long vertices() {
    return count("MATCH (n) RETURN count(n)");
  }

  public long edges() {
    return count("MATCH ()-[r]->() RETURN count(r)");
  }

  /** The whole graph, as {@link Snapshot#lines} shows it. */
  public List<String> graph() {
    return new Snapshot(elements()).lines();
  }

  public List<Stored> elements() {
    return query(
            "MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS p, [] AS ends UNION ALL"
                + " MATCH (a)-[r]->(b) RETURN elementId(r) AS id, [type(r)] AS labels, properties(r) AS p, [elementId(a), elementId(b)] AS ends")
        .stream()
        .map(
            row ->
                new Stored(
                    row.value(0).asText(),
                    texts(row.value(1)),
                    (Struct) row.value(2),
                    texts(row.value(3))))
        .toList();
  }

  /** What it holds after an undisturbed load of the elements. Leaves it empty. */
  public List<String> graphAfter(Path scratch, List<Element> elements) {
    Prepared.of(scratch, elements).load(uri);
    List<String> graph = graph();
    clear();
    return graph;
  }

  public void clear() {
    query("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 1000 ROWS");
    query("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 1000 ROWS");
    query("SHOW CONSTRAINTS YIELD name")
        .forEach(row -> query("DROP CONSTRAINT " + Syntax.quote(row.value(0).asText())));
    query("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'")
        .forEach(row -> query("DROP INDEX " + Syntax.quote(row.value(0).asText())));
  }

  /** Stops the server, and starts it again on the same port. */
  public void restart() {
    embedded.close();
    embedded = EmbeddedServer.startOpen(folder, embedded.port(), settings);
  }

  @Override
  public void close() {
    connection.close();
    if (embedded != null) {
      embedded.close();
    }
  }

  private static List<String> texts(Value list) {
    return ((Value.Items) list).values().stream().map(Value::asText).toList();
  }

  private static StoreFolder temporaryFolder() {
    try {
      return new StoreFolder(MemoryFolders.create("graphloom-neo4j"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void removeShared() {
    shared.close();
    if (!shared.isOutside()) {
      Disk.remove(shared.folder.path());
    }
  }
}
