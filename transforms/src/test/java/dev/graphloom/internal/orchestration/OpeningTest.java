package dev.graphloom.internal.orchestration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.RunFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OpeningTest {
  private record Endless(int resource, int source, long estimatedBytes) implements Split {
    @Override
    public void read(RecordSink sink) {
      for (long bytes = 0; bytes >= 0; bytes += 1 << 20) {
        sink.advancedTo(bytes);
      }
    }

    @Override
    public void checkReachable() {}
  }

  @Test
  void aTargetThatCannotBeOpenedEndsTheReadingWithItsOwnFailure(@TempDir Path folder) {
    Jobs jobs = jobs(folder);
    Plan plan =
        new ManifestSource(
                null,
                "{sources: {rows: rows.csv}, vertices: {Row: {identity: id}}}",
                Map.of(),
                Limits.DEFAULT)
            .compile(ManifestCompiler.Purpose.EXPAND)
            .plan();
    Survey survey =
        new Survey(
            List.of(new Survey.Source("rows", "rows.csv", false, "")),
            List.of(new Endless(0, 0, 1)));
    LoadException refusal = new LoadException("wrong password");

    try (Opening opening =
        Opening.meanwhile(
            () -> {
              throw refusal;
            },
            jobs)) {
      assertThatThrownBy(
              () -> new Preparation(plan, Limits.DEFAULT, jobs).run(survey, opening, false))
          .isSameAs(refusal);
    }
  }

  @Test
  void anInterruptEndsTheWaitForATarget(@TempDir Path folder) {
    Opening opening =
        Opening.meanwhile(
            () -> {
              Pause.of(Duration.ofDays(1));
              throw new IllegalStateException("it was left to wait");
            },
            jobs(folder));

    Thread.currentThread().interrupt();
    try (opening) {
      assertThatThrownBy(opening::target).hasMessage("the load was interrupted");
    }
    assertThat(Thread.interrupted()).isTrue();
  }

  private static Jobs jobs(Path folder) {
    return new Jobs(
        OptionsRunner.of(null), new RunFolder(folder.toString()), new Grouping(4), Progress.NONE);
  }
}
