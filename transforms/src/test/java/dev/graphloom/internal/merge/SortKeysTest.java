package dev.graphloom.internal.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.EdgeType;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortKeysTest {
  private static int compare(Value a, Value b, EdgeType.Order order) {
    ByteSink first = new ByteSink();
    ByteSink second = new ByteSink();
    assertThat(SortKeys.write(a, order, first) && SortKeys.write(b, order, second)).isTrue();
    // What follows a key must not change its place.
    first.writeByte(255);
    second.writeByte(255);
    return Integer.signum(Arrays.compareUnsigned(first.toArray(), second.toArray()));
  }

  @Property(seed = "1")
  void numbersSortBySize(@ForAll long whole, @ForAll double fraction, @ForAll double other) {
    assertThat(compare(Value.of(whole), Value.of(fraction), EdgeType.Order.NATURAL))
        .isEqualTo(Integer.signum(Values.compare(Value.of(whole), Value.of(fraction))));
    assertThat(compare(Value.of(other), Value.of(fraction), EdgeType.Order.NATURAL))
        .isEqualTo(Integer.signum(Double.compare(other + 0.0, fraction + 0.0)));
  }

  @Property(seed = "1")
  void textSortsByCodePoint(@ForAll String a, @ForAll String b) {
    assertThat(compare(Value.of("x" + a), Value.of("x" + b), EdgeType.Order.TEXT))
        .isEqualTo(
            Integer.signum(Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray())));
  }

  @ParameterizedTest
  @CsvSource({
    "DEBIAN_VERSION, 0~ 0 0.9 1.0~~ 1.0~~a 1.0~rc1 1.0 1.0-1~bpo 1.0-1 1.0-1+b1 1.0-10 1.0A 1.0a 1.0+ 1.0-2-1 1.0.1 1.2 1.10 99999999999999999999 1:0 10:0",
    "NUMBER, -10 -9.5 0 0.01 2 10 9007199254740992 9007199254740993",
    "TIME, 1969-12-31 2020-01-01T09:00+02:00 2020-01-01T08:00Z 2020-01-01T08:00:00.5 2020-01-02"
  })
  void theseAscend(EdgeType.Order order, String ascending) {
    String[] texts = ascending.split(" ");
    for (int i = 0; i < texts.length; i++) {
      for (int j = 0; j < texts.length; j++) {
        assertThat(compare(Value.of(texts[i]), Value.of(texts[j]), order))
            .as(texts[i] + " and " + texts[j])
            .isEqualTo(Integer.signum(i - j));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1.0, 0:1.0", "1.0, 1.0-0", "1.01, 1.1", "1a, 1a0"})
  void theseDebianVersionsAreEqual(String a, String b) {
    assertThat(compare(Value.of(a), Value.of(b), EdgeType.Order.DEBIAN_VERSION)).isZero();
  }

  @Test
  void whatIsNotOfTheOrdersKindHasNoPlace() {
    assertThat(SortKeys.write(Value.of("soon"), EdgeType.Order.TIME, new ByteSink())).isFalse();
    assertThat(SortKeys.write(Value.of("many"), EdgeType.Order.NUMBER, new ByteSink())).isFalse();
    assertThat(SortKeys.write(Value.NULL, EdgeType.Order.NATURAL, new ByteSink())).isFalse();
  }
}
