package dev.graphloom.internal.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the known name that a mistyped one was meant to be. */
public final class Nearest {
  private static final int LONGEST = 100;

  private Nearest() {}

  public static Optional<String> to(String name, Collection<String> known) {
    return known.stream()
        .min(
            Comparator.comparingInt((String other) -> distance(name, other))
                .thenComparing(other -> !other.regionMatches(0, name, 0, 1))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Whether the name is near enough to the known one to be a slip of the hand. */
  public static boolean isTypo(String name, String known) {
    return distance(name, known) <= Math.max(1, Math.max(name.length(), known.length()) / 3);
  }

  /** Edits, where a swap of neighbours is one and letter case is free. */
  public static int distance(String first, String second) {
    char[] a = folded(first);
    char[] b = folded(second);
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length][b.length];
  }

  private static char[] folded(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST))
        .toLowerCase(Locale.ROOT)
        .toCharArray();
  }

  /**
   * Whether two names are so alike that one is surely meant for the other: they differ by letter
   * case and punctuation or, unless they are short or numbered apart, by one edit.
   */
  public static boolean isSlip(String name, String other) {
    String first = name.replaceAll("[^\\p{L}\\p{N}]", "");
    String second = other.replaceAll("[^\\p{L}\\p{N}]", "");
    int allowed = Math.max(first.length(), second.length()) > 3 ? 1 : 0;
    return first.replaceAll("\\D", "").equals(second.replaceAll("\\D", ""))
        && distance(first, second) <= allowed;
  }
}
