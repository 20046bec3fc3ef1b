package dev.graphloom.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyNumbersTest {
  private static final int KEYS = 5_000;

  private final KeyNumbers numbers = new KeyNumbers();

  @Test
  void keysKeepTheirNumbersWhileItGrows() {
    int[] all = IntStream.range(0, KEYS).toArray();

    assertThat(IntStream.of(all).map(n -> numbers.add(key(n))).toArray()).isEqualTo(all);
    assertThat(IntStream.of(all).map(n -> numbers.add(key(n))).toArray()).isEqualTo(all);
    assertThat(IntStream.of(all).map(n -> numbers.find(key(n))).toArray()).isEqualTo(all);
    assertThat(numbers.key(77).readText()).isEqualTo("k77");
  }

  @Test
  void lookingForAKeyDoesNotAddIt() {
    for (int n = 0; n < KEYS; n++) {
      assertThat(numbers.find(key(n))).isEqualTo(KeyNumbers.ABSENT);
      assertThat(numbers.add(key(n))).isEqualTo(n);
    }
  }

  @Test
  void keysWithOneHashStayApart() {
    ByteSink padded = new ByteSink();
    padded.writeByte(0);

    assertThat(numbers.add(new ByteSink())).isZero();
    assertThat(numbers.add(padded)).isOne();
  }

  private static ByteSink key(int number) {
    ByteSink bytes = new ByteSink();
    bytes.writeText("k" + number);
    return bytes;
  }
}
