package dev.graphloom.app.init;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.source.http.Glimpse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how a listing is paged, by trying the usual ways until one gives a second page. */
final class Pagination {
  /** Pages this small show the paging of a listing that is still short. */
  private static final Struct SMALL = Struct.of("page_size", Value.of(2));

  private static final Struct WIDER = Struct.of("page_size", Value.of(4));
  private static final Value OBJECTS = new Value.Items(List.of(Struct.EMPTY));
  private static final String POINTER =
      "(?i)(?!.*(prev|has|offset)).*(next|cursor|after|continu|marker|bookmark).*";
  private static final int MOST_POINTERS = 3;
  private static final List<String> OFFSETS = List.of("skip", "start", "startAt");
  private static final List<String> AFTER_AN_ID =
      List.of("starting_after", "after", "after_id", "since_id", "last_id", "before", "max_id");

  /** Beside the multiples of ten. */
  private static final Set<Long> USUAL_SIZES = Set.of(12L, 15L, 24L, 25L, 32L, 64L, 128L, 256L);

  private final Function<Struct, Glimpse> server;
  private final String name;
  private final Map<String, Boolean> takesSize = new HashMap<>();

  /**
   * What was found.
   *
   * @param pagination the value of that key
   * @param guarded the same with a {@code page_size} that stops a load, if it may give only a part
   */
  record Guess(Struct pagination, boolean turnsPage, @Nullable Struct guarded) {}

  private record Way(Struct request, Struct response) {
    static Way of(String strategy) {
      return new Way(Yaml.texts("strategy", strategy), Struct.of("auto_detect", Value.of(true)));
    }

    Way asking(Struct more) {
      return new Way(request.toBuilder().putAll(more).build(), response);
    }

    Way reading(Struct more) {
      return new Way(request, response.toBuilder().putAll(more).build());
    }

    Struct keys() {
      return Struct.builder().put("request", request).put("response", response).build();
    }
  }

  /**
   * Prepares the trials.
   *
   * @param server gives the listing, with further keys of its source
   * @param name what its records are called
   */
  Pagination(Function<Struct, Glimpse> server, String name) {
    this.server = server;
    this.name = name;
  }

  Guess guess() {
    // This one is not caught: it says what is wrong with the address or the login.
    Struct records = recordsPath(glimpse(Way.of("single")).leaves());
    Way link = sized(Way.of("link"));
    List<Way> led = led(link, glimpse(link.asking(SMALL)).leaves());
    Way unproven = null;
    for (Way way : Stream.concat(led.stream(), unled(records).stream()).toList()) {
      Way whole = sized(way).reading(records);
      // A parameter that was only guessed may mean something else, and skip or repeat records.
      Glimpse wider = led.contains(way) ? null : glimpse(whole.asking(WIDER));
      Glimpse.Turn turn =
          tried(() -> glimpse(whole.asking(SMALL)).turn(wider)).orElse(Glimpse.Turn.FAILS);
      if (turn == Glimpse.Turn.GOES_ON) {
        return new Guess(whole.keys(), true, null);
      } else if (turn == Glimpse.Turn.EMPTY && unproven == null) {
        unproven = whole;
      }
    }
    return onePage(records, unproven);
  }

  /** A way that led only to an empty page is kept for when the listing has grown. */
  private Guess onePage(Struct records, @Nullable Way unproven) {
    Way single = Way.of("single").reading(records);
    // It throws if the answer says that more follows.
    glimpse(single).turn(null);
    long count = glimpse(single).count();
    if (count > 0 && mayBeAPage(count, records)) {
      Way guarded = single.asking(Struct.of("page_size", Value.of(count)));
      // That passes if the answer says that it is the whole.
      boolean whole = tried(() -> glimpse(guarded).turn(null)).isPresent();
      return new Guess(single.keys(), false, whole ? null : guarded.keys());
    }
    return new Guess(Objects.requireNonNullElse(unproven, single).keys(), false, null);
  }

  /** Whether so many records are a usual page, or the server takes a page size. */
  private boolean mayBeAPage(long count, Struct records) {
    return count % 10 == 0
        || USUAL_SIZES.contains(count)
        || Stream.of("link", "page")
            .map(strategy -> Way.of(strategy).asking(SMALL).reading(records))
            .anyMatch(way -> tried(() -> glimpse(way).count()).orElse(count) != count);
  }

  /** The ways in which the server says where to go on. They come first, since they cannot shift. */
  private static List<Way> led(Way link, Map<String, Value> leaves) {
    List<Way> ways = new ArrayList<>(List.of(link));
    leaves.entrySet().stream()
        .filter(leaf -> isPointer(leaf.getKey(), leaf.getValue()))
        .limit(MOST_POINTERS)
        .forEach(leaf -> ways.addAll(following(leaf.getKey(), leaf.getValue().asText())));
    return ways;
  }

  private static List<Way> unled(Struct records) {
    List<Way> ways = new ArrayList<>(List.of(Way.of("offset")));
    OFFSETS.forEach(param -> ways.add(Way.of("offset").asking(Yaml.texts("offset_param", param))));
    // To start at 1 would also work where the first page is 0, and would lose that.
    ways.add(Way.of("page").asking(Struct.of("initial_page", Value.of(0))));
    ways.add(Way.of("page"));
    String list = records.isEmpty() ? "" : records.get("records_path").asText() + ".";
    ways.addAll(byCursor(list + "-1.id", AFTER_AN_ID.stream()));
    return ways;
  }

  private static boolean isPointer(String path, Value value) {
    if (value instanceof Value.Text text && !text.isBlank()) {
      return path.matches(POINTER) || (path.equals("offset") && !text.value().matches("\\d+"));
    }
    return value instanceof Value.Int && path.matches(POINTER) && path.matches("(?i).*cursor");
  }

  /** A {@code nextPageToken} is sent back as {@code pageToken}, or under a usual name. */
  private static List<Way> following(String path, String pointer) {
    if (pointer.matches("(?is)(https?:|/|\\?).*")) {
      return List.of(Way.of("link").reading(Yaml.texts("next_url_path", path)));
    }
    String own = path.replaceFirst(".*\\.", "");
    String bare = own.replaceFirst("^next_?(?=.)", "").replaceFirst("^Page", "page");
    return byCursor(path, Stream.of(bare, "cursor", "after", "start_cursor", own).distinct());
  }

  private static List<Way> byCursor(String path, Stream<String> params) {
    Way cursor = Way.of("cursor").reading(Yaml.texts("cursor_path", path));
    return params.map(param -> cursor.asking(Yaml.texts("cursor_param", param))).toList();
  }

  /** The list of objects that is named like the listing or like a container, or else the first. */
  private Struct recordsPath(Map<String, Value> leaves) {
    Comparator<String> best =
        Comparator.comparing((String path) -> !Names.lastWord(path).equals(Names.lastWord(name)))
            .thenComparing(path -> !Words.CONTAINER.is(Names.lastWord(path)));
    return leaves.keySet().stream()
        .filter(path -> !path.isEmpty() && OBJECTS.equals(leaves.get(path)))
        .min(best)
        .map(path -> Yaml.texts("records_path", path))
        .orElse(Struct.EMPTY);
  }

  /** Without a page size, if the server refuses that of the trials or that of a load. */
  private Way sized(Way way) {
    boolean paged = way.request().get("strategy").equals(Value.of("page"));
    String key = paged ? "per_page_param" : "limit_param";
    Way usual = Way.of(paged ? "page" : "link");
    boolean taken =
        takesSize.computeIfAbsent(key, unused -> answers(usual) && answers(usual.asking(SMALL)));
    return taken ? way : way.asking(Struct.of(key, Value.NULL));
  }

  private boolean answers(Way way) {
    return tried(() -> glimpse(way).leaves())
        .filter(leaves -> !Value.NULL.equals(leaves.get("")))
        .isPresent();
  }

  private static <T> Optional<T> tried(Supplier<T> trial) {
    try {
      return Optional.of(trial.get());
    } catch (LoadException e) {
      return Optional.empty();
    }
  }

  /** A server may answer a wrong guess with 500, so that is retried only briefly. */
  private Glimpse glimpse(Way way) {
    return server.apply(
        Struct.builder().put("pagination", way.keys()).put("retries", Value.of(2)).build());
  }
}
