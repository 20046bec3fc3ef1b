package dev.graphloom.app.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Damages input at random, and collects the failures that no user should see. {@code -Dfuzz.rounds}
 * tries longer, and {@code -Dfuzz.seed} other damage.
 */
final class Damage {
  static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_000);

  private static final List<String> TYPED =
      List.of(
          ("|\"|'|\\|,|;|\t|\n|\r| |\0|\ufeff|é|😀|٣|<|>|&|#|[|]|{|}|(|)|-|+|.|:|/|0|9|T|Z|\\u|\\x"
                  + "|99999999999999999999|e999999999|E-2147483649|2147483647")
              .split("\\|"));

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));
  private final Map<String, String> escaped = new TreeMap<>();

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  String to(String whole) {
    StringBuilder text = new StringBuilder(whole);
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int start = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), start + pick(List.of(0, 0, 1, 1, 4, 1_000)));
      int copied = random.nextInt(whole.length());
      text.replace(
          start,
          end,
          oneIn(5) ? whole.substring(copied, Math.min(whole.length(), copied + 8)) : pick(TYPED));
    }
    return text.toString();
  }

  /** Most damage leaves the length alone, or a reader would stop at the first offset. */
  byte[] to(byte[] whole) {
    if (oneIn(10)) {
      return to(new String(whole, ISO_8859_1)).getBytes(ISO_8859_1);
    }
    byte[] bytes = whole.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
    }
    return bytes;
  }

  /** Each place in our code is listed once. */
  void escaped(Object input, Throwable thrown) {
    escaped.putIfAbsent(
        Stream.of(thrown.getStackTrace())
            .map(String::valueOf)
            .filter(frame -> frame.contains("dev.graphloom"))
            .findFirst()
            .orElse(""),
        input + " -> " + thrown);
  }

  void assertNothingEscaped() {
    assertThat(escaped).isEmpty();
  }
}
