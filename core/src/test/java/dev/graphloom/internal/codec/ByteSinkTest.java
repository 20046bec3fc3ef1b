package dev.graphloom.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteSinkTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "\0", "\u007f", "\u0080", "é", "Ā", "😀", "\ud83d"})
  void aTextOfAnyLengthIsItsUtf8AfterItsLength(String last) {
    ByteSink written = new ByteSink();
    ByteSink expected = new ByteSink();
    for (int length = 0; length < 140; length++) {
      String text = "a".repeat(length) + last;
      written.writeText(text);
      expected.writeBytes(text.getBytes(UTF_8));
    }
    assertThat(written.toArray()).isEqualTo(expected.toArray());
  }
}
