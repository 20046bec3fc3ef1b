package dev.graphloom.internal.deliver;

import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.BlockWriter;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Table;
import java.util.List;

/**
 * Reads a whole type out of the store into blocks, so that a read which starts again hands on
 * nothing twice.
 */
final class Scan {
  private Scan() {}

  static List<Block> of(
      Endpoint endpoint, Table table, boolean otherNames, RunFolder folder, ValueCodec codec) {
    try (Connection connection = endpoint.open()) {
      return Retries.call(
          () -> {
            Receipt read = new Receipt();
            BlockWriter blocks = new BlockWriter(folder, Block.Kind.STORED, codec, read);
            connection.reads().orElseThrow().scan(table, otherNames, blocks::add);
            blocks.flush();
            return read.blocks();
          });
    }
  }
}
