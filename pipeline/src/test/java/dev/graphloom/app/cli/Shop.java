package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.Graphloom;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder with a small manifest of customers and orders, and the command line to load it. */
record Shop(Path folder) {
  static final String MANIFEST =
      """
      schema:
        metadata: {name: shop}
        graph:
          vertex_config:
            vertices:
              - {name: customer, identity: [id], properties: [{name: id, type: INT}, name]}
              - {name: order, identity: [number], properties: [{name: total, type: INT}]}
          edge_config:
            edges:
              - {source: customer, relation: placed, target: order}
      ingestion_model:
        resources:
          - name: customers
            pipeline:
              - vertex: customer
          - name: orders
            pipeline:
              - vertex: order
              - connect: {from: customer, from_key: buyer, relation: placed, to: order}
      bindings:
        connectors:
          - {resource_name: customers, path: customers.csv}
          - {resource_name: orders, path: orders.jsonl}
      """;
  static final String CUSTOMERS = "id,name\n1,Ada\n2,Ben\n3,Cy\n";
  static final String ORDERS =
      """
      {"number": "a", "buyer": 1, "total": 10}
      {"number": "b", "buyer": 2, "total": 20}
      {"number": "c", "buyer": 1, "total": 30}
      """;

  record Result(int code, String out, String err) {
    Result exits(int expected) {
      assertThat(code).as(out + err).isEqualTo(expected);
      assertThat(out + err).doesNotContain("\tat ");
      return this;
    }
  }

  static Shop in(Path folder) {
    return new Shop(folder)
        .with("manifest.yaml", MANIFEST)
        .with("customers.csv", CUSTOMERS)
        .with("orders.jsonl", ORDERS);
  }

  static Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code = Main.run(arguments, new PrintWriter(out), new PrintWriter(err));
    return new Result(code, out.toString(), err.toString());
  }

  Shop with(String name, String content) {
    Disk.commit(folder.resolve(name), content.getBytes(UTF_8));
    return this;
  }

  Shop edit(String name, String from, String to) {
    assertThat(text(name)).contains(from);
    return with(name, text(name).replace(from, to));
  }

  String text(String name) {
    return new String(Disk.read(folder.resolve(name)), UTF_8);
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  /** Loads into {@code jsonl:out}, with the run folder {@code run}. */
  Result load(String... more) {
    return run(
        joined(
            more,
            "load",
            path("manifest.yaml"),
            "--to",
            "jsonl:" + path("out"),
            "--run-dir",
            path("run")));
  }

  /** Starts a process of its own in the folder, with its output in {@code log}. */
  Process spawn(String jvmOption, String... arguments) throws IOException {
    return spawn(Map.of(), jvmOption, arguments);
  }

  /** The same, with further environment variables. */
  Process spawn(Map<String, String> environment, String jvmOption, String... arguments)
      throws IOException {
    return spawn(Main.class, environment, jvmOption, arguments);
  }

  /** The same, for any program. */
  Process spawn(
      Class<?> main, Map<String, String> environment, String jvmOption, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(command::add);
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseParallelGC", "-XX:NewRatio=7", jvmOption));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    return builder
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  /** Waits for a process that was spawned. */
  int exitOf(Process process) throws InterruptedException {
    try {
      // Only a hung process takes this long.
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(text("log")).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return process.exitValue();
  }

  Result resume(String... more) {
    return run(joined(more, "load", "--resume", path("run")));
  }

  Result retry(String earlier, String next, String... more) {
    return run(joined(more, "load", "--retry-rejects", path(earlier), "--run-dir", path(next)));
  }

  Ledger report(String run) {
    return Graphloom.readReport(folder.resolve(run).resolve("report.json"));
  }

  /** The lines of {@code out}, sorted. */
  List<String> graph() {
    return Disk.list(folder.resolve("out")).stream()
        .flatMap(file -> text(file.toString()).lines())
        .sorted()
        .toList();
  }

  static String[] joined(String[] last, String... first) {
    return Stream.concat(Stream.of(first), Stream.of(last)).toArray(String[]::new);
  }
}
