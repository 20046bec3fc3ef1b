package dev.graphloom.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** {@code DebianLoop FOLDER}: builds the Debian graph in memory and prints its counts as JSON. */
public final class DebianLoop {
  private DebianLoop() {}

  public static void main(String[] args) throws IOException {
    DebianGraph graph = DebianGraph.read(Path.of(args[0]));
    Map<String, Integer> counts =
        new TreeMap<>(
            Map.of(
                "package",
                graph.packages.size(),
                "maintainer",
                graph.maintainers.size(),
                "bug",
                graph.bugs.size()));
    graph.edges.forEach(
        (relation, pairs) ->
            counts.put(relation, pairs.values().stream().mapToInt(Integer::intValue).sum()));
    System.out.println(
        counts.entrySet().stream()
            .map(count -> "\"" + count.getKey() + "\": " + count.getValue())
            .collect(joining(", ", "{", "}")));
  }
}
