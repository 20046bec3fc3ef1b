package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.deliver.Coverage;
import dev.graphloom.internal.deliver.Delivery;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.merge.Incremental;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.state.Draft;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One try at an epoch: it reads what is new, works out the consequences, and if they pass the gate,
 * commits them.
 */
final class Attempt implements AutoCloseable {
  /** Up to so many records, an epoch is worked out by itself however small the graph. */
  private static final int FEW_RECORDS = 20_000;

  /** Beyond one record in so many, it is quicker to merge them all. */
  private static final int SHARE = 10;

  private final EpochGate gate;
  private final Plan plan;
  private final String recipe;
  private final StoreLink link;
  private final Workshop workshop;
  private final Draft draft;
  private final CurrentRecords past;
  private final @Nullable Derived before;
  private final Records records;
  private final CurrentRecords current;
  private final Pending pending;
  private final Tally findings = new Tally();
  private Facts facts;
  private Rejects rejects;
  private @Nullable Delivery firstDelivery;
  private long added;
  private long withdrawn;

  Attempt(
      EpochGate gate,
      String recipe,
      StateFolder state,
      Sources sources,
      StoreLink link,
      Workshop workshop) {
    this.gate = gate;
    this.plan = gate.plan();
    this.recipe = recipe;
    this.link = link;
    this.workshop = workshop;
    this.draft = state.draft();

    this.before = Derived.of(draft);
    this.facts = Facts.of(draft);
    Limits limits = gate.manifest().source().limits();
    this.records =
        new Records(
            draft, sources.draft(), plan, limits, facts.epoch() + 1, !isNewRecipe() || isFirst());
    this.past = new CurrentRecords(plan, limits, sources);
    this.current = new CurrentRecords(plan, limits, records.sources);
    this.pending = new Pending(draft, facts.batch());
    this.rejects = new Rejects(draft);
    if (isNewRecipe()) {
      records.touched.giveUp();
    }
  }

  boolean isFirst() {
    return facts.epoch() == 0;
  }

  boolean isNewRecipe() {
    return before == null || !before.recipe().equals(recipe);
  }

  boolean isStopped() {
    return findings.total(Metric.BLOCKER) > 0;
  }

  Records records() {
    return records;
  }

  /** The counts of the graph and of its changes, with warnings and blockers. */
  Tally findings() {
    return findings;
  }

  Rejects rejects() {
    return rejects;
  }

  long added() {
    return added;
  }

  long withdrawn() {
    return withdrawn;
  }

  /** The comparison of a first graph with the store, to be written once the epoch is committed. */
  Optional<Delivery> firstDelivery() {
    return Optional.ofNullable(firstDelivery);
  }

  /**
   * Works out what the records that were read change. Returns false if nothing, so that this is no
   * epoch.
   *
   * @param refreshesEnds whether to ask the store again for the vertices that others write
   */
  boolean derive(boolean refreshesEnds) {
    records.settle();
    SortedSet<Slot> touched = records.touched.slots();
    added = records.touched.arrived().values().stream().mapToLong(Long::longValue).sum();
    withdrawn = records.touched.withdrawn();
    if (touched != null) {
      Derived derived = requireNonNull(Derived.of(draft));
      NavigableMap<Slot, Increment.Step> steps = Increment.steps(touched, draft, past, current);
      added = steps.values().stream().filter(Increment.Step::adds).count();
      withdrawn = steps.values().stream().filter(Increment.Step::withdraws).count();
      if (steps.size()
          <= Math.max(FEW_RECORDS, derived.totals().tally().total(Metric.READ) / SHARE)) {
        try {
          Increment increment =
              new Increment(
                  records,
                  past,
                  current,
                  derived,
                  new StoredEnds(draft, plan, link.target().reads(), derived.totals().tally()),
                  pending,
                  rejects);
          increment.run(steps);
          if (touched.stream()
              .anyMatch(slot -> !steps.containsKey(slot) && records.isRejected(slot))) {
            rejects.relist();
          }
          boolean changed = (refreshesEnds && increment.refreshEnds()) || !steps.isEmpty();
          if (changed && passesWithRecords(derived)) {
            judgeChanges(derived);
          } else if (!changed && !records.notes.of(Metric.MISDIRECTED).isEmpty()) {
            // A file that is read in the wrong place gives no record, and so changes nothing.
            passesWithRecords(derived);
            return isStopped();
          }
          return changed;
        } catch (Incremental.TooMany e) {
          rejects = new Rejects(draft);
        }
      }
    }
    backfill();
    return true;
  }

  /** Whether a commit would change anything but cursors. */
  boolean hasNews() {
    SortedSet<Slot> touched = records.touched.slots();
    return records.sources.hasChanged()
        || touched == null
        || touched.stream()
            .map(slot -> slot.key(Shelf.RECORDS))
            .anyMatch(key -> !Objects.equals(draft.get(key), draft.base().get(key)));
  }

  /** The state as it would be. */
  Entries entries() {
    return draft;
  }

  /** Positions, records and pending changes last together, or none does. */
  void commit() {
    records.sources.saveTo(draft);
    facts.saveTo(draft);
    draft.commit();
  }

  @Override
  public void close() {
    draft.close();
  }

  private void backfill() {
    Backfill backfill = new Backfill(draft, current, workshop);
    Backfill.Result result = backfill.run(recipe, link.target().reads(), rejects);
    boolean passes = passesWithRecords(result.derived());
    boolean dryRun = gate.settings().write().dryRun();
    if (before == null && (passes || dryRun)) {
      compareFirst(result);
      if (findings.total(Metric.BLOCKER) == 0 && !dryRun) {
        backfill.keep(result);
        keep(result.derived(), true);
        draft.delete(Shape.STORED);
      }
    } else if (passes || dryRun) {
      backfill.keep(result);
      backfill.compare(
          pending,
          isNewRecipe()
              || records.touched.infersAny()
              || (withdrawn > 0 && rejectsMany(result.derived().totals().tally())));
      judgeChanges(result.derived());
    }
  }

  /**
   * Merging everything cannot tell which removals come of rejects, and a few must not put the
   * deletes in doubt.
   */
  private boolean rejectsMany(Tally totals) {
    Tally fresh = rejects.fresh();
    return fresh.subjects(Metric.REJECTED).stream()
        .anyMatch(
            resource ->
                fresh.total(Metric.REJECTED, resource) * SHARE
                    > totals.total(Metric.READ, resource));
  }

  /**
   * A store that holds more than these records make may hold old versions of them, or records that
   * no source has any more.
   */
  private void compareFirst(Backfill.Result result) {
    WriteOptions options = gate.settings().write();
    boolean removes = options.sync() || (facts.database() != null && !facts.keepsOthers());
    boolean keepsOthers = !removes && (options.overwrite() || facts.keepsOthers());
    Delivery delivery =
        link.comparison(
            result.prepared(),
            result.jobs(),
            removes ? Facts.Owed.CHECK : keepsOthers ? Facts.Owed.FILL : Facts.Owed.REPLACE);
    findings.addAll(delivery.compare(null));
    long erased = delivery.difference().total(Metric.ERASED);
    Counter extra = findings.sum(Metric.REMOVED, key -> true);
    if (!removes && extra.count() + erased > 0) {
      findings.tell(
          Metric.BLOCKER,
          "the store holds "
              + (extra.count() > 0
                  ? Printable.count(extra.count(), "element")
                  : Printable.count(erased, "value"))
              + " of these types that the sources do not make. If the sources are the whole truth, follow with --sync; to keep what else is there, use --overwrite",
          extra);
    }
    facts = facts.owing(removes ? Facts.Owed.REPLACE : Facts.Owed.FILL).keepingOthers(keepsOthers);
    firstDelivery = delivery;
  }

  private boolean passesWithRecords(Derived derived) {
    Tally totals = derived.totals().tally();
    findings.addAll(
        gate.checkGraph(
            records.notes.of(Metric.MISDIRECTED).addAll(totals), link.target().reads() != null));
    gate.checkRejects(
        rejects.fresh(),
        !isNewRecipe()
            ? records.touched.arrived()
            : totals.subjects(Metric.READ).stream()
                .collect(
                    Collectors.toMap(
                        Subject::name, resource -> totals.total(Metric.READ, resource))),
        findings);
    return findings.total(Metric.BLOCKER) == 0 || gate.settings().write().dryRun();
  }

  private void judgeChanges(Derived derived) {
    Bytes stored = requireNonNull(draft.get(Shape.NOW));
    Shape shape = Shape.parse(stored).sharingAsIn(plan);
    String who =
        isNewRecipe()
            ? "the changed manifest"
            : gate.settings().write().sync()
                ? "this sync"
                : records.touched.infersAny()
                    ? "the truncation"
                    : "rejecting their latest versions";
    gate.checkChanges(
        pending.all(draft),
        shape,
        requireNonNull(before).totals().tally(),
        derived.totals().tally(),
        who,
        findings);
    keep(derived, pending.all(draft).findAny().isPresent());
    if (!stored.equals(draft.get(Shape.NOW))) {
      draft.put(Shape.STORED, shape.toBytes());
      facts = facts.withDue();
      Coverage coverage = Coverage.of(plan, derived.totals());
      link.target().claim(coverage);
      findings.addAll(link.target().inspect(shape.outlasting(coverage.layout())));
    }
  }

  private void keep(Derived derived, boolean changesGraph) {
    derived.saveTo(draft);
    Bytes shape = Shape.of(plan, derived.totals()).toBytes();
    if (!shape.equals(draft.get(Shape.NOW))) {
      draft.put(Shape.NOW, shape);
    }
    facts =
        facts.next(
            plan,
            changesGraph,
            rejects.fresh().total(Metric.REJECTED) == 0
                || gate.settings().load().maxRejects() != null);
  }
}
