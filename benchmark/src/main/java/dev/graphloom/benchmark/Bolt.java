package dev.graphloom.benchmark;

import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.Session;

/** What the programs that talk to a benchmark's server share. */
final class Bolt {
  private Bolt() {}

  static Driver connect(String uri) {
    return GraphDatabase.driver(
        uri,
        AuthTokens.none(),
        Config.builder().withLogging(Logging.none()).withFetchSize(10_000).build());
  }

  static void constrain(Session session, String label, String key) {
    session
        .run(
            "CREATE CONSTRAINT IF NOT EXISTS FOR (n:`%s`) REQUIRE n.%s IS UNIQUE"
                .formatted(label, key))
        .consume();
  }
}
