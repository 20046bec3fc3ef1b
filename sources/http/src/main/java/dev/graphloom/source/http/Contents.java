package dev.graphloom.source.http;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Enough of a page's records to know the page again, though some of their fields have changed. */
final class Contents {
  private final String key;
  private final LongStream.Builder wholeSoFar = LongStream.builder();
  private final LongStream.Builder keysSoFar = LongStream.builder();
  private long[] whole = {};
  private long[] keys = {};
  private boolean keyed = true;

  Contents(String key) {
    this.key = key;
  }

  void add(Value record) {
    Value own = record instanceof Struct fields ? fields.get(key) : Value.NULL;
    keyed &= !own.isNull();
    wholeSoFar.add(digest(record));
    keysSoFar.add(keyed ? digest(own) : 0);
  }

  /** After the last record. */
  Contents finish() {
    whole = wholeSoFar.build().toArray();
    keys = keysSoFar.build().toArray();
    keyed = keyed && !hasRepeats(keys.clone());
    return this;
  }

  private static long digest(Value value) {
    return ByteBuffer.wrap(Digests.of(value)).getLong();
  }

  /** It sorts the array. */
  static boolean hasRepeats(long[] digests) {
    Arrays.sort(digests);
    return IntStream.range(1, digests.length).anyMatch(i -> digests[i] == digests[i - 1]);
  }

  long size() {
    return whole.length;
  }

  /** Whether each record has a key of its own. */
  boolean isKeyed() {
    return keyed;
  }

  LongStream digests() {
    return Arrays.stream(whole);
  }

  /** The same for a page that comes again. */
  long fingerprint() {
    return Arrays.stream(keyed && keys.length > 1 ? keys : whole)
        .reduce(0, (sum, next) -> sum * 1_000_003 + next);
  }

  /**
   * Whether the last record is still at its place. If so, the next page began right after it, and
   * nothing fell between the two.
   */
  boolean endsInPlaceIn(Contents later) {
    return isAt(whole.length - 1, later, whole.length - 1);
  }

  /** Whether one of its records is at that place of another page. */
  boolean isAt(int own, Contents other, int place) {
    return place < other.whole.length
        && (whole[own] == other.whole[place]
            || (keyed && other.keyed && keys[own] == other.keys[place]));
  }

  boolean sharesARecordWith(Contents other) {
    boolean byKey = keyed && other.keyed;
    Set<Long> own = Arrays.stream(byKey ? keys : whole).boxed().collect(Collectors.toSet());
    return Arrays.stream(byKey ? other.keys : other.whole).anyMatch(own::contains);
  }
}
