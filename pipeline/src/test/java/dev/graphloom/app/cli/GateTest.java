package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.Neo4jServer;
import dev.graphloom.ledger.Ledger;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
  @TempDir Path folder;

  @Test
  void moreRejectsThanTheBudgetStopTheLoadAndAResumeCanAllowThem() {
    Shop shop =
        Shop.in(folder)
            .edit("orders.jsonl", "20}", "\"many\"}")
            .edit("customers.csv", "3,Cy", "3,Cy,!");

    assertThat(shop.load("--max-rejects", "1").exits(1).err()).contains("2 records were rejected");
    assertThat(shop.report("run").outcome()).isEqualTo(Ledger.Outcome.STOPPED);
    assertThat(folder.resolve("out")).doesNotExist();

    shop.resume("--max-rejects", "2").exits(0);
    assertThat(shop.graph()).hasSize(6);
  }

  @Test
  void expectationsThatHoldLetTheLoadPass() {
    Shop shop =
        expecting(
            """
              - {vertex: customer, count: 3, no_conflicts: name}
              - {edge: placed, count: {min: 1, max: 3}, match_rate: 1}
              - {vertex: order, has: {edge: placed, direction: in, count: 1}}
            """);

    shop.load().exits(0);
    assertThat(shop.graph()).hasSize(9);
  }

  @Test
  void eachBrokenExpectationIsShownWithSamplesAndNothingIsWritten() {
    Shop shop =
        expecting(
                """
                  - {vertex: customer, count: {min: 4}}
                  - {vertex: customer, no_conflicts: name}
                  - {edge: placed, match_rate: 0.9}
                  - {vertex: order, has: {edge: placed, direction: in, count: 1}}
                  - {vertex: customer, has: {count: {min: 1}}}
                """)
            .edit("customers.csv", "3,Cy", "3,Cy\n1,Adeline")
            .edit("orders.jsonl", "\"buyer\": 2", "\"buyer\": 777");

    assertThat(shop.load().exits(1).err())
        .contains(
            "expected at least 4 customer vertices, and there are 3",
            "no conflicts on `name`",
            "Adeline",
            "2 of 3 references matched",
            "777",
            "exactly 1 incoming placed edges, and 1 vertex does not",
            "{number: \"b\"}",
            "2 vertices do not",
            "manifest.yaml:25");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aSyncStopsIfRecordsWereRejectedOrLeftUnread() {
    Neo4jServer server = Neo4jServer.shared();
    Shop shop = Shop.in(folder).edit("orders.jsonl", "20}", "\"many\"}");

    Shop.Result result =
        Shop.run(
            "load",
            shop.path("manifest.yaml"),
            "--run-dir",
            shop.path("run"),
            "--to",
            server.uri(),
            "--sync",
            "--max-rows",
            "2",
            "--max-rejects",
            "9");

    assertThat(result.exits(1).err()).contains("--sync with --max-rows", "--retry-rejects");
    assertThat(server.graph()).isEmpty();
  }

  private Shop expecting(String expectations) {
    return Shop.in(folder).with("manifest.yaml", Shop.MANIFEST + "expect:\n" + expectations);
  }
}
