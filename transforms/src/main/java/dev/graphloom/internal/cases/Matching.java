package dev.graphloom.internal.cases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Pairs expected things with found ones. An expectation may fit several, so taking the first fit
 * could starve a later one; augmenting paths find the largest pairing.
 */
record Matching<E, F>(List<E> missing, List<F> unexpected) {

  static <E, F> Matching<E, F> of(List<E> expected, List<F> found, BiPredicate<E, F> fits) {
    Search search = new Search(found.size(), (e, f) -> fits.test(expected.get(e), found.get(f)));
    List<E> missing = new ArrayList<>();
    for (int e = 0; e < expected.size(); e++) {
      if (!search.place(e, new BitSet())) {
        missing.add(expected.get(e));
      }
    }
    return new Matching<>(
        missing,
        IntStream.range(0, found.size())
            .filter(f -> search.partners[f] < 0)
            .mapToObj(found::get)
            .toList());
  }

  private static final class Search {
    private final int[] partners;
    private final BiPredicate<Integer, Integer> fits;

    Search(int found, BiPredicate<Integer, Integer> fits) {
      this.partners = new int[found];
      this.fits = fits;
      Arrays.fill(partners, -1);
    }

    boolean place(int expected, BitSet tried) {
      for (boolean displacing : new boolean[] {false, true}) {
        for (int f = 0; f < partners.length; f++) {
          if ((partners[f] >= 0) == displacing && !tried.get(f) && fits.test(expected, f)) {
            tried.set(f);
            if (!displacing || place(partners[f], tried)) {
              partners[f] = expected;
              return true;
            }
          }
        }
      }
      return false;
    }
  }
}
