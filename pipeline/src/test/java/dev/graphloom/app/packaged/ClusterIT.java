package dev.graphloom.app.packaged;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.app.sources.Buckets;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testservers.PostgresServer;
import dev.graphloom.testservers.S3Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Loads into a real Neo4j on a Flink cluster of separate processes. */
@EnabledIfEnvironmentVariable(
    named = "CI",
    matches = "true",
    disabledReason = "takes eight minutes; set CI=true to run it")
class ClusterIT {
  private static final int PEOPLE = 1_000;
  private static final int TEAMS = 7;
  private static final int TERMINATED = 143;

  private static final String MANIFEST =
      """
      schema:
        metadata: {name: staff}
        graph:
          vertex_config:
            vertices:
              - {name: person, identity: [id], properties: [{name: id, type: INT}, name]}
              - {name: team, identity: [code]}
          edge_config:
            edges:
              - {source: person, relation: IN, target: team}
      ingestion_model:
        resources:
          - name: people
            pipeline:
              - vertex: person
              - key: teams
                pipeline:
                  - vertex: team
                  - connect: {from: person, relation: IN, to: team}
      bindings:
        connectors:
          - {resource_name: people, path: "people-*.jsonl"}
      """;

  private static Archive archive;
  private static FlinkCluster cluster;

  @TempDir Path folder;
  private Neo4jServer neo4j;
  private final List<String> expected = new ArrayList<>();

  @BeforeAll
  static void startCluster(@TempDir Path home) throws Exception {
    archive = Archive.unpacked();
    cluster = new FlinkCluster(archive, home);
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  /** Two files, of which the later renames everyone and has a bad record. Edges come in twos. */
  @BeforeEach
  void writeInput() throws Exception {
    List<String> first = new ArrayList<>();
    List<String> second = new ArrayList<>();
    for (int id = 0; id < PEOPLE; id++) {
      String record = "{\"id\": %d, \"name\": \"%s\", \"teams\": [{\"code\": \"t%d\"}]}";
      first.add(record.formatted(id, "old", id % TEAMS));
      second.add(record.formatted(id, "p" + id, id % TEAMS));
      String person = "(:person {id: %d, name: 'p%d'})".formatted(id, id);
      String team = "(:team {code: 't%d'})".formatted(id % TEAMS);
      expected.addAll(
          List.of(
              person, person + "-[:IN]->" + team, person + "-[:IN {_occurrence: '#1'}]->" + team));
      if (id < TEAMS) {
        expected.add(team);
      }
    }
    Collections.sort(expected);
    second.add(2, "{\"id\": \"seven\"}");
    Files.write(folder.resolve("people-1.jsonl"), first);
    Files.write(folder.resolve("people-2.jsonl"), second);
    Files.writeString(folder.resolve("manifest.yaml"), MANIFEST);
    neo4j = Neo4jServer.shared();
    cluster.replenish();
  }

  @Test
  void givesTheExactGraphThoughATaskManagerDiesWhileWriting() throws Exception {
    String job;
    try (Child client = slowLoad()) {
      client.runsUntil(() -> neo4j.edges() > 0);
      job = cluster.runningJob();
      client.runsUntil(() -> cluster.killWorkerOf(job));
      assertThat(neo4j.edges()).isLessThan(2 * PEOPLE);
      client.exitsWith(3);
    }

    assertThat(cluster.get("/jobs/" + job + "/exceptions").at("/exceptionHistory/entries"))
        .isNotEmpty();
    assertLoaded();
  }

  @Test
  void aStoppedClientCancelsItsJobAndAResumeStopsThatOfAKilledOne() throws Exception {
    String cancelled;
    try (Child client = slowLoad()) {
      client.runsUntil(() -> neo4j.vertices() > 0);
      cancelled = cluster.runningJob();
      client.terminate().exitsWith(TERMINATED);
    }
    assertThat(cluster.get("/jobs/" + cancelled).path("state").asText()).isEqualTo("CANCELED");

    String orphan;
    try (Child client = graphloom("load", "--resume=run", "--rows-per-second=20")) {
      client.runsUntil(() -> neo4j.edges() > 0);
      orphan = cluster.runningJob();
    }
    assertThat(cluster.runningJob()).isEqualTo(orphan);
    graphloom("load", "--resume=run", "--rows-per-second=0").exitsWith(3);

    List<JsonNode> jobs =
        cluster.jobs().stream().dropWhile(job -> !job.path("jid").asText().equals(orphan)).toList();
    assertThat(jobs.get(0).path("state").asText()).isEqualTo("CANCELED");
    assertThat(jobs.get(0).path("end-time").asLong())
        .isLessThanOrEqualTo(jobs.get(1).path("start-time").asLong());
    assertLoaded();
  }

  @Test
  void aFollowersBackfillRunsOnTheClusterAndItsLaterEpochsHere() throws Exception {
    String[] follow = {
      "follow",
      "manifest.yaml",
      "--once",
      "--to=" + neo4j.uri(),
      "--flink-master=" + cluster.address(),
      "--run-dir=run"
    };
    int before = cluster.jobs().size();
    graphloom(follow).exitsWith(3);
    assertThat(cluster.jobs()).hasSizeGreaterThan(before);
    assertThat(neo4j.graph()).isEqualTo(expected);

    Files.writeString(
        folder.resolve("people-3.jsonl"),
        "{\"id\": 5, \"name\": \"new\", \"teams\": [{\"code\": \"t5\"}, {\"code\": \"t9\"}]}\n");
    int afterBackfill = cluster.jobs().size();
    graphloom(Arrays.copyOf(follow, 4)).exitsWith(0);
    assertThat(cluster.jobs()).hasSize(afterBackfill);
    List<String> followed = neo4j.graph();
    neo4j.clear();
    graphloom("load", "manifest.yaml", "--to=" + neo4j.uri()).exitsWith(3);
    assertThat(followed).isEqualTo(neo4j.graph()).hasSize(expected.size() + 3);
  }

  @Test
  void flinkRunStopsAtTheGate() throws Exception {
    int before = cluster.jobs().size();
    Child client =
        cluster
            .flinkRun(
                List.of(
                    "load",
                    folder.resolve("manifest.yaml").toString(),
                    "--to=" + neo4j.uri(),
                    "--run-dir=" + folder.resolve("run"),
                    "--max-rejects=0"))
            .exitsWith(1);

    assertThat(client.err()).contains("--max-rejects");
    assertThat(cluster.jobs()).hasSizeGreaterThan(before);
    assertThat(report().outcome()).isEqualTo(Ledger.Outcome.STOPPED);
    assertThat(report().verticesWritten()).isEqualTo(PEOPLE + TEAMS);
    assertThat(neo4j.vertices()).isZero();
  }

  @Test
  void workersReadOneMomentOfADatabaseThatIsBeingWritten() throws Exception {
    PostgresServer postgres = PostgresServer.shared();
    String url =
        postgres.create(
            "staff",
            "CREATE TABLE people AS SELECT i AS id, 0 AS name FROM generate_series(1, 100) i");
    Files.writeString(
        folder.resolve("manifest.yaml"),
        MANIFEST.replace("path: \"people-*.jsonl\"", "table: people, partition_by: id"));
    Map<String, String> environment =
        Map.of(
            "JAVA_OPTS",
            "-XX:TieredStopAtLevel=1",
            "JDBC_URL",
            url,
            "JDBC_USER",
            PostgresServer.USER,
            "JDBC_PASSWORD",
            PostgresServer.PASSWORD);
    List<String> load =
        List.of(
            "load",
            "manifest.yaml",
            "--flink-master=" + cluster.address(),
            "--to=" + neo4j.uri(),
            "--run-dir=run",
            "--tempLocation=beam-option-with-a-key");
    try (Child client = archive.start(folder, environment, load)) {
      // Whenever it is read, the table has a hundred rows of one name, and ids that follow from it.
      Child.await(
          () -> {
            postgres.execute("staff", "UPDATE people SET id = id + 1, name = name + 1");
            return !client.isAlive();
          });
      client.exitsWith(0);
    }

    assertThat(neo4j.vertices()).isEqualTo(100);
    assertThat(neo4j.count("MATCH (p) RETURN count(DISTINCT p.name)")).isEqualTo(1);
    assertThat(neo4j.count("MATCH (p) RETURN sum(p.id - p.name)")).isEqualTo(5050);
    assertThat(cluster.everythingShown())
        .contains("execution-config")
        .doesNotContain(PostgresServer.PASSWORD, "beam-option-with-a-key");
  }

  @Test
  void aJobBringsTheModulesThatItReadsBy() throws Exception {
    try (ZipFile jobJar = new ZipFile(archive.jobJar().toFile())) {
      assertThat(jobJar.stream().map(ZipEntry::getName))
          .noneMatch(
              name ->
                  name.matches(
                      "(dev/graphloom/source/(?!sql)|org/apache/(poi|avro|kafka|hc)/|org/eclipse/rdf4j/).+"));
    }
    Files.copy(Path.of("src/test/resources/stock.xlsx"), folder.resolve("stock.xlsx"));
    Files.writeString(folder.resolve("people.jsonld"), "{\"@type\": \"a:P\", \"a:/id\": 7}");
    Files.writeString(
        folder.resolve("manifest.yaml"),
        "sources: {people: [stock.xlsx, {rdf_file: people.jsonld, rdf_class: 'a:P'}]}\nvertices: {person: {identity: id}}");

    graphloom(
            "load",
            "manifest.yaml",
            "--flink-master=" + cluster.address(),
            "--dry-run",
            "--run-dir=run")
        .exitsWith(0);

    assertThat(report().verticesWritten()).isEqualTo(2);
  }

  /**
   * The workers are given no folder, and have neither the module nor the credentials beforehand.
   */
  @Test
  void needsOnlyABucketThoughAWorkerAndThenTheClientAreKilled() throws Exception {
    Buckets bucket = Buckets.create();
    for (String name : List.of("people-1.jsonl", "people-2.jsonl")) {
      bucket.put("in/" + name, Files.readAllBytes(folder.resolve(name)));
      Files.delete(folder.resolve(name));
    }
    Map<String, String> environment = new HashMap<>(S3Server.shared().environment());
    environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    List<String> load =
        List.of(
            "load",
            "manifest.yaml",
            "--flink-master=" + cluster.address(),
            "--to=" + neo4j.uri(),
            "--data=" + bucket.location("in"),
            "--run-dir=" + bucket.location("run"),
            "--writers=2",
            "--batch-rows=50",
            "--rows-per-second=100");

    try (Child client = archive.start(folder, environment, load)) {
      client.runsUntil(() -> neo4j.vertices() > 0);
      String job = cluster.runningJob();
      client.runsUntil(() -> cluster.killWorkerOf(job));
      cluster.replenish();
      client.runsUntil(() -> neo4j.edges() > 0);
    }
    assertThat(neo4j.edges()).isLessThan(2 * PEOPLE);
    archive
        .start(
            folder,
            environment,
            List.of("load", "--resume=" + bucket.location("run"), "--rows-per-second=0"))
        .exitsWith(3);

    assertThat(bucket.keys("run/work")).isEmpty();
    assertThat(cluster.everythingShown()).doesNotContain(S3Server.SECRET);
    for (String name : List.of("run/report.json", "run/rejects.jsonl")) {
      Disk.commit(folder.resolve(name), bucket.text(name).getBytes(UTF_8));
    }
    assertLoaded();
  }

  @Test
  void aDriverOnTheClassPathReachesTheWorkers() throws Exception {
    String url = "jdbc:hsqldb:file:" + folder.resolve("staff");
    try (java.sql.Connection database =
            java.sql.DriverManager.getConnection(url + ";shutdown=true", "SA", "");
        java.sql.Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE P (\"id\" INT)");
      statement.execute("INSERT INTO P VALUES (1), (2)");
    }
    Files.writeString(
        folder.resolve("manifest.yaml"),
        "sources: {people: {table: P}}\nvertices: {person: {identity: id}}");
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "JAVA_OPTS",
                "-XX:TieredStopAtLevel=1",
                "JDBC_URL",
                url + ";readonly=true",
                "JDBC_USER",
                "SA"));
    List<String> load =
        List.of(
            "load",
            "manifest.yaml",
            "--flink-master=" + cluster.address(),
            "--dry-run",
            "--run-dir=run");
    assertThat(archive.start(folder, environment, load).exitsWith(1).err())
        .contains("org.hsqldb:hsqldb");

    URI jar =
        java.sql.DriverManager.getDriver(url)
            .getClass()
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .toURI();
    environment.put("GRAPHLOOM_CLASSPATH", Path.of(jar).toString());
    archive.start(folder, environment, load).exitsWith(0);

    assertThat(report().verticesWritten()).isEqualTo(2);
  }

  /** Each process finds its own working directory under this path. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhenTheWorkersDoNotShareTheRunFolder() throws Exception {
    Child client =
        graphloom(
                "load",
                "manifest.yaml",
                "--flink-master=" + cluster.address(),
                "--dry-run",
                "--run-dir=/proc/self/cwd/run")
            .exitsWith(1);

    assertThat(client.err()).contains("is not shared");
  }

  private Child slowLoad() throws IOException {
    return graphloom(
        "load",
        "manifest.yaml",
        "--flink-master=" + cluster.address(),
        "--to=" + neo4j.uri(),
        "--run-dir=run",
        "--writers=2",
        "--batch-rows=50",
        "--rows-per-second=300");
  }

  private Child graphloom(String... arguments) throws IOException {
    return archive.start(
        folder, Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"), List.of(arguments));
  }

  private void assertLoaded() throws IOException {
    assertThat(neo4j.graph()).isEqualTo(expected);
    Ledger ledger = report();
    assertThat(ledger.recordsRead()).isEqualTo(2 * PEOPLE + 1);
    assertThat(ledger.vertex("person").merged()).isEqualTo(PEOPLE);
    assertThat(ledger.edgesWritten()).isEqualTo(2 * PEOPLE);
    JsonNode reject = new ObjectMapper().readTree(folder.resolve("run/rejects.jsonl").toFile());
    assertThat(reject.path("file").asText()).endsWith("people-2.jsonl");
    assertThat(reject.path("line").asInt()).isEqualTo(3);
  }

  private Ledger report() {
    return Documents.readReport(folder.resolve("run/report.json"));
  }
}
