package dev.graphloom.internal.store.neo4j;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.codec.ValueCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Decides which stored relationship of one pair is which edge. Comparing and writing both use it,
 * and it does not depend on the order in which the store lists them.
 */
final class EdgeMatcher {
  static final int NONE = -1;

  private EdgeMatcher() {}

  /**
   * For each wanted edge, the position of its relationship or {@link #NONE}. None is taken twice.
   */
  static int[] match(EdgeShape shape, List<Struct> wanted, List<Struct> stored) {
    int[] matches = new int[wanted.size()];
    Arrays.fill(matches, NONE);
    if (wanted.isEmpty() || stored.isEmpty()) {
      return matches;
    }
    if (wanted.size() == 1 && stored.size() == 1 && wanted.get(0).equals(stored.get(0))) {
      return new int[] {0};
    }
    List<List<String>> keys = new ArrayList<>(shape.keys());
    if (keys.size() > 1) {
      // A relationship that agrees on every key is a better match than one that agrees on some.
      keys.add(0, keys.stream().flatMap(List::stream).toList());
    }
    BitSet taken = new BitSet();
    for (List<String> key : keys) {
      Map<ByteBuffer, List<Integer>> free = new HashMap<>();
      for (int s = taken.nextClearBit(0); s < stored.size(); s = taken.nextClearBit(s + 1)) {
        free.computeIfAbsent(project(stored.get(s), key), unused -> new ArrayList<>()).add(s);
      }
      for (int w = 0; w < wanted.size(); w++) {
        List<Integer> candidates =
            matches[w] == NONE ? free.remove(project(wanted.get(w), key)) : null;
        if (candidates != null) {
          matches[w] = best(candidates, wanted.get(w), stored);
          taken.set(matches[w]);
        }
      }
    }
    return matches;
  }

  /** Whether writing these properties would change nothing. */
  static boolean holds(Struct stored, Struct wanted) {
    return IntStream.range(0, wanted.size())
        .allMatch(i -> BoltValues.same(wanted.value(i), stored.get(wanted.name(i))));
  }

  /** Among duplicates, one that needs no change, so that a replay picks the one it updated. */
  private static int best(List<Integer> candidates, Struct wanted, List<Struct> stored) {
    return Collections.min(
        candidates,
        Comparator.<Integer, Boolean>comparing(s -> !holds(stored.get(s), wanted))
            .thenComparing(s -> Digests.of(stored.get(s)), Arrays::compare));
  }

  private static ByteBuffer project(Struct properties, List<String> key) {
    ByteSink bytes = new ByteSink();
    key.forEach(field -> ValueCodec.PLAIN.writeCanonical(properties.get(field), bytes));
    return ByteBuffer.wrap(bytes.toArray());
  }
}
