package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.sources.WebServer;
import dev.graphloom.internal.expand.GeneratedIds;
import dev.graphloom.testkit.Night;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load that would leave out what its manifest asks for stops, and one that would not passes. */
class QuietLossTest {
  private static final String CALLING =
      """
      sources:
        rows:
          path: rows.jsonl
          steps: [{call: {module: builtins, foo: int, input: n}}]
      vertices: {Thing: {identity: id, properties: [n]}}
      """;

  private static final String VISITS =
      "{sources: {rows: rows.jsonl}, vertices: {Visit: {identity: id, assigned: true, properties: [a, b]}}}";

  @TempDir Path folder;

  @Test
  void aCallThatFailsOnMostOfItsValues() {
    IntFunction<String> row = i -> "{'id':%d,'n':'%s'}".formatted(i, i == 0 ? "7" : "x");
    shop(CALLING, 20, row).load("--dry-run").exits(0);
    Shop shop = shop(CALLING, 21, row);

    assertThat(told(shop.load().exits(1)))
        .contains("builtins.int on line 4", "20 of its 21 values", "tolerate_transform_errors");
    shop.edit("manifest.yaml", "    steps", "    tolerate_transform_errors: true\n    steps")
        .load()
        .exits(0);
    assertThat(shop.graph()).hasSize(21).filteredOn(line -> line.contains("\"n\"")).hasSize(1);
  }

  @Test
  void aCallThatFailsAsOftenAsRecordsMayBeRejected() {
    IntFunction<Shop> failing =
        bad -> shop(CALLING, 500, i -> "{'id':%d,'n':'%s'}".formatted(i, i < bad ? "x" : "7"));

    assertThat(told(failing.apply(101).load().exits(1))).contains("101 of its 500 values");
    failing.apply(100).load().exits(0);
  }

  @Test
  void aRecordThatGivesAGeneratedIdNamesThatVertex() {
    Shop shop = loadOneVisit();
    String id = firstId(shop);

    shop(VISITS, 3, i -> i < 2 ? "{'a':1}" : "{'id':'" + id + "','b':2}").load().exits(0);

    assertThat(shop.graph())
        .hasSize(2)
        .filteredOn(line -> line.contains(id))
        .singleElement()
        .asString()
        .contains("\"a\"", "\"b\"");
  }

  @Test
  void aRecordThatGivesTheIdOfALaterCopyStopsTheLoad() {
    Shop shop = loadOneVisit();
    String id = GeneratedIds.ofCopy(firstId(shop), 1);
    IntFunction<String> row = i -> i == 0 ? "{'id':'" + id + "','b':2}" : "{'a':1}";

    shop(VISITS, 2, row).load().exits(0);
    assertThat(told(shop(VISITS, 3, row).load().exits(1)))
        .contains("a later one of several equal", id);
    assertThat(shop.graph()).hasSize(2);
  }

  @Test
  void aCallOnASparseFieldPasses() {
    List<String> values = List.of("''", "null", "''", "'7'");

    shop(CALLING, 40, i -> "{'id':%d,'n':%s}".formatted(i, values.get(i % 4))).load().exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Tag: {identity: tagId}}                                          | tagId  | vertex: Tag
          Tag: {identity: code, properties: [label]}}                      | code   | vertex: Tag
          Tag: {identity: {code: {field: part.cod}}, properties: [label]}} | part.cod | vertex: Tag
          Tag: {hash_identity_properties: [label, tag_di]}}                | tag_di | vertex: Tag
          Tag: {each: rows.prat, identity: code}}                          | prat   | vertex: Tag
          Tag: {each: rows.part, identity: name}}                          | name   | vertex: Tag
          Tag: {identity: label}}, edges: {Thing -OF-> Tag: {to_key: tagid}} | tagid | edge: OF
          """)
  void aKeyThatNoRecordHas(String types, String field, String selector) {
    String manifest = "{sources: {rows: rows.jsonl}, vertices: {Thing: {identity: id}, " + types;
    IntFunction<String> row =
        i -> "{'id':%d,'tag_id':1,'label':'a','part':{'code':2}}".formatted(i);
    Shop shop = shop(manifest + "}", 20, row);
    String waiver = "{" + selector + ", count: {min: 0}}";

    assertThat(told(shop.load().exits(1))).contains("has the field `" + field + "`", waiver);
    shop.load("--max-rows", "20").exits(0);
    shop.with("manifest.yaml", manifest + ", expect: [" + waiver + "]}").load().exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          properties: [emial]}}                                               | emial     | vertex: Thing
          properties: [emial: {default: none}]}}                              | emial     | vertex: Thing
          properties: [town: {field: home.twon}]}}                            | home.twon | vertex: Thing
          properties: [total: {value: id * prcie}]}}                          | prcie     | vertex: Thing
          when: prcie == null}}                                               | prcie     | vertex: Thing
          other_fields: {of: hoem}}}                                          | hoem      | vertex: Thing
          other_fields: {except: [home, emial]}}}                             | emial     | vertex: Thing
          other_fields: {of: home, except: [twon]}}}                          | home.twon | vertex: Thing
          }}, edges: {Thing -OF-> Thing: {to_key: id, properties: [prices]}}  | prices    | edge: OF
          """)
  void aMistypedFieldThatIsNoKey(String rest, String field, String selector) {
    String manifest = "{sources: {rows: rows.jsonl}, vertices: {Thing: {identity: id, " + rest;
    Shop shop =
        shop(
            manifest + ", expect: [{" + selector + ", count: {min: 1}}]}",
            2,
            i -> "{'id':%d,'email':'a','price':2,'home':{'town':'Ely'}}".formatted(i));
    String waiver = "{" + selector + ", count: {min: 0}}";

    assertThat(told(shop.load().exits(1))).contains("has the field `" + field + "`", waiver);
    shop.with("manifest.yaml", manifest + ", expect: [" + waiver + "]}").load().exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          where: statsu == "open"                                      | statsu
          where: home.twon != "Ely"                                    | home.twon
          record_key: id, deleted_when: statsu == "gone"               | statsu
          steps: [{vertex_router: {type_field: statsu}}]               | statsu
          steps: [{edge: {from: Thing, to: Tag, relation: OF, properties: [statsu]}}] | statsu
          """)
  void aMistypedFieldOfASource(String keys, String field) {
    String manifest =
        "{sources: {rows: {path: rows.jsonl, %s}}, vertices: {Thing: {identity: id}, Tag: {identity: tag}}, edges: {Thing -OF-> Tag: {}}}"
            .formatted(keys);
    Shop shop =
        shop(
            manifest,
            2,
            i -> "{'id':%d,'tag':1,'status':'Thing','home':{'town':'Ely'}}".formatted(i));

    assertThat(told(shop.load().exits(1))).contains("has the field `" + field + "`");
    shop.with("manifest.yaml", manifest.replace("statsu", "status").replace("twon", "town"))
        .load()
        .exits(0);
  }

  @Test
  void namesThatAreAlikeOnPurposePass() {
    String manifest =
        """
        sources: {rows: {path: rows.jsonl, where: gone == null}}
        vertices:
          Thing:
            identity: id
            properties:
              town: {value: 'home.town != null ? home.town : home["Town"]'}
              first name: {value: 'this["first name"].trim()'}
            other_fields: {except: [note, notes]}
        """;
    shop(
            manifest,
            2,
            i -> "{'id':%d,'notes':'n','first name':' A','home':{'Town':'Ely'}}".formatted(i))
        .load()
        .exits(0);
  }

  @Test
  void aFlagThatIsTextIsNotTakenForFalse() {
    Shop shop =
        shop(
            "{sources: {rows: {path: rows.jsonl, where: gone != true}}, vertices: {Thing: {identity: id}}}",
            2,
            i -> "{'id':%d,'gone':'%s'}".formatted(i, i == 0));

    shop.load().exits(3);
    assertThat(shop.graph()).hasSize(1);
  }

  @Test
  void aMistypedNameAmongTheFieldsToKeep() {
    Shop shop =
        Shop.in(folder)
            .edit(
                "manifest.yaml",
                "- vertex: customer",
                "- {vertex: customer, keep_fields: [id, nmae]}");

    assertThat(told(shop.load().exits(1))).contains("no property `nmae` to keep");
    shop.edit("manifest.yaml", "nmae", "remark").load().exits(0);
  }

  @Test
  void optionalKeysThatAPartOfTheDataLacksPass() {
    String manifest =
        """
        sources: {rows: rows.jsonl}
        vertices:
          Thing: {identity: id, properties: [line1]}
          Boss: {identity: {id: {field: boss}}}
          Line: {identity: line2}
          Note: {each: rows.notes, identity: text}
        edges: {Thing -OF-> Thing: {to_key: owner}}
        """;

    shop(manifest, 30, i -> "{'id':%d,'line1':'a','line3':'b'}".formatted(i)).load().exits(0);
    shop(manifest, 0, i -> "").load().exits(0);
  }

  @Test
  void aKeyIsNotBlamedForEmptyObjectsOrForAnotherSourcesBlanks() {
    String manifest =
        """
        sources: {rows: rows.jsonl, reviews: reviews.jsonl}
        vertices:
          Thing: [{each: rows, identity: id, properties: [n]}, {each: reviews, identity: {id: {field: reviewer}}}]
          Coupon: {each: rows.coupon, identity: code}
        """;

    shop(manifest, 30, i -> "{'id':%s,'n':1,'coupon':{}}".formatted(i < 5 ? i : null))
        .with("reviews.jsonl", "{\"stars\": 5}")
        .load()
        .exits(0);
  }

  @Test
  void anElementOfTextGetsItsDefaultsOnlyWhereTheManifestLooksIntoIt() {
    Shop shop =
        new Shop(folder)
            .with(
                "rows.xml",
                """
                <!DOCTYPE all [<!ATTLIST title type CDATA "main"> <!ATTLIST price unit CDATA "EUR">]>
                <all><book type="novel"><title>T</title><price>9</price></book></all>
                """)
            .with(
                "manifest.yaml",
                """
                sources: {rows: rows.xml}
                vertices: {Book: {identity: title, properties: [type, unit: {field: price.unit}]}}
                """);

    shop.load().exits(0);

    assertThat(shop.graph()).singleElement().asString().contains("\"T\"", "novel", "EUR");
  }

  @Test
  void aMistypedRdfClassButNotOneThatIsAbsent() {
    String manifest =
        """
        sources: {things: {rdf_file: a.ttl, rdf_class: "https://example.org/%s"}}
        vertices: {Thing: {identity: _uri}}
        """;
    Shop shop = new Shop(folder).with("a.ttl", "<a:nut> a <http://example.org/Part> .");

    assertThat(told(shop.with("manifest.yaml", manifest.formatted("Part")).load().exits(1)))
        .contains("some have http://example.org/Part", "{vertex: Thing, count: {min: 0}}");
    shop.edit("manifest.yaml", "vertices", "expect: [{vertex: Thing, count: {min: 0}}]\nvertices")
        .load()
        .exits(0);
    shop.with("manifest.yaml", manifest.formatted("Tool")).load().exits(0);
  }

  @Test
  void aConditionOnAVariableThatIsAlwaysNullOpensAndDoesNotLoad() {
    Shop shop =
        new Shop(folder)
            .with("rows.jsonl", "{\"id\": 1, \"key\": \"a\"}")
            .with(
                "manifest.yaml",
                """
                schema:
                  metadata: {name: things}
                  graph:
                    vertex_config: {vertices: [{name: Thing, identity: [id], properties: [kind]}]}
                    edge_config: {edges: []}
                ingestion_model:
                  resources:
                    - name: rows
                      pipeline:
                        - when: id > 0
                          pipeline: [{let: {kind: key}}, {vertex: Thing}]
                bindings:
                  connectors: [{resource_name: rows, path: rows.jsonl}]
                """);

    Shop.run("validate", shop.path("manifest.yaml")).exits(0);
    assertThat(told(shop.load().exits(1))).contains("`key` is always null", "`this.key`");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void noRunFolderKeepsTheSecretQueryOfAFile() throws IOException {
    try (WebServer web = new WebServer().put("/rows.jsonl", "{\"id\": 1}\n{broken\n")) {
      Shop shop =
          new Shop(folder)
              .with(
                  "manifest.yaml",
                  """
                  params: {query: {secret: true}}
                  sources: {rows: "%s?${query}"}
                  vertices: {Thing: {identity: id}}
                  """
                      .formatted(web.address("/rows.jsonl")));

      Shop.Result stopped =
          shop.load("--param", "query=Expires=9&Signature=sesame", "--max-rejects", "0").exits(1);

      assertThat(told(stopped)).doesNotContain("sesame");
      try (Stream<Path> kept = Files.walk(folder.resolve("run"))) {
        for (Path file : kept.filter(Files::isRegularFile).toList()) {
          assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain("sesame");
        }
      }
      shop.resume("--param", "query=Expires=10&Signature=anew", "--max-rejects", "1").exits(0);
      assertThat(shop.graph()).hasSize(1);
      shop.edit("manifest.yaml", "?", "?id=");
      Set<String> rejects = new HashSet<>();
      for (String secret : List.of("4711", "sesame", "sesamf")) {
        shop.load("--param", "query=" + secret).exits(3);
        rejects.add(shop.text("run/rejects.jsonl"));
      }
      assertThat(rejects).as("not even a digest tells one secret from another").hasSize(1);
      assertThat(web.queries).contains("Expires=9&Signature=sesame", "Expires=10&Signature=anew");
    }
  }

  private Shop shop(String manifest, int rows, IntFunction<String> row) {
    return new Shop(folder)
        .with("manifest.yaml", manifest)
        .with("rows.jsonl", Night.lines(rows, row).replace('\'', '"'));
  }

  private static String told(Shop.Result result) {
    return (result.out() + result.err()).replaceAll("\\s+", " ");
  }

  private Shop loadOneVisit() {
    Shop shop = shop(VISITS, 1, i -> "{'a':1}");
    shop.load().exits(0);
    return shop;
  }

  private static String firstId(Shop shop) {
    return shop.graph().get(0).replaceAll(".*([0-9a-f-]{36}).*", "$1");
  }
}
