package dev.graphloom.app.follow;

import static dev.graphloom.app.follow.Till.sale;
import static dev.graphloom.app.follow.Till.sales;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.cli.Main;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.expand.GeneratedIds;
import dev.graphloom.internal.follow.Status;
import dev.graphloom.spi.StoreException;
import dev.graphloom.testkit.MemoryStore;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stops an epoch, and what a follower does about its store. */
@Tag("slow")
class FollowGateTest {
  private static final String UNNAMED_VISIT = "{\"a\":1}\n";

  @TempDir Path folder;
  private Till till;

  @BeforeEach
  void writeTenSales() {
    till = Till.in(folder).keyed().with("sales.jsonl", sales(0, 10));
  }

  @Test
  void intoALoadedStoreOnlyTheDifferenceIsWritten() {
    till.load().run();
    till.store().written = 0;
    till.append("sales.jsonl", sales(10, 11)).once().exits(0);
    assertThat(till.store().written).as("a sale, its edge and its day").isEqualTo(3);
  }

  @Test
  void aMistypedRdfClassStopsAnyEpochAndAnAbsentOneIsTold() {
    till.with(
        "manifest.yaml",
        """
        sources: {things: {path: "*.ttl", optional: true, rdf_class: "https://example.org/Part"}}
        vertices: {Thing: {identity: _uri}}
        """);
    till.with("a.ttl", "<a:nut> a <http://example.org/Part> .");
    assertThat(till.once().exits(1).err()).contains("some have http://example.org/Part");

    till.with("a.ttl", "<a:saw> a <http://example.org/Tool> .");
    assertThat(till.once().exits(0).err()).contains("`things` has no records: no subject has");

    till.with("b.ttl", "<a:bolt> a <http://example.org/Part> .").once().exits(1);
    assertThat(till.once().exits(1).err()).contains("some have http://example.org/Part");
    till.edit("manifest.yaml", "https", "http").once().exits(0);
    assertThat(till.graph()).hasSize(1);
  }

  @Test
  void aGeneratedIdMayBeGivenOnlyOfTheFirstOfEqualVertices() {
    String first = followOneVisit("visits.jsonl");
    String last = GeneratedIds.ofCopy(first, 300);
    String named = "{\"id\":\"%s\",\"b\":2}\n";

    till.append("visits.jsonl", UNNAMED_VISIT.repeat(299)).once().exits(0);
    till.append("visits.jsonl", named.formatted(first) + named.formatted(last)).once().exits(0);
    assertThat(till.graph()).hasSize(301);
    till.assertEqualsAFreshLoad();

    assertThat(till.append("visits.jsonl", UNNAMED_VISIT).once().exits(1).err())
        .contains("a later one of several equal", last);
    till.edit("visits.jsonl", named.formatted(last), "").once("--sync").exits(0);
    assertThat(till.graph()).hasSize(301);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aGivenIdThatGoesAsItsCopyComesLeavesTheCopy() {
    String second = GeneratedIds.ofCopy(followOneVisit("visits-a.jsonl"), 1);
    till.with("visits-b.jsonl", "{\"id\":\"" + second + "\",\"b\":2}\n").once().exits(0);

    till.append("visits-a.jsonl", UNNAMED_VISIT).with("visits-b.jsonl", "{\"b\":3}\n");
    till.once("--sync", "--max-deletes", "9").exits(0);

    till.assertEqualsAFreshLoad();
  }

  @Test
  void aStoreThatHoldsMoreIsInDoubt() {
    till.load().run();
    assertThat(till.with("sales.jsonl", sales(1, 10)).once().exits(1).err())
        .contains("2 elements", "--sync", "--overwrite");
    till.once("--overwrite").exits(0);
    till.once("--verify").exits(0);
    assertThat(till.graph()).contains("Sale{number=0 total=10}");
    till.once("--verify", "--sync").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void whatOthersStoredOnAVertexStaysWhenARecordComesToMakeIt() {
    till.append("customers.csv", "3,Cy\n").load().run();
    till.edit("customers.csv", "3,Cy\n", "").once("--overwrite").exits(0);
    till.with("customers-2.csv", "id\n3\n").once().exits(0);
    assertThat(till.graph()).contains("Customer{id=3 name=\"Cy\"}");
  }

  @Test
  @Tag("slow")
  void oneRejectDoesNotPutAGreatManyDeletesInDoubt() {
    till.append("sales.jsonl", sales(10, 22_000)).once().exits(0);
    till.append(
            "sales.jsonl",
            IntStream.range(100, 22_000)
                    .mapToObj(number -> sale(number, 1, 0))
                    .collect(Collectors.joining())
                + "oops\n")
        .once()
        .exits(3);
    assertThat(till.takings()).isEqualTo(1_000);
  }

  @Test
  void aMendThatWasReplacedDoesNotBringItsRejectBack() {
    till.append("sales.jsonl", "oops\n").once().exits(3);
    till.edit("state/rejects.jsonl", "\"record\":\"oops\"", "\"record\":" + sale(10, 1, 5).strip())
        .once()
        .exits(0);
    till.append("sales.jsonl", sale(10, 1, 6)).once().exits(0);
    till.append("sales.jsonl", sale(11, 1, 1)).once().exits(0);
    assertThat(till.takings()).isEqualTo(107);
  }

  @Test
  void aRemovalThatTheStoreRefusesIsTriedAgain() {
    till.once().exits(0);
    till.store().meddler =
        batch -> {
          if (batch.get(0) instanceof Struct) {
            throw new StoreException(StoreException.Kind.REFUSAL, "Trigger", "it stays", null);
          }
        };
    assertThat(till.append("sales.jsonl", sale(1, 1, 0)).once().exits(1).err())
        .contains("it stays");
    till.store().meddler = batch -> {};
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void anEpochThatWasCutShortIsCountedOrFillsTheStoreThatReplacedItsOwn() {
    till.once().exits(0);
    Consumer<List<?>> full =
        batch -> {
          throw new StoreException(StoreException.Kind.FATAL, "", "the disk is full", null);
        };
    till.store().meddler = full;
    till.append("customers.csv", "3,Cy\n").once().exits(1);
    till.store().meddler = batch -> {};
    assertThat(till.once().exits(0).out()).contains("1 element created");

    till.store().meddler = full;
    till.append("customers.csv", "4,Di\n").once().exits(1);
    MemoryStore.drop(till.target());
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  @Timeout(100)
  void anOutageInTheMiddleOfAnEpochIsToldAndWaitedOut() throws InterruptedException {
    till.once().exits(0);
    till.store().meddler =
        batch -> {
          till.store().isAway = true;
          till.store().check();
        };
    till.append("sales.jsonl", sales(10, 11));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Thread follower =
        new Thread(() -> Main.run(till.command(), new PrintWriter(out), new PrintWriter(err)));
    follower.start();
    try {
      while (!err.toString().contains("waiting: the store is away")) {
        Thread.sleep(50);
      }
      assertThat(Status.read(till.file("state")).problem()).isEqualTo("the store is away");
      till.store().meddler = batch -> {};
      till.store().isAway = false;
      while (!out.toString().contains("epoch 2")
          || Status.read(till.file("state")).problem() != null) {
        Thread.sleep(50);
      }
    } finally {
      follower.interrupt();
      follower.join();
    }
    till.assertEqualsAFreshLoad();
  }

  @Test
  void deletesAreFactsAndWhatRejectsWithdrawIsGuarded() {
    till.once().exits(0);
    IntStream.range(0, 5).forEach(number -> till.append("sales.jsonl", sale(number, 1, 0)));
    till.append("sales.jsonl", sale(5, 1, "\"much\""));
    assertThat(till.once("--max-deletes", "3").exits(1).err()).contains("more than the 3 allowed");
    assertThat(till.once("--max-rejects", "0").exits(1).err()).contains("--max-rejects 1");
    till.once().exits(3);
    assertThat(till.takings()).isEqualTo(40);

    IntStream.range(6, 10)
        .forEach(number -> till.append("sales.jsonl", sale(number, 1, "\"much\"")));
    assertThat(till.once().exits(1).err()).contains("would remove 4 of the 4", "--max-deletes");
    assertThat(till.takings()).isEqualTo(40);
  }

  @Test
  void anExpectationJudgesTheWholeGraphAndNewerInputMayMeetIt() {
    till.append("manifest.yaml", "expect: [{edge: PAID, match_rate: 1}]\n").once().exits(0);
    assertThat(till.append("sales.jsonl", sale(10, 3, 10)).once().exits(1).err())
        .contains("10 of 11 references");
    assertThat(till.takings()).isEqualTo(100);
    assertThat(Till.run("status", "--state", till.file("state").toString()).exits(0).out())
        .contains(
            "Problem: expected a match rate",
            "epoch 2: stopped",
            "sales.jsonl: " + sale(10, 3, 10).length() + System.lineSeparator());
    till.append("customers.csv", "3,Cy\n").once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aChangedManifestIsPreviewedAndGuarded() {
    till.once().exits(0);
    List<String> before = till.graph();
    till.edit("manifest.yaml", "-PAID->", "-BOUGHT->");
    assertThat(till.once("--dry-run", "--max-deletes", "10").exits(0).out())
        .contains("BOUGHT", "PAID");
    assertThat(till.once().exits(1).err())
        .contains("the changed manifest would remove", "--max-deletes 10");
    assertThat(till.graph()).isEqualTo(before);
    till.once("--max-deletes", "10").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void rejectsAreListedAndMended() {
    till.append("sales.jsonl", sale(10, 1, "\"five\"") + "{\"number\": 11, oops\n")
        .append("customers.csv", "3,Cy,Jr\n")
        .once()
        .exits(3);
    assertThat(till.text("state/rejects.jsonl").lines()).hasSize(3);
    till.once().exits(0);

    till.edit("state/rejects.jsonl", "\"total\":\"five\"", "\"total\":5")
        .edit("state/rejects.jsonl", "\"3,Cy,Jr\"", "\"3,Cy Jr\"")
        .once()
        .exits(0);
    assertThat(till.takings()).isEqualTo(105);
    assertThat(till.graph()).contains("Customer{id=3 name=\"Cy Jr\"}");
    assertThat(till.text("state/rejects.jsonl")).hasLineCount(1).contains("oops");

    till.edit("sales.jsonl", "{\"number\": 11, oops\n", sales(11, 12)).once().exits(0);
    assertThat(till.takings()).isEqualTo(115);
    assertThat(till.file("state/rejects.jsonl")).doesNotExist();
  }

  @Test
  void whatIsPendingAfterAFailureIsDeliveredFirst() {
    till.store().meddler =
        batch -> {
          throw new StoreException(StoreException.Kind.FATAL, "", "the disk is full", null);
        };
    assertThat(till.once().exits(1).err()).contains("the disk is full");
    till.append("sales.jsonl", sale(3, 2, 30)).once().exits(1);
    till.store().meddler = batch -> {};
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void whatTheStoreRefusesIsSentAgain() {
    till.once().exits(0);
    till.store().meddler =
        batch -> {
          if (batch.stream()
              .anyMatch(
                  element ->
                      element instanceof Vertex vertex
                          && vertex.properties().values().contains(Value.of("Eve")))) {
            throw new StoreException(StoreException.Kind.REFUSAL, "Constraint", "not Eve", null);
          }
        };
    assertThat(till.append("customers.csv", "5,Eve\n6,Fay\n").once().exits(1).err())
        .contains("refused 1 element", "not Eve");
    assertThat(till.graph()).contains("Customer{id=6 name=\"Fay\"}");
    till.once().exits(1);
    till.store().meddler = batch -> {};
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void verifyMendsEditsByHandAndANewStoreIsFilled() {
    till.once().exits(0);
    new Till(folder.resolve("meddler"), till.target())
        .with("manifest.yaml", Till.MANIFEST)
        .with("customers.csv", "id,name\n1,Eve\n7,Gus\n")
        .load()
        .run();
    assertThat(till.once("--verify").exits(0).out()).contains("1 changed, 1 removed");
    till.assertEqualsAFreshLoad();

    MemoryStore.drop(till.target());
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTypeThatTheManifestNoLongerWritesGoesWithItsEdgesUnlessItIsShared(boolean shared) {
    till.once().exits(0);
    till.edit("manifest.yaml", "  customers: {path: \"customers*.csv\", optional: true}\n", "")
        .edit(
            "manifest.yaml",
            "each: customers, identity: {id: INT}, properties: [name]",
            "identity: {id: INT}, lookup_only: true, shared: " + shared)
        .once("--max-deletes", "12")
        .exits(0);
    assertThat(till.graph())
        .filteredOn(line -> line.startsWith("Customer"))
        .hasSize(shared ? 12 : 0);
  }

  @Test
  void aTypeThatOthersWriteIsSearchedInTheStore() {
    Till others = leaveCustomersToOthers();
    assertThat(till.graph()).filteredOn(line -> line.contains("PAID")).hasSize(10);

    others.append("customers.csv", "2,Ben\n").load().run();
    till.once().exits(0);
    assertThat(till.graph()).filteredOn(line -> line.contains("PAID")).hasSize(11);
  }

  @Test
  @Tag("slow")
  @Timeout(60)
  void aRunningFollowerFindsAVertexThatTookAnothersPlace() {
    Till others = leaveCustomersToOthers();
    others.with(
        "manifest.yaml",
        "sources: {c: customers.csv}\nvertices: {Customer: {identity: {id: INT}, properties: [name]}}");
    others.append("customers.csv", "3,Cy\n").load().run();

    till.append("sales.jsonl", sale(11, 1, 10))
        .load()
        .follow(till.file("state"))
        .run(
            epoch -> {
              if (epoch.added() > 0) {
                others.edit("customers.csv", "3,Cy", "2,Ben");
                others.load().withSync().withMaxDeletes(1).run();
              } else {
                Thread.currentThread().interrupt();
              }
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(till.graph()).filteredOn(line -> line.contains("PAID")).hasSize(12);
  }

  private Till leaveCustomersToOthers() {
    Till others =
        new Till(folder.resolve("others"), till.target())
            .with("manifest.yaml", Till.MANIFEST)
            .with("customers.csv", "id,name\n1,Ada\n");
    others.load().run();
    till.edit("manifest.yaml", "  customers: {path: \"customers*.csv\", optional: true}\n", "")
        .edit(
            "manifest.yaml",
            "- {each: customers, identity: {id: INT}, properties: [name]}",
            "- {identity: {id: INT}, lookup_only: true}")
        .append("sales.jsonl", sale(10, 2, 10))
        .once()
        .exits(0);
    return others;
  }

  /** Returns the id that was generated for it. */
  private String followOneVisit(String file) {
    till.with(
        "manifest.yaml",
        "{sources: {visits: 'visits*.jsonl'}, vertices: {Visit: {identity: id, assigned: true, properties: [a, b]}}}");
    till.with(file, UNNAMED_VISIT).once().exits(0);
    return till.graph().get(0).replaceAll(".*([0-9a-f-]{36}).*", "$1");
  }
}
