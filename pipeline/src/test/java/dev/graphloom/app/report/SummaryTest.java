package dev.graphloom.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.ledger.Ledger;
import org.junit.jupiter.api.Test;

class SummaryTest {
  @Test
  void controlCharactersAreSpelledOut() {
    String text = Summary.text(Ledgers.filledWith("a\033[2Jb\007", Ledger.Outcome.FAILED), false);
    assertThat(text).contains("a\\u001b[2Jb\\u0007").doesNotContain("\033", "\007");
  }

  @Test
  void aStoppedLoadClaimsNoWrite() {
    assertThat(Summary.text(Ledgers.filledWith("x", Ledger.Outcome.STOPPED), false))
        .contains("to write", "Stopped before writing 6 vertices and 6 edges from 12 records")
        .doesNotContain("written");
  }

  @Test
  void staysShortWithAThousandTypes() {
    String text = Summary.text(Ledgers.tangle(1, 3, 1000), false);
    assertThat(text.lines()).hasSizeLessThan(45);
    assertThat(text).contains("(976 more)");
  }

  @Test
  void aShareReadsAsAllOrNothingOnlyWhenItIs() {
    assertThat(Figures.percent(999_999, 1_000_000)).isEqualTo("99.9%");
    assertThat(Figures.percent(1, 1_000_000)).isEqualTo("<0.1%");
    assertThat(Figures.percent(7, 7)).isEqualTo("100%");
  }
}
