package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.codec.ByteSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SliceSortTest {

  /** Few distinct bytes, with zero among them, make ties and keys that differ only in length. */
  @ParameterizedTest
  @CsvSource({
    "1,0,0,1",
    "3,0,2,2",
    "23,0,4,2",
    "23,8,20,2",
    "5000,0,3,256",
    "5000,0,20,2",
    "5000,7,12,3",
    "500,150,5,2",
    "500,0,9,1"
  })
  void givesTheOrderOfAStableSort(int entries, int shared, int longest, int distinctBytes) {
    Random random = new Random(entries + longest);
    HeldEntries held = new HeldEntries();
    List<Slice> expected = new ArrayList<>();
    ByteSink block = new ByteSink();
    for (int i = 0; i < entries; i++) {
      Entry entry = new Entry();
      for (int at = -shared, length = random.nextInt(longest + 1); at < length; at++) {
        entry.writeByte(at < 0 ? 0 : -random.nextInt(distinctBytes));
      }
      entry.endGroup();
      // The first ends its block with its key.
      if (i > 0) {
        entry.writeCount(i);
      }
      entry.appendTo(block);
      expected.add(Slice.of(entry.toArray(), entry.groupLength(), entry.keyLength()));
      if (i % 100 == 0 || i == entries - 1) {
        held.add(block.toArray());
        block.clear();
      }
    }
    Collections.sort(expected);

    assertThat(held.sorted())
        .toIterable()
        .extracting(SliceSortTest::hex)
        .isEqualTo(expected.stream().map(SliceSortTest::hex).toList());
  }

  private static String hex(Slice entry) {
    return HexFormat.of().formatHex(entry.key().rest())
        + " "
        + HexFormat.of().formatHex(entry.payload().rest());
  }
}
