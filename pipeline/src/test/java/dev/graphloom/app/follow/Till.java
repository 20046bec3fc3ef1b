package dev.graphloom.app.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.Graphloom;
import dev.graphloom.app.cli.Main;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.testkit.MemoryStore;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder with a manifest of customers and their sales, and the command line to follow it. */
record Till(Path folder, String target) {
  static final String MANIFEST =
      """
      sources:
        customers: {path: "customers*.csv", optional: true}
        sales: {path: "sales*.jsonl", optional: true}
      vertices:
        Customer:
          - {each: customers, identity: {id: INT}, properties: [name]}
        Sale: {each: sales, identity: {number: INT}, properties: [total: INT]}
        Day: {each: sales, identity: day, properties: [takings: {field: total, type: INT, merge: sum}]}
      edges:
        Customer -PAID-> Sale: {from_key: buyer}
      """;

  record Result(int code, String out, String err) {
    Result exits(int expected) {
      assertThat(code).as(out + err).isEqualTo(expected);
      return this;
    }
  }

  /** Into a store in memory. */
  static Till in(Path folder) {
    return new Till(folder, MemoryStore.target())
        .with("manifest.yaml", MANIFEST)
        .with("customers.csv", "id,name\n1,Ada\n2,Ben\n");
  }

  /** Sales from one number up to, and without, another; each of 10, on one day, to customer 1. */
  static String sales(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(number -> sale(number, 1, 10))
        .collect(Collectors.joining());
  }

  static String sale(int number, int buyer, Object total) {
    return "{\"number\": %d, \"buyer\": %d, \"total\": %s, \"day\": \"mon\"}\n"
        .formatted(number, buyer, total);
  }

  static Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    return new Result(
        Main.run(arguments, new PrintWriter(out), new PrintWriter(err)),
        out.toString(),
        err.toString());
  }

  Till keyed() {
    return edit(
        "manifest.yaml", "jsonl\",", "jsonl\", record_key: number, deleted_when: total == 0,");
  }

  Till with(String name, String content) {
    Disk.commit(file(name), content.getBytes(UTF_8));
    return this;
  }

  Till append(String name, String content) {
    Disk.writing(
        name,
        () ->
            Files.writeString(
                file(name), content, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    return this;
  }

  Till edit(String name, String from, String to) {
    assertThat(text(name)).contains(from);
    return with(name, text(name).replace(from, to));
  }

  Till move(String name, String to) {
    Disk.writing(to, () -> Files.move(file(name), file(to)));
    return this;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  String text(String name) {
    return new String(Disk.read(file(name)), UTF_8);
  }

  String[] command(String... more) {
    return Stream.concat(
            Stream.of(
                "follow",
                file("manifest.yaml").toString(),
                "--to",
                target,
                "--state",
                file("state").toString()),
            Stream.of(more))
        .toArray(String[]::new);
  }

  Result once(String... more) {
    return run(command(Stream.concat(Stream.of("--once"), Stream.of(more)).toArray(String[]::new)));
  }

  Graphloom load() {
    return Graphloom.load(dev.graphloom.Manifest.read(file("manifest.yaml")))
        .to(target)
        .withRunFolder(file("run-" + UUID.randomUUID()));
  }

  MemoryStore.Graph store() {
    return MemoryStore.of(target);
  }

  List<String> graph() {
    return store().lines();
  }

  /** The sum of all sales, as the graph has it. */
  long takings() {
    return graph().stream()
        .filter(line -> line.startsWith("Day"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  void assertEqualsAFreshLoad() {
    String fresh = MemoryStore.target();
    load().to(fresh).withMaxRejects(1_000).run();
    assertThat(graph()).isNotEmpty().containsExactlyElementsOf(MemoryStore.of(fresh).lines());
  }
}
