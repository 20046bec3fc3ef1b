package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.deliver.Delivery;
import dev.graphloom.internal.state.Draft;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks after a follower's store: connects to it, checks on it, and gives it what it is owed. */
final class Steward implements AutoCloseable {
  private static final Duration BETWEEN_COUNTS = Duration.ofSeconds(5);
  private static final Duration BETWEEN_INSPECTIONS = Duration.ofMinutes(1);
  private static final Set<Metric> COMPARED =
      Set.of(
          Metric.CREATED,
          Metric.CHANGED,
          Metric.CHANGED_PROPERTY,
          Metric.UNCHANGED,
          Metric.REMOVED);

  private final Supplier<StoreLink> connector;
  private final FollowSettings settings;
  private final String recipe;
  private final StateFolder state;
  private final Every inspection = new Every();
  private final Every endCount = new Every();
  private final Every endCheck = new Every();
  private @Nullable StoreLink link;
  private List<Long> endCounts = List.of();
  private boolean owesVerify;

  /** Whether the store is to get what it is owed even if no record has changed. */
  private boolean retries = true;

  private volatile boolean wasAway;

  Steward(
      Supplier<StoreLink> connector, FollowSettings settings, String recipe, StateFolder state) {
    this.connector = connector;
    this.settings = settings;
    this.recipe = recipe;
    this.state = state;
    this.owesVerify = settings.verify();
  }

  /** Readies the store for an epoch: it gets what is pending, and is inspected now and then. */
  StoreLink begin(boolean once, Tally findings) {
    StoreLink store = connect();
    if (!settings.write().dryRun()) {
      boolean inspects = once || inspection.isDue();
      if (inspects && store.isAnotherDatabase(facts())) {
        inspect(store);
      }
      if (retries && isPending()) {
        store.countPending(findings);
        store.deliver(findings);
      }
      if (inspects) {
        inspect(store);
      }
    }
    return store;
  }

  /** How many vertices others have written for references to find. It asks only now and then. */
  List<Long> countEnds(boolean once) {
    return once || endCount.take(BETWEEN_COUNTS)
        ? requireNonNull(link).countEnds(Derived.totalsOf(state.entries()).tally())
        : endCounts;
  }

  /**
   * Whether those vertices may be others than the state knows. One that takes another's place
   * changes no count, so they are also asked for now and then.
   */
  boolean doubtsEnds(List<Long> counts) {
    return owesVerify || !counts.equals(endCounts) || (!counts.isEmpty() && endCheck.isDue());
  }

  void knowEnds(List<Long> counts, boolean asked) {
    if (asked) {
      endCheck.again(BETWEEN_COUNTS.plusMillis(counts.stream().mapToLong(Long::longValue).sum()));
    }
    endCounts = counts;
  }

  /** Gives the store all that it is owed, once the attempt is committed. */
  void pay(Attempt attempt, boolean isEpoch, Tally findings) {
    StoreLink store = requireNonNull(link);
    Optional<Delivery> first = attempt.firstDelivery();
    if (first.isPresent()) {
      store.write(first.get(), findings);
    } else if (isEpoch || retries || owesVerify) {
      if (isEpoch && isPending()) {
        store.deliver(findings);
      }
      if (owed() != Facts.Owed.NOTHING) {
        store.reconcile(state.entries(), owed(), findings);
      }
      store.runStatements(findings);
    }
    owesVerify = false;
    retries = false;
  }

  /** A dry run's findings. Those of a verification stand in place of the epoch's own changes. */
  Tally preview(Attempt attempt, Tally findings) {
    if (!owesVerify || attempt.firstDelivery().isPresent()) {
      return findings;
    }
    Tally verified = findings.select(key -> !COMPARED.contains(key.metric()));
    requireNonNull(link).reconcile(attempt.entries(), owed(), verified);
    return verified;
  }

  /** Whether the store is known to differ from the state. */
  boolean isInDebt() {
    Facts facts = facts();
    return facts.refused() > 0 || facts.owed() != Facts.Owed.NOTHING;
  }

  /** An epoch has failed. */
  void failed(RuntimeException failure) {
    retries = true;
    if (failure instanceof StoreException) {
      close();
    }
  }

  /** What comes back may be another database. May be called from any thread. */
  void noteOutage() {
    wasAway = true;
  }

  /** Whether an outage was noted since the last epoch began. */
  boolean wasAway() {
    return wasAway;
  }

  @Override
  public void close() {
    StoreLink open = link;
    link = null;
    if (open != null) {
      open.close();
    }
  }

  private StoreLink connect() {
    boolean reconnects = wasAway;
    wasAway = false;
    if (link != null) {
      link.requireClaim();
    }
    if (reconnects) {
      close();
    }
    if (link == null) {
      link = connector.get();
      inspection.again(Duration.ZERO);
    }
    return link;
  }

  /** Makes sure that the store still has what it was given. */
  private void inspect(StoreLink store) {
    Derived derived = Derived.of(state.entries());
    if (derived != null) {
      Facts facts = facts();
      Facts.Owed owed =
          store.inspect(facts, derived.recipe().equals(recipe) ? derived.totals() : new Receipt());
      if (owed != Facts.Owed.NOTHING) {
        try (Draft draft = state.draft()) {
          facts.owing(owed).saveTo(draft);
          draft.commit();
        }
        retries = true;
      }
      inspection.again(BETWEEN_INSPECTIONS);
    }
  }

  private Facts.Owed owed() {
    Facts facts = facts();
    Facts.Owed owed = facts.owing(owesVerify ? Facts.Owed.CHECK : Facts.Owed.NOTHING).owed();
    return owed == Facts.Owed.CHECK && facts.keepsOthers() && !settings.write().sync()
        ? Facts.Owed.FILL
        : owed;
  }

  private boolean isPending() {
    Facts facts = facts();
    return (facts.due() || facts.refused() > 0) && Derived.of(state.entries()) != null;
  }

  private Facts facts() {
    return Facts.of(state.entries());
  }
}
