package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.testkit.MemoryStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.query.ResultSetFormatter;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drafts from APIs and SPARQL endpoints, and loads each draft as it is. */
@Tag("slow")
class InitServicesTest {
  private static final int ALL = 25;

  private final List<Asked> asked = new CopyOnWriteArrayList<>();

  @TempDir Path folder;
  private HttpServer server;
  private String origin;

  /** JSON, which may have single quotes, or a status. */
  private volatile Function<Asked, String> answers;

  private record Asked(Map<String, String> params, HttpExchange exchange) {
    int number(String name, int otherwise) {
      return Integer.parseInt(params.getOrDefault(name, "" + otherwise));
    }

    /** This server gives at most ten. */
    int size(String name) {
      return Math.min(10, number(name, 10));
    }

    String login() {
      return exchange.getRequestHeaders().getFirst("Authorization");
    }
  }

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  static Stream<Arguments> listings() {
    return Stream.of(
        listing("{strategy: offset}", to -> things(to.number("offset", 0), to.size("limit"))),
        listing(
            "offset_param: skip",
            to ->
                "{'total': 25, 'things': %s}"
                    .formatted(things(to.number("skip", 0), to.size("limit")))),
        listing("{strategy: page}", to -> things(10 * (Math.max(1, to.number("page", 1)) - 1), 10)),
        listing(
            "initial_page: 0",
            to -> "{'data': {'rows': %s}}".formatted(things(10 * to.number("page", 0), 10))),
        listing(
            "cursor_param: pageToken",
            to -> {
              int from = to.number("pageToken", 0);
              String next = from + 10 < ALL ? ", 'nextPageToken': '" + (from + 10) + "'" : "";
              return "{'errors': [], 'items': " + things(from, 10) + next + "}";
            }),
        listing(
            "next_url_path: links.next",
            to -> {
              int from = to.number("from", 0);
              String next = from + 10 < ALL ? "'?from=" + (from + 10) + "'" : "null";
              return "{'included': [{}], 'data': %s, 'links': {'next': %s}}"
                  .formatted(things(from, 10), next);
            }),
        listing(
            "{strategy: link, limit_param: null}",
            to -> {
              int from = to.number("from", 0);
              if (from + 10 < ALL) {
                String link = "<?from=" + (from + 10) + ">; rel=next";
                to.exchange().getResponseHeaders().set("Link", link);
              }
              return to.number("limit", 0) > 50 ? "400" : things(from, 10);
            }),
        listing(
            "cursor_param: starting_after",
            to -> {
              int from = to.number("starting_after", -1) + 1;
              return "{'has_more': %s, 'data': %s}"
                  .formatted(from + to.size("limit") < ALL, things(from, to.size("limit")));
            }),
        // Here `after` is a time, and `start` a page's number.
        listing(
            "cursor_param: since_id",
            to -> {
              int from = to.number("since_id", -1) + 1 + to.number("start", 0) * to.size("limit");
              return to.params().containsKey("after") ? "[]" : things(from, to.size("limit"));
            }),
        listing(
            "cursor_param: offset",
            to -> {
              int from = Integer.parseInt(to.params().getOrDefault("offset", "at0").substring(2));
              String next = from + 10 < ALL ? ", 'offset': 'at" + (from + 10) + "'" : "";
              return "{'records': " + things(from, 10) + next + "}";
            }),
        listing(
            "check that one is all", to -> "{'has_more': false, 'data': " + things(0, ALL) + "}"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listings")
  void findsHowAListingIsPaged(String drafted, Function<Asked, String> listing) throws IOException {
    answers = listing;

    Drafted things =
        Drafted.from(
            new Shop(folder), origin + "/v1/things/", Map.of(), Map.of("API_BASE_URL", origin));

    assertThat(things.census()).containsExactlyInAnyOrder("Thing 25", "Thing-PARENT->Thing 24");
    assertThat(things.manifest())
        .contains(drafted, "path: /v1/things/", "API_BASE_URL=" + origin, "API_TOKEN");
  }

  @Test
  void readsOnlyTheStartOfAnEndlessListing() {
    answers =
        to ->
            IntStream.range(0, to.number("limit", 10))
                .mapToObj(i -> "{'id': " + (to.number("offset", 0) + i) + "}")
                .toList()
                .toString();

    assertThat(Shop.run("init", origin + "/things").exits(0).out())
        .contains("a sample of 1,000 records");
    assertThat(asked).hasSizeLessThan(25);
  }

  @Test
  void refusesAListingThatItCannotFollow() {
    answers = to -> "{'has_more': true, 'data': " + things(0, 10) + "}";

    assertThat(Shop.run("init", origin + "/things").exits(1).err()).contains("more follows");
  }

  /** Neither says that it goes on. One gives a round number, and the other takes a limit. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatMayBeAFirstPageStopsTheDraftedLoad(boolean round) {
    answers = to -> things(to.number("p", 0), round ? 10 : Math.min(7, to.number("limit", 7)));

    String draft = Shop.run("init", origin + "/things").exits(1).out();

    assertThat(draft).contains("does not load yet", "looks like one page");
    assertThatThrownBy(() -> load(draft)).hasMessageContaining("the first page is full");
    assertThat(load(draft.replaceFirst(", page_size: \\d+", "")).recordsRead())
        .isEqualTo(round ? 10 : 7);
  }

  @Test
  void anOddNumberOfRecordsPassesWithANote() {
    answers = to -> things(0, 7);
    assertThat(Shop.run("init", origin + "/things").exits(0).out())
        .contains("check that one is all", "{strategy: single}");
  }

  private Ledger load(String manifest) {
    return Graphloom.load(Manifest.parse(manifest))
        .withEnvironment(Map.of("API_BASE_URL", origin))
        .withRunFolder(folder.resolve(UUID.randomUUID().toString()))
        .to(MemoryStore.target())
        .run();
  }

  @Test
  void secretsStayOutOfTheDraftAndOfMessages() throws IOException {
    String address = origin + "/sesame/things?state=open&api_key=sesame%2F1&who=sesame-2";
    Map<String, String> login = Map.of("API_BASE_URL", origin + "/sesame", "API_TOKEN", "sesame-3");
    answers = to -> things(to.number("offset", 0), to.size("limit"));

    Drafted things =
        Drafted.from(
            new Shop(folder), address, login, login, "api_key", "sesame/1", "who", "sesame-2");

    assertThat(things.census()).contains("Thing 25");
    assertThat(things.manifest())
        .contains("api_key: {secret: true}", "who: {secret: false}", "state: open")
        .doesNotContain("sesame");
    assertThat(asked).map(Asked::login).containsOnly("Bearer sesame-3");
    assertThat(asked).map(to -> to.params().get("api_key")).containsOnly("sesame/1");

    answers = to -> "{'error': '" + to.params() + "'}";
    assertThat(Shop.run("init", address.replace("/sesame", "")).exits(1).err())
        .contains("state=open")
        .doesNotContain("sesame");
  }

  @Test
  void aLoginGoesOnlyToItsBase() {
    answers = to -> "401";
    Map<String, String> login = Map.of("API_TOKEN", "sesame");

    assertThatThrownBy(() -> Drafted.from(new Shop(folder), origin + "/things", login, login))
        .hasMessageContaining("set API_BASE_URL");
    assertThat(asked).map(Asked::login).containsOnlyNulls();
  }

  @Test
  void eachClassOfAnEndpointIsASource() throws IOException {
    serve(InitFormatsTest.STAFF + "[] a :Company .");
    Map<String, String> login = Map.of("API_BASE_URL", origin, "API_TOKEN", "sesame-of-the-base");
    String key = "sesame-of-the-address";

    Drafted staff =
        Drafted.from(
            new Shop(folder), origin + "/ds/sparql?token=" + key, login, login, "token", key);

    assertThat(staff.census()).containsExactlyInAnyOrder(InitFormatsTest.STAFF_CENSUS);
    assertThat(staff.manifest()).contains("not loaded: its blank nodes").doesNotContain("sesame");
    assertThat(asked).map(Asked::login).containsOnly("Bearer sesame-of-the-base");
  }

  @Test
  void anEndpointIsAskedOnlyForItsFirstSubjects() throws IOException {
    serve(InitFormatsTest.STAFF);
    Shop shop = new Shop(folder);

    assertThat(Shop.run("init", origin + "/query", "--sample=1").exits(0).out())
        .contains("the first 1 record of the class Person");
    assertThat(asked)
        .map(to -> to.params().get("query"))
        .filteredOn(query -> query.contains("#Person"))
        .allMatch(query -> query.contains("LIMIT 2 }"));
    assertThat(Drafted.from(shop, origin + "/query").census())
        .containsExactlyInAnyOrder(InitFormatsTest.STAFF_CENSUS);
  }

  @Test
  void aManifestInGraFlosFormReadsAnApiAndAnEndpoint() {
    serve(InitFormatsTest.STAFF);
    Function<Asked, String> endpoint = answers;
    answers =
        to ->
            to.params().containsKey("query")
                ? endpoint.apply(to)
                : "{'count': 25, 'results': %s}".formatted(things(to.number("offset", 0), 10));

    Ledger ledger =
        load(
            """
            schema:
              metadata: {name: mixed}
              graph:
                vertex_config:
                  vertices:
                    - {name: thing, identity: [id], properties: [id, origin]}
                    - {name: person, identity: [_key], properties: [_key, name]}
                edge_config: {edges: []}
            ingestion_model:
              resources:
                - {name: things, pipeline: [{vertex: thing}]}
                - {name: people, pipeline: [{vertex: person}]}
            bindings:
              connectors:
                - name: listing
                  path: /things
                  row_annotations: {origin: api}
                  pagination:
                    request: {strategy: offset, page_size: 100}
                    response: {records_path: results, total_count_path: count}
                - {name: staff, rdf_class: "http://example.org/ns#Person", endpoint_url: "%s/sparql"}
              resource_connector:
                - {resource: things, connector: listing}
                - {resource: people, connector: staff}
              connector_connection:
                - {connector: listing, conn_proxy: api}
            """
                .formatted(origin));

    assertThat(List.of(ledger.recordsRead(), ledger.recordsRejected())).containsExactly(28L, 0L);
  }

  private void serve(String turtle) {
    Model model = RDFParser.fromString(turtle, Lang.TURTLE).toModel();
    answers =
        to -> {
          try (QueryExecution query = QueryExecution.create(to.params().get("query"), model)) {
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            ResultSetFormatter.outputAsJSON(json, query.execSelect());
            return json.toString(UTF_8);
          }
        };
  }

  private static Arguments listing(String drafted, Function<Asked, String> answers) {
    return Arguments.of(drafted, answers);
  }

  private static String things(int from, int count) {
    return IntStream.range(from, Math.min(ALL, from + count))
        .mapToObj(id -> "{'id': %s, 'parent_id': %s}".formatted(id, id == 0 ? "null" : "0"))
        .toList()
        .toString();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Map<String, String> params = new HashMap<>();
    Stream.of(
            (Objects.toString(exchange.getRequestURI().getRawQuery(), "") + "&" + form).split("&"))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> params.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
    Asked request = new Asked(params, exchange);
    asked.add(request);
    String answer = answers.apply(request);
    byte[] body = answer.replace('\'', '"').getBytes(UTF_8);
    exchange.sendResponseHeaders(
        answer.matches("\\d+") ? Integer.parseInt(answer) : 200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
