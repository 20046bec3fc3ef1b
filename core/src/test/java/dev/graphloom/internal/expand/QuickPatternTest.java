package dev.graphloom.internal.expand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.testsupport.Fuzz;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class QuickPatternTest {
  private static final List<String> PARTS =
      List.of(
          "a",
          "b",
          "c",
          " ",
          ".",
          "\\s",
          "\\S",
          "\\d",
          "\\w",
          "\\W",
          "\\.",
          "\\|",
          "-",
          "&",
          "]",
          "}",
          "#",
          "[ab]",
          "[^a\\s]",
          "[a-c&]",
          "[a&&b]",
          "[\\s-]",
          "[+-/]",
          "[\\d-a]",
          "[^\\]\\[]",
          "[[:alpha:]]",
          "[a^]",
          "(",
          "(",
          "(?:",
          "(?P<n>",
          "(?i)",
          ")",
          ")",
          ")?",
          ")??",
          ")*",
          "|",
          "^",
          "$",
          "*",
          "+",
          "?",
          "*?",
          "+?",
          "{2}",
          "{1,2}",
          "{,2}",
          "\\b");
  private static final List<String> LETTERS =
      List.of(
          "a", "a", "b", "c", "A", " ", "\n", "\r", "\u000b", "\u0085", "1", ".", "|", "-", "&",
          "]", "^", "é", "😀");

  @Test
  void findsWhatRe2Finds() {
    AtomicLong compared = new AtomicLong();
    Fuzz.run(
        30_000,
        dice -> {
          String regex = dice.shown(dice.pick(PARTS) + dice.text(7, PARTS));
          com.google.re2j.Pattern slow;
          try {
            slow = com.google.re2j.Pattern.compile(regex);
          } catch (com.google.re2j.PatternSyntaxException e) {
            return;
          }
          Optional<QuickPattern> quick = QuickPattern.of(regex);
          for (int i = 0; quick.isPresent() && i < 8; i++) {
            String text = dice.text(8, LETTERS);
            List<String[]> found = quick.get().findAll(text);
            if (found != null) {
              compared.addAndGet(found.size());
              assertThat(found).as(text).containsExactlyElementsOf(Cutter.findAll(slow, text));
            }
          }
        });
    assertThat(compared).hasValueGreaterThan(10_000);
  }

  @Test
  void givesUpWhereItWouldTakeLong() {
    assertThat(QuickPattern.of("a*a*a*a*a*b").orElseThrow().findAll("a".repeat(5_000))).isNull();
    assertThat(
            QuickPattern.of("(?:^|\\|)\\s*(?P<name>[^\\s(\\[<|]+)\\s*(?:\\(\\s*(?P<how>[<=>]+))?")
                .orElseThrow()
                .findAll("a (>= 1) | b"))
        .containsExactly(new String[] {"a (>=", "a", ">="}, new String[] {"| b", "b", null});
  }
}
