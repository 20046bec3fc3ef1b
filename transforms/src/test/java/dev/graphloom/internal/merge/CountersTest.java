package dev.graphloom.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountersTest {
  @Test
  void aKeyIsFrequentFromItsThresholdUntilTheEndOfTheStretch() {
    Frequencies frequencies = new Frequencies();
    for (int stretch = 0; stretch < 3; stretch++) {
      assertThat(IntStream.range(0, 5).mapToObj(n -> frequencies.exceeds(7, 3)))
          .containsExactly(false, false, false, true, true);
      frequencies.clear();
    }
  }

  @Test
  void rareKeysDoNotAddUpToAHub() {
    Frequencies frequencies = new Frequencies();
    assertThat(
            IntStream.range(0, 200_000).filter(n -> frequencies.exceeds(("k" + n).hashCode(), 256)))
        .isEmpty();
  }

  @Test
  void repeatsKeepTheEarliestOccurrenceInAnyOrderOfArrival() {
    Repeats repeats = new Repeats();
    Random random = new Random(2);
    for (int round = 0; round < 2; round++) {
      Map<String, List<Position>> met = new HashMap<>();
      for (int n = 0; n < 5_000; n++) {
        String key = "k" + random.nextInt(500);
        Position at = new Position(random.nextInt(2), n + random.nextInt(900), random.nextInt(3));
        ByteSink bytes = new ByteSink();
        bytes.writeText(key);
        Optional.ofNullable(repeats.add(bytes, at)).ifPresent(at::writeTo);
        met.computeIfAbsent(key, absent -> new ArrayList<>()).add(at);
      }
      assertThat(repeats.size()).isEqualTo(met.size());
      for (int number = 0; number < repeats.size(); number++) {
        List<Position> all = met.get(repeats.key(number).readText());
        assertThat(repeats.count(number)).isEqualTo(all.size());
        assertThat(Position.read(repeats.earliest(number))).isEqualTo(Collections.min(all));
      }
      repeats.clear();
    }
  }

  @Test
  void keyCountsAgreeWithAMapWhileGrowingAndAfterClearing() {
    KeyCounts counts = new KeyCounts(2);
    Random random = new Random(1);
    for (int keys : new int[] {50_000, 10}) {
      Map<String, Long> expected = new HashMap<>();
      for (int n = 0; n < 200_000; n++) {
        String key = Integer.toString(random.nextInt(keys), 36);
        int column = random.nextInt(2);
        ByteSink bytes = new ByteSink();
        bytes.writeText(key);
        counts.increment(counts.numberOf(bytes), column);
        expected.merge(key + "/" + column, 1L, Long::sum);
      }
      Map<String, Long> found = new HashMap<>();
      for (int number = 0; number < counts.size(); number++) {
        ByteSink out = new ByteSink();
        counts.key(number).copyRest(out);
        counts.writeCounts(number, out);
        ByteSource in = new ByteSource(out.toArray());
        String key = in.readText();
        found.put(key + "/0", in.readCount());
        found.put(key + "/1", in.readCount());
      }
      found.values().removeIf(count -> count == 0);
      assertThat(found).isEqualTo(expected);
      counts.clear();
    }
  }
}
