package dev.graphloom.internal.plan;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Digests;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** The keys that a whole reading has, in eight bytes each. */
public final class SeenKeys {
  private final LongStream.Builder digests = LongStream.builder();

  public void add(Struct key) {
    digests.add(digest(key));
  }

  /** Once all are added. */
  public Predicate<Struct> finish() {
    long[] all = digests.build().toArray();
    Arrays.sort(all);
    return key -> Arrays.binarySearch(all, digest(key)) >= 0;
  }

  private static long digest(Struct key) {
    return ByteBuffer.wrap(Digests.of(key)).getLong();
  }
}
