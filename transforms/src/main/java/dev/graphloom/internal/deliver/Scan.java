package dev.graphloom.internal.deliver;

import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.BlockWriter;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads whole types out of the store into blocks, so that a read which starts again hands on
 * nothing twice.
 *
 * @param tables one, or several small ones that differ only in their relation
 */
record Scan(List<Table> tables, boolean otherNames) implements Serializable {
  /** Planning a statement costs a store as much as reading many thousands of elements. */
  private static final long SMALL_TABLE = 50_000;

  private static final int MOST_TABLES = 16;

  private record Likeness(String source, String target, List<String> fields) {}

  /**
   * The scans that read these types.
   *
   * @param syncs whether the names of other properties are wanted where names come from data
   */
  static List<Scan> of(Collection<Subject> types, Coverage coverage, Census census, boolean syncs) {
    List<Scan> scans = new ArrayList<>();
    Map<Likeness, List<Table>> open = new LinkedHashMap<>();
    for (Subject type : types) {
      Table table = coverage.table(type);
      boolean otherNames = syncs && coverage.openTypes().contains(type);
      if (otherNames || census.atMost(type) > SMALL_TABLE || !(table instanceof EdgeTable)) {
        scans.add(new Scan(List.of(table), otherNames));
        continue;
      }
      List<Table> alike =
          open.computeIfAbsent(
              new Likeness(type.name(), type.target(), table.fields()), key -> new ArrayList<>());
      if (alike.size() == MOST_TABLES
          || alike.stream().anyMatch(other -> other.label().equals(table.label()))) {
        scans.add(new Scan(List.copyOf(alike), false));
        alike.clear();
      }
      alike.add(table);
    }
    open.values().forEach(alike -> scans.add(new Scan(List.copyOf(alike), false)));
    return scans;
  }

  List<Block> run(Endpoint endpoint, RunFolder folder, ValueCodec codec) {
    try (Connection connection = endpoint.open()) {
      Reads reads = connection.reads().orElseThrow();
      return Retries.call(
          () -> {
            Receipt read = new Receipt();
            BlockWriter blocks = new BlockWriter(folder, Block.Kind.STORED, codec, read);
            if (tables.size() == 1) {
              reads.scan(tables.get(0), otherNames, blocks::add);
            } else {
              reads.scan(tables.stream().map(EdgeTable.class::cast).toList(), blocks::add);
            }
            blocks.flush();
            return read.blocks();
          });
    }
  }
}
