package dev.graphloom.app.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.app.sources.WebServer;
import dev.graphloom.graph.Limits;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.deliver.Endpoint;
import dev.graphloom.internal.deliver.Target;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.orchestration.ClusterCheck;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Runner;
import dev.graphloom.spi.Credentials;
import dev.graphloom.testkit.Prepared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.flink.configuration.SecurityOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which jobs may be sent to which cluster. Nothing here connects to one. */
class JobSecretsTest {
  private static final String ELSEWHERE = "192.0.2.1:8081";
  private static final String SENT = "sent";

  @TempDir Path folder;

  @Test
  void aClusterElsewhereNeedsAWordOnTls() {
    assertThat(Cluster.at("127.0.0.1:8081").exposure()).isEmpty();
    Cluster cluster = Cluster.at(ELSEWHERE);
    assertThat(cluster.exposure()).get().asString().contains("security.ssl.rest.enabled");
    for (boolean tls : new boolean[] {true, false}) {
      cluster.settings().set(SecurityOptions.SSL_REST_ENABLED, tls);
      assertThat(cluster.exposure()).isEmpty();
    }
  }

  @Test
  void theTargetsPasswordTravelsInClearOnlyIfItsOwnAddressHasNoTls() {
    assertThatThrownBy(() -> checkTarget("bolt+s", ELSEWHERE))
        .hasMessageContainingAll("the password of loader", "without TLS")
        .hasMessageNotContaining("sesame");
    assertThatThrownBy(() -> checkTarget("bolt+s", "127.0.0.1:8081")).hasMessage(SENT);
    // Other tests of this process may have opened a bucket, whose keys are then refused.
    assertThatThrownBy(() -> checkTarget("bolt", ELSEWHERE)).hasMessageNotContaining("password");
  }

  @Test
  void aSourcesPasswordDoesNot() throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("staff.db");
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE p AS SELECT 1 AS id");
    }

    assertThatThrownBy(() -> checkSource(Map.of("JDBC_URL", url, "JDBC_PASSWORD", "sesame")))
        .hasMessageContaining("the password of the database `jdbc`")
        .hasMessageNotContaining("sesame");
    assertThatThrownBy(() -> checkSource(Map.of("JDBC_URL", url)))
        .hasMessageNotContaining("password");
  }

  @Test
  void norDoesTheSignedAddressOfAFile() throws IOException {
    try (WebServer web = new WebServer().put("/p.jsonl", "{\"id\": 1}\n")) {
      String address = web.address("/p.jsonl");

      assertThatThrownBy(
              () -> checkSource("'" + address + "?Expires=9&Signature=sesame'", Map.of()))
          .hasMessageContaining("the signed address of " + address)
          .hasMessageNotContaining("sesame");
      assertThatThrownBy(() -> checkSource("'" + address + "?author=ann&zipcode=1'", Map.of()))
          .hasMessageNotContaining("signed");
      assertThat(
              new String(
                  SerializableUtils.serializeToByteArray(plan("'" + address + "?a=sesame'")),
                  ISO_8859_1))
          .contains("p.jsonl")
          .doesNotContain("sesame");
    }
  }

  @Test
  void norASecretParameterHoweverHarmlessItLooks() throws IOException {
    try (WebServer web = new WebServer().put("/p.jsonl", "{\"id\": 1}\n")) {
      String manifest =
          """
          params: {who: {secret: true}}
          sources: {people: '%s?author=${who}'}
          vertices: {person: {identity: id}}
          """
              .formatted(web.address("/p.jsonl"));
      Path file = Files.writeString(folder.resolve("manifest.yaml"), manifest);
      Plan plan =
          ManifestSource.read(file, Map.of("who", "sesame"), Limits.DEFAULT)
              .compile(ManifestCompiler.Purpose.LOAD)
              .plan();

      assertThatThrownBy(() -> checkSource(plan, Map.of()))
          .hasMessageContaining("a secret parameter in the address of " + web.address("/p.jsonl"))
          .hasMessageNotContaining("sesame");
    }
  }

  private void checkTarget(String scheme, String master) {
    WriteOptions login = WriteOptions.DEFAULT.withCredentials(new Credentials("loader", "sesame"));
    Target.checkWorkers(Endpoint.of(scheme + "://127.0.0.1", login, null, "", ""), jobs(master));
  }

  private void checkSource(Map<String, String> environment) {
    checkSource("{table: p}", environment);
  }

  private void checkSource(String source, Map<String, String> environment) {
    checkSource(plan(source), environment);
  }

  private void checkSource(Plan plan, Map<String, String> environment) {
    try (Survey survey =
        Surveyor.survey(
            plan, folder.toString(), Limits.DEFAULT, OptionalLong.empty(), null, environment)) {
      ClusterCheck.run(survey, jobs(ELSEWHERE));
    }
  }

  private static Plan plan(String source) {
    return Prepared.plan("sources: {people: " + source + "}\nvertices: {person: {identity: id}}");
  }

  private Jobs jobs(String master) {
    return new Jobs(
        new Unsent(Cluster.at(master).exposure()),
        new RunFolder(folder.toString()),
        Grouping.PER_IDENTITY,
        Progress.NONE);
  }

  /** Stops where a job would be submitted. */
  private record Unsent(Optional<String> exposure) implements Runner {
    @Override
    public String name() {
      return "flink";
    }

    @Override
    public boolean isRemote() {
      return true;
    }

    @Override
    public int parallelism() {
      return 1;
    }

    @Override
    public void run(String job, int tasks, Consumer<Pipeline> build) {
      throw new IllegalStateException(SENT);
    }
  }
}
