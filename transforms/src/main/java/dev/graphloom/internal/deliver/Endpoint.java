package dev.graphloom.internal.deliver;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.spi.Access;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Credentials;
import dev.graphloom.spi.Store;
import java.io.Serializable;
import java.util.ServiceLoader;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A store, and all that is needed to open it in any process. */
public record Endpoint(Store store, Access access) implements Serializable {
  /**
   * The endpoint of a target as {@code --to} names it.
   *
   * @param run names the run for an administrator
   */
  public static Endpoint of(
      String target, WriteOptions options, @Nullable String namespace, String run, String loadId) {
    Store store = storeOf(target);
    String scheme = scheme(target);
    String location = locate(store, target);
    Credentials account =
        options.credentials() != null
            ? options.credentials()
            : store.account(scheme, location).orElse(null);
    return new Endpoint(
        store,
        new Access(
            scheme,
            location,
            options.database(),
            namespace,
            account,
            run,
            loadId,
            options.dryRun(),
            options.createSchema(),
            options.transactionTimeout()));
  }

  /** The target with an absolute path and no secret: the same text for the same target. */
  public static String canonical(String target) {
    return scheme(target) + ":" + locate(storeOf(target), target);
  }

  /** Finds a target's store among those on the class path. */
  public static Store storeOf(String target) {
    SortedSet<String> known = new TreeSet<>();
    for (Store store : ServiceLoader.load(Store.class)) {
      if (store.schemes().contains(scheme(target))) {
        return store;
      }
      known.addAll(store.schemes());
    }
    // Not repeated in the message: it might hold a password.
    throw new UsageException("a target starts with one of " + String.join(":, ", known) + ":");
  }

  /** Whether the address asks for no TLS, though the store offers it. */
  boolean isPlainByChoice() {
    return store.schemes().contains(access.scheme() + "+s");
  }

  public Connection open() {
    return store.open(access);
  }

  /** Opens the store, and fails at once if it cannot be used. */
  public Connection openChecked() {
    Connection connection = open();
    try {
      connection.check();
      return connection;
    } catch (RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** The error for a feature that needs a primitive which this store lacks. */
  public UsageException lacks(String feature, String ability) {
    return new UsageException(
        feature
            + " needs a database that can "
            + ability
            + ", and "
            + access.scheme()
            + ": cannot");
  }

  private static String scheme(String target) {
    return target.substring(0, Math.max(0, target.indexOf(':')));
  }

  private static String locate(Store store, String target) {
    String location = target.substring(target.indexOf(':') + 1);
    if (location.isBlank()) {
      throw new UsageException("the target " + target + " needs a location after the colon");
    }
    try {
      return store.locate(location);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
