package dev.graphloom.internal.merge;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.Values;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** A key without letter case, surrounding spaces or the difference between 7 and "7". */
public final class LooseKeys {
  private static final int LONGEST_NUMBER = 40;

  private LooseKeys() {}

  /** Keys that nearly match meet in one group, which is how a miss can be explained. */
  static void write(Struct key, ByteSink out) {
    out.writeCount(key.size());
    for (int i = 0; i < key.size(); i++) {
      out.writeText(loose(key.value(i)));
    }
  }

  /** How two keys of one group differ, to follow "differs in". */
  static String difference(Struct wanted, Struct found) {
    Set<String> ways = new TreeSet<>();
    for (int i = 0; i < wanted.size(); i++) {
      Value a = wanted.value(i);
      Value b = found.value(i);
      String first = a.asText();
      String second = b.asText();
      if (Values.same(a, b)) {
        continue;
      }
      if (!Values.comparable(a, b)) {
        ways.add("type (" + Values.kind(a) + " against " + Values.kind(b) + ")");
        continue;
      }
      if (!first.strip().equals(second.strip())) {
        ways.add(isNumber(first.strip()) ? "how the number is written" : "letter case");
      }
      if (!padding(first).equals(padding(second))) {
        ways.add("surrounding spaces");
      }
    }
    return String.join(" and ", ways);
  }

  private static String padding(String text) {
    return text.substring(0, text.length() - text.stripLeading().length())
        + "|"
        + text.substring(text.stripTrailing().length());
  }

  public static String loose(Value value) {
    if (value instanceof Value.Int) {
      return value.asText();
    }
    if (Values.isNumber(value) && Values.isFinite(value)) {
      return plain(Values.decimal(value));
    }
    String text = value.asText().strip();
    return isNumber(text) ? plain(new BigDecimal(text)) : text.toLowerCase(Locale.ROOT);
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private static boolean isNumber(String text) {
    int digits = 0;
    int points = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c == '.') {
        points++;
      } else if (i > 0 || (c != '-' && c != '+')) {
        return false;
      }
    }
    return digits > 0 && digits <= LONGEST_NUMBER && points <= 1;
  }
}
