package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.app.embedded.EmbeddedServer;
import dev.graphloom.app.embedded.StoreFolder;
import dev.graphloom.store.neo4j.ServedStores;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.exceptions.AuthenticationException;

@Timeout(180)
@Tag("slow")
class ServeTest {
  private static final String HOME = System.getProperty("user.home");
  private static final String COUNT = "MATCH (c:customer) RETURN count(c) AS n";

  @TempDir static Path folder;
  private static Shop shop;
  private static Path store;

  @BeforeAll
  static void load() {
    System.setProperty("user.home", folder.resolve("home").toString());
    shop = Shop.in(folder);
    store = folder.resolve("store");
    load("embedded:" + store).exits(0);
  }

  @AfterAll
  static void goHome() {
    System.setProperty("user.home", HOME);
  }

  @Test
  void aServedStoreLetsInItsOwnersCommandsAndWhoeverHasThePassword() throws Exception {
    Path file = store.resolve("graphloom.password");
    String address =
        serve(
            served -> {
              String password = shop.text(file.toString()).strip();
              assertThat(password).hasSize(32);
              assertThat(rights(file)).isEqualTo("rw-------");
              assertNeeds(served, password);
              for (String alias :
                  new String[] {
                    served,
                    served.replace("127.0.0.1", "LOCALHOST"),
                    served.replace("bolt:", "neo4j:"),
                    served.replace("bolt://127.0.0.1", "neo4j://localhost")
                  }) {
                assertThat(Shop.run("query", "--to=" + alias, "--json", COUNT).exits(0).out())
                    .isEqualToIgnoringNewLines("{\"n\":3}");
              }
              load(served).exits(0);
              assertThat(Shop.run("query", "--to=embedded:" + store, "RETURN 1").exits(1).err())
                  .contains("in use by this process");

              for (String host : new String[] {"127.0.0.2", "[::1]", "graph.invalid"}) {
                assertThat(ServedStores.credentials(served.replace("127.0.0.1", host))).isEmpty();
              }
              assertThat(ServedStores.credentials("bolt://127.0.0.1:1")).isEmpty();
            });

    assertThat(file).doesNotExist();
    assertThat(ServedStores.credentials(address)).isEmpty();
  }

  @Test
  void noAuthLetsAnyoneIn() throws Exception {
    serve(
        served -> {
          assertThat(count(served, AuthTokens.none())).isEqualTo(3);
          assertThat(ServedStores.credentials(served)).isEmpty();
          assertThat(Shop.run("query", "--to=" + served, "CREATE (:book)").exits(1).err())
              .contains("read-only");
        },
        "--no-auth",
        "--read-only");
  }

  @Test
  void theStoreThatOtherCommandsStartIsClosedToo() throws IOException {
    Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (EmbeddedServer server = EmbeddedServer.start(new StoreFolder(store), 0, Map.of())) {
      assertNeeds(server.uri(), server.credentials().password());
      assertThat(ServedStores.credentials(server.uri())).isEmpty();
    }
    assertThat(rights(store)).isEqualTo("rwx------");
  }

  @Test
  void anotherProcessesPasswordIsFoundOnlyWhileItLives() throws Exception {
    Process server =
        shop.spawn(
            "-Duser.home=" + folder.resolve("home"),
            "serve",
            "--to=embedded:store",
            "--port=0",
            "--read-only");
    String served;
    try {
      while (!shop.text("log").contains("Kept in")) {
        assertThat(server.isAlive()).as(shop.text("log")).isTrue();
        Thread.sleep(100);
      }
      served = address(shop.text("log"));
      assertThat(shop.text("log"))
          .contains("Password: " + ServedStores.credentials(served).orElseThrow().password());
      Shop.run("query", "--to=" + served, COUNT).exits(0);
    } finally {
      server.destroyForcibly().waitFor();
    }

    assertThat(store.resolve("graphloom.password")).exists();
    assertThat(folder.resolve("home/.cache/graphloom/served"))
        .isDirectoryContaining("glob:**/" + URI.create(served).getPort() + "-*");
    assertThat(ServedStores.credentials(served)).isEmpty();
  }

  private static void assertNeeds(String address, String password) {
    assertThat(count(address, AuthTokens.basic("neo4j", password))).isEqualTo(3);
    for (AuthToken wrong :
        new AuthToken[] {
          AuthTokens.none(),
          AuthTokens.basic("neo4j", "neo4j"),
          AuthTokens.basic("neo4j", ""),
          AuthTokens.basic("other", password)
        }) {
      assertThatThrownBy(() -> count(address, wrong)).isInstanceOf(AuthenticationException.class);
    }
  }

  private static long count(String address, AuthToken token) {
    try (Driver driver =
        GraphDatabase.driver(
            address, token, Config.builder().withLogging(Logging.none()).build())) {
      return driver.executableQuery(COUNT).execute().records().get(0).get(0).asLong();
    }
  }

  private static Shop.Result load(String target) {
    return Shop.run(
        "load", shop.path("manifest.yaml"), "--to=" + target, "--run-dir=" + shop.path("run"));
  }

  /** Serves the store for as long as the client runs, and returns the address that it had. */
  private static String serve(Consumer<String> client, String... options) throws Exception {
    PipedReader printed = new PipedReader(1 << 16);
    PrintWriter out = new PrintWriter(new PipedWriter(printed));
    String[] arguments = Shop.joined(options, "serve", "--to=embedded:" + store, "--port=0");
    FutureTask<Integer> serve = new FutureTask<>(() -> Main.run(arguments, out, out));
    Thread thread = new Thread(serve);
    thread.start();
    String address;
    try {
      address = address(new BufferedReader(printed).readLine());
      client.accept(address);
    } finally {
      thread.interrupt();
      thread.join();
    }
    assertThat(serve.get()).isZero();
    return address;
  }

  private static String address(String printed) {
    return printed.replaceFirst("(?s).*(bolt://\\S+).*", "$1");
  }

  private static String rights(Path path) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
