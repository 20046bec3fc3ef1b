package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Element;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.StoreException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A prepared graph, as a store's bulk path reads it. */
record Bulk(Receipt prepared, RunFolder folder, WriteOptions options, AtomicLong done)
    implements BulkFill.Contents {
  /** A bulk path keeps to no rate, and cannot single out what breaks a constraint. */
  static boolean allows(Layout layout, WriteOptions options) {
    return options.rowsPerSecond() == 0
        && layout.tables().stream()
            .allMatch(table -> UniqueValues.keys(table, List.of()).isEmpty());
  }

  /** False if it was cut short, and the rest is to be written the usual way. */
  boolean fill(BulkFill store, Layout layout, Jobs jobs) {
    jobs.progress()
        .begin("Importing", "elements", prepared.tally().total(Metric.PREPARED), done::get);
    try {
      store.fill(layout, this);
      return true;
    } catch (StoreException e) {
      if (e.kind() == StoreException.Kind.FATAL) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public List<BulkFill.Chunk> vertices() {
    return chunks(Block.Kind.VERTICES);
  }

  @Override
  public List<BulkFill.Chunk> edges() {
    return chunks(Block.Kind.EDGES);
  }

  @Override
  public int writers() {
    return options.writers();
  }

  @Override
  public int batchRows() {
    return options.batchRows();
  }

  @Override
  public void advance(long elements) {
    done.addAndGet(elements);
  }

  private List<BulkFill.Chunk> chunks(Block.Kind kind) {
    return prepared.blocks(kind).stream()
        .<BulkFill.Chunk>map(block -> new OfBlock(block, folder))
        .toList();
  }

  private record OfBlock(Block block, RunFolder folder) implements BulkFill.Chunk {
    private static final int PART = 256;

    @Override
    public long size() {
      return block.entries();
    }

    @Override
    public long bytes() {
      return block.bytes();
    }

    @Override
    public List<Element> read() {
      return block.elements(folder);
    }

    @Override
    public Iterable<List<Element>> readInParts() {
      return () -> block.elements(folder, PART);
    }
  }
}
