package dev.graphloom.store.arcadedb;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.person;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.spi.Credentials;
import dev.graphloom.testkit.Library;
import dev.graphloom.testkit.Prepared;
import dev.graphloom.testservers.ArcadeServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses, accounts and TLS. */
@Tag("slow")
class ArcadeAccessTest extends InNewDatabase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "//root:secret@127.0.0.1/g",
        "127.0.0.1/g",
        "//127.0.0.1/a/b",
        "//127.0.0.1/g?password=secret",
        "//127.0.0.1",
        "//127.0.0.1/.."
      })
  void aMalformedAddressIsRefusedAndNotRepeated(String location) {
    assertThatThrownBy(() -> open("arcadedb:" + location, OPTIONS))
        .isInstanceOf(UsageException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void theDatabaseMayComeFromTheOptionButNotTwice() {
    int slash = target.lastIndexOf('/');
    Prepared.of(folder, List.of(person(1)))
        .load(target.substring(0, slash), OPTIONS.withDatabase(target.substring(slash + 1)));

    assertThat(graph()).containsExactly("(:Person {id: 1})");
    assertThatThrownBy(() -> open(target, OPTIONS.withDatabase("other")))
        .hasMessageContaining("give one");
  }

  @Test
  void aWrongPasswordIsOneSentence() {
    assertThatThrownBy(
            () -> load(List.of(), OPTIONS.withCredentials(new Credentials("root", "not-this-one"))))
        .hasMessageContaining("refused the account root")
        .hasMessageNotContaining("not-this-one");
  }

  @Test
  void anAccountOfOneDatabaseLoadsThatAndCreatesNoOther() {
    hand.sql("SELECT 1");
    String database = target.substring(target.lastIndexOf('/') + 1);
    server.administer(
        "create user {\"name\": \"loader\", \"password\": \"loader-password\", \"databases\": {\""
            + database
            + "\": [\"admin\"]}}");
    WriteOptions asLoader = OPTIONS.withCredentials(new Credentials("loader", "loader-password"));

    assertThat(load(Library.of(1), asLoader).total(Metric.CONFIRMED)).isEqualTo(9);
    assertThatThrownBy(() -> Prepared.of(folder, List.of()).load(server.newTarget(), asLoader))
        .hasMessageContaining("only root can create one");
  }

  @Test
  void anAccountThatCannotClaimItsTypesRemovesNothing() {
    assumeTrue(server.isRecent(), "the 25 line lets every account change the schema");
    load(Library.of(1));
    List<String> stored = graph();
    server.administer(
        "create user {\"name\": \"guest\", \"password\": \"guest-password\", \"databases\": {\"%s\": [\"guests\"]}}"
            .formatted(target.substring(target.lastIndexOf('/') + 1)));
    WriteOptions asGuest =
        OPTIONS.withCredentials(new Credentials("guest", "guest-password")).withCreateSchema(false);

    assertThatThrownBy(() -> load(List.of(), asGuest.withSync(true)))
        .hasMessageContainingAll("a load that removes", "updateSchema");
    assertThat(graph()).isEqualTo(stored);
  }

  @Test
  void aServerThatNeverAnswersIsOneSentence() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String where = "arcadedb://127.0.0.1:" + silent.getLocalPort() + "/g";

      assertThatThrownBy(() -> Prepared.of(folder, List.of()).load(where))
          .hasMessage(where + " did not answer in time");
    }
  }

  @Test
  void tlsNeedsACertificateThatJavaTrusts() throws Exception {
    Path keys = folder.resolve("keys.p12");
    assertThat(
            java(
                "keytool",
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keys.toString(),
                "-storepass",
                "changeit"))
        .contains("Generating");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String secure = "arcadedb+s://127.0.0.1:" + port + "/secure";

    try (ArcadeServer own =
        new ArcadeServer(
            folder.resolve("server"),
            "-Darcadedb.ssl.enabled=true",
            "-Darcadedb.server.httpsIncomingPort=" + port,
            "-Darcadedb.ssl.keyStore=" + keys,
            "-Darcadedb.ssl.keyStorePassword=changeit",
            "-Darcadedb.ssl.trustStore=" + keys,
            "-Darcadedb.ssl.trustStorePassword=changeit")) {
      assertThatThrownBy(() -> Prepared.of(folder, List.of()).load(secure))
          .hasMessageContaining("TLS failed");

      // The trust store is read once in a process.
      assertThat(
              java(
                  "java",
                  "-XX:TieredStopAtLevel=1",
                  "-Djavax.net.ssl.trustStore=" + keys,
                  "-Djavax.net.ssl.trustStorePassword=changeit",
                  "-cp",
                  System.getProperty("java.class.path"),
                  getClass().getName(),
                  folder.toString(),
                  secure))
          .contains("confirmed 9");
      assertThat(new ByHand(own, secure).read()).hasSize(9);
    }
  }

  public static void main(String[] arguments) {
    System.out.println(
        "confirmed "
            + Prepared.of(Path.of(arguments[0]), Library.of(1))
                .load(arguments[1])
                .total(Metric.CONFIRMED));
  }

  private static String java(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", program).toString()));
    command.addAll(List.of(arguments));
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }
}
