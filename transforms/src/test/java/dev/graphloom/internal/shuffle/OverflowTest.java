package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.OptionsRunner;
import dev.graphloom.internal.orchestration.Shuffles;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.RunFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverflowTest {
  private static final Channel NUMBERS = Channel.shuffled("numbers");
  private static final Grouping GROUPING = new Grouping(200);
  private static final int ENTRIES = 300_000;
  private static final Subject SUBJECT = Subject.vertex("number");

  @TempDir Path folder;

  @Test
  void theRunnerGetsLittleOfACrowdedKeyAndItsGroupGetsAllInOrder() throws IOException {
    Map<ByteBuffer, List<byte[]>> shuffled = shuffle(n -> n % 2 == 0 ? 0 : n);

    List<Integer> crowd = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (List<byte[]> blocks : shuffled.values()) {
      assertThat(blocks.stream().mapToLong(block -> block.length).sum())
          .as("of the key's 15 MB")
          .isLessThan(1_500_000);
      Groups.forEach(
          blocks,
          (first, rest) -> {
            List<Integer> numbers = first.group().readInt() == 0 ? crowd : others;
            for (Slice entry = first; entry != null; entry = rest.next()) {
              numbers.add(entry.payload().readInt());
            }
          });
    }
    assertThat(crowd).isEqualTo(everyOther(0));
    assertThat(others.stream().sorted().toList()).isEqualTo(everyOther(1));
  }

  @Test
  void evenlySpreadKeysNeedNoFile() {
    assertThat(shuffle(n -> n)).hasSize(GROUPING.partitions());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void inTheShuffleOfABillionEdgesALongElementIsNoCrowd() {
    Outbox out =
        new Outbox(
            new Grouping(Shuffles.partitions(310L << 30)),
            new Overflow(folder.toString()),
            (channel, address, block) -> {});

    for (int n = 0; n < ENTRIES; n++) {
      send(out, n, n, n % 1_000 == 0 ? 8 << 10 : 88);
    }
    out.flush();

    assertThat(Disk.list(folder)).as("of 300 long elements").hasSizeLessThan(10);
  }

  @Test
  void aJobOverflowsIntoItsRunFolderAndThenRemovesTheFiles() {
    RunFolder run = new RunFolder(folder.toString());
    Tally counted =
        new Jobs(OptionsRunner.of(null), run, GROUPING, Progress.NONE)
            .run(
                "crowd",
                1,
                flow -> {
                  flow.apply(
                      "Send", flow.spread("Start", List.of(ENTRIES), Integer.class), new Send());
                  flow.group("Count", NUMBERS, new Count());
                })
            .tally();

    assertThat(counted.total(Metric.SEEN)).isEqualTo(ENTRIES);
    assertThat(run.work("overflow")).isEmptyDirectory();
  }

  private Map<ByteBuffer, List<byte[]>> shuffle(IntUnaryOperator key) {
    Map<ByteBuffer, List<byte[]>> shuffled = new HashMap<>();
    Outbox out =
        new Outbox(
            GROUPING,
            new Overflow(folder.toString()),
            (channel, address, block) ->
                shuffled
                    .computeIfAbsent(ByteBuffer.wrap(address), absent -> new ArrayList<>())
                    .add(block));
    for (int n = ENTRIES - 1; n >= 0; n--) {
      send(out, key.applyAsInt(n), n);
    }
    out.flush();
    return shuffled;
  }

  private static void send(Outbox out, int key, int number) {
    send(out, key, number, 88);
  }

  private static void send(Outbox out, int key, int number, int bytes) {
    Entry entry = out.entry();
    entry.writeCount(key);
    entry.endGroup();
    entry.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
    entry.endKey();
    entry.writeCount(number);
    entry.writeBytes(new byte[bytes]);
    out.send(NUMBERS, entry);
  }

  private static List<Integer> everyOther(int first) {
    return IntStream.iterate(first, n -> n < ENTRIES, n -> n + 2).boxed().toList();
  }

  private record Send() implements Stage<Integer> {
    @Override
    public List<Channel> channels() {
      return List.of(NUMBERS);
    }

    @Override
    public Worker<Integer> start(Outbox out) {
      return count -> IntStream.range(0, count).forEach(n -> send(out, 0, n));
    }
  }

  private record Count() implements Stage<KV<byte[], Iterable<byte[]>>> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<KV<byte[], Iterable<byte[]>>> start(Outbox out) {
      return group ->
          Slice.forEach(
              group.getValue(), entry -> out.tally().counter(Metric.SEEN, SUBJECT).add(1));
    }
  }
}
