package dev.graphloom.app.store;

import static dev.graphloom.testkit.Prepared.person;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.builder.ManifestBuilder;
import dev.graphloom.builder.PropertyType;
import dev.graphloom.builder.Source;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Credentials;
import dev.graphloom.testkit.Library;
import dev.graphloom.testkit.Prepared;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A server with a password, a self-signed certificate and little memory, which may also restart.
 */
@Tag("slow")
class SecuredServerTest {
  private static final String PASSWORD = "correct-horse";
  private static final WriteOptions OPTIONS =
      WriteOptions.DEFAULT.withCredentials(new Credentials("neo4j", PASSWORD));

  @TempDir static Path folder;
  private static Neo4jServer server;

  @BeforeAll
  static void start() throws Exception {
    server =
        Neo4jServer.startWithPassword(
            folder.resolve("server"),
            Map.of(
                "server.bolt.tls_level", "OPTIONAL",
                "dbms.ssl.policy.bolt.enabled", "true",
                "dbms.ssl.policy.bolt.client_auth", "NONE",
                "dbms.ssl.policy.bolt.base_directory", selfSignedCertificate().toString(),
                "db.memory.transaction.max", "5m"),
            PASSWORD);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void clear() {
    server.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bolt+ssc", "neo4j+ssc"})
  void loadsOverTlsWithAPassword(String scheme) {
    Prepared.of(folder, List.of(person(1))).load(server.uri().replace("bolt", scheme), OPTIONS);

    assertThat(server.graph()).containsExactly("(:Person {id: 1})");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bolt+s", "neo4j+s"})
  void anUntrustedCertificateIsRefusedWithAdvice(String scheme) {
    assertThatThrownBy(
            () ->
                Prepared.of(folder, List.of()).load(server.uri().replace("bolt", scheme), OPTIONS))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("+ssc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bolt+s", "neo4j+s"})
  void tlsToAServerWithoutItIsRefusedWithAdvice(String scheme) {
    String plain = Neo4jServer.shared().uri().replace("bolt", scheme);

    assertThatThrownBy(() -> Prepared.of(folder, List.of()).load(plain, OPTIONS))
        .hasMessageContaining("only if, it uses TLS");
  }

  @Test
  void aPasswordThatMustBeChangedIsNamedAsTheCause() {
    server.query("CREATE OR REPLACE USER fresh SET PASSWORD 'first-password' CHANGE REQUIRED");
    WriteOptions fresh = OPTIONS.withCredentials(new Credentials("fresh", "first-password"));

    assertThatThrownBy(() -> Prepared.of(folder, List.of()).load(server.uri(), fresh))
        .hasMessageContaining("wants a new password first");
  }

  @Test
  void aWrongOrMissingPasswordIsOneSentenceThatDoesNotRepeatIt() {
    Prepared prepared = Prepared.of(folder, List.of());

    assertThatThrownBy(
            () ->
                prepared.load(
                    server.uri(), OPTIONS.withCredentials(new Credentials("neo4j", "wrong-horse"))))
        .hasMessageContaining("refused the password of neo4j")
        .hasMessageNotContaining("horse");
    assertThatThrownBy(() -> prepared.load(server.uri(), OPTIONS.withCredentials(null)))
        .hasMessageContaining("set NEO4J_USERNAME and NEO4J_PASSWORD");
  }

  @Test
  void theFolderOfAnUnfinishedRunHoldsNoPassword(@TempDir Path run) throws IOException {
    Files.writeString(folder.resolve("people.csv"), "id\n1\nnobody\n");
    Manifest manifest =
        ManifestBuilder.named("people")
            .vertex("Person", Source.files("people.csv"), p -> p.identity("id", PropertyType.INT))
            .build();
    Graphloom load =
        Graphloom.load(manifest)
            .withData(folder.toString())
            .withRunFolder(run)
            .to(server.uri())
            .withCredentials("neo4j", PASSWORD);

    assertThatThrownBy(load.withMaxRejects(0)::run).hasMessageContaining("1 record was rejected");
    try (Stream<Path> files = Files.walk(run)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(4)
          .noneMatch(
              file -> new String(Disk.read(file), StandardCharsets.ISO_8859_1).contains(PASSWORD));
    }
    assertThat(load.resume(run).vertex("Person").confirmed()).isEqualTo(1);
  }

  @Test
  void aBatchThatExhaustsTheServersMemoryIsHalved() {
    List<Vertex> people =
        IntStream.range(0, 10_000).mapToObj(i -> person(i, "name", "x".repeat(300))).toList();
    assertThatThrownBy(
            () ->
                server.query(
                    "UNWIND range(1, 10000) AS i CREATE (:Person {id: i, name: i + '"
                        + "x".repeat(300)
                        + "'})"))
        .hasMessageContaining("memory");

    Tally loaded = Prepared.of(folder, people).load(server.uri(), OPTIONS);

    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(10_000);
    assertThat(server.vertices()).isEqualTo(10_000);
  }

  @Test
  void aTypeWhoseIdsExhaustTheServersMemoryIsReadAllTheSame() {
    Prepared.of(folder, List.of(person(0))).load(server.uri(), OPTIONS);
    for (int id = 0; id < 300_000; id += 1_000) {
      server.query("UNWIND range(1, 1000) AS i CREATE (:Person {id: i + " + id + "})");
    }
    assertThatThrownBy(
            () -> server.query("MATCH (a:Person) WITH collect(a) AS found RETURN found[1].id"))
        .hasMessageContaining("memory");

    Tally preview =
        Prepared.of(folder, List.of(person(1)))
            .load(server.uri(), OPTIONS.withSync(true).withMaxDeletes(0L));

    // Clearing them in one statement would exhaust it too.
    for (int id = 0; id < 300_000; id += 1_000) {
      server.query("MATCH (p:Person) WITH p LIMIT 1000 DELETE p");
    }

    assertThat(preview.total(Metric.REMOVED)).isEqualTo(300_000);
  }

  @Test
  void aRestartInTheMiddleOfALoadCostsNothing() throws IOException {
    List<Element> elements = Library.of(12);
    Prepared.of(folder, elements).load(server.uri(), OPTIONS);
    List<String> expected = server.graph();
    server.clear();
    AtomicBoolean restarted = new AtomicBoolean();

    try (CommitProxy proxy =
        new CommitProxy(
            server.uri(),
            sent -> {
              if (sent.contains("(a)-[r:`rated`") && !restarted.getAndSet(true)) {
                server.restart();
              }
              return false;
            })) {
      Tally loaded = Prepared.of(folder, elements).load(proxy.uri(), OPTIONS);
      assertThat(Prepared.messages(loaded, Metric.REFUSED)).isEmpty();
      assertThat(Prepared.messages(loaded, Metric.BLOCKER)).isEmpty();
    }

    assertThat(restarted).isTrue();
    assertThat(server.graph()).isEqualTo(expected);
  }

  private static Path selfSignedCertificate() throws Exception {
    Path keys = Files.createDirectories(folder.resolve("keys"));
    Path store = keys.resolve("store.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-alias",
                "server",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=localhost",
                "-storepass",
                "changeit",
                "-keystore",
                store.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore pair = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
    writePem(
        keys.resolve("private.key"),
        "PRIVATE KEY",
        pair.getKey("server", "changeit".toCharArray()).getEncoded());
    writePem(keys.resolve("public.crt"), "CERTIFICATE", pair.getCertificate("server").getEncoded());
    return keys;
  }

  private static void writePem(Path file, String kind, byte[] content) throws IOException {
    Files.writeString(
        file,
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content)),
        US_ASCII);
  }
}
