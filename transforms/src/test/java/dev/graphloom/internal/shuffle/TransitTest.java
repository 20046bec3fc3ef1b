package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransitTest {
  private static final Channel CHANNEL = Channel.shuffled("test");

  @ParameterizedTest
  @ValueSource(ints = {0, 40, 600, 70_000, 300_000})
  void entriesOfAnySizeAndContentComeBackFromARunnerThatSortsOnDisk(int bytes) throws IOException {
    Random random = new Random(bytes);
    List<byte[]> sent = new ArrayList<>();
    for (int n = 0; n < 20; n++) {
      byte[] payload = new byte[bytes];
      if (n % 2 == 0) {
        random.nextBytes(payload);
      }
      sent.add(payload);
    }
    List<byte[]> blocks = onDisk(sent);
    Collections.shuffle(blocks, random);

    List<byte[]> found = new ArrayList<>();
    Groups.forEach(blocks, (first, rest) -> found.add(first.payload().readBytes()));

    assertThat(found).containsExactlyElementsOf(sent);
  }

  @Test
  void suchARunnerGetsThemCompressed() {
    List<byte[]> blocks = onDisk(Collections.nCopies(10_000, new byte[100]));

    assertThat(blocks.stream().mapToInt(block -> block.length).sum())
        .as("of a megabyte")
        .isLessThan(200_000);
  }

  @Test
  @Timeout(60)
  void theTransformsOfAUsersPipelineShareOneShuffleWhichEndsWithIt() throws InterruptedException {
    Pipeline pipeline = Pipeline.create();
    Transit.InTheHeap transit = (Transit.InTheHeap) OwnPipelines.transit(pipeline);
    System.gc();

    assertThat(HeapShuffle.named(transit.shuffle())).isNotNull();
    assertThat(OwnPipelines.transit(pipeline))
        .isEqualTo(transit)
        .isNotEqualTo(OwnPipelines.transit(Pipeline.create()));

    pipeline = null;
    while (HeapShuffle.named(transit.shuffle()) != null) {
      System.gc();
      Thread.sleep(20);
    }
  }

  private static List<byte[]> onDisk(List<byte[]> payloads) {
    List<byte[]> blocks = new ArrayList<>();
    Transit.Wrapper wrapper = new Transit.OnDisk(null, false).open();
    Outbox out =
        new Outbox(
            new Grouping(2),
            null,
            (channel, address, block) -> blocks.add(wrapper.wrap(channel, address, block)));
    for (int n = 0; n < payloads.size(); n++) {
      Entry entry = out.entry();
      entry.writeOrdered(n);
      entry.endGroup();
      entry.writeBytes(payloads.get(n));
      out.send(CHANNEL, entry);
    }
    out.flush();
    return blocks;
  }
}
