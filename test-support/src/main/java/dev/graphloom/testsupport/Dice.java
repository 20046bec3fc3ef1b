package dev.graphloom.testsupport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The chance of one round of a {@link Fuzz}. It makes input, and damages it. */
public final class Dice extends Random {
  private static final List<String> TYPED =
      List.of(
          ("|\"|'|\\|,|;|\t|\n|\r| |\0|\ufeff|é|😀|٣|<|>|&|#|%|=|[|]|{|}|(|)|-|+|.|:|/|0|9|T|Z|\\u|\\x"
                  + "|99999999999999999999|e999999999|E-2147483649|2147483647")
              .split("\\|", -1));

  private final long seed;
  private volatile String inputs = "";

  Dice(long seed) {
    // Random starts alike from neighbouring seeds.
    super(new SplittableRandom(seed).nextLong());
    this.seed = seed;
  }

  /** Returns the input, which a failure of this round will show. */
  public synchronized <T> T shown(T input) {
    inputs +=
        " <" + (input instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : input) + ">";
    return input;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(nextInt(choices.size()));
  }

  public boolean oneIn(int cases) {
    return nextInt(cases) == 0;
  }

  /** From none to so many. */
  public <T> List<T> upTo(int most, Supplier<T> item) {
    return Stream.generate(item).limit(nextInt(most + 1)).toList();
  }

  /** Up to so many of the parts, one after the other. */
  public String text(int most, List<String> parts) {
    return String.join("", upTo(most, () -> pick(parts)));
  }

  public String damage(String whole) {
    StringBuilder text = new StringBuilder(whole);
    for (int changes = 1 + nextInt(3); changes > 0; changes--) {
      int start = nextInt(text.length() + 1);
      int end = Math.min(text.length(), start + pick(List.of(0, 0, 1, 1, 4, 1_000)));
      int copied = nextInt(whole.length());
      text.replace(
          start,
          end,
          oneIn(5) ? whole.substring(copied, Math.min(whole.length(), copied + 8)) : pick(TYPED));
    }
    return text.toString();
  }

  /** Most damage leaves the length alone, or a reader would stop at the first offset. */
  public byte[] damage(byte[] whole) {
    if (oneIn(10)) {
      return damage(new String(whole, ISO_8859_1)).getBytes(ISO_8859_1);
    }
    byte[] bytes = whole.clone();
    for (int changes = 1 + nextInt(3); changes > 0; changes--) {
      bytes[nextInt(bytes.length)] ^= (byte) (1 + nextInt(255));
    }
    return bytes;
  }

  @Override
  public String toString() {
    return "-Dfuzz.seed=" + seed + inputs;
  }
}
