package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Guarded;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.internal.plan.Sparql;
import dev.graphloom.source.http.Addresses;
import dev.graphloom.source.http.Login;
import dev.graphloom.source.http.Server;
import dev.graphloom.spi.Source;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One reading of an endpoint. Each page starts with the last triple of the one before, which shows
 * that nothing has shifted, and the count shows that the server has held nothing back.
 */
final class SparqlEndpoint {
  private static final List<Api.Setting> HEADERS =
      List.of(new Api.Setting("Accept", Guarded.open("application/sparql-results+json")));

  private final Sparql connector;
  private final URI address;
  private final Server server;
  private final Subjects subjects;
  private final Source.Output output;
  private final Set<String> blanksOnPage = new HashSet<>();
  private @Nullable Struct last;
  private boolean overlaps;
  private long triples;
  private long blankSubjects;
  private long blankObjects;

  private SparqlEndpoint(
      Sparql connector, URI address, Server server, Subjects subjects, Source.Output output) {
    this.connector = connector;
    this.address = address;
    this.server = server;
    this.subjects = subjects;
    this.output = output;
  }

  static void read(Source.Request request, Source.Output output) {
    Sparql connector = SourceRequest.connector(request, Sparql.class);
    URI address = Addresses.base(connector.endpoint().actual(), "`endpoint_url`");
    try (Server server =
            new Server(
                address,
                login(request, connector, address),
                connector.transport(),
                request.limits(),
                connector.endpoint().secrets(),
                List.of());
        Subjects subjects = new Subjects(new TripleSort(), request.limits())) {
      new SparqlEndpoint(connector, address, server, subjects, output).read();
    } catch (IOException e) {
      throw new LoadException(connector.describe() + ": " + Disk.reason(e));
    }
  }

  /** Credentials that are meant for an API elsewhere do not go to this endpoint. */
  private static Login login(Source.Request request, Sparql connector, URI address) {
    if (connector.label().isEmpty()) {
      return Login.NONE;
    }
    String variable = request.variable("BASE_URL");
    Optional<URI> meant =
        Login.setting(request, "BASE_URL").map(base -> Addresses.base(base, variable));
    if (meant.isPresent() && !Addresses.origin(meant.get()).equals(Addresses.origin(address))) {
      throw new LoadException(
          "%s: the credentials of `%s` are for the server in %s; give the endpoint another `conn_proxy`, or none"
              .formatted(connector.describe(), connector.label(), variable));
    }
    return Login.of(request);
  }

  private void read() throws IOException {
    SparqlQuery query = SparqlQuery.of(connector);
    List<String> counts = new ArrayList<>();
    ask(query.count(), row -> counts.add(text(row.get("n"), "value")));
    if (counts.size() != 1 || !counts.get(0).matches("\\d{1,18}")) {
      throw new IOException("the endpoint does not count the triples");
    }
    long stated = Long.parseLong(counts.get(0));
    long before;
    do {
      before = triples;
      overlaps = triples > 0;
      blanksOnPage.clear();
      ask(
          query.page(overlaps ? triples - 1 : 0, connector.pageSize() + (overlaps ? 1 : 0)),
          this::take);
      if (overlaps || triples > stated) {
        throw changed();
      }
    } while (triples > before);
    if (triples < stated) {
      throw Server.unavailable(
          "%s: the endpoint counts %s and gives %s; it changed meanwhile, or it limits its answers"
              .formatted(
                  connector.describe(),
                  Printable.count(stated, "triple"),
                  Printable.count(triples)));
    }
    if (blankObjects > 0) {
      readBlankObjects(query);
    }
    if (triples == 0 && connector.query() == null) {
      refuseMistypedClass();
    }
    finish(subjects.writeTo(output));
  }

  private void refuseMistypedClass() throws IOException {
    NearClass near = new NearClass(connector.rdfClass());
    ask(SparqlQuery.someClasses(connector), row -> near.see(text(row.get("o"), "value")));
    Optional<String> advice = near.advice();
    if (advice.isPresent()) {
      throw new LoadException(
          "%s: %s; if that is meant, ask for them with `sparql_query`"
              .formatted(connector.describe(), advice.get()));
    }
  }

  /** Only within one answer does a label show that two triples have the same blank node. */
  private void readBlankObjects(SparqlQuery query) throws IOException {
    BlankObjects blanks = new BlankObjects();
    ask(
        query.blankObjects(),
        row ->
            blanks.add(
                text(row.get("s"), "value"),
                text(row.get("p"), "value"),
                text(row.get("o"), "value")));
    if (blanks.triples() != blankObjects) {
      throw Server.unavailable(
          "%s: the endpoint has %s with a blank object, and gives %s of them in one answer; it changed meanwhile, or it limits its answers. Then add FILTER(!isBlank(?o)) to a `sparql_query`, or load a dump"
              .formatted(
                  connector.describe(),
                  Printable.count(blankObjects, "triple"),
                  Printable.count(blanks.triples())));
    }
    blanks.addTo(subjects);
  }

  /** The label of a blank node holds within one answer, so nothing could refer to its record. */
  private void finish(long rows) {
    for (long row = rows + 1; row <= rows + blankSubjects; row++) {
      output.reject(
          row,
          "blank-node",
          "the subject is a blank node, which an endpoint names anew in each answer; give it an IRI in `sparql_query`, or load a dump",
          "",
          Struct.EMPTY);
    }
    if (triples == 0) {
      output.note(1, "an endpoint gives no subjects; check `rdf_class` and `graph_uri`");
    }
  }

  private void take(Struct row) {
    Struct comparable =
        row.withValues(
            row.values().stream()
                .map(node -> isBlank(node) ? Value.NULL : node)
                .toArray(Value[]::new));
    Value subject = row.get("s");
    if (overlaps) {
      if (!comparable.equals(last)) {
        throw changed();
      }
      overlaps = false;
      if (isBlank(subject)) {
        blanksOnPage.add(text(subject, "value"));
      }
      return;
    }
    if (isBlank(subject)) {
      blankSubjects += blanksOnPage.add(text(subject, "value")) ? 1 : 0;
    } else {
      add(row, last == null || !last.get("s").equals(subject));
    }
    last = comparable;
    triples++;
  }

  private void add(Struct row, boolean first) {
    String subject = text(row.get("s"), "value");
    if (subject.isEmpty() || (row.has("o") && !row.has("p"))) {
      throw new LoadException(connector.describe() + ": `sparql_query` must select ?s ?p ?o");
    }
    if (first) {
      subjects.choose(subject);
    }
    Value object = row.get("o");
    blankObjects += isBlank(object) ? 1 : 0;
    if (!object.isNull() && !isBlank(object)) {
      subjects.add(subject, text(row.get("p"), "value"), term(object));
    }
  }

  private static Term term(Value node) {
    String datatype = text(node, "datatype");
    String language = text(node, "xml:lang");
    return text(node, "type").endsWith("literal")
        ? Term.literal(
            text(node, "value"),
            datatype.isEmpty() ? null : datatype,
            language.isEmpty() ? null : language)
        : Term.named(text(node, "value"));
  }

  private static boolean isBlank(Value node) {
    return text(node, "type").equals("bnode");
  }

  private static String text(Value node, String key) {
    return node instanceof Struct fields && !fields.get(key).isNull()
        ? fields.get(key).asText()
        : "";
  }

  private LoadException changed() {
    return Server.unavailable(
        connector.describe()
            + ": the triples changed while they were read, or do not come in a steady order; load when the endpoint is quiet");
  }

  private void ask(String query, Consumer<Struct> rows) throws IOException {
    String form = "query=" + Addresses.encode(query);
    String graph = connector.graph();
    if (graph != null && connector.query() != null) {
      form +=
          "&default-graph-uri="
              + Addresses.encode(graph)
              + "&named-graph-uri="
              + Addresses.encode(graph);
    }
    try (Server.Answer answer =
        server.ask(new Server.Call(connector.describe(), "POST", address, HEADERS, form))) {
      if (!answer
          .body()
          .forEach(
              "results.bindings",
              row -> rows.accept(row instanceof Struct fields ? scrubbed(fields) : Struct.EMPTY))) {
        throw new IOException("the answer is not that of a SPARQL endpoint");
      }
    }
  }

  /** The rest of a node is the protocol's own words. */
  private Struct scrubbed(Struct row) {
    Struct.Builder scrubbed = row.toBuilder();
    for (String name : List.of("s", "p", "o")) {
      if (row.get(name) instanceof Struct node && !isBlank(node)) {
        Value value = server.secrets().scrub(node.get("value"), connector.describe());
        scrubbed.put(name, node.toBuilder().put("value", value).build());
      }
    }
    return scrubbed.build();
  }
}
