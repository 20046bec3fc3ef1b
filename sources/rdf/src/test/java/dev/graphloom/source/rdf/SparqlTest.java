package dev.graphloom.source.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testkit.SourceContract;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads a real Fuseki. */
@Tag("slow")
class SparqlTest extends SourceContract {
  private static final DatasetGraph DATA = DatasetGraphFactory.createTxnMem();
  private static final String OF_PEOPLE = "rdf_class: '" + Turtle.PERSON + "', ";

  private static FusekiServer fuseki;
  private static volatile UnaryOperator<String> beforeQuery;
  private static volatile String authorization;

  @BeforeAll
  static void start() {
    Filter meddler =
        (request, response, chain) -> {
          HttpServletRequest asked = (HttpServletRequest) request;
          authorization = asked.getHeader("Authorization");
          String query = beforeQuery.apply(asked.getParameter("query"));
          chain.doFilter(
              new HttpServletRequestWrapper(asked) {
                @Override
                public String getParameter(String name) {
                  return name.equals("query") ? query : super.getParameter(name);
                }
              },
              response);
        };
    fuseki =
        FusekiServer.create()
            .loopback(true)
            .port(0)
            .add("/ds", DATA)
            .addFilter("/*", meddler)
            .build()
            .start();
  }

  @AfterAll
  static void stop() {
    fuseki.stop();
  }

  @Override
  protected Given hold(List<Struct> records, Path folder) {
    serve(Turtle.of(records));
    return new Given(source(OF_PEOPLE + "page_size: 40"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 1000})
  void givesTheRecordsThatAFileGives(int pageSize) {
    serve(Turtle.SAMPLE);
    assertThat(read(OF_PEOPLE + "page_size: " + pageSize).json()).isEqualTo(Turtle.SAMPLE_RECORDS);
  }

  @Test
  void aMistypedClassFailsAndAnEmptyOneDoesNot() {
    serve(Turtle.PREFIXES + "p:a a :person .");
    assertThatThrownBy(() -> read(OF_PEOPLE + "page_size: 9"))
        .hasMessageContaining("some have http://example.org/ns#person");

    serve(Turtle.PREFIXES + "p:a a :Robot .");
    assertThat(read(OF_PEOPLE + "page_size: 9").records()).isEmpty();
  }

  @Test
  void aGraphOrAQueryChoosesTheTriples() {
    serve(Turtle.PREFIXES + "p:a a :Person ; :n 1 . :g { p:b a :Person ; :n 2 ; :m 3 }");
    String graph = "graph_uri: 'http://example.org/ns#g', ";
    String query =
        "sparql_query: \"PREFIX : <http://example.org/ns#> # no SELECT {\\nselect ?s ?p ?o %s { ?s ?p ?o FILTER(?p = :n) } LIMIT 5 # end\"";

    assertThat(read(OF_PEOPLE + graph).json())
        .singleElement()
        .asString()
        .endsWith("'_key':'b','m':3,'n':2}");
    assertThat(read(query.formatted("")).json())
        .singleElement()
        .asString()
        .endsWith("'_key':'a','n':1}");
    assertThat(read(query.formatted("FROM :g WHERE")).json())
        .isEqualTo(read(graph + query.formatted("")).json())
        .singleElement()
        .asString()
        .endsWith("'_key':'b','n':2}");
    assertThatThrownBy(() -> read("sparql_query: 'SELECT ?x { ?x ?y ?z }'"))
        .hasMessageContaining("must select ?s ?p ?o");
    assertThatThrownBy(() -> read("sparql_query: 'SELECT ?s { ?s }'"))
        .hasMessageContaining("answers 400");
  }

  @Test
  void aCappedAnswerIsPagedAndACappedListingFails() {
    serve(Turtle.SAMPLE);
    beforeQuery = query -> query.replaceFirst("LIMIT \\d+", "LIMIT 3");
    assertThat(read(OF_PEOPLE).json()).isEqualTo(Turtle.SAMPLE_RECORDS);

    beforeQuery =
        query ->
            query.replaceFirst("LIMIT \\d+", query.endsWith("OFFSET 0") ? "LIMIT 3" : "LIMIT 1");
    assertThatThrownBy(() -> read(OF_PEOPLE)).hasMessageContaining("and gives 3");
  }

  @Test
  void triplesThatShiftFailThoughTheirCountStays() {
    serve(Turtle.PREFIXES + "p:a a :Person . p:b a :Person . p:c a :Person . p:d a :Person .");
    beforeQuery =
        query -> {
          if (query.endsWith("OFFSET 1")) {
            serve(
                Turtle.PREFIXES
                    + "p:b a :Person . p:c a :Person . p:d a :Person . p:e a :Person .");
          }
          return query;
        };
    assertThatThrownBy(() -> read(OF_PEOPLE + "page_size: 2"))
        .isInstanceOf(ChangeLog.Unavailable.class)
        .hasMessageContaining("changed");
  }

  @Test
  void blankNodesAreAccountedFor() {
    serve(
        Turtle.PREFIXES
            + "p:a a :Person ; :home _:x ; :car [], [] . p:b a :Person ; :home _:x ."
            + " [] a :Person ; :n 1, [] . [] a :Person ; :n 3 .");
    Reading reading = read(OF_PEOPLE + "page_size: 2");

    Struct first = reading.records().get(0);
    assertThat(first.get("home").asText()).startsWith("_:");
    assertThat(reading.records().get(1).get("home")).isEqualTo(first.get("home"));
    assertThat(((Value.Items) first.get("car")).values())
        .hasSize(2)
        .doesNotHaveDuplicates()
        .doesNotContain(first.get("home"));
    assertThat(read(OF_PEOPLE).json()).isEqualTo(reading.json());
    assertThat(reading.rejects())
        .map(Reading.Rejected::cause)
        .containsExactly("blank-node", "blank-node");

    beforeQuery = query -> query.contains("isBlank") ? query + " LIMIT 3" : query;
    assertThatThrownBy(() -> read(OF_PEOPLE)).hasMessageContaining("4 triples with a blank object");
  }

  @Test
  void credentialsGoOnlyWhereTheyAreMeant() {
    serve(Turtle.SAMPLE);
    String source = source(OF_PEOPLE + "conn_proxy: kb");
    Reading.of(Path.of("."), source, Map.of("KB_TOKEN", "t0"), Limits.DEFAULT);
    assertThat(authorization).isEqualTo("Bearer t0");

    Map<String, String> elsewhere =
        Map.of("KB_TOKEN", "t1", "KB_BASE_URL", fuseki.serverURL().replace("http:", "https:"));
    assertThatThrownBy(() -> Reading.of(Path.of("."), source, elsewhere, Limits.DEFAULT))
        .hasMessageContaining("KB_BASE_URL");
    assertThat(authorization).isEqualTo("Bearer t0");
  }

  private static void serve(String trig) {
    beforeQuery = query -> query;
    DATA.executeWrite(
        () -> {
          DATA.clear();
          DATA.addAll(Turtle.parse(trig));
        });
  }

  private static String source(String keys) {
    return "{endpoint_url: '" + fuseki.datasetURL("/ds") + "/sparql', " + keys + "}";
  }

  private static Reading read(String keys) {
    return Reading.of(Path.of("."), source(keys));
  }
}
