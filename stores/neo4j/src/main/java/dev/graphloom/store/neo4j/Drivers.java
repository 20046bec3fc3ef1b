package dev.graphloom.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.spi.Credentials;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;

/** Shares one driver per server and account in a process, and closes it with its last user. */
final class Drivers {
  private static final Map<Key, Shared> OPEN = new HashMap<>();

  private record Key(String uri, @Nullable Credentials credentials) {}

  record Shared(Driver driver, Turns turns, int users) {}

  private Drivers() {}

  static synchronized Shared acquire(Server server) {
    Key key = new Key(server.uri(), server.credentials());
    Shared before = OPEN.get(key);
    Shared after =
        before == null
            ? new Shared(create(server), new Turns(), 1)
            : new Shared(before.driver(), before.turns(), before.users() + 1);
    OPEN.put(key, after);
    return after;
  }

  static synchronized void release(Server server) {
    Key key = new Key(server.uri(), server.credentials());
    Shared shared = requireNonNull(OPEN.remove(key));
    if (shared.users() > 1) {
      OPEN.put(key, new Shared(shared.driver(), shared.turns(), shared.users() - 1));
    } else {
      shared.driver().close();
    }
  }

  private static Driver create(Server server) {
    Credentials account = ServedStores.credentials(server.uri()).orElse(server.credentials());
    return GraphDatabase.driver(
        server.uri(),
        account == null
            ? AuthTokens.none()
            : AuthTokens.basic(account.username(), account.password()),
        Config.builder()
            .withUserAgent("graphloom")
            .withLogging(Logging.none())
            .withTelemetryDisabled(true)
            .withConnectionTimeout(5, TimeUnit.SECONDS)
            .withConnectionLivenessCheckTimeout(2, TimeUnit.MINUTES)
            .withMaxConnectionPoolSize(-1)
            .build());
  }
}
