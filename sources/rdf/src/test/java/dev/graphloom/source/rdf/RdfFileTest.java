package dev.graphloom.source.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testkit.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RdfFileTest extends SourceContract {
  private static final String CONTEXT =
      "'@context':{'@vocab':'http://example.org/ns#','knows':{'@type':'@id'}}";

  @TempDir Path folder;

  @Override
  protected Given hold(List<Struct> records, Path place) throws IOException {
    Files.writeString(place.resolve("people.ttl"), Turtle.of(records));
    return new Given("{rdf_file: people.ttl, rdf_class: '" + Turtle.PERSON + "'}");
  }

  @ParameterizedTest
  @CsvSource({
    "ttl,ttl",
    "nt,nt",
    "nq,nq",
    "trig,trig",
    "rdf,rdf",
    "rdf,xml",
    "jsonld,jsonld",
    "jsonld,json"
  })
  void everySyntaxGivesTheSameRecords(String syntax, String extension) throws IOException {
    assertThat(read("a." + extension, "\ufeff" + Turtle.as(syntax, Turtle.SAMPLE)).json())
        .isEqualTo(Turtle.SAMPLE_RECORDS);
  }

  @Test
  void graphsAreReadTogetherUnlessOneIsNamed() throws IOException {
    assertThat(
            read(
                    "a.trig",
                    Turtle.PREFIXES
                        + ":g { p:a a :Person ; :n 1 } :h { p:a :n 1, 2 . p:b a :Person }")
                .json())
        .hasSize(2)
        .first()
        .asString()
        .endsWith("'n':[1,2]}");
    assertThat(
            Reading.of(
                    folder,
                    "{path: a.trig, rdf_class: '"
                        + Turtle.PERSON
                        + "', graph_uri: 'http://example.org/ns#g'}")
                .json())
        .singleElement()
        .asString()
        .endsWith("'n':1}");
  }

  @Test
  void aBlankNodeIsTheSameForEachClassOfOneFileAndNoOther() throws IOException {
    String text = Turtle.PREFIXES + "_:x a :Person ; :home [ a :Place ] .";
    Struct person = read("a.ttl", text).records().get(0);
    Reading both =
        Reading.of(
            folder,
            "[{rdf_file: a.ttl, rdf_class: '%s'}, {rdf_file: a.ttl, rdf_class: 'http://example.org/ns#Place'}]"
                .formatted(Turtle.PERSON));

    assertThat(both.records())
        .map(record -> record.get("_uri"))
        .containsExactly(person.get("_uri"), person.get("home"));
    assertThat(read("b.ttl", text).records().get(0).values())
        .doesNotContainAnyElementsOf(person.values());
  }

  @Test
  void jsonLdIsReadInBatchesThatKeepTheirBlankNodesApart() throws IOException {
    String nodes =
        IntStream.range(0, 600)
            .mapToObj(
                i -> "{'@type':'Person','name':'_:" + "x".repeat(1000) + "','knows':'_:boss'}")
            .collect(Collectors.joining(","));
    List<Struct> people =
        read(
                "a.jsonld",
                ("{'@graph':[" + nodes + ",{'@id':'_:boss','@type':'Person'}]," + CONTEXT + "}")
                    .replace('\'', '"'))
            .records();

    assertThat(people).hasSize(601);
    assertThat(people.subList(1, 601))
        .allMatch(
            person ->
                person.get("knows").equals(people.get(0).get("_uri"))
                    && person.get("name").asText().startsWith("_:xx"));
  }

  @Test
  void nothingThatAFileRefersToIsOpened() throws IOException {
    String other =
        Files.writeString(folder.resolve("other"), "{\"@context\": {}}").toUri().toString();
    assertThatThrownBy(() -> read("a.jsonld", "{\"@context\": \"" + other + "\"}"))
        .hasMessageContaining("nothing is fetched");
    assertThatThrownBy(() -> read("a.rdf", xml("<!ENTITY e SYSTEM '" + other + "'>", "&e;")))
        .hasMessageContaining("nothing else is opened");
  }

  @Test
  void entitiesAreManyAndYetBounded() throws IOException {
    assertThat(
            read("a.rdf", xml("<!ENTITY e 'x'>", "&e;".repeat(70_000)))
                .records()
                .get(0)
                .get("name")
                .asText())
        .hasSize(70_000);
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "<!ENTITY e%d '&e%d;&e%2$d;'>".formatted(i, i + 1))
            .collect(Collectors.joining());
    assertThatThrownBy(() -> read("a.rdf", xml(doubling + "<!ENTITY e40 'x'>", "&e0;")))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("a.rdf");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p:a :name \"Ad",
        "p:a :name \"Ada\"",
        "p:a :name .",
        "p:a :n (1 . 2) .",
        "p:a :n - .",
        "p:a :n 6e",
        "p:a foaf:name 1 .",
        "p:a :n 1 p:b :n 2 ."
      })
  void damageFailsTheLoadWithItsLine(String statement) {
    assertThatThrownBy(() -> read("a.ttl", Turtle.PREFIXES + statement))
        .isInstanceOf(LoadException.class)
        .hasMessageStartingWith("a.ttl, line 4: ");
  }

  @Test
  void oneStatementCannotFillTheHeapOrTheStack() throws IOException {
    assertThatThrownBy(() -> read("a.ttl", Turtle.PREFIXES + "p:a :n " + "[ :n ".repeat(100_000)))
        .hasMessageContaining("nests too deeply");
    Files.writeString(folder.resolve("a.nt"), "<a:a> <a:b> \"" + "x".repeat(500_000));
    assertThatThrownBy(
            () ->
                Reading.of(
                    folder,
                    "{rdf_file: a.nt, rdf_class: 'a:a'}",
                    Map.of(),
                    Limits.DEFAULT.withRecordBytes(100)))
        .hasMessageContaining("--max-record-bytes");
  }

  @Test
  void theClassesOfAFileAreNamedWhereOneIsMissing() throws IOException {
    assertThat(read("a.ttl", Turtle.PREFIXES + "p:a a :Robot .").notes())
        .singleElement()
        .asString()
        .endsWith("it has http://example.org/ns#Robot");
    assertThatThrownBy(() -> Reading.of(folder, "a.ttl"))
        .hasMessageContainingAll("needs an `rdf_class`", "#Robot");
  }

  @Test
  void whatAnotherFileSaysOfASubjectIsNotLostUnseen() throws IOException {
    String source = "{path: [a.ttl, b.nt], rdf_class: '" + Turtle.PERSON + "'}";
    Files.writeString(folder.resolve("a.ttl"), Turtle.PREFIXES + "p:a a :Person . _:x a :Person .");
    String others = "p:a a :Author . p:b :knows p:a . _:x :n 1 . p:c a :Person ; :n 1 .";

    Files.writeString(folder.resolve("b.nt"), Turtle.as("nt", Turtle.PREFIXES + others));
    assertThat(Reading.of(folder, source).records()).hasSize(3);

    Files.writeString(folder.resolve("b.nt"), Turtle.as("nt", Turtle.PREFIXES + "p:a :n 1 ."));
    assertThatThrownBy(() -> Reading.of(folder, source))
        .hasMessageContainingAll("a.ttl gives http://example.org/people/a", "b.nt", "join");
  }

  @Test
  void aPredicateNamedLikeOurOwnFieldsKeepsItsValue() throws IOException {
    assertThat(read("a.ttl", Turtle.PREFIXES + "p:a a :Person ; :_key 7 .").json())
        .singleElement()
        .asString()
        .endsWith("'_key':'a','http://example.org/ns#_key':7}");
  }

  @Test
  void aCollectionIsAListInItsOwnOrder() throws IOException {
    String chain = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    assertThat(read("a.ttl", Turtle.PREFIXES + "p:a a :Person ; :m () ; :n ('y' 'x' (1)) .").json())
        .singleElement()
        .asString()
        .endsWith("'m':[],'n':['y','x',[1]]}");
    assertThat(read("a.jsonld", node("'@id':'a','n':{'@list':[2,1]}")).json())
        .singleElement()
        .asString()
        .endsWith("'n':[2,1]}");
    assertThat(
            read(
                    "a.ttl",
                    Turtle.PREFIXES
                        + "p:a a :Person ; :n _:c . _:c "
                        + chain
                        + "first> 1 ; "
                        + chain
                        + "rest> _:c .")
                .records()
                .get(0)
                .get("n")
                .asText())
        .startsWith("_:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'@id':'http://e.org/New York'",
        "'@id':'part 1'",
        "'@id':'a','knows':'part 1'",
        "'@id':'a','knows':'http://e.org/a|b'",
        "'@id':'a','first name':'A'"
      })
  void jsonLdWithAMalformedIriFailsAndDropsNothing(String keys) {
    assertThatThrownBy(() -> read("a.jsonld", node(keys)))
        .hasMessageContainingAll("a.jsonld", "malformed", "%20");
  }

  @Test
  void jsonLdKeepsEveryDigitAndATextInAnyLanguage() throws IOException {
    assertThat(
            read(
                    "a.jsonld",
                    node(
                        "'@id':'a','a':0.12345678901234568,'b':123456789012345678901234,'c':5.0,'d':{'@value':'A','@language':'en_US'}"))
                .json())
        .singleElement()
        .asString()
        .endsWith("'a':0.12345678901234568,'b':123456789012345678901234,'c':5,'d':'A'}");
  }

  private static String node(String keys) {
    return ("{" + CONTEXT + ",'@type':'Person'," + keys + "}").replace('\'', '"');
  }

  @Test
  void triplesAreSortedOnDisk() throws IOException {
    List<String> subjects = new ArrayList<>();
    try (TripleSort sort = new TripleSort(1 << 17)) {
      for (int i = 0; i < 50_000; i++) {
        sort.add(new TripleSort.Triple("s" + i * 7919 % 1000, "p", Term.named("o" + i)));
      }
      sort.forEach(triple -> subjects.add(triple.subject()));
    }
    assertThat(subjects).hasSize(50_000).isSorted();
  }

  private static String xml(String entities, String name) {
    return "<!DOCTYPE r:RDF ["
        + entities
        + "]><r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='http://example.org/ns#'>"
        + "<Person r:about='#me'><name>"
        + name
        + "</name></Person></r:RDF>";
  }

  private Reading read(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content);
    return Reading.of(
        folder, "{rdf_file: " + name + ", rdf_class: '" + Turtle.PERSON + "', endpoint_url: null}");
  }
}
