package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.state.StateFolder;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.ledger.Epoch;
import dev.graphloom.ledger.Ledger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a follower's status. */
final class Logbook {
  private static final int EPOCHS = 20;
  private static final int FILES = 100;

  private final StateFolder state;
  private final String name;
  private final boolean saves;
  private final Deque<Status.Past> epochs = new ArrayDeque<>();
  private Map<String, Long> logLag = Map.of();
  private @Nullable Status latest;
  private @Nullable String outage;
  private volatile @Nullable Status status;

  Logbook(StateFolder state, String name, boolean saves) {
    this.state = state;
    this.name = name;
    this.saves = saves;
    try {
      Status.saved(state.root()).ifPresent(saved -> epochs.addAll(saved.epochs()));
    } catch (UsageException e) {
      // It holds nothing that an epoch needs, and is about to be replaced.
    }
  }

  /** May be asked from any thread. */
  Optional<Status> status() {
    return Optional.ofNullable(status);
  }

  /** It stands in place of an earlier try at the same epoch. */
  void add(Epoch epoch) {
    if (!epochs.isEmpty()
        && epochs.getLast().number() == epoch.number()
        && epochs.getLast().outcome() == Ledger.Outcome.STOPPED) {
      epochs.removeLast();
    }
    epochs.add(Status.Past.of(epoch));
    if (epochs.size() > EPOCHS) {
      epochs.remove();
    }
  }

  void setLag(Map<String, Long> lag) {
    logLag = lag;
  }

  /** Why the store is away; null if it answers. May be called from any thread. */
  synchronized void setOutage(@Nullable String why) {
    if (!Objects.equals(outage, why)) {
      outage = why;
      publish();
    }
  }

  /** The sources are those of the state, and {@code seen} as the last try found them. */
  synchronized void update(Sources sources, Sources seen, @Nullable String problem) {
    SortedMap<String, String> positions = new TreeMap<>();
    SortedMap<String, Long> lag = new TreeMap<>(logLag);
    Inputs.cursors(state.entries())
        .forEach((log, cursor) -> positions.put(log, Json.toText(cursor)));
    Map<Integer, Long> taken =
        sources.all().stream()
            .collect(
                Collectors.toMap(KeptSource::number, source -> source.mark().content().length()));
    List<KeptSource> files =
        seen.all().stream()
            .filter(
                source ->
                    source.kind().isFile() && source.presence() == KeptSource.Presence.PRESENT)
            .toList();
    for (KeptSource file : files.subList(Math.max(0, files.size() - FILES), files.size())) {
      long position = taken.getOrDefault(file.number(), 0L);
      positions.put(file.name(), Printable.count(position, "byte"));
      lag.put(
          file.name(),
          Math.max(0, file.mark().content().length() - position) + file.mark().waiting());
    }
    Tally totals = Derived.totalsOf(state.entries()).tally();
    latest =
        new Status(
            Status.FORMAT,
            name,
            state.head().target(),
            true,
            Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
            problem,
            Facts.of(state.entries()).epoch(),
            totals.total(Metric.READ),
            totals.total(Metric.REJECTED),
            totals.total(Metric.PREPARED, type -> type.kind() == Subject.Kind.VERTEX),
            totals.total(Metric.PREPARED, type -> type.kind() == Subject.Kind.EDGE),
            state.size(),
            positions,
            lag,
            List.copyOf(epochs));
    publish();
  }

  private void publish() {
    Status now =
        outage == null ? requireNonNull(latest) : requireNonNull(latest).with(true, outage);
    status = now;
    if (saves) {
      now.saveTo(state.root());
    }
  }

  synchronized void end() {
    if (saves && status != null) {
      status.with(false, status.problem()).saveTo(state.root());
    }
  }
}
