package dev.graphloom.testkit;

import static dev.graphloom.testkit.Prepared.OPTIONS;
import static dev.graphloom.testkit.Prepared.fields;
import static dev.graphloom.testkit.Prepared.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graphloom.Manifest;
import dev.graphloom.WriteGraph;
import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.deliver.Action;
import dev.graphloom.internal.deliver.Endpoint;
import dev.graphloom.internal.deliver.Sender;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.FileStore;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens around a load while it writes never changes the graph, or else is reported. */
interface FaultTests extends Rigged {
  @Tag("slow")
  @Test
  default void aWriteWhoseAnswerIsLostCostsNothing() {
    Rig rig = rig().syncing();
    List<Element> earlier = Library.of(14);
    earlier.subList(9, 9 * 12).clear();
    rig.load(earlier);
    AtomicInteger writes = new AtomicInteger();

    Tally loaded =
        load(
            rig.prepare(Library.of(12)),
            OPTIONS.withSync(true).withMaxDeletes(100L),
            call -> {
              if (Meddler.writes(call) && writes.incrementAndGet() % 2 == 1) {
                throw new StoreException(
                    StoreException.Kind.OUTAGE, "Lost", "the answer was lost", null);
              }
            });

    assertThat(loaded.total(Metric.REMOVED)).isEqualTo(18);
    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(108);
    assertThat(writes).hasValueGreaterThan(10);
    rig.assertHolds(Library.of(12));
  }

  @Test
  default void aLoadThatIsKilledResumes() {
    assertThat(killAndResume(2)).isTrue();
  }

  @Tag("slow")
  @Test
  default void aLoadResumesAfterAKillAtAnyWrite() {
    int at = 1;
    while (killAndResume(at)) {
      rig().reset();
      at += 1 + at / 4;
    }
    assertThat(at).isGreaterThan(2);
  }

  @Tag("slow")
  @ParameterizedTest(name = "at write {0}")
  @ValueSource(ints = {1, 4, 8, 11})
  default void aSyncThatIsKilledResumes(int at) {
    Rig rig = rig().syncing();
    List<Element> earlier = Library.of(14);
    earlier.subList(9, 9 * 12).clear();
    rig.load(earlier);
    Prepared prepared = rig.prepare(Library.of(12));
    WriteOptions sync = OPTIONS.withSync(true).withMaxDeletes(100L);

    assertThat(isKilled(prepared, sync, at)).isTrue();
    assertThat(messages(prepared.load(rig.target(), sync), Metric.BLOCKER)).isEmpty();

    rig.assertHolds(Library.of(12));
  }

  @Tag("slow")
  @Test
  default void aResumeRefusesAnotherDatabase() {
    Rig rig = rig().comparing();
    Prepared prepared = rig.prepare(Library.of(3));
    assertThat(isKilled(prepared, Prepared.WITHOUT_BULK, 4)).isTrue();
    rig.reset();

    assertThatThrownBy(() -> prepared.load(rig.target(), Prepared.WITHOUT_BULK))
        .hasMessageContaining("start a new load");
  }

  @Test
  default void batchesThatAreReplayedAtTheSameTimeWriteEachElementOnce() throws Exception {
    replaysAreSafeWhateverTheyExpect(2);
  }

  @Tag("slow")
  @ParameterizedTest(name = "{0} of 4 expect an empty store")
  @ValueSource(ints = {0, 4})
  default void replaysAreSafeWhateverTheyExpect(int creating) throws Exception {
    Rig rig = rig();
    assumeTrue(rig.has(Connection::upserts), "the store takes no batches");
    List<Element> elements = Library.of(12);
    Layout layout = rig.prepare(elements).layout();
    try (Connection connection = Rig.connect(rig.target())) {
      connection.establish(layout);
    }
    CyclicBarrier together = new CyclicBarrier(4);
    List<Callable<List<Sender.Refusal>>> attempts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Action write = i < creating ? Action.CREATE : Action.MERGE;
      attempts.add(() -> writeInStep(layout, elements, write, together));
    }

    assertThat(Together.run(attempts)).allSatisfy(refusals -> assertThat(refusals).isEmpty());

    rig.assertHolds(elements);
  }

  @Tag("slow")
  @Test
  default void aUsersPipelineThatWritesTwiceAtOnceGivesTheGraphOfALoad() {
    Rig rig = rig();
    assumeTrue(rig.has(Connection::upserts), "the store takes no batches");
    List<Element> elements = Library.of(40);
    rig.prepare(elements);
    WriteGraph sink =
        WriteGraph.to(rig.target(), Manifest.parse(Prepared.MANIFEST)).withOverwrite();
    Pipeline pipeline = Pipeline.create(TestRunner.options(4));
    PCollection<Vertex> vertices = Prepared.only(Vertex.class, elements, pipeline);
    PCollection<Edge> edges = Prepared.only(Edge.class, elements, pipeline);

    PCollectionList.of(vertices.apply("Once", sink.withEdges(edges).withShards(4)))
        .and(vertices.apply("Again", sink.withEdges(edges).withShards(3).withBatchRows(7)))
        .apply(Flatten.pCollections())
        .apply(Sum.longsGlobally())
        .apply(
            MapElements.into(TypeDescriptors.longs())
                .via(
                    (Long stored) -> {
                      assertThat(stored).isEqualTo(2 * 360);
                      return stored;
                    }));
    pipeline.run().waitUntilFinish();

    rig.assertHolds(elements);
  }

  @Tag("slow")
  @Test
  default void verificationNoticesWhatAnotherWriterRemoved() {
    Tally loaded =
        loadWhileSomeone(
            (hand, graph) ->
                hand.deleteEdge(
                    graph.edgesFrom(graph.vertex("Person", "id", 3), "rated").get(0).id()));

    assertThat(messages(loaded, Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("lacks 1 of the person -rated-> book");
    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(107);
  }

  @Tag("slow")
  @Test
  default void verificationIsNotFooledByWhatAnotherWriterAdded() {
    Tally loaded =
        loadWhileSomeone(
            (hand, graph) ->
                hand.addEdge(
                    hand.addVertex("Person", fields("id", 1000)),
                    "rated",
                    hand.addVertex("book", Struct.EMPTY),
                    Struct.EMPTY));

    assertThat(messages(loaded, Metric.BLOCKER)).isEmpty();
    assertThat(loaded.total(Metric.CONFIRMED)).isEqualTo(108);
  }

  @Tag("slow")
  @Test
  default void verificationFailsALoadWhoseValueIsNoLongerThere() {
    Tally loaded =
        loadWhileSomeone(
            (hand, graph) -> {
              hand.addVertex("Person", fields("id", 1000));
              hand.set(graph.vertex("Person", "id", 3), "name", Value.of("another"));
            });

    assertThat(messages(loaded, Metric.BLOCKER))
        .singleElement()
        .asString()
        .contains("another writer changed 1 element");
  }

  /** False if the load ended before that write. */
  private boolean killAndResume(int at) {
    Rig rig = rig();
    List<Element> elements = Library.of(60);
    Prepared prepared = rig.prepare(elements);
    boolean killed = isKilled(prepared, OPTIONS, at);
    if (killed) {
      if (Endpoint.storeOf(rig.target()) instanceof FileStore) {
        assertThat(rig.lines()).as("a folder is whole or absent").isEmpty();
      }
      assertThat(messages(prepared.load(rig.target()), Metric.BLOCKER)).isEmpty();
    }
    rig.assertHolds(elements);
    return killed;
  }

  /** Ends a load when the store has done so many writes, before the engine hears of the last. */
  private boolean isKilled(Prepared prepared, WriteOptions options, int at) {
    AtomicInteger writes = new AtomicInteger();
    try {
      load(
          prepared,
          options.withWriters(1),
          call -> {
            if (Meddler.writes(call) && writes.incrementAndGet() >= at) {
              throw new StoreException(
                  StoreException.Kind.FATAL, "Killed", "killed by the test", null);
            }
          });
      return false;
    } catch (LoadException e) {
      assertThat(e).hasMessageContaining("killed by the test");
      return true;
    }
  }

  /** Writes the vertices and then each relation, starting each when the other writers do. */
  private List<Sender.Refusal> writeInStep(
      Layout layout, List<Element> elements, Action write, CyclicBarrier together)
      throws Exception {
    List<Sender.Refusal> refusals = new ArrayList<>();
    try (Connection connection = Rig.connect(rig().target())) {
      for (Map.Entry<Table, List<Element>> group : layout.sort(elements)) {
        together.await(2, TimeUnit.MINUTES);
        refusals.addAll(
            new Sender(connection, subject -> group.getKey(), OPTIONS, 1)
                .send(write, group.getValue()));
      }
      return refusals;
    }
  }

  /** They act when every element is written, before the store is asked for its totals. */
  private Tally loadWhileSomeone(BiConsumer<Backdoor, Snapshot> acts) {
    Rig rig = rig().comparing();
    Backdoor hand = rig.byHand();
    return load(
        rig.prepare(Library.of(12)),
        Prepared.WITHOUT_BULK,
        call -> {
          if (call.equals("finish")) {
            acts.accept(hand, rig.graph());
          }
        });
  }

  private Tally load(Prepared prepared, WriteOptions options, Consumer<String> after) {
    return prepared.load(
        Meddler.around(prepared.endpoint(rig().target(), options), after), options);
  }
}
