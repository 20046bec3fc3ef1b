package dev.graphloom.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Guarded;
import dev.graphloom.internal.plan.Paging;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.spi.Source;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of an API, from its first page to its last. It fails unless that was the whole. */
final class Listing {
  /** A link that counts records or pages, rather than naming the record to go on from. */
  private static final Pattern BY_POSITION =
      Pattern.compile(
          "(?i)[?&/](?![^=&/]*(per|size|limit))[^=&/?]*(page|offset|skip|start)[^=&/?]*[=/]\\d{1,9}([&/?]|$)");

  private final Api api;
  private final Paging paging;
  private final URI first;
  private final Server server;
  private final PageReader reader;
  private final Map<String, String> carried = new LinkedHashMap<>();
  private final List<Page> pages = new ArrayList<>();
  private boolean byPosition;
  private String what;

  private Listing(Api api, URI first, Server server) {
    this.api = api;
    this.paging = api.paging();
    this.first = first;
    this.server = server;
    this.reader = new PageReader(api, server.secrets());
    this.byPosition =
        paging.strategy() == Paging.Strategy.OFFSET || paging.strategy() == Paging.Strategy.PAGE;
    this.what = api.describe();
  }

  /**
   * Hands over each item, with the fields that are added to it.
   *
   * @param since asks only for the records from this mark on
   */
  static void read(
      Source.Request request, @Nullable String since, BiConsumer<Value, Struct> items) {
    open(request, since, listing -> listing.read(items, Integer.MAX_VALUE));
  }

  static <T> T open(Source.Request request, @Nullable String since, Function<Listing, T> use) {
    Api api = SourceRequest.connector(request, Api.class);
    URI base = Addresses.base(Login.required(request, "BASE_URL"), request.variable("BASE_URL"));
    URI first = Addresses.join(base, api.path().actual());
    for (String name : api.params().stream().map(Api.Setting::name).distinct().toList()) {
      first = Addresses.with(first, name, valuesOf(api, name));
    }
    if (since != null && api.sinceParam() != null) {
      first = Addresses.with(first, api.sinceParam(), List.of(since));
    }
    try (Server server =
        new Server(
            base,
            Login.of(request),
            api.transport(),
            request.limits(),
            secrets(api),
            suspected(api, first))) {
      return use.apply(new Listing(api, first, server));
    }
  }

  private static List<String> valuesOf(Api api, String param) {
    return api.params().stream()
        .filter(setting -> setting.name().equals(param))
        .map(setting -> setting.value().actual())
        .toList();
  }

  private static List<String> secrets(Api api) {
    Stream<Guarded> settings =
        Stream.concat(api.params().stream(), api.headers().stream()).map(Api.Setting::value);
    return Stream.concat(Stream.of(api.path()), settings)
        .flatMap(text -> text.secrets().stream())
        .toList();
  }

  private static List<String> suspected(Api api, URI first) {
    return Stream.concat(
            api.headers().stream()
                .filter(header -> Api.isCredential(header.name()))
                .map(header -> header.value().actual().replaceFirst("^\\w+ ", "")),
            Stream.of(Objects.toString(first.getQuery(), "").split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2 && Api.isCredential(pair[0]))
                .map(pair -> pair[1]))
        .toList();
  }

  /** The {@link Body#outline} of the first answer. */
  Value outline() {
    try (Server.Answer answer = ask(at(paging.firstPlace()), 0)) {
      return server.secrets().scrub(answer.body().outline(), what);
    } catch (IOException e) {
      throw new LoadException(what + ": " + e.getMessage());
    }
  }

  /** The first page, whatever it says of others. */
  Contents firstPage() {
    URI address = at(paging.firstPlace());
    try (Server.Answer answer = ask(address, 0)) {
      return reader.read(address, answer, (item, added) -> {}).contents();
    } catch (IOException e) {
      throw new LoadException(what + ": " + e.getMessage());
    }
  }

  /** Reads at most so many pages. */
  List<Contents> read(BiConsumer<Value, Struct> items, int mostPages) {
    try {
      readPages(items, mostPages);
      if (byPosition && paging.rechecks() && pages.size() < mostPages) {
        recheck();
      }
      return pages.stream().map(Page::contents).toList();
    } catch (IOException e) {
      String message = what + ": " + e.getMessage();
      throw e instanceof Pager.Incomplete incomplete && incomplete.isPassing()
          ? Server.unavailable(message)
          : new LoadException(message);
    }
  }

  private void readPages(BiConsumer<Value, Struct> items, int mostPages) throws IOException {
    Pager pager = new Pager(paging);
    URI address = at(paging.firstPlace());
    boolean tentative = false;
    while (true) {
      Optional<Pager.Step> next;
      try (Server.Answer answer = ask(address, pages.size())) {
        if (tentative && pager.hasSeen(reader.read(address, answer, (item, added) -> {}))) {
          return;
        }
        Page page = reader.read(address, answer, items);
        pages.add(page);
        carried.putAll(page.carried());
        next =
            pager.after(
                page,
                reader.knows(Paging.Fact.NEXT_OFFSET)
                    && paging.strategy() == Paging.Strategy.OFFSET);
        if (next.isEmpty() || pages.size() == mostPages) {
          return;
        }
        address =
            paging.strategy() == Paging.Strategy.LINK
                ? linked(answer.address(), next.get().place())
                : at(next.get().place());
      } catch (Server.Refusal e) {
        if (tentative && e.fitsTheEnd()) {
          return;
        }
        throw e;
      } catch (PageReader.NoRecords e) {
        if (tentative) {
          return;
        }
        throw e;
      }
      tentative = next.get().tentative();
    }
  }

  private Server.Answer ask(URI address, int page) {
    what =
        api.describe()
            + (paging.strategy() == Paging.Strategy.SINGLE ? "" : ", page " + (page + 1));
    return server.ask(new Server.Call(what, api.method(), address, api.headers(), null));
  }

  private URI at(@Nullable String place) {
    URI address = first;
    if (place != null) {
      address = Addresses.with(address, paging.placeParam(), List.of(place));
    }
    String sizeParam = paging.sizeParam();
    if (sizeParam != null) {
      address = Addresses.with(address, sizeParam, List.of(Long.toString(paging.pageSize())));
    }
    return carrying(address);
  }

  /** A link is complete, but a server rightly leaves a key out of it. */
  private URI linked(URI page, String link) {
    URI address = server.within(what, page, link);
    byPosition |= BY_POSITION.matcher(URLDecoder.decode(address.toString(), UTF_8)).find();
    for (Api.Setting param : api.params()) {
      if ((!param.value().secrets().isEmpty() || Api.isCredential(param.name()))
          && !Addresses.has(address, param.name())) {
        address = Addresses.with(address, param.name(), valuesOf(api, param.name()));
      }
    }
    return carrying(address);
  }

  private URI carrying(URI bare) {
    URI address = bare;
    for (Map.Entry<String, String> param : carried.entrySet()) {
      address = Addresses.with(address, param.getKey(), List.of(param.getValue()));
    }
    return address;
  }

  /**
   * A record that comes or goes moves all later ones, and one of them then falls between two pages,
   * or is on both. No total shows that if another record makes up for it.
   */
  private void recheck() throws IOException {
    String advice =
        "; load when it is quiet, sort it by a key, or page by cursor. `recheck: false` takes it as it comes";
    for (int i = 0; i < pages.size() - 1; i++) {
      Page page = pages.get(i);
      if (page.size() > 0) {
        try (Server.Answer answer = ask(page.address(), i)) {
          if (!page.contents()
              .endsInPlaceIn(reader.read(page.address(), answer, (item, added) -> {}).contents())) {
            throw new Pager.Incomplete(
                "the listing changed while it was read, so records may be missing"
                    + advice
                    + (page.contents().isKeyed()
                        ? ""
                        : ", and `key` names the field that tells a changed record from another"),
                true);
          }
        }
      }
    }
    what = api.describe();
    if (pages.stream().allMatch(page -> page.contents().isKeyed())
        && Contents.hasRepeats(
            pages.stream().flatMapToLong(page -> page.contents().digests()).toArray())) {
      throw new Pager.Incomplete(
          "one record is on two pages, so the order is not steady and others may be missing"
              + advice,
          true);
    }
  }
}
