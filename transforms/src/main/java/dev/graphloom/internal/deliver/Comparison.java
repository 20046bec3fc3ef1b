package dev.graphloom.internal.deliver;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.Merged;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.Table;
import dev.graphloom.spi.VertexTable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The Beam job that joins prepared elements with stored ones, by identity or by pair of ends. It
 * only reads the store, and commits the {@link Difference}.
 *
 * @param scanned the types that are read whole
 * @param probed the types of which only the prepared keys are looked up
 * @param unique by type, the unique keys whose values might have to change hands
 */
record Comparison(
    Endpoint endpoint,
    Coverage coverage,
    Set<Subject> scanned,
    Set<Subject> probed,
    Map<Subject, List<List<String>>> unique,
    WriteOptions options,
    RunFolder folder)
    implements Serializable {
  static final Channel ELEMENTS = Channel.shuffled("elements");

  /** A lookup costs about as much as scanning this many elements. */
  static final int PROBE_COST = 4;

  private static final long GROUP_BYTES = 16 << 20;
  private static final long GROUP_ELEMENTS = 150_000;

  /** While they are few, groups are so small that each is done before the collector copies it. */
  private static final long SMALL_GROUP_ELEMENTS = 40_000;

  private static final long MOST_SMALL_GROUPS = 64;

  /** Where an element of a group comes from. */
  enum Side {
    PREPARED,
    STORED,
    WRITTEN_BEFORE
  }

  /** Chooses for each type how to read it. A type of which nothing is stored is not read. */
  static Comparison of(
      Endpoint endpoint,
      Reads reads,
      Coverage coverage,
      Census census,
      WriteOptions options,
      RunFolder folder) {
    Set<Subject> scanned = new TreeSet<>();
    Set<Subject> probed = new TreeSet<>();
    Map<Subject, List<List<String>>> unique = new HashMap<>();
    coverage
        .tables()
        .forEach(
            (subject, table) -> {
              long stored = census.atMost(subject);
              if (stored > 0 && (options.removes() || table.rows() > 0)) {
                boolean whole =
                    options.removes()
                        || stored <= PROBE_COST * table.rows()
                        || (options.doubts() && !ChainGaps.of(coverage.plan(), subject).isEmpty())
                        || !isFindable(reads, table);
                (whole ? scanned : probed).add(subject);
              }
            });
    if (!options.clear() && !(scanned.isEmpty() && probed.isEmpty())) {
      Retries.call(() -> reads.uniqueKeysOfEach(Set.copyOf(coverage.tables().values())))
          .forEach(
              (table, stored) -> unique.put(Subject.of(table), UniqueValues.keys(table, stored)));
      unique.values().removeIf(List::isEmpty);
    }
    return new Comparison(endpoint, coverage, scanned, probed, unique, options, folder);
  }

  private static boolean isFindable(Reads reads, Table table) {
    return table instanceof EdgeTable edges
        ? isFindable(reads, edges.source()) && isFindable(reads, edges.target())
        : Retries.call(
            () -> reads.isIndexed((VertexTable) table, ((VertexTable) table).identity()));
  }

  Receipt run(Jobs jobs, Receipt prepared, Census census, @Nullable Written before) {
    if (scanned.isEmpty() && probed.isEmpty()) {
      return Difference.everything(prepared);
    }
    List<Parcel> parcels = Parcel.prepared(prepared);
    long sought = prepared.tally().total(Metric.PREPARED);
    long elements = sought + scanned.stream().mapToLong(census::atMost).sum();
    long bytes =
        parcels.stream().flatMap(parcel -> parcel.blocks().stream()).mapToLong(Block::bytes).sum();
    long partitions =
        1
            + Math.max(
                elements / GROUP_ELEMENTS, bytes / Math.max(1, sought) * elements / GROUP_BYTES);
    long small = Math.min(MOST_SMALL_GROUPS, elements / SMALL_GROUP_ELEMENTS);
    return jobs.withGrouping(new Grouping((int) Math.max(partitions, small)))
        .run(
            "compare",
            1,
            flow -> {
              read(flow, "prepared", parcels, new ReadBlocks(this, Side.PREPARED, folder));
              if (before != null && options.doubts()) {
                read(
                    flow,
                    "written",
                    Parcel.prepared(before.prepared()),
                    new ReadBlocks(this, Side.WRITTEN_BEFORE, before.folder()));
              }
              if (!scanned.isEmpty()) {
                flow.apply(
                    "Read stored",
                    flow.spread("Stored types", List.copyOf(scanned), Subject.class),
                    new ReadStored(this));
              }
              flow.group("Compare", ELEMENTS, new CompareGroups(this));
              flow.group(
                  "Hand over unique values",
                  UniqueValues.CHANNEL,
                  new UniqueValues(folder, codec()));
              flow.group("Check chains", ChainGaps.CHANNEL, new ChainGaps(coverage.plan()));
            });
  }

  ValueCodec codec() {
    return coverage.plan().schema().codec();
  }

  private static void read(Flow flow, String what, List<Parcel> parcels, ReadBlocks stage) {
    if (!parcels.isEmpty()) {
      flow.apply("Read " + what, flow.spread("Parcels " + what, parcels, Parcel.class), stage);
    }
  }

  /** Sends an element as a block holds it, unless it has no key. */
  private static boolean send(Outbox out, ValueCodec codec, Side side, ByteSource element) {
    Entry entry = out.entry();
    if (!codec.copyPlace(element, entry) && side == Side.STORED) {
      return false;
    }
    entry.endGroup();
    entry.writeByte(CompareGroups.SIDES.indexOf(side));
    element.copyRest(entry);
    entry.endKey();
    out.send(ELEMENTS, entry);
    return true;
  }

  static void send(Outbox out, ValueCodec codec, Side side, Element element) {
    ByteSink bytes = new ByteSink();
    codec.writeElement(element, bytes);
    send(out, codec, side, new ByteSource(bytes.buffer(), 0, bytes.size()));
  }

  private record ReadBlocks(Comparison job, Side side, RunFolder from) implements Stage<Parcel> {
    @Override
    public List<Channel> channels() {
      return List.of(ELEMENTS);
    }

    @Override
    public Worker<Parcel> start(Outbox out) {
      ValueCodec codec = job.codec();
      return parcel -> {
        for (Block block : parcel.blocks()) {
          block.forEach(
              from,
              codec,
              (own, in) -> {
                if (side == Side.PREPARED && own.equals(codec)) {
                  send(out, codec, side, in);
                } else {
                  recode(Merged.read(own, in), codec, out);
                }
              });
        }
      };
    }

    private void recode(Merged merged, ValueCodec codec, Outbox out) {
      if (side == Side.PREPARED
          || job.coverage().tables().containsKey(Subject.of(merged.element()))) {
        ByteSink bytes = new ByteSink();
        merged.writeTo(codec, bytes);
        send(out, codec, side, new ByteSource(bytes.buffer(), 0, bytes.size()));
      }
    }
  }

  private record ReadStored(Comparison job) implements Stage<Subject> {
    @Override
    public List<Channel> channels() {
      return List.of(ELEMENTS);
    }

    @Override
    public Worker<Subject> start(Outbox out) {
      ValueCodec codec = job.codec();
      return subject -> {
        boolean otherNames = job.options().sync() && job.coverage().openTypes().contains(subject);
        for (Block block :
            Scan.of(
                job.endpoint(), job.coverage().table(subject), otherNames, job.folder(), codec)) {
          block.forEach(
              job.folder(),
              (same, in) -> {
                if (!send(out, codec, Side.STORED, in) && job.options().removes()) {
                  countUnidentified(codec.readElement(in), out);
                }
              });
          Disk.remove(block.file(job.folder()));
        }
      };
    }

    private static void countUnidentified(Element element, Outbox out) {
      out.tally()
          .counter(
              Metric.KEPT,
              Subject.of(element),
              element instanceof Edge ? "an end has no identity" : "it has no identity")
          .add(0, () -> Values.show(element.properties()));
    }
  }
}
