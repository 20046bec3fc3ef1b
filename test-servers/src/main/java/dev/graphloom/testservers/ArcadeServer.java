package dev.graphloom.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.files.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real ArcadeDB server in a process of its own, as {@code test-servers/arcadedb/start} runs it.
 * The property {@code graphloom.test.arcadedb} chooses the line: 25 by default, or 26.
 */
public final class ArcadeServer implements AutoCloseable {
  /** Of the user {@code root}. */
  public static final String PASSWORD = "graphloom-test";

  private static final String SCRIPT = "test-servers/arcadedb/start";
  private static final Duration START = Duration.ofMinutes(10);

  private static @Nullable ArcadeServer shared;

  private final String line = System.getProperty("graphloom.test.arcadedb", "25");
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicInteger databases = new AtomicInteger();
  private final Path home;
  private final int port;
  private final List<String> options;
  private Process process;

  /** Starts a server in this folder, with these options for its JVM. */
  public ArcadeServer(Path home, String... options) throws IOException {
    this.home = home;
    this.port = Ports.free();
    this.options = List.of(options);
    this.process = start();
  }

  /** The one server of this JVM. Do not close it. */
  public static synchronized ArcadeServer shared() {
    if (shared == null) {
      try {
        ArcadeServer server = new ArcadeServer(Files.createTempDirectory("graphloom-arcadedb"));
        Runtime.getRuntime().addShutdownHook(new Thread(server::remove));
        shared = server;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** Whether it has Cypher and the batch endpoint. */
  public boolean isRecent() {
    return !line.startsWith("25");
  }

  public int port() {
    return port;
  }

  /** As {@code --to} takes it, for a database that does not exist yet. */
  public String newTarget() {
    return "arcadedb://127.0.0.1:" + port + "/graph" + databases.incrementAndGet();
  }

  /** The folder of a target's database, if it has been created. */
  public Path folder(String target) {
    return home.resolve("databases").resolve(database(target));
  }

  /** Runs a command of the server itself, such as {@code create database NAME}. */
  public void administer(String command) {
    post("server", Struct.of("command", Value.of(command)));
  }

  /**
   * Runs statements of SQL in a target's database, which it creates if need be. Returns the rows of
   * the last.
   */
  public List<Struct> sql(String target, String script) {
    if (!Files.exists(folder(target))) {
      administer("create database " + database(target));
    }
    Value result =
        post(
                "command/" + database(target),
                Struct.builder()
                    .put("language", Value.of("sqlscript"))
                    .put("command", Value.of(script))
                    .put("limit", Value.of(-1))
                    .build())
            .get("result");
    return result instanceof Value.Items rows
        ? rows.values().stream().map(Struct.class::cast).toList()
        : List.of();
  }

  /** Drops a target's database, if it has one. */
  public void drop(String target) {
    if (Files.exists(folder(target))) {
      administer("drop database " + database(target));
    }
  }

  /** Kills the server, and starts it again on the same port. */
  public void crash() throws IOException {
    close();
    process = start();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void remove() {
    close();
    Disk.remove(home);
  }

  private Process start() throws IOException {
    Path root = Path.of("").toAbsolutePath();
    while (!Files.exists(root.resolve(SCRIPT))) {
      root = requireNonNull(root.getParent(), "tests must run inside the project");
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "bash",
                root.resolve(SCRIPT).toString(),
                line,
                home.toString(),
                Integer.toString(port),
                "-Xmx2g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:+UseParallelGC"));
    command.addAll(options);
    Path log = Files.createDirectories(home).resolve("server.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("ARCADEDB_PASSWORD", PASSWORD);
    Process started = builder.start();
    // The first start fetches the jars.
    for (Instant giveUp = Instant.now().plus(START);
        !Files.readString(log).contains("ArcadeDB Server started");
        Pause.of(Duration.ofMillis(100))) {
      if (!started.isAlive() || Instant.now().isAfter(giveUp)) {
        started.destroyForcibly();
        throw new IOException("ArcadeDB did not start: " + Files.readString(log));
      }
    }
    return started;
  }

  private Struct post(String path, Struct body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1/" + path))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(("root:" + PASSWORD).getBytes(UTF_8)))
            .POST(HttpRequest.BodyPublishers.ofString(Json.toText(body)))
            .build();
    HttpResponse<String> response =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofString(UTF_8)).join();
    if (response.statusCode() != 200) {
      throw new IllegalStateException(response.body());
    }
    try {
      return (Struct) Json.parse(response.body(), 100);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String database(String target) {
    return target.substring(target.lastIndexOf('/') + 1);
  }
}
