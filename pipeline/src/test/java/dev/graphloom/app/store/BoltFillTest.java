package dev.graphloom.app.store;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.app.Neo4jServer;
import dev.graphloom.graph.Element;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.testkit.AwkwardGraph;
import dev.graphloom.testkit.Library;
import dev.graphloom.testkit.Prepared;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bulk path over Bolt gives the graph of the ordinary one, whatever happens on the way. */
@Tag("slow")
class BoltFillTest {
  private static final String THRESHOLD = "graphloom.bulk.threshold";
  private static final String FILLS = "RETURN [n IN made | id(n)]";
  private static final List<Element> ELEMENTS = Library.of(40);
  private static final WriteOptions SMALL_BATCHES = OPTIONS.withBatchRows(60).withWriters(1);

  private final Neo4jServer server = Neo4jServer.shared();
  private final AtomicReference<CompletableFuture<?>> change = new AtomicReference<>();
  @TempDir Path folder;

  @AfterEach
  void restoreThreshold() {
    System.clearProperty(THRESHOLD);
  }

  @Test
  void awkwardElementsAndIndexesAreTheSame() {
    Prepared.of(folder, Prepared.RICH_MANIFEST, AwkwardGraph.elements()).load(server.uri());
    List<String> expected = server.graph();
    List<String> indexes = indexes();
    server.clear();
    System.setProperty(THRESHOLD, "1");
    Prepared filled = Prepared.of(folder, Prepared.RICH_MANIFEST, AwkwardGraph.elements());

    filled.load(server.uri());

    assertThat(filled.checkpoints()).as("what the ordinary path leaves").isEmpty();
    assertThat(server.graph()).isEqualTo(expected);
    assertThat(indexes()).isEqualTo(indexes);
  }

  @Test
  void aRepeatedIdentityShiftsNoEdge() {
    Prepared.of(folder, ELEMENTS).load(server.uri());
    List<String> expected = server.graph();
    server.clear();
    System.setProperty(THRESHOLD, "1");
    List<Element> repeating = new ArrayList<>(ELEMENTS);
    repeating.add(0, ELEMENTS.get(0));

    Prepared.of(folder, repeating).load(server.uri());

    assertThat(server.graph()).isEqualTo(expected);
  }

  @Test
  void aConnectionCutAfterACommitCreatesNothingTwice() throws IOException {
    fillDisturbedBy(batch -> batch == 3);
  }

  @Test
  void aVertexThatSomebodyDeletesMeanwhileIsWrittenAgainWithItsEdges() throws IOException {
    fillDisturbedBy(afterTheSecondBatch("MATCH (hub:Person {id: 0}) DETACH DELETE hub"));

    assertThat(change.get()).isCompleted();
  }

  @Test
  void anIdThatHasComeToMeanAnotherVertexGetsNoMoreEdges() throws IOException {
    String degree = "MATCH (:Person {id: 0})-[r]-() RETURN count(r)";
    Prepared.of(folder, ELEMENTS).load(server.uri());
    long expected = server.count(degree);
    server.clear();
    System.setProperty(THRESHOLD, "1");
    IntPredicate renumbering = afterTheSecondBatch("MATCH (hub:Person {id: 0}) SET hub.id = -1");
    AtomicInteger batches = new AtomicInteger();

    try (CommitProxy proxy =
        new CommitProxy(
            server.uri(),
            sent -> sent.contains(FILLS) && renumbering.test(batches.incrementAndGet()))) {
      Prepared.of(folder, ELEMENTS).load(proxy.uri(), SMALL_BATCHES);
    }

    assertThat(change.get()).isCompleted();
    assertThat(server.count(degree)).isEqualTo(expected);
  }

  @Test
  void aVertexThatSomebodyMakesMeanwhileFailsTheLoadAndTheNext() throws IOException {
    try (CommitProxy proxy = meanwhile("CREATE (:Person {id: 39})")) {
      assertThatThrownBy(() -> Prepared.of(folder, ELEMENTS).load(proxy.uri(), SMALL_BATCHES))
          .hasMessageContainingAll("cannot create the constraints", "39");
    }

    assertThat(messages(Prepared.of(folder, ELEMENTS).load(server.uri()), Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("stored duplicates", "39");
  }

  @Test
  void anEdgeThatSomebodyRepeatsMeanwhileFailsTheLoadAndASyncMendsIt() throws IOException {
    List<String> expected = server.graphAfter(folder, ELEMENTS);
    try (CommitProxy proxy =
        meanwhile(
            "MATCH (a)-[r:rated]->(b) WHERE a.id <> 0 WITH a, r, b LIMIT 1 CREATE (a)-[copy:rated]->(b) SET copy = r")) {
      Tally loaded = Prepared.of(folder, ELEMENTS).load(proxy.uri(), SMALL_BATCHES);
      assertThat(messages(loaded, Metric.BLOCKER))
          .singleElement()
          .asString()
          .contains("1 edge", "holds twice", "--sync");
    }

    Prepared.of(folder, ELEMENTS).load(server.uri(), OPTIONS.withSync(true));
    assertThat(server.graph()).isEqualTo(expected);
  }

  @Test
  void twoLoadsIntoOneEmptyStoreMakeOneGraph() throws Exception {
    List<String> expected = server.graphAfter(folder, ELEMENTS);
    System.setProperty(THRESHOLD, "1");
    CyclicBarrier together = new CyclicBarrier(2);
    Callable<Tally> load =
        () -> {
          Prepared prepared = Prepared.of(folder, ELEMENTS);
          together.await(1, TimeUnit.MINUTES);
          return prepared.load(server.uri(), SMALL_BATCHES.withOverwrite(true));
        };
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      for (Future<Tally> loaded : threads.invokeAll(List.of(load, load))) {
        assertThat(loaded.get().total(Metric.CONFIRMED)).isEqualTo(ELEMENTS.size());
      }
    } finally {
      threads.shutdown();
    }

    assertThat(server.graph()).isEqualTo(expected);
  }

  /** The statement waits for that batch's lock on the hub, and so comes before the next. */
  private IntPredicate afterTheSecondBatch(String statement) {
    return batch -> {
      if (batch == 2) {
        change.set(CompletableFuture.runAsync(() -> server.query(statement)));
        while (!change.get().isDone()
            && server.count(
                    "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN count(*)")
                == 0) {
          Pause.of(Duration.ofMillis(50));
        }
      }
      return false;
    };
  }

  /** The disturbance sees the number of each batch before its commit, and may cut its answer. */
  private void fillDisturbedBy(IntPredicate disturbance) throws IOException {
    List<String> expected = server.graphAfter(folder, ELEMENTS);
    System.setProperty(THRESHOLD, "1");
    AtomicInteger batches = new AtomicInteger();

    try (CommitProxy proxy =
        new CommitProxy(
            server.uri(),
            sent -> sent.contains(FILLS) && disturbance.test(batches.incrementAndGet()))) {
      Tally loaded = Prepared.of(folder, ELEMENTS).load(proxy.uri(), SMALL_BATCHES);
      assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(ELEMENTS.size());
    }

    assertThat(batches).hasValueGreaterThan(1);
    assertThat(server.graph()).isEqualTo(expected);
  }

  /** Leads to the server, and runs the statement before a fill's third batch commits. */
  private CommitProxy meanwhile(String statement) throws IOException {
    System.setProperty(THRESHOLD, "1");
    AtomicInteger batches = new AtomicInteger();
    return new CommitProxy(
        server.uri(),
        sent -> {
          if (sent.contains(FILLS) && batches.incrementAndGet() == 3) {
            server.query(statement);
          }
          return false;
        });
  }

  private List<String> indexes() {
    return server.rows("SHOW INDEXES YIELD type, labelsOrTypes, properties, state");
  }
}
