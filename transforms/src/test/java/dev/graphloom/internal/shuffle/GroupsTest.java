package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static final Channel CHANNEL = Channel.inOrder("test");

  @Property(tries = 40, seed = "7")
  void anyOrderOfArrivalAndAnyBudgetGiveTheSameSortedGroups(
      @ForAll long seed, @ForAll @IntRange(max = 200_000) int budget) throws IOException {
    Random random = new Random(seed);
    List<byte[]> blocks = new ArrayList<>();
    Outbox out =
        new Outbox(Grouping.PER_IDENTITY, null, (channel, address, block) -> blocks.add(block));
    Map<String, List<Long>> expected = new HashMap<>();
    for (int left = random.nextInt(20_000); left > 0; left--) {
      String group = "g".repeat(random.nextInt(12));
      long order = random.nextLong() >>> (1 + random.nextInt(63));
      expected.computeIfAbsent(group, key -> new ArrayList<>()).add(order);
      Entry entry = out.entry();
      entry.writeText(group);
      entry.endGroup();
      entry.writeOrdered(order);
      entry.endKey();
      entry.writeSigned(-order);
      out.send(CHANNEL, entry);
      if (random.nextInt(500) == 0) {
        out.flush();
      }
    }
    out.flush();
    Collections.shuffle(blocks, random);
    expected.values().forEach(Collections::sort);

    Map<String, List<Long>> found = new HashMap<>();
    Groups.forEach(
        blocks,
        budget,
        (first, rest) -> {
          List<Long> orders = new ArrayList<>();
          for (Slice entry = first; entry != null; entry = rest.next()) {
            orders.add(-entry.payload().readSigned());
          }
          assertThat(found.put(first.group().readText(), orders)).isNull();
        });

    assertThat(found).isEqualTo(expected);
  }

  @Test
  void hugeEntriesTravelInFragmentsThatMayArriveInAnyOrder() throws IOException {
    Random random = new Random(7);
    List<byte[]> blocks = new ArrayList<>();
    Outbox out =
        new Outbox(Grouping.PER_IDENTITY, null, (channel, address, block) -> blocks.add(block));
    List<byte[]> sent = new ArrayList<>();
    for (int length : List.of(10, 7 << 20, 100, 2 << 20, 5 << 20)) {
      byte[] payload = new byte[length];
      random.nextBytes(payload);
      Entry entry = out.entry();
      entry.writeByte(sent.size());
      entry.endGroup();
      entry.writeBytes(payload);
      out.send(CHANNEL, entry);
      sent.add(payload);
    }
    out.flush();
    Collections.shuffle(blocks, random);

    List<byte[]> found = new ArrayList<>();
    Groups.forEach(blocks, (first, rest) -> found.add(first.payload().readBytes()));

    assertThat(blocks.stream().map(block -> block.length))
        .allMatch(length -> length < Fragments.MOST_BYTES + 100);
    assertThat(Arrays.deepEquals(found.toArray(), sent.toArray())).isTrue();
  }
}
