package dev.graphloom.source.http;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Paging;
import dev.graphloom.internal.plan.Paging.Fact;
import java.io.IOException;
import java.net.URI;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the answers of one listing by the manifest's paths, and by those that the first suggests.
 */
final class PageReader {
  private static final Map<Fact, List<String>> USUAL =
      Map.of(
          Fact.RECORDS, List.of("results", "data", "items", "records", "entries", "rows"),
          Fact.TOTAL_COUNT, List.of("count", "total", "total_count"),
          Fact.OFFSET, List.of("offset", "skip"),
          Fact.NEXT_OFFSET, List.of("next_offset", "nextOffset"),
          Fact.HAS_MORE, List.of("has_more", "hasMore"),
          Fact.CURSOR, List.of("next_cursor", "cursor", "next_page_token"),
          Fact.NEXT_URL, List.of("next", "next_url", "@odata.nextLink"));

  /** As a path, it says that no sign in an answer states this fact. */
  private static final String NOWHERE = "none";

  private final Api api;
  private final Paging paging;
  private final Redactor secrets;
  private final Map<Fact, String> paths = new EnumMap<>(Fact.class);
  private boolean detected;

  /** The answer has no records where they belong. */
  static final class NoRecords extends IOException {
    NoRecords(String reason) {
      super(reason);
    }
  }

  PageReader(Api api, Redactor secrets) {
    this.api = api;
    this.paging = api.paging();
    this.secrets = secrets;
    this.paths.putAll(paging.paths());
    this.detected = !paging.detects();
  }

  /** Hands over each item with the fields that are added to it, and sums up the page. */
  Page read(URI asked, Server.Answer answer, BiConsumer<Value, Struct> items) throws IOException {
    Body body = answer.body();
    if (!detected) {
      detect(body);
    }
    Long total = number(body, Fact.TOTAL_COUNT);
    Boolean more = flag(body);
    Contents contents = new Contents(paging.key());
    Struct added = added(body);
    String path = paths.getOrDefault(Fact.RECORDS, "");
    boolean listed =
        body.forEach(
            path,
            item -> {
              contents.add(item);
              items.accept(secrets.scrub(item, api.describe()), added);
            });
    Struct top = body.outline() instanceof Struct fields ? fields : Struct.EMPTY;
    Optional<String> error = Signs.ofError(top, path, contents.finish().size() > 0);
    if (error.isPresent()) {
      throw new Body.Unreadable(
          "the answer reports an error: `%s` is %s"
              .formatted(
                  error.get(), secrets.quote(body.at(error.get()).orElse(Value.NULL).asText())));
    }
    if (contents.size() == 0) {
      requireEmpty(
          body, top, path, listed || Boolean.FALSE.equals(more) || Objects.equals(total, 0L));
    }
    Optional<Value> pointer =
        switch (paging.strategy()) {
          case OFFSET -> at(body, Fact.NEXT_OFFSET);
          case CURSOR -> at(body, Fact.CURSOR);
          case LINK -> link(answer);
          case PAGE, SINGLE -> Optional.empty();
        };
    if (contents.size() > 0 && !Boolean.FALSE.equals(more)) {
      requireLastId(pointer);
    }
    return new Page(
        asked,
        contents,
        total != null || NOWHERE.equals(paths.get(Fact.TOTAL_COUNT)) ? total : answer.total(),
        number(body, Fact.OFFSET),
        more,
        pointer
            .filter(value -> !value.isBlank() && !value.equals(Value.of(false)))
            .map(Value::asText)
            .orElse(null),
        pointer.isPresent(),
        NOWHERE.equals(paths.get(Fact.HAS_MORE)) ? null : hint(answer, path).orElse(null),
        knows(Fact.TOTAL_COUNT) ? null : Signs.ofTotal(body.outline(), path).orElse(null),
        carried(body));
  }

  /** Where the cursor is in the last record, only an empty page lacks one for a good reason. */
  private void requireLastId(Optional<Value> pointer) throws Body.Unreadable {
    String path = paths.getOrDefault(Fact.CURSOR, "");
    if (paging.strategy() == Paging.Strategy.CURSOR
        && Body.leadsToALastItem(path)
        && pointer.filter(id -> !id.isBlank()).isEmpty()) {
      throw new Body.Unreadable("the last record has nothing at the `cursor_path` " + path);
    }
  }

  private Optional<String> hint(Server.Answer answer, String recordsPath) {
    return answer.next() != null
        ? Optional.of("a `Link` header")
        : Signs.ofMore(answer.body().outline(), recordsPath)
            .or(() -> Optional.ofNullable(answer.more()))
            .map(sign -> "`" + secrets.quote(sign) + "`");
  }

  private Optional<Value> link(Server.Answer answer) throws IOException {
    Optional<Value> stated = at(answer.body(), Fact.NEXT_URL);
    return stated
        .filter(link -> !link.isBlank())
        .or(() -> Optional.ofNullable(answer.next()).map(Value::of))
        .or(() -> stated);
  }

  /** Whether the manifest or the first answer says where this fact is. */
  boolean knows(Fact fact) {
    return paths.containsKey(fact);
  }

  private void detect(Body body) {
    detected = true;
    if (!(body.outline() instanceof Struct top)) {
      return;
    }
    USUAL.forEach(
        (fact, names) ->
            names.stream()
                .filter(name -> top.has(name) && fits(fact, top.get(name)))
                .findFirst()
                .ifPresent(name -> paths.putIfAbsent(fact, name)));
    List<String> lists =
        top.names().stream().filter(name -> top.get(name) instanceof Value.Items).toList();
    List<String> ofObjects =
        lists.stream()
            .filter(name -> top.get(name).equals(new Value.Items(List.of(Struct.EMPTY))))
            .toList();
    List<String> possible = ofObjects.isEmpty() ? lists : ofObjects;
    if (possible.size() == 1) {
      paths.putIfAbsent(Fact.RECORDS, possible.get(0));
    }
    // Beside a larger `total`, `count` is the size of the page.
    if (!paging.paths().containsKey(Fact.TOTAL_COUNT) && knows(Fact.TOTAL_COUNT)) {
      requireNonNull(USUAL.get(Fact.TOTAL_COUNT)).stream()
          .filter(name -> top.get(name) instanceof Value.Int)
          .max(Comparator.comparing(top::get, Values::compare))
          .ifPresent(name -> paths.put(Fact.TOTAL_COUNT, name));
    }
  }

  private static boolean fits(Fact fact, Value value) {
    return switch (fact) {
      case RECORDS -> value instanceof Value.Items;
      case TOTAL_COUNT, OFFSET -> value.asText().matches("\\d{1,18}");
      default -> !(value instanceof Struct || value instanceof Value.Items);
    };
  }

  /** An error that comes with status 200 must not pass for the end of the listing. */
  private void requireEmpty(Body body, Struct top, String path, boolean plainly)
      throws IOException {
    if (plainly
        || body.outline().isNull()
        || (!path.isEmpty()
            && body.at(path).filter(Value::isNull).isPresent()
            && !Signs.hasComplaint(top))) {
      return;
    }
    String keys =
        top.isEmpty() ? "" : "; its keys are " + secrets.quote(String.join(", ", top.names()));
    throw new NoRecords(
        path.isEmpty()
            ? "the answer is not a list, so `pagination.response.records_path` must say where the records are"
                + keys
            : "the answer has no list at the `records_path` " + path + keys);
  }

  private Struct added(Body body) throws IOException {
    Struct.Builder added = api.annotations().toBuilder();
    for (Map.Entry<String, String> field : paging.metadata().entrySet()) {
      Optional<Value> value = body.at(field.getValue());
      if (value.isPresent()) {
        added.put(field.getKey(), secrets.scrub(value.get(), api.describe()));
      }
    }
    return added.build();
  }

  private Map<String, String> carried(Body body) throws IOException {
    Map<String, String> carried = new LinkedHashMap<>();
    for (Map.Entry<String, String> param : paging.carried().entrySet()) {
      body.at(param.getValue())
          .filter(value -> !value.isBlank())
          .ifPresent(value -> carried.put(param.getKey(), value.asText()));
    }
    return carried;
  }

  private Optional<Value> at(Body body, Fact fact) throws IOException {
    String path = paths.get(fact);
    Optional<Value> value = path == null ? Optional.empty() : body.at(path);
    if (value.isPresent()
        && (value.get() instanceof Struct || value.get() instanceof Value.Items)) {
      throw wrong(fact, value.get(), "a single value");
    }
    return value;
  }

  /** Some APIs state a total that they do not know as -1. */
  private @Nullable Long number(Body body, Fact fact) throws IOException {
    Value value = Values.canonical(at(body, fact).orElse(Value.NULL));
    if (value.isBlank() || value.asText().equals("-1")) {
      return null;
    }
    if (!value.asText().matches("\\d{1,18}")) {
      throw wrong(fact, value, "a whole number");
    }
    return Long.valueOf(value.asText());
  }

  private @Nullable Boolean flag(Body body) throws IOException {
    Value value = at(body, Fact.HAS_MORE).orElse(Value.NULL);
    // A link or a token in this place says yes by being there.
    return value.isNull() ? null : Boolean.valueOf(!value.asText().matches("(?i)|false|0|no"));
  }

  private Body.Unreadable wrong(Fact fact, Value value, String wanted) {
    return new Body.Unreadable(
        "the `%s` %s leads to %s, not to %s"
            .formatted(fact.key(), paths.get(fact), Values.kind(value), wanted));
  }
}
