package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.internal.deliver.Claim;
import dev.graphloom.internal.deliver.Endpoint;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.orchestration.ManifestSource;
import dev.graphloom.internal.orchestration.Problems;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.read.FollowedFile;
import dev.graphloom.internal.read.Surveyor;
import dev.graphloom.internal.state.DamagedState;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.RunnerChoice;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.StoreException;
import dev.graphloom.spi.storage.ObjectStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One follower. It holds its state until it is closed, and each call of {@link #epoch} catches up
 * once.
 */
public final class Follower implements AutoCloseable {
  /** Starts the name by which a store knows a follower. */
  public static final String RUN = "follow-";

  /** Raise it when a record expands or counts otherwise, so that states are derived again. */
  private static final int RULES = 4;

  private static final Duration OFTEN = Duration.ofSeconds(5);
  private static final Duration SELDOM = Duration.ofMinutes(1);
  private static final int READ_ATTEMPTS = 5;

  private final EpochGate gate;
  private final FollowSettings settings;
  private final String recipe;
  private final StateFolder state;
  private final Endpoint endpoint;
  private final Workshop workshop;
  private final Progress progress;
  private final Inputs inputs;
  private final RejectList rejectList;
  private final Logbook logbook;
  private final Steward steward;
  private final Reporter reporter;
  private final Every thorough = new Every();

  private final Every tables = new Every();
  private final Every cursors = new Every();
  private final Every heartbeat = new Every();
  private final Every patience = new Every();
  private Sources sources;
  private @Nullable String problem;

  private boolean owesList = true;
  private boolean owesAcknowledgement = true;

  private Follower(
      ManifestSource.Compiled manifest,
      FollowSettings settings,
      StateFolder state,
      RunnerChoice runners,
      Progress progress) {
    Plan plan = manifest.plan().withTraits(Endpoint.storeOf(settings.target()).traits());
    String id = state.head().id();
    Path runFolder = settings.runFolder();
    this.gate = new EpochGate(manifest, plan, settings);
    this.settings = settings;
    this.recipe =
        Digests.hex(
            String.join(
                "\n",
                plan.fingerprint(),
                Endpoint.storeOf(settings.target()).scheme(),
                manifest.source().limits().toString(),
                Follower.class.getPackage().getImplementationVersion() + " " + RULES));
    this.state = state;
    this.endpoint = Endpoint.of(settings.target(), settings.write(), plan.database(), RUN + id, id);
    this.workshop =
        new Workshop(
            runFolder == null
                ? state.work()
                : runFolder.resolve(
                    RUN + (settings.write().dryRun() ? UUID.randomUUID().toString() : id)),
            runners,
            progress,
            endpoint);
    this.progress = progress;
    this.rejectList = new RejectList(state.root());
    this.logbook = new Logbook(state, plan.name(), !settings.write().dryRun());
    this.sources = Sources.of(state.entries());
    this.steward =
        new Steward(
            () -> new StoreLink(endpoint, plan, settings, state, workshop),
            settings,
            recipe,
            state);
    this.inputs =
        new Inputs(
            plan,
            manifest.source().limits(),
            settings.load().data(),
            settings.load().environment().get(),
            id,
            settings.write().dryRun());
    this.reporter = new Reporter(gate, state, inputs, workshop);
  }

  /** Takes the state, or for a dry run only reads it. Nothing is connected to yet. */
  public static Follower open(
      ManifestSource.Compiled manifest,
      FollowSettings settings,
      RunnerChoice runners,
      Progress progress) {
    StateFolder state =
        !settings.write().dryRun()
            ? StateFolder.open(
                settings.state(),
                settings.place(),
                Claim.holder("the follower of `" + manifest.plan().name() + "`"))
            : StateFolder.exists(settings.state())
                ? StateFolder.read(settings.state())
                : StateFolder.blank(settings.place());
    try {
      state.head().requireTarget(state.root(), settings.place());
      return new Follower(manifest, settings, state, runners, progress);
    } catch (RuntimeException e) {
      state.close();
      throw e;
    }
  }

  public FollowSettings settings() {
    return settings;
  }

  /** May be asked from any thread. Empty until it has begun. */
  public Optional<Status> status() {
    return logbook.status();
  }

  /**
   * Delivers what is pending, takes what is new, and changes the store by its consequences.
   *
   * @throws LoadException if the state, the store or a change log fails; the next call starts
   *     afresh
   */
  public Epoch catchUp() {
    return requireNonNull(epoch(true));
  }

  /**
   * Removes what the manifest's sources keep for a follower, and then its state. The graph stays.
   */
  public static void forget(
      ManifestSource.Compiled manifest, String data, Path state, Map<String, String> environment) {
    StateFolder.destroy(
        state,
        Claim.holder("--forget"),
        head -> {
          try (Inputs inputs =
              new Inputs(
                  manifest.plan(),
                  manifest.source().limits(),
                  Surveyor.locate(data),
                  environment,
                  head.id(),
                  false)) {
            inputs.forget();
          }
        });
  }

  /** Lets a state belong to the target that these settings name. */
  public static void move(FollowSettings settings) {
    if (settings.write().dryRun()) {
      throw new UsageException("--move has no dry run");
    }
    StateFolder.reassign(settings.state(), settings.place(), Claim.holder("--move"));
  }

  @Override
  public void close() {
    // The interrupt that stopped the follower must not cut short the closing of its store.
    boolean interrupted = Thread.interrupted();
    try (state;
        inputs) {
      steward.close();
      logbook.end();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Shows in the status when the store is away, and tells why, until the result is closed. */
  StoreWatch watchStore(Consumer<String> away) {
    logbook.update(sources, sources, null);
    return new StoreWatch(
        endpoint,
        why -> {
          logbook.setOutage(why.orElse(null));
          if (why.isPresent()) {
            steward.noteOutage();
            away.accept(why.get());
          }
        });
  }

  /** Whether that was seen since the last epoch began. */
  boolean storeWasAway() {
    return steward.wasAway();
  }

  /**
   * Null if nothing is new and it is not {@code once}, which also makes it tolerant of files that
   * are yet to come.
   */
  @Nullable Epoch epoch(boolean once) {
    for (int attempt = 1; ; attempt++) {
      try {
        Epoch epoch = tryEpoch(once);
        patience.again(OFTEN);
        return epoch;
      } catch (FileMatching.NotYet e) {
        return null;
      } catch (FollowedFile.Changed e) {
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      } catch (RuntimeException e) {
        try {
          steward.failed(e);
          if (!Thread.currentThread().isInterrupted()) {
            logbook.update(sources, sources, Problems.describe(e));
            if (!once && e instanceof StoreException) {
              logbook.setLag(inputs.lag(state.entries()));
            }
          }
        } catch (RuntimeException second) {
          e.addSuppressed(second);
        }
        throw e;
      } finally {
        workshop.tidy();
      }
    }
  }

  private @Nullable Epoch tryEpoch(boolean once) {
    Instant started = Instant.now();
    boolean dryRun = settings.write().dryRun();
    Tally findings = new Tally();
    StoreLink store = steward.begin(once, findings);
    try (Attempt attempt = new Attempt(gate, recipe, state, sources, store, workshop)) {
      boolean isEpoch = work(attempt, store, once);
      boolean stopped = attempt.isStopped();
      if (isEpoch) {
        // A later try at refused elements says all that an earlier one did.
        findings = new Tally().addAll(attempt.findings());
      }
      long number = Facts.of(state.entries()).epoch() + (isEpoch && (stopped || dryRun) ? 1 : 0);
      if (dryRun && !stopped) {
        findings = steward.preview(attempt, findings);
      } else if (!stopped) {
        steward.pay(attempt, isEpoch, findings);
      }
      boolean tells = isEpoch || !findings.isEmpty();
      if (!tells && !once && !heartbeat.isDue() && !owesAcknowledgement) {
        return null;
      }
      Epoch epoch = reporter.report(attempt, number, started, findings);
      if (tells && !dryRun) {
        logbook.add(epoch);
      }
      conclude(epoch, attempt.records().sources, once);
      return tells || once ? epoch : null;
    }
  }

  /** Tells the sources and the status how far the follower has come. */
  private void conclude(Epoch epoch, Sources seen, boolean once) {
    problem =
        epoch.ledger().notices().stream()
            .filter(notice -> notice.severity() == Ledger.Severity.ERROR)
            .map(Ledger.Notice::message)
            .findFirst()
            .orElse(steward.isInDebt() ? problem : null);
    try {
      if (owesAcknowledgement && !settings.write().dryRun()) {
        inputs.acknowledge(state.entries());
        owesAcknowledgement = false;
      }
      if (heartbeat.take(OFTEN) || once) {
        logbook.setLag(inputs.lag(state.entries()));
      }
    } catch (ChangeLog.Unavailable e) {
      // The epoch stands, and the next one waits for the source.
    }
    logbook.update(sources, seen, problem);
  }

  /** Reads, derives, and commits if the gate allows. Returns whether that was an epoch. */
  private boolean work(Attempt attempt, StoreLink store, boolean once) {
    Records records = attempt.records();
    boolean readsTables = once || attempt.isNewRecipe() || tables.isDue();
    String listStamp = rejectList.stamp();
    boolean mended;
    if (attempt.isNewRecipe()) {
      progress.begin("Reading the sources");
    }
    long start = System.nanoTime();
    try {
      mended =
          rejectList.applyMends(
              records, gate.plan(), gate.manifest().source().limits(), settings.load().data());
      inputs.readFiles(
          records,
          new Poll(
              settings.load().data(),
              settings.write().sync(),
              attempt.isNewRecipe() && !attempt.isFirst(),
              once && attempt.isFirst(),
              thorough.take(SELDOM) || once,
              !once && !patience.isDue(),
              readsTables));
      new DroppedVersions(records.sources, settings.write().overwrite())
          .check(gate.plan(), attempt.isNewRecipe());
    } catch (FollowedFile.Changed
        | ChangeLog.Unavailable
        | ObjectStore.Unavailable
        | DamagedState e) {
      throw e;
    } catch (Stop | LoadException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      attempt.findings().tell(Metric.BLOCKER, String.valueOf(e.getMessage()));
      return true;
    }
    Duration reading = Duration.ofNanos(System.nanoTime() - start);
    boolean moved = inputs.readLogs(records, attempt.isNewRecipe(), settings.write().sync());
    List<Long> ends = steward.countEnds(once);
    boolean asksForEnds = once || steward.doubtsEnds(ends);
    boolean isEpoch = attempt.derive(asksForEnds);
    if (attempt.isStopped() || settings.write().dryRun()) {
      return isEpoch;
    }
    if (isEpoch || attempt.hasNews() || (moved && (once || cursors.take(OFTEN)))) {
      store.requireClaim();
      attempt.commit();
      sources = records.sources;
      owesAcknowledgement = true;
    }
    if (readsTables) {
      tables.again(
          Objects.requireNonNullElse(
              settings.interval(), Collections.max(List.of(OFTEN, reading.multipliedBy(4)))));
    }
    steward.knowEnds(ends, asksForEnds);
    owesList |= mended || records.sources.hasRenamed() || attempt.rejects().appended() == null;
    // An edit that came during this epoch is taken by the next, before the list is written anew.
    if (!owesList || rejectList.stamp().equals(listStamp)) {
      rejectList.update(state.entries(), sources, owesList ? null : attempt.rejects().appended());
      owesList = false;
    }
    return isEpoch;
  }
}
