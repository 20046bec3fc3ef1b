package dev.graphloom.app.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.graphloom.spi.storage.ObjectStore;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebFileTest {
  private WebServer server;

  @BeforeEach
  void start() throws IOException {
    server = new WebServer();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void readsInRangesAndGoesOnWhereOneBrokeOff() throws IOException {
    server.put("/a b.jsonl", Surveyed.kilobytes(3000)).cuts.set(2);
    server.failures.addAll(List.of(503, 429));

    assertThat(survey("/a b.jsonl").ids()).isEqualTo(Surveyed.upTo(3000));
    assertThat(server.ranges)
        .doesNotContain("null")
        .anyMatch(range -> !range.startsWith("bytes=0-"));
  }

  @Test
  void fetchesOnceFromAServerWithoutRangesAndNeverTakesAPartForTheWhole() throws IOException {
    server.isPlain = true;
    server.put("/dump.zip", Surveyed.zip("users.csv", "id\n1\n")).cuts.set(1);

    assertThat(survey("/dump.zip/users.csv?day=1").ids()).containsExactly("1");
    assertThat(server.queries).containsExactly("day=1", "day=1");
    server.cuts.set(100);
    assertThatThrownBy(() -> survey("/dump.zip")).isInstanceOf(ObjectStore.Unavailable.class);
  }

  @Test
  void aFileThatChangesAfterTheSurveyFails() {
    server.put("/a.csv", "id\n1\n");
    Surveyed before = survey("/a.csv");
    server.put("/a.csv", "id\n2\n");

    assertThatThrownBy(before::ids).hasMessageContaining("a.csv changed while it was being read");
  }

  @Test
  void namesKeepWhatTellsFilesApartAndNoSecret() throws IOException {
    server.put("/a.csv", "id\n1\n").redirects.put("/latest.csv", "a.csv");

    assertThat(
            survey("/latest.csv?day=2025-03-01&X-Amz-Credential=k%2Fx&X-Amz-Signature=abc").names())
        .containsExactly(server.address("/latest.csv?day=2025-03-01"));
    assertThat(server.queries)
        .contains("day=2025-03-01&X-Amz-Credential=k%2Fx&X-Amz-Signature=abc");
    assertThat(survey("/a.csv?pin=1234&k=sesame").names().get(0))
        .matches(".*/a.csv\\?pin=~\\w{8}&k=~\\w{8}");
    assertThat(Surveyed.of(server.address("/"), "a.csv").names()).containsExactly("a.csv");
  }

  @Test
  void saysWhatIsWrong() {
    assertThatThrownBy(() -> survey("/none.csv?k=sesame"))
        .hasMessageContaining("finds no file at")
        .hasMessageNotContaining("sesame");
    assertThatThrownBy(() -> survey("/*.csv")).hasMessageContaining("gives no list of files");
    server.failures.add(403);
    assertThatThrownBy(() -> survey("/a.csv?k=sesame"))
        .hasMessageEndingWith("the server answers 403")
        .hasMessageNotContaining("sesame");
    server.redirects.put("/loop.csv", "loop.csv");
    assertThatThrownBy(() -> survey("/loop.csv")).hasMessageContaining("redirects more than");
    assertThatThrownBy(
            () ->
                Surveyed.of(
                    ".",
                    "{path: '" + server.address("/a.csv").replace("//", "//me:sesame@") + "'}"))
        .hasMessageContaining("cannot hold a user or password")
        .hasMessageNotContaining("sesame");
  }

  @Test
  void readsOverTlsFromAServerThatIsTrusted(@TempDir Path folder) throws Exception {
    SSLContext tls = selfSigned(folder.resolve("keys.p12"));
    HttpsServer https = HttpsServer.create();
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    try (WebServer secure = new WebServer(https).put("/a.csv", "id\n1\n")) {
      server.redirects.put("/up.csv", secure.address("/a.csv"));
      secure.redirects.put("/down.csv", server.address("/a.csv"));
      assertThatThrownBy(() -> Surveyed.of(secure.address(""), "a.csv"))
          .hasMessageContaining("certificate is not trusted");

      HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());

      assertThat(Surveyed.of(secure.address(""), "a.csv").ids()).containsExactly("1");
      assertThat(survey("/up.csv").ids()).containsExactly("1");
      assertThatThrownBy(() -> Surveyed.of(secure.address(""), "down.csv"))
          .hasMessageContaining("not https://");
    } finally {
      HttpsURLConnection.setDefaultSSLSocketFactory(usual);
    }
  }

  private Surveyed survey(String path) {
    return Surveyed.of(".", "{path: '" + server.address(path) + "'}");
  }

  private static SSLContext selfSigned(Path file) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                file.toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass sesame"
                .split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(file.toFile(), "sesame".toCharArray());
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, "sesame".toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return tls;
  }
}
