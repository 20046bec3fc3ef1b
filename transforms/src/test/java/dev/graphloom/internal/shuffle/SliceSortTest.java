package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SliceSortTest {

  /** Few distinct bytes, with zero among them, make ties and keys that differ only in length. */
  @ParameterizedTest
  @CsvSource({"23,0,4,2", "5000,0,3,256", "5000,0,20,2", "5000,7,12,3", "500,150,5,2", "500,0,9,1"})
  void givesTheOrderOfAStableSort(int entries, int shared, int longest, int distinctBytes) {
    Random random = new Random(entries + longest);
    List<Slice> sorted = new ArrayList<>();
    for (int i = 0; i < entries; i++) {
      byte[] key = new byte[shared + random.nextInt(longest + 1)];
      for (int at = shared; at < key.length; at++) {
        key[at] = (byte) -random.nextInt(distinctBytes);
      }
      sorted.add(Slice.of(key, key.length, key.length));
    }
    List<Slice> expected = new ArrayList<>(sorted);
    Collections.sort(expected);

    SliceSort.sort(sorted);

    assertThat(sorted).isEqualTo(expected);
  }
}
