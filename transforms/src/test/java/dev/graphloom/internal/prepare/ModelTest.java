package dev.graphloom.internal.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

@Tag("slow")
class ModelTest {
  @Property(tries = 25, seed = "20261226", shrinking = ShrinkingMode.OFF)
  void bothShufflesAndAnySplitsGiveTheGraphOfTheModelAndOneLedger(@ForAll long seed) {
    Random random = new Random(seed);
    Scenario scenario = Scenario.of(random);

    Prepared perIdentity =
        Prepared.of(scenario.manifest(), Grouping.PER_IDENTITY, splits(scenario, random));
    Prepared packed =
        Prepared.of(
            scenario.manifest(), new Grouping(1 + random.nextInt(5)), splits(scenario, random));

    assertThat(perIdentity.elements())
        .as(scenario.manifest())
        .containsExactlyInAnyOrderElementsOf(scenario.graph());
    assertThat(packed.elements()).containsExactlyInAnyOrderElementsOf(scenario.graph());
    assertThat(packed.rejects())
        .isEqualTo(perIdentity.rejects())
        .extracting(Reject::line)
        .isEqualTo(scenario.rejectedLines());
    assertThat(packed.counts()).containsExactlyElementsOf(perIdentity.counts());
    assertAddsUp(packed, scenario);
    assertThat(packed.piece()).isEqualTo(perIdentity.piece());
    assertThat(scenario.graph()).containsAll(packed.piece().edges());
    Prepared small =
        Prepared.withoutHubs(scenario.manifest(), new Grouping(3), splits(scenario, random));
    assertThat(small.elements()).containsExactlyInAnyOrderElementsOf(scenario.graph());
    assertThat(small.counts()).containsExactlyElementsOf(perIdentity.counts());
  }

  private static void assertAddsUp(Prepared prepared, Scenario scenario) {
    Tally tally = prepared.tally();
    assertThat(tally.total(Metric.READ))
        .isEqualTo(scenario.people().size() + scenario.clubs().size());
    assertThat(tally.total(Metric.REJECTED)).isEqualTo(prepared.rejects().size());
    assertThat(tally.total(Metric.PREPARED)).isEqualTo(prepared.elements().size());
    assertThat(tally.total(Metric.LOOKED_UP))
        .isEqualTo(tally.total(Metric.MATCHED) + tally.total(Metric.UNMATCHED));
    assertThat(tally.total(Metric.SEEN, subject -> "KNOWS".equals(subject.relation())))
        .isEqualTo(scenario.people().size() - prepared.rejects().size());
    for (Subject subject : tally.subjects(Metric.SEEN)) {
      assertThat(tally.total(Metric.SEEN, subject))
          .isEqualTo(
              tally.total(Metric.MERGED, subject)
                  + tally.total(Metric.SKIPPED, subject)
                  + tally.total(Metric.PREPARED, subject));
    }
  }

  /**
   * Cut at random. Their sizes decide the order of the tasks: some share one, and the records of
   * some are handed on.
   */
  private static List<Split> splits(Scenario scenario, Random random) {
    List<Split> splits = new ArrayList<>();
    List<List<Struct>> resources = List.of(scenario.people(), scenario.clubs());
    List<Long> sizes = List.of(1L, 1L, Prepared.APART, Prepared.APART + 1, Prepared.APART + 2);
    int huge = random.nextInt(8);
    for (int resource = 0; resource < resources.size(); resource++) {
      List<Struct> records = resources.get(resource);
      int start = 0;
      while (start < records.size()) {
        int end = Math.min(records.size(), start + 1 + random.nextInt(30));
        long size =
            splits.size() == huge ? 16 * Prepared.APART : sizes.get(random.nextInt(sizes.size()));
        splits.add(
            new Prepared.Stretch(
                resource, 1 + start, List.copyOf(records.subList(start, end)), size));
        start = end;
      }
    }

    return splits;
  }
}
