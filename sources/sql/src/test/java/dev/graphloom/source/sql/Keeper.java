package dev.graphloom.source.sql;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.Source;
import dev.graphloom.testservers.PostgresServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that a log reports, as a follower does, to compare them with what a load reads.
 */
final class Keeper implements ChangeLog.Changes, AutoCloseable {
  private static final String MANIFEST =
      """
      schema:
        metadata: {name: test}
        graph: {vertex_config: {vertices: [{name: thing, identity: [id]}]}, edge_config: {edges: []}}
      ingestion_model: {resources: [{name: things, record_key: id, pipeline: [{vertex: thing}]}]}
      bindings: {conn_proxy: shop, connectors: [%s]}
      """;

  /** What the last reading reported. */
  final List<String> calls = new ArrayList<>();

  boolean syncs;
  Struct cursor = Struct.EMPTY;
  Map<String, Map<Struct, Struct>> kept = new HashMap<>();

  private final String url;
  private final String id = UUID.randomUUID().toString();
  private String user = PostgresServer.USER;
  private List<Source.Request> requests = List.of();
  private @Nullable ChangeLog log;
  private List<String> recordKey = List.of("id");
  private Optional<String> latestBy = Optional.empty();

  Keeper(String url) {
    this.url = url;
  }

  Keeper as(String other) {
    user = other;
    return this;
  }

  Keeper keyedBy(Optional<String> latest, String... key) {
    recordKey = List.of(key);
    latestBy = latest;
    return this;
  }

  /** Goes on with another manifest, as a new process would. */
  Keeper open(String... connectors) {
    String listed =
        Arrays.stream(connectors)
            .collect(
                Collectors.joining("}, {resource_name: things, ", "{resource_name: things, ", "}"));
    Compilation compiled =
        ManifestCompiler.compile(
            "manifest.yaml",
            MANIFEST.formatted(listed),
            Map.of(),
            Limits.DEFAULT,
            ManifestCompiler.Purpose.LOAD);
    Resource resource = requireNonNull(compiled.plan(), compiled::render).resources().get(0);
    Map<String, String> environment =
        Map.of("SHOP_URL", url, "SHOP_USER", user, "SHOP_PASSWORD", PostgresServer.PASSWORD);
    requests =
        resource.connectors().stream()
            .<Source.Request>map(
                connector ->
                    new SourceRequest(
                        "things",
                        (Connector.Sourced) connector,
                        recordKey,
                        latestBy,
                        ".",
                        Limits.DEFAULT,
                        environment,
                        () -> null))
            .toList();
    return reopen(false);
  }

  Keeper reopen(boolean dryRun) {
    close();
    log =
        new SqlSource()
            .follow(requests, new Source.Follower(id, dryRun))
            .values()
            .iterator()
            .next();
    return this;
  }

  ChangeLog log() {
    return requireNonNull(log);
  }

  /** Reads, stores and acknowledges. A failure changes nothing. */
  List<String> epoch() {
    Map<String, Map<Struct, Struct>> before = copy();
    calls.clear();
    try {
      cursor = log().read(cursor, this);
    } catch (RuntimeException e) {
      kept = before;
      throw e;
    }
    log().acknowledge(cursor);
    return List.copyOf(calls);
  }

  /** Reads, and stores nothing. */
  List<String> giveUp() {
    Map<String, Map<Struct, Struct>> before = copy();
    calls.clear();
    try {
      log().read(cursor, this);
    } finally {
      kept = before;
    }
    return List.copyOf(calls);
  }

  Map<String, Map<Struct, Struct>> copy() {
    Map<String, Map<Struct, Struct>> copy = new HashMap<>();
    kept.forEach((connector, rows) -> copy.put(connector, new HashMap<>(rows)));
    return copy;
  }

  Map<Struct, Struct> rows(int connector) {
    return kept.computeIfAbsent(requests.get(connector).id(), first -> new HashMap<>());
  }

  void assertEqualsALoad() throws IOException {
    try (SqlSource source = new SqlSource()) {
      source.open(requests);
      for (int i = 0; i < requests.size(); i++) {
        // As text, which has the order of the fields too.
        List<String> loaded = new ArrayList<>();
        for (Source.Split split : source.parts(requests.get(i)).get(0).splits()) {
          split.read(
              new Source.Output() {
                @Override
                public void record(long position, Struct record) {
                  loaded.add(spelled(record));
                }

                @Override
                public void reject(
                    long position, String cause, String reason, String text, Struct added) {}
              });
        }
        assertThat(rows(i).values().stream().map(Keeper::spelled).sorted().toList())
            .isEqualTo(loaded.stream().sorted().toList());
      }
    }
  }

  private static String spelled(Struct row) {
    return row.names() + " " + row.values();
  }

  @Override
  public void append(int connector, ChangeLog.Part part, long offset, Value record) {
    throw new AssertionError("a table has no parts");
  }

  @Override
  public void reject(
      int connector,
      ChangeLog.Part part,
      long offset,
      String cause,
      String reason,
      String text,
      Struct added) {
    throw new AssertionError("a table has no parts");
  }

  @Override
  public void put(int connector, Struct key, Struct row) {
    calls.add("put " + connector + " " + key);
    rows(connector).put(key, row);
  }

  @Override
  public void rejectRow(int connector, Struct key, String cause, String reason, String text) {
    calls.add("reject " + connector + " " + key + " " + cause);
    rows(connector).remove(key);
  }

  @Override
  public void remove(int connector, Struct key) {
    calls.add("remove " + connector + " " + key);
    rows(connector).remove(key);
  }

  @Override
  public void truncate(int connector) {
    calls.add("truncate " + connector);
    rows(connector).clear();
  }

  @Override
  public Optional<Struct> current(int connector, Struct key) {
    return Optional.ofNullable(rows(connector).get(key));
  }

  @Override
  public boolean syncs() {
    return syncs;
  }

  @Override
  public void retain(int connector, Predicate<Struct> keys) {
    List.copyOf(rows(connector).keySet()).stream()
        .filter(key -> syncs && !keys.test(key))
        .forEach(key -> remove(connector, key));
  }

  @Override
  public void close() {
    if (log != null) {
      log.close();
    }
  }
}
