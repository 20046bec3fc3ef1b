package dev.graphloom.spi;

import dev.graphloom.graph.Element;
import java.util.List;

/**
 * Fills a store that holds none of a load's types. It need not be safe to repeat: however it ends,
 * the engine never calls it again, and writes what is missing through {@link Upserts}.
 */
public interface BulkFill {
  /** Whether this is the quicker way for this graph, in the store as it is. */
  boolean suits(Layout layout, Contents contents);

  /** Writes each element at most once. Runs on the client, before {@link Connection#establish}. */
  void fill(Layout layout, Contents contents);

  /** A prepared graph. */
  interface Contents {
    List<Chunk> vertices();

    List<Chunk> edges();

    /** How many transactions may write at once. */
    int writers();

    /** The most elements in one transaction. */
    int batchRows();

    /** Reports progress: so many more elements are stored. */
    void advance(long elements);
  }

  /** Some vertices or some edges, in runs of one table. Any thread may read it. */
  interface Chunk {
    long size();

    long bytes();

    List<Element> read();

    /** The same elements, a few at a time, so that they need not all be in the heap. */
    default Iterable<List<Element>> readInParts() {
      return List.of(read());
    }
  }
}
