package dev.graphloom.source.http;

import static dev.graphloom.source.http.LocalApi.Reply.json;
import static dev.graphloom.source.http.LocalApi.things;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.source.http.LocalApi.Reply;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.testkit.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerTest {
  private static final Reply ONE = json(things(0, 1));

  private final LocalApi api = new LocalApi();

  @AfterEach
  void stop() {
    api.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TOKEN,t0                                   | Authorization | Bearer t0
      TOKEN,t0,PREFIX,Token,HEADER_NAME,X-Auth   | X-Auth        | Token t0
      AUTH_TYPE,API_KEY,TOKEN,t0,HEADER_NAME,Key | Key           | t0
      AUTH_TYPE,basic,USERNAME,a,PASSWORD,b      | Authorization | Basic YTpi
      """)
  void credentialsComeFromTheEnvironment(String variables, String header, String value) {
    api.answers(ONE);
    api.read("", variables.split(","));
    assertThat(api.asked.get(0).header(header)).isEqualTo(value);
  }

  @Test
  void aDigestChallengeIsAnsweredAndOneForThePlainPasswordIsNot() {
    String[] login = {"AUTH_TYPE", "digest", "USERNAME", "ada", "PASSWORD", "pw"};
    api.answers(
        Reply.status(401)
            .with("WWW-Authenticate", "Digest realm=\"r\", nonce=\"n\", algorithm=SHA-256"),
        ONE);
    api.read("", login);
    assertThat(api.asked.get(1).header("Authorization"))
        .contains(Digests.hex(Digests.hex("ada:r:pw") + ":n:" + Digests.hex("GET:/v1/things")));

    api.answers(Reply.status(401).with("WWW-Authenticate", "Basic realm=\"r\""));
    assertThatThrownBy(() -> api.read("", login))
        .hasMessageContaining("401; check the credentials");
    assertThat(api.asked).allMatch(request -> request.header("Authorization") == null);
  }

  @Test
  void busyAnswersAndCutBodiesAreRetried() {
    api.answers(
        Reply.status(429).with("Retry-After", "1"),
        Reply.status(503),
        ONE.cutShort(),
        json("[{'id':0},{'i"),
        json("[{'id':0},"),
        ONE);
    Instant began = Instant.now();

    assertThat(api.read("").json()).containsExactly("{'id':0}");
    assertThat(Instant.now()).isAfter(began.plusSeconds(1));
    assertThat(api.asked).hasSize(6);
  }

  @Test
  void retriesEnd() {
    api.answers(ONE.cutShort());
    assertThatThrownBy(() -> api.read("retries: 2"))
        .isInstanceOf(ChangeLog.Unavailable.class)
        .hasMessageContaining("3 attempts");

    api.answers(Reply.status(429).with("Retry-After", "Fri, 31 Dec 2100 23:59:59 GMT"));
    assertThatThrownBy(() -> api.read("")).hasMessageContaining("asks to wait");

    api.answers(Reply.status(418), Reply.status(500), ONE);
    assertThatThrownBy(() -> api.read("retry_status_forcelist: [418]"))
        .hasMessageEndingWith("answers 500");
  }

  @Test
  void aRedirectOrLinkIsFollowedOnlyWithinTheOrigin() {
    api.answers(Reply.status(302).with("Location", "/v2/things"), ONE);
    assertThat(api.read("", "TOKEN", "t0").records()).hasSize(1);
    assertThat(api.asked.get(1).header("Authorization")).isEqualTo("Bearer t0");

    try (LocalApi other = new LocalApi()) {
      String bare = other.address().substring("http:".length());
      for (String target :
          List.of(other.address() + "/x", bare, api.address() + "@" + bare.substring(2))) {
        for (Reply reply :
            List.of(
                Reply.status(307).with("Location", target),
                ONE.with("Link", "<" + target + ">; rel=next"))) {
          api.answers(reply);
          assertThatThrownBy(
                  () -> api.read("pagination: {request: {strategy: link}}", "TOKEN", "t0"))
              .hasMessageContaining("points to " + other.address());
        }
      }
      assertThat(other.asked).isEmpty();
    }
  }

  @Test
  void noFailureRepeatsASecret() {
    api.answers(
        request ->
            json(
                    "{'error':'bad %s %s %s'}",
                    request.target(), request.param("sig"), request.header("Authorization"))
                .as(400));

    assertThatThrownBy(() -> api.read("params: {sig: '${token}'}", "TOKEN", "t0ken"))
        .hasMessageEndingWith("400: {error: bad /v1/things?sig=*** *** Bearer ***}")
        .hasNoCause();
  }

  @Test
  void aShortSecretIsMaskedWhereItIsPlainlyOneAndElseTheManifestMustSay() {
    api.answers(
        json(
            "[{'self':'/t?key=s3same&n=1','auth':'Bearer s3same','api_key':'s3same','/t?key=s3same':'s3sames'}]"));
    assertThat(api.read("", "TOKEN", "s3same").json())
        .containsExactly(
            "{'self':'/t?key=***&n=1','auth':'Bearer ***','api_key':'***','/t?key=***':'s3sames'}");

    api.answers(json("[{'pin':4711,'note':['room 4711']},'4711']"));
    assertThatThrownBy(() -> api.read("", "TOKEN", "4711"))
        .hasMessageContainingAll("the field `pin`", "short_secrets: mask", "short_secrets: keep")
        .hasMessageNotContaining("4711");
    Reading masked = api.read("short_secrets: mask", "TOKEN", "4711");
    assertThat(masked.json()).containsExactly("{'pin':'***','note':['room ***']}");
    assertThat(masked.rejects()).singleElement().asString().doesNotContain("4711");
    assertThat(api.read("short_secrets: keep", "TOKEN", "4711").json())
        .containsExactly("{'pin':4711,'note':['room 4711']}");
  }

  @Test
  void aPackedBodyIsHeldToTheLimits() throws IOException {
    Limits small = Limits.DEFAULT.withRecordBytes(1000).withDepth(5);
    Map<String, String> answers =
        Map.of(
            "[" + " ".repeat(5 << 20) + "]",
            "the answer is larger than",
            "[{\"a\":[" + "1,".repeat(600) + "1]}]",
            "--max-record-bytes",
            "[{\"a\":\"" + "x".repeat(100_000) + "\"}]",
            "--max-record-bytes",
            "[".repeat(8) + "]".repeat(8),
            "--max-depth",
            "[".repeat(100_000),
            "--max-depth");
    for (Map.Entry<String, String> answer : answers.entrySet()) {
      api.answers(packed(answer.getKey()));
      assertThatThrownBy(
              () -> Reading.of(Path.of("."), "{path: /t, method: GET}", api.environment(), small))
          .hasMessageContaining(answer.getValue());
    }
    api.answers(packed("[" + ("{\"a\":\"" + "x".repeat(1000) + "\"},").repeat(9000) + "{}]"));
    assertThat(api.read("").records()).hasSize(9001);
  }

  @Test
  void aCertificateIsCheckedUnlessThatIsSwitchedOff(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-storepass",
            "secret",
            "-keystore",
            keys.toString())
        .start()
        .waitFor();
    char[] password = "secret".toCharArray();
    try (LocalApi secure =
        new LocalApi(SSLContexts.custom().loadKeyMaterial(keys, password, password).build())) {
      secure.answers(ONE);
      assertThatThrownBy(() -> secure.read("")).hasMessageContaining("is not trusted");
      assertThat(secure.asked).isEmpty();
      assertThat(secure.read("verify: false").records()).hasSize(1);
    }
  }

  @Test
  void whatIsNotSetIsNamed() {
    assertThatThrownBy(() -> Reading.of(Path.of("."), "{path: /things, conn_proxy: my-shop}"))
        .hasMessageContaining("MY_SHOP_BASE_URL is not set");
    assertThatThrownBy(() -> api.read("", "AUTH_TYPE", "bearer"))
        .hasMessageContaining("API_TOKEN is not set");
    assertThatThrownBy(() -> api.read("", "BASE_URL", api.address().replace("//", "//ada:pw@")))
        .hasMessageContaining("must hold no password")
        .hasMessageNotContaining("ada");
  }

  private static Reply packed(String body) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(body.getBytes(UTF_8));
    }
    return Reply.of(bytes.toByteArray()).with("Content-Encoding", "gzip");
  }
}
