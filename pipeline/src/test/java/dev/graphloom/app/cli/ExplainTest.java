package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  private Shop shop;

  @BeforeEach
  void makeShop(@TempDir Path folder) {
    shop = Shop.in(folder);
  }

  private Shop.Result run(String... more) {
    return Shop.run(Shop.joined(more, "explain", shop.path("manifest.yaml")));
  }

  private String explain(String... more) {
    return run(more).exits(0).out();
  }

  @Test
  void describesThePlanWithoutData() throws IOException {
    Files.delete(shop.folder().resolve("orders.jsonl"));
    shop.edit(
        "manifest.yaml",
        "connect: {from: customer, from_key: buyer, relation: placed, to: order}",
        "{vertex: customer, from: {id: buyer}}");

    assertThat(explain())
        .containsSubsequence(
            "customer: key id  [line 6]",
            "Resource orders",
            "reads orders.jsonl",
            "inferred edge customer -placed-> order  [line 10]",
            "Beam stages",
            "GroupByKey",
            "Cypher",
            "MERGE (a)-[r:`placed`]->(b)");
    assertThat(explain("--json"))
        .contains("\"inferredEdges\":[{\"source\":\"customer\",\"relation\":\"placed\"");
  }

  @Test
  void showsWhatARecordMakesAndByWhichLine() {
    assertThat(explain("--record", "orders.jsonl:2"))
        .isEqualTo(
            """
            Record orders.jsonl:2, read by resource orders
              number: "b"
              buyer: 2
              total: 20

            Vertices
              order {number: "b"}  [line 18]
                total = 20

            Edges
              customer {id: 2} -placed-> order {number: "b"}  [line 19]
                customer {id: 2} comes from customers.csv:3
            """);
  }

  @Test
  void tracesAMissingEndToTheRecordThatWasRejected() {
    shop.edit(
            "manifest.yaml",
            "{name: id, type: INT}, name]",
            "{name: id, type: INT}, {name: age, type: INT}]")
        .with("customers.csv", "id,age\n1,30\n2,old\n");

    assertThat(explain("--record", "orders:2"))
        .doesNotContain("\nEdges")
        .containsSubsequence(
            "Not made",
            "edge customer {id: 2} -placed-> order {number: \"b\"}  [line 19]",
            "no record makes customer {id: 2}",
            "customers.csv:3 has that id, and is rejected: ",
            "\"old\"");
    assertThat(explain("--record", "customers.csv:3")).contains("The record is rejected: ");
  }

  @Test
  void pointsAtAKeyThatDiffersOnlyInType() {
    shop.edit("manifest.yaml", "{name: id, type: INT}, ", "");

    assertThat(explain("--record", "orders:1"))
        .containsSubsequence(
            "no record makes customer {id: 1}",
            "nearly: customer {id: \"1\"}, from customers.csv:2");
  }

  @Test
  void saysWhichConditionOrEmptyFieldKeptAnEdgeFromBeingMade() {
    shop.edit("manifest.yaml", "- connect: {", "- when: total > 15\n          connect: {")
        .with("orders.jsonl", Shop.ORDERS + "{\"number\": \"d\", \"total\": 40}\n{\"total\": 1}\n");

    assertThat(explain("--record", "orders:1"))
        .contains("`total > 15` at line ", "does not hold for {total: 10}");
    assertThat(explain("--record", "orders:4"))
        .containsSubsequence("Not made", "an end has no key; the step looks in `buyer`");
    assertThat(explain("--record", "orders:5"))
        .contains("The record makes nothing.", "no identity: its key number");
  }

  @Test
  void saysThatNoStepMakesADeclaredEdge() {
    shop.edit(
            "manifest.yaml",
            "connect: {from: customer, from_key: buyer, relation: placed, to: order}",
            "{vertex: customer, from: {id: buyer}}")
        .edit("manifest.yaml", "- name: orders\n", "- name: orders\n      infer_edges: false\n");

    assertThat(explain("--record", "orders"))
        .containsSubsequence(
            "edge customer -placed-> order  [line 10]", "no step of resource orders makes it");
  }

  @Test
  void choosesAmongTheRecordsOfOneLine() {
    shop.edit("manifest.yaml", "orders.jsonl", "orders.json")
        .with("orders.json", "[" + String.join(",", Shop.ORDERS.lines().toList()) + "]");

    assertThat(explain("--record", "orders.json:1#2"))
        .contains("order {number: \"b\"}", "the next is orders.json:1#3");
    assertThat(explain("--vertex", "order:c")).contains("from orders.json:1#3");
    assertThat(run("--record", "orders.json:7").exits(2).err())
        .contains("the nearest before it is orders.json:1#3");
  }

  @Test
  void showsWhereEachPropertyCameFromAndWhatLost() {
    shop.with("customers.csv", "id,name\n1,Ada\n2,Ben\n1,Ava\n01,Ada\n1,Adah\n");

    assertThat(explain("--vertex", "customer:1"))
        .isEqualTo(
            """
            Vertex customer {id: 1}: 4 occurrences
              id = 1
                from customers.csv:2 and 3 more  [line 15]
              name = "Adah"
                from customers.csv:6  [line 15]
                lost: "Ada" from customers.csv:5 and 1 more  [line 15]
                lost: "Ava" from customers.csv:4  [line 15]
                merge last: the last in source order wins  [line 6]
            """);
  }

  @Test
  void listsTheTermsOfASumAndNamesADefault() {
    shop.edit(
            "manifest.yaml",
            "{name: total, type: INT}",
            "{name: total, type: INT, merge: sum}, {name: state, default: open}")
        .with("orders.jsonl", Shop.ORDERS + "{\"number\": \"a\", \"total\": 5}\n");

    assertThat(explain("--vertex", "order:number=a"))
        .containsSubsequence(
            "total = 15", "10 from orders.jsonl:1", "5 from orders.jsonl:4", "merge sum")
        .containsSubsequence("state = \"open\"", "the default  [line 7]")
        .doesNotContain("lost");
  }

  @Test
  void findsAVertexByAnotherPropertyWithItsEarlierOccurrences() throws IOException {
    shop.with("customers.csv", "id,name\n1,Ada\n1,\"Byron, A=da\"\n");

    Struct answer =
        (Struct) Json.parse(explain("--vertex", "customer:name=Byron, A=da", "--json"), 20);

    assertThat(Json.toText(answer))
        .contains("\"key\":{\"id\":1},\"occurrences\":2")
        .containsSubsequence("\"lost\":[{", "\"line\":2", "\"value\":\"Ada\"");
  }

  @Test
  void explainsAVertexThatOnlyAReferenceCreates() {
    shop.edit("manifest.yaml", "to: order}\nbindings", "to: order, if_missing: create}\nbindings")
        .with("customers.csv", "id,name\n2,Ben\n");

    assertThat(explain("--vertex", "customer:1"))
        .contains("created for 2 references", "from orders.jsonl:1");
    assertThat(explain("--record", "orders:1"))
        .contains("no record makes customer {id: 1}, so it is created");
  }

  @Test
  void answersAWrongChoiceWithWhatThereIs() {
    assertThat(run("--vertex", "custmer:1").exits(2).err()).contains("--vertex customer:id=VALUE");
    assertThat(run("--record", "people.csv:1").exits(2).err())
        .contains("customers.csv, orders.jsonl");
    assertThat(run("--vertex", "order:A").exits(1).err())
        .contains(
            "no record makes order {number: \"A\"}",
            "nearly: order {number: \"a\"}, from orders.jsonl:1");
  }

  @Test
  void printsWhatTheManualShows() throws IOException {
    String[] blocks =
        Files.readString(Path.of("../docs/explain.md")).split("```console\\n\\$ graphloom ", -1);

    assertThat(blocks).hasSizeGreaterThan(3);
    for (String block : List.of(blocks).subList(1, blocks.length)) {
      List<String> lines = block.substring(0, block.indexOf("```")).lines().toList();
      String out =
          Shop.run(lines.get(0).replace("manifests/", "../manifests/").split(" ", -1))
              .exits(0)
              .out();
      assertThat(out.lines())
          .containsSubsequence(lines.stream().skip(1).filter(line -> !line.equals("...")).toList());
    }
  }

  @Test
  void leadsFromAMissingVertexToTheRecordsThatReferToIt() {
    shop.with("customers.csv", "id,name\n2,Ben\n");

    assertThat(run("--vertex", "customer:1").exits(1).err())
        .contains("orders.jsonl:1 refers to it  [line 19]", "orders.jsonl:3 refers to it")
        .doesNotContain("orders.jsonl:2");
  }

  @Test
  void takesALineInsideARecordForThatRecord() {
    shop.with("customers.csv", "id,name\n1,\"Ada\nByron\"\n2,Ben\n");

    assertThat(explain("--record", "customers.csv:3")).startsWith("Record customers.csv:2,");
    assertThat(run("--record", "customers.csv:1").exits(2).err())
        .contains("the first record starts at customers.csv:2");
  }

  @Test
  void namesTheEarlierRecordThatDropsARepeatedVertex() {
    shop.edit("manifest.yaml", "identity: [number],", "identity: [number], on_duplicate: skip,")
        .with("orders.jsonl", Shop.ORDERS + "{\"number\": \"a\", \"buyer\": 3, \"total\": 5}\n");

    assertThat(explain("--record", "orders:1")).doesNotContain("Not made");
    assertThat(explain("--record", "orders:4"))
        .contains(
            "makes nothing",
            "an earlier record has the identity: orders.jsonl:1",
            "an end repeats the identity");
    assertThat(explain("--vertex", "order:a"))
        .containsSubsequence("total = 10", "lost: 5 from orders.jsonl:4", "are dropped");
  }

  @Test
  void followsTheLinesOfAnArcadeConfig() {
    assertThat(
            Shop.run("explain", "../manifests/stackexchange/import.json", "--record", "Posts.xml:3")
                .exits(0)
                .out())
        .contains("User {Id: 1} -ASKED-> Question {Id: 1}  [line 10]")
        .doesNotContain("Not made");
  }

  @Test
  void keepsDataFromSteeringTheTerminal() {
    shop.with("orders.jsonl", "{\"number\": \"\\u001b[2J\", \"\\u001b\": 1}\n");

    assertThat(explain("--record", "orders")).contains("\\u001b[2J").doesNotContain("\033");
  }
}
