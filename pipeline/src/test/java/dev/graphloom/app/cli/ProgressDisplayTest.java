package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private final StringWriter shown = new StringWriter();
  private final AtomicLong nanos = new AtomicLong();
  private final AtomicLong done = new AtomicLong();

  private void quarterDoneAfterFiveSeconds(boolean bar) {
    try (ProgressDisplay display = new ProgressDisplay(new PrintWriter(shown), bar, nanos::get)) {
      // Holding its lock keeps the display's own timer out of the test.
      synchronized (display) {
        display.begin("write", "elements", 4000, done::get);
        done.set(1000);
        nanos.set(5_000_000_000L);
        display.tick();
        display.tick();
        display.close();
      }
    }
  }

  @Test
  void withoutATerminalItPrintsAPlainLineNowAndThen() {
    quarterDoneAfterFiveSeconds(false);
    assertThat(shown.toString()).isEqualTo("write: 25%, 200 elements/s, 15 s left\n");
  }

  @Test
  void onATerminalItDrawsABarAndErasesIt() {
    quarterDoneAfterFiveSeconds(true);
    assertThat(shown.toString())
        .contains("write [####------------] 25%, 200 elements/s, 15 s left")
        .doesNotContain("\n")
        .endsWith("\r\033[K");
  }
}
