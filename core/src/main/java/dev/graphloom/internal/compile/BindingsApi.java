package dev.graphloom.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Paging;
import dev.graphloom.internal.plan.Transport;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads an API connector. */
final class BindingsApi {
  static final Section API = Grammar.section("api_connector");
  private static final Section PAGINATION = Grammar.section("pagination");
  private static final Section REQUEST = Grammar.section("page_request");
  private static final Section RESPONSE = Grammar.section("page_response");
  private static final Section CHANGES = Grammar.section("api_changes");
  private static final int MOST_RETRIES = 100;
  private static final long DAY_SECONDS = 86_400;

  private BindingsApi() {}

  /**
   * Whether it has a key that only an API has, or else a label and a path that names no data file.
   *
   * @param allLabelled whether {@code bindings} has a label for all its connectors
   */
  static boolean recognizes(Node.Mapping connector, boolean labelled, boolean allLabelled) {
    List<String> keys =
        connector.pairs().stream()
            // Unless it is a mapping, `headers` is a slip for a file's `header`.
            .filter(
                pair ->
                    !pair.key().text().equals("headers") || pair.value() instanceof Node.Mapping)
            .map(pair -> pair.key().text())
            .toList();
    boolean table = Stream.of("table", "table_name", "query", "view").anyMatch(keys::contains);
    if (!table
        && keys.stream()
            .anyMatch(
                key -> API.keys().contains(key) && !BindingsFiles.FILE.keys().contains(key))) {
      return true;
    }
    Node.Pair pair = connector.find("path");
    if (pair == null
        || !API.keys().containsAll(keys)
        || !(pair.value() instanceof Node.Scalar written)) {
      return false;
    }
    // A parameter at the end may hold a file's extension.
    String path = written.text();
    return (labelled || (allLabelled && !path.endsWith("}")))
        && !Params.REFERENCE.matcher(path).replaceAll("").matches(".*[*{\\[].*")
        && (Compression.extension(path).isEmpty()
            || (path.startsWith("/")
                && FileOptions.formatOf(path).isEmpty()
                && !Compression.isArchive(path)));
  }

  static Connector compile(Fields api, Params params, String label) {
    Node.Scalar path = api.scalar(api.require("path"));
    if (path == null) {
      return BindingsFiles.PLACEHOLDER;
    }
    if (path.text().matches("(?i)https?://.*")) {
      api.problems()
          .report(
              Code.BAD_VALUE,
              path.span(),
              "an API's `path` is what follows its base address",
              "put the address in the environment variable "
                  + Connector.variable(label, "BASE_URL"));
    }
    Fields changes = api.section("changes", CHANGES);
    return new Api(
        label,
        api.choice("method", "GET"),
        params.guarded(path, text -> URLEncoder.encode(text, UTF_8).replace("+", "%20")),
        settings(api, "params", params),
        settings(api, "headers", params),
        transport(api),
        api.has("pagination") ? paging(api.section("pagination", PAGINATION)) : Paging.NONE,
        params.values(api.pairs("row_annotations")),
        api.has("changes") ? BindingsChanges.after(changes) : null,
        changes.text("param"));
  }

  /** A list repeats its name, and null leaves it out. */
  private static List<Api.Setting> settings(Fields api, String key, Params params) {
    List<Api.Setting> settings = new ArrayList<>();
    for (Node.Pair pair : api.pairs(key)) {
      String name = pair.key().text();
      if (key.equals("headers") && !name.matches("[-\\w!#$%&'*+.^`|~]+")) {
        api.problems()
            .report(Code.BAD_VALUE, pair.key().span(), "this is not the name of a header");
      }
      if (!pair.value().value().isNull()) {
        api.scalarsOf(pair.value(), name)
            .forEach(
                value -> settings.add(new Api.Setting(name, params.guarded(value, text -> text))));
      }
    }
    return List.copyOf(settings);
  }

  static Transport transport(Fields connector) {
    Transport usual = Transport.DEFAULT;
    List<Integer> statuses = new ArrayList<>();
    for (Node.Scalar status : connector.scalars("retry_status_forcelist")) {
      if (status.text().matches("[1-5]\\d\\d")) {
        statuses.add(Integer.valueOf(status.text()));
      } else {
        connector.problems().report(Code.BAD_VALUE, status.span(), "this is not an HTTP status");
      }
    }
    Duration timeout = seconds(connector, "timeout", usual.timeout());
    return new Transport(
        timeout.isZero() ? usual.timeout() : timeout,
        (int) Math.min(connector.count("retries", usual.retries()), MOST_RETRIES),
        seconds(connector, "retry_backoff_factor", usual.backoff()),
        connector.has("retry_status_forcelist") ? List.copyOf(statuses) : usual.retriedStatuses(),
        connector.flag("verify", true),
        Transport.ShortSecrets.valueOf(
            connector.choice("short_secrets", "stop").toUpperCase(Locale.ROOT)));
  }

  private static Duration seconds(Fields owner, String key, Duration fallback) {
    Value value = owner.value(key);
    if (Values.isNumber(value)
        && Values.toDouble(value) >= 0
        && Values.toDouble(value) <= DAY_SECONDS) {
      return Duration.ofMillis((long) Math.ceil(Values.toDouble(value) * 1000));
    }
    if (!value.isNull()) {
      owner
          .problems()
          .report(
              Code.BAD_VALUE, owner.span(key), "`" + key + "` is a number of seconds, up to a day");
    }
    return fallback;
  }

  private static Paging paging(Fields pagination) {
    Fields request = pagination.section("request", REQUEST);
    Fields response = pagination.section("response", RESPONSE);
    Paging.Strategy strategy = request.choice("strategy", Paging.Strategy.OFFSET);
    Map<Paging.Fact, String> paths = new EnumMap<>(Paging.Fact.class);
    for (Paging.Fact fact : Paging.Fact.values()) {
      if (response.has(fact.key())) {
        paths.put(fact, response.text(fact.key(), ""));
      }
    }
    boolean detects = response.flag("auto_detect", false);
    if (strategy == Paging.Strategy.CURSOR
        && !detects
        && !paths.containsKey(Paging.Fact.CURSOR)
        && !pagination.problems().hasErrors()) {
      pagination
          .problems()
          .report(
              Code.MISSING_KEY,
              request.span("strategy"),
              "paging by cursor needs a `cursor_path` or `auto_detect` under `response`");
    }
    String sizeKey = strategy == Paging.Strategy.PAGE ? "per_page_param" : "limit_param";
    boolean unsent =
        strategy == Paging.Strategy.SINGLE
            || (request.mapping().find(sizeKey) != null && !request.has(sizeKey));
    String place = strategy.name().toLowerCase(Locale.ROOT);
    boolean placed = strategy != Paging.Strategy.LINK && strategy != Paging.Strategy.SINGLE;
    return new Paging(
        strategy,
        placed ? request.text(place + "_param", place) : "",
        switch (strategy) {
          case OFFSET -> Long.toString(request.count("initial_offset", 0));
          case PAGE -> Long.toString(request.count("initial_page", 1));
          case CURSOR -> request.text("initial_cursor");
          case LINK, SINGLE -> null;
        },
        unsent ? null : request.text(sizeKey, sizeKey.replace("_param", "")),
        strategy == Paging.Strategy.SINGLE && !request.has("page_size")
            ? 0
            : pageSize(request, 100),
        request.textMap("carry_params"),
        Collections.unmodifiableMap(paths),
        response.textMap("batch_metadata_paths"),
        detects,
        pagination.text("key", Paging.NONE.key()),
        pagination.flag("recheck", true));
  }

  static long pageSize(Fields owner, long fallback) {
    long size = owner.count("page_size", fallback);
    if (size == 0) {
      owner.problems().report(Code.BAD_VALUE, owner.span("page_size"), "`page_size` is at least 1");
    }
    return size;
  }
}
