package dev.graphloom.app.embedded;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.codec.digest.MurmurHash3;
import org.neo4j.internal.batchimport.cache.LongArray;
import org.neo4j.internal.batchimport.cache.NumberArrayFactories;
import org.neo4j.memory.EmptyMemoryTracker;

/**
 * The node id of each identity, in a hash table outside the heap. The importer's own mapping sorts
 * its ids and then bisects them for each end of each edge, which takes most of its time.
 *
 * <p>A slot holds 92 bits of a hash in place of the identity. Two identities that share them fail
 * the import, so no edge can get the wrong end.
 */
final class NodeIds implements AutoCloseable {
  private static final long ID_MASK = (1L << 36) - 1;
  private static final long EMPTY = 0;

  private final int seed = ThreadLocalRandom.current().nextInt();
  private final long slots;
  private final LongArray table;

  NodeIds(long vertices) {
    this.slots = 1 + vertices * 3 / 2;
    this.table =
        NumberArrayFactories.OFF_HEAP.newLongArray(2 * slots, EMPTY, EmptyMemoryTracker.INSTANCE);
  }

  void put(Identity vertex, long id) {
    long[] hash = hash(vertex, new ByteSink());
    synchronized (this) {
      long slot = slotOf(hash[0], hash[1]);
      if (table.get(2 * slot + 1) != EMPTY) {
        throw new LoadException(
            Values.show(vertex) + " has the hash of another vertex; resume the load");
      }
      table.set(2 * slot, hash[0]);
      table.set(2 * slot + 1, (hash[1] & ~ID_MASK) | (id + 1));
    }
  }

  /**
   * The id of each edge's source and then its target. Once every vertex has been put, any thread
   * may ask. Hashing them all first lets the processor fetch many slots side by side.
   */
  long[] ends(List<Edge> edges) {
    ByteSink scratch = new ByteSink();
    long[] hashes = new long[4 * edges.size()];
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      System.arraycopy(hash(edge.source(), scratch), 0, hashes, 4 * i, 2);
      System.arraycopy(hash(edge.target(), scratch), 0, hashes, 4 * i + 2, 2);
    }
    long[] ids = new long[2 * edges.size()];
    for (int end = 0; end < ids.length; end++) {
      long found = table.get(2 * slotOf(hashes[2 * end], hashes[2 * end + 1]) + 1);
      if (found == EMPTY) {
        Edge edge = edges.get(end / 2);
        throw new LoadException(
            "an edge has the end "
                + Values.show(end % 2 == 0 ? edge.source() : edge.target())
                + ", which was not prepared");
      }
      ids[end] = (found & ID_MASK) - 1;
    }
    return ids;
  }

  @Override
  public void close() {
    table.close();
  }

  /** The slot that holds the hash, or else the empty one where it belongs. */
  private long slotOf(long low, long high) {
    for (long slot = Math.floorMod(low, slots); ; slot = slot + 1 == slots ? 0 : slot + 1) {
      long rest = table.get(2 * slot + 1);
      if (rest == EMPTY || (table.get(2 * slot) == low && ((rest ^ high) & ~ID_MASK) == 0)) {
        return slot;
      }
    }
  }

  private long[] hash(Identity vertex, ByteSink bytes) {
    bytes.clear();
    bytes.writeText(vertex.type());
    for (int i = 0; i < vertex.key().size(); i++) {
      ValueCodec.PLAIN.writeCanonical(vertex.key().value(i), bytes);
    }
    return MurmurHash3.hash128x64(bytes.buffer(), 0, bytes.size(), seed);
  }
}
