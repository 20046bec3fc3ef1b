package dev.graphloom.app.embedded;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.workspace.FolderLock;
import dev.graphloom.spi.Credentials;
import dev.graphloom.store.neo4j.ServedStores;
import java.net.BindException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.neo4j.configuration.Config;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.ConnectorPortRegister;
import org.neo4j.configuration.connectors.ConnectorType;
import org.neo4j.dbms.DatabaseStateService;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilderImplementation;
import org.neo4j.io.locker.FileLockException;
import org.neo4j.kernel.internal.GraphDatabaseAPI;

/** Neo4j Community in this process, answering Bolt on loopback to those who have its password. */
public final class EmbeddedServer implements AutoCloseable {
  private static final String LOOPBACK = ServedStores.HOST;
  private static final long LEAST_PAGE_CACHE = 256L << 20;

  private final DatabaseManagementService service;
  private final @Nullable FolderLock lock;
  private final int port;
  private final Credentials credentials;

  private EmbeddedServer(
      DatabaseManagementService service,
      @Nullable FolderLock lock,
      int port,
      Credentials credentials) {
    this.service = service;
    this.lock = lock;
    this.port = port;
    this.credentials = credentials;
  }

  /**
   * Locks the folder and starts its store, creating one if there is none.
   *
   * @param port zero for any that is free
   * @param settings as in {@code neo4j.conf}
   */
  public static EmbeddedServer start(StoreFolder folder, int port, Map<String, String> settings) {
    return lockAndStart(folder, port, settings, true);
  }

  /** As {@link #start}, but whoever connects is let in, unless the settings say otherwise. */
  public static EmbeddedServer startOpen(
      StoreFolder folder, int port, Map<String, String> settings) {
    return lockAndStart(folder, port, settings, false);
  }

  private static EmbeddedServer lockAndStart(
      StoreFolder folder, int port, Map<String, String> settings, boolean guarded) {
    FolderLock lock = folder.lock("graphloom serve");
    try {
      return start(folder, port, settings, guarded, lock);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** For a caller that holds the folder's lock for longer than the server runs. */
  static EmbeddedServer startLocked(StoreFolder folder, boolean readOnly) {
    return start(folder, 0, readOnly(readOnly), true, null);
  }

  public static Map<String, String> readOnly(boolean readOnly) {
    return Map.of("server.databases.default_to_read_only", String.valueOf(readOnly));
  }

  public int port() {
    return port;
  }

  public String uri() {
    return "bolt://" + LOOPBACK + ":" + port;
  }

  /** Made up at this start, and worthless once it has stopped. */
  public Credentials credentials() {
    return credentials;
  }

  @Override
  public void close() {
    try (lock) {
      service.shutdown();
    }
  }

  Kernel kernel() {
    return new Kernel((GraphDatabaseAPI) service.database(StoreFolder.DATABASE));
  }

  static Config config(StoreFolder folder) {
    return Config.newBuilder()
        .set(GraphDatabaseSettings.neo4j_home, folder.path())
        .setRaw(defaults(0))
        .build();
  }

  private static EmbeddedServer start(
      StoreFolder folder,
      int port,
      Map<String, String> settings,
      boolean guarded,
      @Nullable FolderLock lock) {
    Credentials account = newAccount();
    Map<String, String> all = defaults(port);
    all.putAll(settings);
    DatabaseManagementService service;
    try {
      service =
          (guarded
                  ? OnePassword.builder(folder.path(), account)
                  : new DatabaseManagementServiceBuilderImplementation(folder.path()))
              .setConfigRaw(all)
              .build();
    } catch (RuntimeException e) {
      throw explain(folder, port, e);
    }
    GraphDatabaseAPI database = (GraphDatabaseAPI) service.database(StoreFolder.DATABASE);
    Optional<Throwable> failure =
        database
            .getDependencyResolver()
            .resolveDependency(DatabaseStateService.class)
            .causeOfFailure(database.databaseId());
    if (failure.isPresent()) {
      service.shutdown();
      throw explain(folder, port, failure.get());
    }
    return new EmbeddedServer(
        service,
        lock,
        database
            .getDependencyResolver()
            .resolveDependency(ConnectorPortRegister.class)
            .getLocalAddress(ConnectorType.BOLT)
            .getPort(),
        account);
  }

  private static Credentials newAccount() {
    byte[] secret = new byte[16];
    new SecureRandom().nextBytes(secret);
    return new Credentials(ServedStores.USER, HexFormat.of().formatHex(secret));
  }

  private static Map<String, String> defaults(int port) {
    Map<String, String> settings = new HashMap<>();
    settings.put("server.bolt.enabled", "true");
    settings.put("server.bolt.listen_address", LOOPBACK + ":" + port);
    settings.put("server.bolt.advertised_address", LOOPBACK + ":" + port);
    // Neo4j's own accounts; OnePassword stands in their place.
    settings.put("dbms.security.auth_enabled", "false");
    // Whoever connects must not read this user's files through LOAD CSV.
    settings.put("server.directories.import", "import");
    settings.put("dbms.usage_report.enabled", "false");
    settings.put("db.tx_log.preallocate", "false");
    settings.put("db.tx_log.rotation.retention_policy", "keep_none");
    settings.put("db.tx_log.rotation.size", "32m");
    settings.put(
        "server.memory.pagecache.size",
        String.valueOf(Math.max(LEAST_PAGE_CACHE, Runtime.getRuntime().maxMemory() / 2)));
    // Every core builds a constraint, not a quarter of them.
    settings.put("internal.dbms.index_population.workers", "0");
    // Otherwise stopping takes ten seconds.
    settings.put("internal.dbms.bolt.netty_server_shutdown_quiet_period", "0");
    return settings;
  }

  private static LoadException explain(StoreFolder folder, int port, Throwable failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof FileLockException) {
        return folder.inUse();
      }
      if (cause instanceof BindException) {
        return new LoadException(
            "cannot listen on port " + port + "; choose another with --port", failure);
      }
      root = cause;
    }
    return new LoadException(
        "cannot start the store in " + folder.path() + ": " + root.getMessage(), failure);
  }
}
