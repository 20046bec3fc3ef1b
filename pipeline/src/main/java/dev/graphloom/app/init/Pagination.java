package dev.graphloom.app.init;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.source.http.Glimpse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds how a listing is paged, by trying the usual ways until one gives a second page. */
final class Pagination {
  /** Pages this small show the paging of a listing that is still short. */
  private static final Struct SMALL = Struct.of("page_size", Value.of(2));

  private static final Value OBJECTS = new Value.Items(List.of(Struct.EMPTY));
  private static final String POINTER = "(?i)(?!.*(prev|has|offset)).*(next|cursor|after).*";
  private static final int MOST_POINTERS = 3;

  private final Function<Struct, Glimpse> server;
  private final String name;
  private final Map<String, Boolean> takesSize = new HashMap<>();

  /** The value of {@code pagination}, and whether it led to a second page. */
  record Guess(Struct pagination, boolean turnsPage) {}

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
    Value plain = glimpse(Way.of("single")).outline();
    Struct records = recordsPath(leaves(plain));
    Way link = sized(Way.of("link"));
    for (Way way : ways(link, leaves(glimpse(link.asking(SMALL)).outline()))) {
      Way whole = sized(way).reading(records);
      if (holds(() -> glimpse(whole.asking(SMALL)).turnsPage())) {
        return new Guess(whole.keys(), true);
      }
    }
    Way single = Way.of("single").reading(records);
    // It throws if the answer says that more follows.
    return new Guess(single.keys(), glimpse(single).turnsPage());
  }

  /** Those that the server leads come first, since they cannot shift. */
  private static List<Way> ways(Way link, Map<String, Value> leaves) {
    List<Way> ways = new ArrayList<>(List.of(link));
    leaves.entrySet().stream()
        .filter(leaf -> leaf.getKey().matches(POINTER) && isPointer(leaf.getKey(), leaf.getValue()))
        .limit(MOST_POINTERS)
        .forEach(leaf -> ways.addAll(following(leaf.getKey(), leaf.getValue().asText())));
    ways.add(Way.of("offset"));
    ways.add(Way.of("offset").asking(Yaml.texts("offset_param", "skip")));
    ways.add(Way.of("offset").asking(Yaml.texts("offset_param", "start")));
    // To start at 1 would also work where the first page is 0, and would lose that.
    ways.add(Way.of("page").asking(Struct.of("initial_page", Value.of(0))));
    ways.add(Way.of("page"));
    return ways;
  }

  private static boolean isPointer(String path, Value value) {
    return value instanceof Value.Int
        ? path.matches("(?i).*cursor")
        : value instanceof Value.Text && !value.isBlank();
  }

  /** A {@code nextPageToken} is sent back as {@code pageToken}, or under a usual name. */
  private static List<Way> following(String path, String pointer) {
    if (pointer.matches("(?is)(https?:|/|\\?).*")) {
      return List.of(Way.of("link").reading(Yaml.texts("next_url_path", path)));
    }
    String own = path.replaceFirst(".*\\.", "");
    String bare = own.replaceFirst("^next_?(?=.)", "").replaceFirst("^Page", "page");
    Way cursor = Way.of("cursor").reading(Yaml.texts("cursor_path", path));
    return Stream.of(bare, "cursor", "after", own)
        .distinct()
        .map(param -> cursor.asking(Yaml.texts("cursor_param", param)))
        .toList();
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
    return holds(() -> !glimpse(way).outline().isNull());
  }

  private static boolean holds(BooleanSupplier trial) {
    try {
      return trial.getAsBoolean();
    } catch (LoadException e) {
      return false;
    }
  }

  /** A server may answer a wrong guess with 500, so that is retried only briefly. */
  private Glimpse glimpse(Way way) {
    return server.apply(
        Struct.builder().put("pagination", way.keys()).put("retries", Value.of(2)).build());
  }

  /** What is not an object, by its path. */
  private static Map<String, Value> leaves(Value outline) {
    Map<String, Value> leaves = new LinkedHashMap<>();
    if (outline instanceof Struct fields) {
      for (String field : fields.names()) {
        leaves(fields.get(field))
            .forEach((path, leaf) -> leaves.put(path.isEmpty() ? field : field + "." + path, leaf));
      }
    } else {
      leaves.put("", outline);
    }
    return leaves;
  }
}
