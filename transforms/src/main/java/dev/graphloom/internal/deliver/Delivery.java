package dev.graphloom.internal.deliver;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.AfterLoad;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Block;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Sealed;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Reads;
import dev.graphloom.spi.VertexTable;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes one prepared graph to its target: compare before the gate, write after it. Once it has
 * begun to write it keeps its state in the run folder, so it may be killed and called again.
 */
public final class Delivery {
  private static final Set<Metric> REPORTED =
      EnumSet.of(
          Metric.CREATED,
          Metric.CHANGED,
          Metric.CHANGED_PROPERTY,
          Metric.UNCHANGED,
          Metric.REMOVED,
          Metric.KEPT,
          Metric.WARNING,
          Metric.BLOCKER);

  private final Target target;
  private final Connection connection;
  private final @Nullable Reads reads;
  private final Receipt prepared;
  private final Coverage coverage;
  private final WriteOptions options;
  private final Jobs jobs;
  private @Nullable Journal journal;
  private boolean hasBegun;

  public Delivery(Target target, Plan plan, Receipt prepared, WriteOptions options, Jobs jobs) {
    this.target = target;
    this.connection = target.connection();
    this.reads = target.reads();
    this.prepared = prepared;
    this.coverage = Coverage.of(plan, prepared);
    this.options = options;
    this.jobs = jobs;
    this.journal = Journal.read(jobs.folder()).orElse(null);
    this.hasBegun = journal != null;
  }

  /** Opens a load's target, and claims the types that its manifest names. */
  public static Target open(Endpoint endpoint, Plan plan, WriteOptions options, Jobs jobs) {
    Target.checkWorkers(endpoint, jobs);
    Disk.remove(WriteJob.haltFile(jobs.folder()));
    Target target =
        Target.open(
            endpoint,
            "the load of `" + plan.name() + "` in " + jobs.folder().root(),
            options.removes(),
            why -> WriteJob.halt(jobs.folder(), why));
    try {
      Connection connection = target.connection();
      // Files are always replaced whole, which is all that --clear asks for.
      boolean removes = options.sync() || (options.clear() && connection.upserts().isPresent());
      if (removes && (target.reads() == null || connection.deletes().isEmpty())) {
        throw endpoint.lacks(options.sync() ? "--sync" : "--clear", "be read and deleted from");
      }
      if (!plan.traits().holdsLabels()
          && plan.schema().vertices().stream().anyMatch(type -> !type.labels().isEmpty())) {
        throw endpoint.lacks("`labels`", "give a vertex several labels");
      }
      target.claim(Coverage.of(plan, new Receipt()));
      return target;
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
  }

  /** Blocks of the stored vertices that have keys which this load did not resolve. */
  public static List<Block> search(
      Target target, Plan plan, Receipt prepared, boolean replaces, Jobs jobs) {
    Reads reads = target.reads();
    return reads == null
        ? List.of()
        : StoredKeys.run(target.endpoint(), reads, plan, prepared, replaces, jobs);
  }

  /** How much of a graph a store has, as far as its counters tell. */
  public enum Stock {
    EMPTY,
    SHORT,
    FULL
  }

  /** Of the graph with these counts. */
  public static Stock stock(Reads reads, Plan plan, Receipt counts) {
    Coverage coverage = Coverage.of(plan, counts);
    Census census = Census.take(reads, coverage);
    Census wanted =
        new Census(reads, coverage, new Tally()).plus(1, counts.tally(), Metric.PREPARED);
    return census.isEmpty() ? Stock.EMPTY : census.hasRoomFor(wanted) ? Stock.FULL : Stock.SHORT;
  }

  /** Makes the writers that work in this folder stop, and say why. */
  public static void halt(RunFolder folder, String why) {
    WriteJob.halt(folder, why);
  }

  /** The file that holds the outcome of a write that the store has confirmed. */
  public static Path verified(RunFolder folder) {
    return folder.work("verified");
  }

  /**
   * Says what {@link #write} would do, and what must stop it. Only reads.
   *
   * @param before what the run that this one retries wrote, if anything
   */
  public Tally compare(@Nullable Written before) {
    target.claim(coverage);
    if (journal != null && hasBegun) {
      requireSameDatabase(journal.database());
      journal
          .difference()
          .damagedBlock(jobs.folder())
          .ifPresent(
              block -> {
                throw Sealed.damaged(block.file(jobs.folder()));
              });
      return reported(journal);
    }
    journal = compared(options, before);
    Tally findings = reported(journal).addAll(target.inspect(coverage.layout()));
    if (reads != null) {
      Tally difference = journal.difference().tally();
      Guards guards = new Guards(options.sync() ? "this sync" : "this load", options.maxDeletes());
      guards.checkLimit(difference, findings);
      if (options.sync() && !options.clear()) {
        guards.check(coverage.plan(), prepared.tally(), difference, findings);
      }
      if (options.maxDeletes() == null) {
        StoredLabels.check(reads, difference, findings);
      }
      if (options.doubts()) {
        Doubts.IN_A_LOAD.check(reads, coverage, difference, findings);
      }
    }
    return findings;
  }

  /** All that {@link #compare} counted. */
  public Tally difference() {
    return requireNonNull(journal).difference().tally();
  }

  /** Refuses another database than the one that the load began to write. */
  public void requireSameDatabase(String id) {
    if (!id.equals(target.databaseId())) {
      throw new LoadException(
          "the target is not the database that this load began to write; start a new load");
    }
  }

  /**
   * Writes and verifies what {@link #compare} found.
   *
   * @param whole false if records were rejected, so that the manifest's commands must not run
   * @return what was confirmed and refused, warnings, and blockers that fail the load
   */
  public Tally write(boolean whole) {
    // Verified once, since the statements that follow may change the graph at will.
    Tally outcome =
        Sealed.readIfThere(verified(jobs.folder()))
            .map(Tally::fromBytes)
            .orElseGet(this::writeAndVerify);
    List<AfterLoad> statements = coverage.plan().afterLoad();
    if (outcome.total(Metric.BLOCKER) + outcome.total(Metric.REFUSED) > 0) {
      if (!statements.isEmpty()) {
        outcome.tell(
            Metric.WARNING,
            "the statements after the load were not run, because the graph is incomplete");
      }
    } else if (!statements.isEmpty()) {
      Sealed.write(verified(jobs.folder()), outcome.toBytes());
      jobs.progress().begin("Running statements");
      outcome.addAll(
          new AfterLoadRunner(connection, target.endpoint().access().scheme(), jobs.folder())
              .run(statements, whole));
    }
    return outcome;
  }

  private Journal compared(WriteOptions how, @Nullable Written before) {
    String attempt = UUID.randomUUID().toString();
    if (reads == null) {
      return new Journal(attempt, "", new Tally(), Difference.everything(prepared));
    }
    jobs.progress().begin("Comparing with the store");
    Census census = Census.take(reads, coverage);
    Receipt difference =
        Comparison.of(target.endpoint(), reads, coverage, census, how, jobs.folder())
            .run(jobs, prepared, census, before);
    if (how.removes() && !target.databaseId().isEmpty()) {
      coverage.reportOthers(reads, difference.tally());
    }
    return new Journal(attempt, "", census.counts(), difference);
  }

  private Tally reported(Journal found) {
    return found
        .difference()
        .tally()
        .select(key -> reads != null && REPORTED.contains(key.metric()));
  }

  private Tally writeAndVerify() {
    Layout layout = coverage.layout();
    Journal planned = requireNonNull(journal);
    Verifier verifier =
        reads == null
            ? null
            : new Verifier(target.endpoint(), reads, coverage, prepared, options, jobs);
    BulkFill bulk = connection.bulkFill().orElse(null);
    Bulk contents = new Bulk(prepared, jobs.folder(), options, new AtomicLong());
    Tally afterFill = new Tally();
    // It leaves no journal, so whatever cuts it short is followed by a new comparison.
    if (verifier != null && bulk != null && takesBulkPath(bulk, contents, planned)) {
      boolean filled = contents.fill(bulk, layout, jobs);
      establish();
      target.endFilling();
      if (filled) {
        return verifier.verify(planned.census(), planned.difference().tally(), new Tally());
      }
      planned = compared(options.withClear(false).withOverwrite(true), null);
      Verifier.refuseDoubles(planned.difference().tally(), afterFill);
    } else if (!hasBegun || connection.upserts().isPresent()) {
      establish();
    }
    WriteJob job = new WriteOrder(target, coverage, options, jobs).job(planned);
    if (!hasBegun) {
      new Journal(planned.attempt(), target.databaseId(), planned.census(), planned.difference())
          .write(jobs.folder());
      hasBegun = true;
    } else if (verifier != null) {
      verifier.requireStillStored(planned.difference().tally(), job.finished());
    }
    Tally sent = job.run().addAll(afterFill);
    if (sent.total(Metric.REFUSED) > 0) {
      restoreReleased(planned.difference());
    }
    connection.finish(layout);
    return verifier == null
        ? sent.select(key -> key.metric() != Metric.CONFIRMED)
        : verifier.verify(planned.census(), planned.difference().tally(), sent);
  }

  /**
   * On a cluster the workers write. Without constraints, nothing but the claim keeps another load
   * from making duplicates.
   */
  private boolean takesBulkPath(BulkFill bulk, Bulk contents, Journal planned) {
    if (hasBegun
        || planned.census().total(Metric.STORED) > 0
        || jobs.runner().isRemote()
        || !Bulk.allows(coverage.layout(), options)
        || !Retries.call(() -> bulk.suits(coverage.layout(), contents))
        || !target.beginFilling()) {
      return false;
    }
    boolean isStillEmpty = Census.take(requireNonNull(reads), coverage).isEmpty();
    if (!isStillEmpty) {
      target.endFilling();
    }
    return isStillEmpty;
  }

  private void establish() {
    jobs.progress().begin("Setting up the target");
    Retries.run(() -> connection.establish(coverage.layout()));
    target.claim(coverage);
  }

  /** A vertex that stays after all gets back the unique values that nobody took. */
  private void restoreReleased(Receipt difference) {
    Sender sender = new Sender(connection, coverage::table, options, 1);
    for (Block block : difference.blocks(Block.Kind.RELEASED)) {
      for (Element released : block.elements(jobs.folder())) {
        if (released instanceof Vertex vertex
            && coverage.table(Subject.of(vertex)) instanceof VertexTable table) {
          Retries.call(
                  () ->
                      requireNonNull(reads).fetchVertices(table, List.of(vertex.identity().key())))
              .stream()
              .filter(
                  stored ->
                      vertex.properties().names().stream()
                          .allMatch(
                              name ->
                                  table.identity().contains(name)
                                      || !stored.properties().has(name)))
              .forEach(stored -> sender.send(Action.MERGE, List.of(vertex)));
        }
      }
    }
  }
}
