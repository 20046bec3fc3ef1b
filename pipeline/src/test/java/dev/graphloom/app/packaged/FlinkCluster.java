package dev.graphloom.app.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graphloom.internal.files.Disk;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JobManager and its TaskManagers as separate processes on loopback. Their class path has only
 * Flink, so whatever else a job needs must come with the job jar.
 */
final class FlinkCluster implements AutoCloseable {
  /** The {@code lib} folder of a Flink distribution, to use in place of the Maven artifacts. */
  private static final String DISTRIBUTION = System.getProperty("graphloom.test.flink");

  private static final String FLINK_AND_ITS_NEEDS =
      "(flink|slf4j|kryo|minlog|reflectasm|objenesis|javassist|snakeyaml-engine|snappy-java|lz4-java|async-profiler"
          + "|commons-(cli|collections|compress|io|lang3|math3|text))-.*";

  private static final String SETTINGS =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      jobmanager.rpc.port: %d
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %d
      io.tmp.dirs: '%s'
      web.refresh-interval: 200 ms
      heartbeat.interval: 2 s
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 1
      taskmanager.cpu.cores: 1
      taskmanager.memory.task.heap.size: 640m
      taskmanager.memory.task.off-heap.size: 128m
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.network.min: 128m
      taskmanager.memory.network.max: 128m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      """;

  private final Archive archive;
  private final Path home;
  private final int restPort = freePort();
  private final Child jobManager;
  private final Map<String, Child> taskManagers = new HashMap<>();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  FlinkCluster(Archive archive, Path home) throws IOException {
    this.archive = archive;
    this.home = home;
    Files.writeString(home.resolve("config.yaml"), SETTINGS.formatted(freePort(), restPort, home));
    jobManager =
        start(
            "runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            List.of("--configDir", home.toString()));
  }

  String address() {
    return "127.0.0.1:" + restPort;
  }

  /** Starts TaskManagers until there are two, and waits until the JobManager knows just those. */
  void replenish() throws Exception {
    while (taskManagers.size() < 2) {
      String id = UUID.randomUUID().toString();
      taskManagers.put(
          id,
          start(
              "runtime.taskexecutor.TaskManagerRunner",
              List.of("--configDir", home.toString(), "-Dtaskmanager.resource-id=" + id)));
    }
    jobManager.runsUntil(
        () -> {
          try {
            return Set.copyOf(get("/taskmanagers").findValuesAsText("id"))
                .equals(taskManagers.keySet());
          } catch (ConnectException notUpYet) {
            return false;
          }
        });
  }

  /** Kills a TaskManager that is running a task of the job, if one is. */
  boolean killWorkerOf(String job) throws Exception {
    for (JsonNode stage : get("/jobs/" + job).path("vertices")) {
      for (JsonNode task :
          get("/jobs/" + job + "/vertices/" + stage.path("id").asText()).path("subtasks")) {
        if (task.path("status").asText().equals("RUNNING")) {
          taskManagers.remove(task.path("taskmanager-id").asText()).close();
          return true;
        }
      }
    }
    return false;
  }

  /** The id of the one job that is running. */
  String runningJob() throws Exception {
    List<JsonNode> running =
        jobs().stream().filter(job -> job.path("state").asText().equals("RUNNING")).toList();
    assertThat(running).hasSize(1);
    return running.get(0).path("jid").asText();
  }

  /** In the order in which they started. */
  List<JsonNode> jobs() throws Exception {
    return get("/jobs/overview")
        .path("jobs")
        .valueStream()
        .sorted(Comparator.comparingLong(job -> job.path("start-time").asLong()))
        .toList();
  }

  /** What {@code flink run JOB_JAR ARGUMENTS} starts. */
  Child flinkRun(List<String> arguments) throws IOException {
    return start(
        "client.cli.CliFrontend",
        Stream.concat(Stream.of("run", archive.jobJar().toString()), arguments.stream()).toList());
  }

  /** What the web page can show of the cluster and its jobs, and what its processes printed. */
  String everythingShown() throws Exception {
    StringBuilder shown = new StringBuilder(get("/jobmanager/config").toString());
    for (JsonNode job : jobs()) {
      for (String page : List.of("", "/config", "/plan", "/exceptions", "/jobmanager/config")) {
        shown.append(get("/jobs/" + job.path("jid").asText() + page));
      }
    }
    for (Path log : Disk.list(home)) {
      if (log.toString().endsWith(".log")) {
        shown.append(Files.readString(log));
      }
    }
    return shown.toString();
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address() + path)).build();
    return new ObjectMapper()
        .readTree(http.send(request, HttpResponse.BodyHandlers.ofString()).body());
  }

  @Override
  public void close() {
    taskManagers.values().forEach(Child::close);
    jobManager.close();
  }

  private Child start(String program, List<String> arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Child.JAVA, "@" + archive.home().resolve("config/jvm.options")));
    command.addAll(
        List.of(
            "-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + home));
    command.addAll(List.of("-cp", classPath(), "org.apache.flink." + program));
    command.addAll(arguments);
    return new Child(home, Map.of("FLINK_CONF_DIR", home.toString()), command);
  }

  private String classPath() {
    return DISTRIBUTION != null
        ? DISTRIBUTION + "/*"
        : Disk.list(archive.home().resolve("lib")).stream()
            .filter(jar -> jar.getFileName().toString().matches(FLINK_AND_ITS_NEEDS))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
