package dev.graphloom.internal.expand;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    Random random = new Random(Long.getLong("fuzz.seed", 20261229));
    int compared = 0;
    for (int round = 0; round < Integer.getInteger("fuzz.rounds", 30_000); round++) {
      String regex = draw(PARTS, 1 + random.nextInt(8), random);
      com.google.re2j.Pattern slow;
      try {
        slow = com.google.re2j.Pattern.compile(regex);
      } catch (com.google.re2j.PatternSyntaxException e) {
        continue;
      }
      Optional<QuickPattern> quick = QuickPattern.of(regex);
      for (int i = 0; quick.isPresent() && i < 8; i++) {
        String text = draw(LETTERS, random.nextInt(9), random);
        List<String[]> found = quick.get().findAll(text);
        if (found != null) {
          compared += found.size();
          assertThat(found)
              .as("%s in %s", regex, text)
              .containsExactlyElementsOf(Cutter.findAll(slow, text));
        }
      }
    }
    assertThat(compared).isGreaterThan(10_000);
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

  private static String draw(List<String> parts, int count, Random random) {
    return Stream.generate(() -> parts.get(random.nextInt(parts.size())))
        .limit(count)
        .collect(Collectors.joining());
  }
}
