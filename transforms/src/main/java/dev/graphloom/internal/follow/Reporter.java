package dev.graphloom.internal.follow;

import dev.graphloom.internal.orchestration.Accounts;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Gives the account of each epoch. */
record Reporter(EpochGate gate, StateFolder state, Inputs inputs, Workshop workshop) {
  Epoch report(Attempt attempt, long number, Instant started, Tally findings) {
    FollowSettings settings = gate.settings();
    Tally counts = new Tally().addAll(findings);
    if (findings.total(Metric.READ) == 0) {
      counts.addAll(Derived.totalsOf(state.entries()).tally());
    }
    Tally notes = attempt.records().notes.of(Metric.NOTE);
    counts.addAll(notes);
    for (Subject resource : notes.subjects(Metric.NOTE)) {
      if (counts.total(Metric.READ, resource) == 0 && !attempt.isStopped()) {
        notes
            .details(Metric.NOTE, resource)
            .keySet()
            .forEach(
                note -> counts.tell(Metric.WARNING, "`" + resource + "` has no records: " + note));
      }
    }
    warnings(attempt).forEach(warning -> counts.tell(Metric.WARNING, warning));
    long rejected = attempt.rejects().fresh().total(Metric.REJECTED);
    Ledger.Outcome outcome =
        attempt.isStopped()
            ? Ledger.Outcome.STOPPED
            : counts.total(Metric.BLOCKER) > 0
                ? Ledger.Outcome.FAILED
                : rejected > 0 && settings.load().maxRejects() == null
                    ? Ledger.Outcome.LOADED_WITH_REJECTS
                    : Ledger.Outcome.LOADED;
    Ledger ledger =
        new Accounts(gate.plan(), counts)
            .ledger(
                outcome,
                new Ledger.Run(
                    gate.manifest().source().name(),
                    settings.target(),
                    settings.write().dryRun(),
                    workshop.runner(),
                    Grouping.PACKED_NAME,
                    state.root().toString(),
                    started.truncatedTo(ChronoUnit.SECONDS).toString()),
                List.of());
    return new Epoch(
        number,
        Duration.between(started, Instant.now()).toMillis() / 1000.0,
        attempt.added(),
        attempt.withdrawn(),
        rejected,
        counts.total(Metric.CREATED),
        counts.total(Metric.CHANGED),
        counts.total(Metric.REMOVED),
        ledger);
  }

  private List<String> warnings(Attempt attempt) {
    List<String> warnings = new ArrayList<>(gate.manifest().warnings());
    Sources sources = attempt.records().sources;
    for (KeptSource source : sources.all()) {
      if (source.mark().waiting() > 0 && source.presence() == KeptSource.Presence.PRESENT) {
        warnings.add(
            source.name()
                + " ends in an unfinished line, which waits until it is finished or the file has been left alone for a minute");
      }
    }
    for (Resource resource : gate.plan().resources()) {
      if (!attempt.isStopped()
          && sources.of(resource.name()).isEmpty()
          && resource.connectors().stream()
              .anyMatch(
                  connector -> connector instanceof Connector.FileSet files && !files.optional())) {
        warnings.add(
            "`" + resource.name() + "` has no file yet; check its path, if one should be there");
      }
    }
    if (attempt.isNewRecipe()) {
      inputs
          .abandoned(state.entries())
          .forEach(
              log ->
                  warnings.add(
                      "the manifest no longer reads "
                          + log
                          + "; if that holds a replication slot, drop it, or the server keeps its log"));
    }
    if (state.wasSalvaged()) {
      warnings.add(
          "the state was damaged, though none of its records was; all else is made again from those");
    }
    return warnings;
  }
}
