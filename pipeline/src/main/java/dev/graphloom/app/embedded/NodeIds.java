package dev.graphloom.app.embedded;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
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
    long[] hash = hash(vertex);
    synchronized (this) {
      long slot = slotOf(hash);
      if (table.get(2 * slot + 1) != EMPTY) {
        throw new LoadException(
            Values.show(vertex) + " has the hash of another vertex; resume the load");
      }
      table.set(2 * slot, hash[0]);
      table.set(2 * slot + 1, (hash[1] & ~ID_MASK) | (id + 1));
    }
  }

  /** Once every vertex has been put, any thread may ask. */
  long get(Identity vertex) {
    long found = table.get(2 * slotOf(hash(vertex)) + 1);
    if (found == EMPTY) {
      throw new LoadException(
          "an edge has the end " + Values.show(vertex) + ", which was not prepared");
    }
    return (found & ID_MASK) - 1;
  }

  @Override
  public void close() {
    table.close();
  }

  /** The slot that holds the hash, or else the empty one where it belongs. */
  private long slotOf(long[] hash) {
    for (long slot = Math.floorMod(hash[0], slots); ; slot = slot + 1 == slots ? 0 : slot + 1) {
      long rest = table.get(2 * slot + 1);
      if (rest == EMPTY || (table.get(2 * slot) == hash[0] && ((rest ^ hash[1]) & ~ID_MASK) == 0)) {
        return slot;
      }
    }
  }

  private long[] hash(Identity vertex) {
    ByteSink bytes = new ByteSink();
    bytes.writeText(vertex.type());
    for (int i = 0; i < vertex.key().size(); i++) {
      ValueCodec.PLAIN.writeCanonical(vertex.key().value(i), bytes);
    }
    return MurmurHash3.hash128x64(bytes.buffer(), 0, bytes.size(), seed);
  }
}
