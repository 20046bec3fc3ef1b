package dev.graphloom.app.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Runner;
import dev.graphloom.internal.workspace.RunnerChoice;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class RunnersTest {
  private static final Channel NUMBERS = Channel.shuffled("numbers");
  private static final Map<String, CyclicBarrier> MEETINGS = new ConcurrentHashMap<>();
  private static final Map<String, AtomicInteger> CALLS = new ConcurrentHashMap<>();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"direct,2", "flink,2", "direct,8", "flink,8"})
  void runsAsManyTasksAtOnceAsAsked(String runner, int tasks) {
    String key = folder.toString();
    MEETINGS.put(key, new CyclicBarrier(tasks));
    jobs(runner)
        .run(
            "meet",
            tasks,
            flow ->
                flow.apply(
                    "Meet",
                    flow.spread("Tasks", numbers(tasks), Integer.class),
                    new Each(key, Action.MEET)));
    assertThat(calls(key)).hasValue(tasks);
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "flink"})
  void waitsForAnEarlierStage(String runner) {
    String key = folder.toString();
    jobs(runner)
        .run(
            "wait",
            2,
            flow -> {
              PCollection<KV<byte[], byte[]>> first =
                  flow.apply(
                      "First",
                      flow.spread("Tasks", numbers(3), Integer.class),
                      new Each(key, Action.SLOW));
              flow.apply(
                  "Second",
                  flow.spread("More", numbers(2), Integer.class).apply(Wait.on(first)),
                  new Each(key, Action.AFTER_THREE));
            });
    assertThat(calls(key)).hasValue(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "flink"})
  void endsWithAnEmptyShuffleAndLeavesNoScratchFiles(String runner) {
    Tally counts =
        jobs(runner)
            .run(
                "empty",
                2,
                flow -> {
                  flow.apply(
                      "Send",
                      flow.spread("Tasks", numbers(0), Integer.class),
                      new Each("none", Action.FAIL));
                  flow.apply("Report", flow.spread("One", numbers(1), Integer.class), new Idle());
                  flow.group("Receive", NUMBERS, new Unreached());
                })
            .tally();
    assertThat(counts.isEmpty()).isTrue();
    assertThat(folder.resolve("work/flink")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "flink"})
  void failsAtOnceInTheWorkersWords(String runner) {
    String key = folder.toString();
    assertThatThrownBy(
            () -> once(runner, new Each(key, Action.FAIL), "--numberOfExecutionRetries=3"))
        .isInstanceOf(LoadException.class)
        .hasMessage("a.csv ends in the middle of a cell");
    assertThat(calls(key)).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "flink"})
  void saysWhatToDoWhenMemoryRunsOut(String runner) {
    assertThatThrownBy(() -> once(runner, new Each(folder.toString(), Action.EXHAUST)))
        .isInstanceOf(LoadException.class)
        .hasMessageStartingWith("the only job ran out of memory: ")
        .hasMessageContaining("JAVA_OPTS");
  }

  @Test
  @Timeout(60)
  void anErrorOutsideAnyStageEndsAJobOfTheDirectRunner() {
    Runner direct = Runners.choice("direct", null, List.of()).choose(0, runFolder());
    assertThatThrownBy(
            () ->
                direct.run(
                    "only",
                    1,
                    pipeline ->
                        pipeline
                            .apply(Create.of(1))
                            .apply(WithKeys.of(1))
                            .setCoder(KvCoder.of(new Overflowing(), VarIntCoder.of()))
                            .apply(GroupByKey.create())))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("a worker died");
  }

  /** The runner encodes keys itself, outside any stage. */
  private static final class Overflowing extends AtomicCoder<Integer> {
    @Override
    public void encode(Integer value, OutputStream out) {
      throw new StackOverflowError();
    }

    @Override
    public Integer decode(InputStream in) {
      throw new StackOverflowError();
    }
  }

  @Test
  void embeddedFlinkAnswersNoRestRequest() throws Exception {
    Configuration settings = new Configuration();
    settings.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    settings.set(RestOptions.ADDRESS, "127.0.0.1");
    settings.set(RestOptions.BIND_PORT, "0");
    // It answers 503 until it has a leader.
    assertThat(askForJobs(settings)).isIn(200, 503);
    Configuration ours = new EmbeddedFlink.InProcess(1, folder).configure(new Configuration());
    assertThatThrownBy(() -> askForJobs(ours)).isInstanceOf(SocketException.class);
  }

  private static int askForJobs(Configuration settings) throws Exception {
    try (MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress("127.0.0.1")
                .build())) {
      cluster.start();

      HttpURLConnection answer =
          (HttpURLConnection)
              cluster.getRestAddress().get().resolve("/jobs").toURL().openConnection();
      return answer.getResponseCode();
    }
  }

  @Test
  void choosesByTheSizeOfTheInput() {
    RunnerChoice choice = Runners.choice(null, null, List.of());
    assertThat(choice.choose(72L << 20, runFolder()).name()).isEqualTo("direct");
    assertThat(choice.choose(5L << 30, runFolder()).name()).isEqualTo("flink");
    assertThat(Runners.directLimit(512L << 20)).isEqualTo(256L << 20);
    assertThat(Runners.directLimit(100L << 20)).isEqualTo(72L << 20);
    assertThat(Runners.directLimit(16L << 30)).isEqualTo(4L << 30);
  }

  @ParameterizedTest
  @CsvSource({"direct,--targetParallelism=5", "flink,--parallelism=5"})
  void passesBeamsOptionsThrough(String runner, String option) {
    assertThat(jobs(runner, option).runner().parallelism()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "spark;;;--runner must be direct or flink",
        "direct;localhost:8081;;cannot run on a Flink cluster",
        ";localhost;;must be HOST:PORT",
        ";;--pasword=secret;unknown option `--pasword`",
        ";;--parallelism=many;cannot take that value",
        ";;--flinkMaster=a:1;use --flink-master",
        ";;extra;unexpected argument"
      })
  void refusesBadArguments(String runner, String master, String argument, String message) {
    assertThatThrownBy(() -> Runners.choice(runner, master, Stream.ofNullable(argument).toList()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  @Test
  void namesAMasterThatHangsUp() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Thread hangUp =
          new Thread(
              () -> {
                try {
                  server.accept().close();
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      hangUp.start();
      String address = "127.0.0.1:" + server.getLocalPort();
      assertThatThrownBy(() -> Runners.choice(null, address, List.of()).choose(0, runFolder()))
          .isInstanceOf(LoadException.class)
          .hasMessageStartingWith("cannot reach a Flink cluster at " + address);
    }
  }

  private void once(String runner, Each stage, String... arguments) {
    jobs(runner, arguments)
        .run(
            "only",
            1,
            flow -> flow.apply("Work", flow.spread("Task", numbers(1), Integer.class), stage));
  }

  private Jobs jobs(String runner, String... arguments) {
    return new Jobs(
        Runners.choice(runner, null, List.of(arguments)).choose(0, runFolder()),
        runFolder(),
        new Grouping(4),
        (stage, unit, total, done) -> {});
  }

  private RunFolder runFolder() {
    return new RunFolder(folder.toString());
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static AtomicInteger calls(String key) {
    return CALLS.computeIfAbsent(key, name -> new AtomicInteger());
  }

  private enum Action {
    MEET,
    SLOW,
    AFTER_THREE,
    FAIL,
    EXHAUST
  }

  private record Each(String key, Action action) implements Stage<Integer> {
    @Override
    public List<Channel> channels() {
      return List.of(NUMBERS);
    }

    @Override
    public Worker<Integer> start(Outbox out) {
      return task -> {
        try {
          act();
        } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
          throw new IllegalStateException(e);
        } finally {
          calls(key).incrementAndGet();
        }
        out.tally().counter(Metric.READ, Subject.LOAD).add(1);
      };
    }

    private void act() throws InterruptedException, BrokenBarrierException, TimeoutException {
      switch (action) {
        case MEET -> MEETINGS.get(key).await(30, TimeUnit.SECONDS);
        case SLOW -> Thread.sleep(200);
        case AFTER_THREE -> assertThat(calls(key)).hasValueGreaterThanOrEqualTo(3);
        case FAIL -> throw new LoadException("a.csv ends in the middle of a cell");
        case EXHAUST -> Arrays.fill(new long[Integer.MAX_VALUE], 1);
      }
    }
  }

  private record Unreached() implements Stage<KV<byte[], Iterable<byte[]>>> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
      return group -> {
        throw new IllegalStateException("a group out of nothing");
      };
    }
  }

  private record Idle() implements Stage<Integer> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<Integer> start(Outbox out) {
      return task -> {};
    }
  }
}
