package dev.graphloom.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupingTest {
  @ParameterizedTest
  @CsvSource({"a,247", "a longer group,156", "größe,157"})
  void aGroupKeepsThePartitionUnderWhichAFollowerStoredIt(String group, int partition) {
    Entry entry = new Entry();
    entry.writeText(group);
    entry.endGroup();
    entry.writeText("no part of the group");

    assertThat(new Grouping(1000).partition(entry)).isEqualTo(partition);
  }
}
