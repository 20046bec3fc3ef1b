package dev.graphloom.internal.follow;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.ChangeLogs;
import dev.graphloom.internal.read.FollowedFile;
import dev.graphloom.internal.read.PolledParts;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a follower reads: files, tables that are read whole, and change logs. */
final class Inputs implements AutoCloseable {
  private final Plan plan;
  private final Limits limits;
  private final Map<String, String> environment;
  private final List<ChangeLogs.Followed> logged = new ArrayList<>();
  private final List<ChangeLogs.Followed> polled = new ArrayList<>();
  private final List<ChangeLogs.Opened> logs;

  Inputs(
      Plan plan,
      Limits limits,
      String dataFolder,
      Map<String, String> environment,
      String followerId,
      boolean dryRun) {
    this.environment = environment;
    this.plan = plan;
    this.limits = limits;
    for (Resource resource : plan.resources()) {
      resource.connectors().stream()
          .filter(Connector.Sourced.class::isInstance)
          .forEach(
              connector ->
                  (ChangeLogs.follows(connector) ? logged : polled)
                      .add(new ChangeLogs.Followed(resource, connector)));
    }
    this.logs = ChangeLogs.open(logged, dataFolder, limits, environment, followerId, dryRun);
  }

  /** By the name of their log, as they are stored. */
  static SortedMap<String, Struct> cursors(Entries state) {
    SortedMap<String, Struct> cursors = new TreeMap<>();
    state
        .under(Shelf.CURSORS.prefix())
        .forEach(
            item ->
                cursors.put(
                    item.key().from(1).read().readText(),
                    ValueCodec.PLAIN.readStruct(item.value().read())));
    return cursors;
  }

  /** Takes what is new in the files, and in the tables that are read whole. */
  void readFiles(Records records, Poll poll) {
    if (poll.newManifest()) {
      adopt(records, poll);
    }
    for (Resource resource : plan.resources()) {
      if (poll.readsTables() || !FollowedFile.areRemote(resource, poll.dataFolder())) {
        new FileMatching(records, resource, poll)
            .read(FollowedFile.find(resource, poll.dataFolder(), limits, poll.requiresFiles()));
      }
    }
    if (poll.readsTables() && !polled.isEmpty()) {
      readPolled(records, poll);
    }
  }

  /** Takes what is new in the logs. Returns whether any cursor has moved. */
  boolean readLogs(Records records, boolean newManifest, boolean sync) {
    Map<String, Struct> cursors = cursors(records.state);
    LogChanges changes = new LogChanges(records, logged, sync);
    if (newManifest) {
      changes.reorder();
    }
    boolean moved = false;
    for (ChangeLogs.Opened opened : logs) {
      Struct was = cursors.getOrDefault(opened.name(), Struct.EMPTY);
      Struct is = opened.log().read(was, changes);
      if (!is.equals(was)) {
        moved = true;
        records.state.put(
            Shelf.CURSORS.key(opened.name()),
            Bytes.written(out -> ValueCodec.PLAIN.writeStruct(is, out)));
      }
    }
    return moved;
  }

  /** Lets the sources forget what the state has for good. */
  void acknowledge(Entries committed) {
    Map<String, Struct> cursors = cursors(committed);
    logs.forEach(
        opened ->
            Optional.ofNullable(cursors.get(opened.name())).ifPresent(opened.log()::acknowledge));
  }

  Map<String, Long> lag(Entries committed) {
    Map<String, Struct> cursors = cursors(committed);
    Map<String, Long> lag = new TreeMap<>();
    logs.forEach(
        opened ->
            Optional.ofNullable(cursors.get(opened.name()))
                .map(opened.log()::lag)
                .ifPresent(lag::putAll));
    return lag;
  }

  /** The replication slots of logs that this manifest does not read. */
  List<String> abandoned(Entries committed) {
    return cursors(committed).entrySet().stream()
        .filter(cursor -> logs.stream().noneMatch(opened -> opened.name().equals(cursor.getKey())))
        .map(cursor -> cursor.getValue().get("slot"))
        .filter(slot -> !slot.isNull())
        .map(Value::asText)
        .toList();
  }

  void forget() {
    logs.forEach(opened -> opened.log().forget());
  }

  @Override
  public void close() {
    logs.forEach(opened -> opened.log().close());
  }

  private void readPolled(Records records, Poll poll) {
    Map<List<String>, KeptSource> unseen =
        records.sources.all().stream()
            .filter(source -> source.kind() == KeptSource.Kind.POLLED && source.counts())
            .collect(
                Collectors.toMap(
                    source -> List.of(source.connector(), source.name()), source -> source));
    PolledParts.forEach(
        polled,
        poll.dataFolder(),
        limits,
        environment,
        part -> {
          Resource resource = part.of().resource();
          KeptSource known = unseen.remove(List.of(part.of().id(), part.own().name()));
          KeptSource source =
              known != null
                  ? known
                  : records.sources.add(
                      resource.name(),
                      part.of().id(),
                      KeptSource.Kind.POLLED,
                      part.own().name(),
                      part.own().order());
          SequenceDiff diff =
              new SequenceDiff(
                  records,
                  source,
                  Bytes.EMPTY,
                  known == null
                      ? SequenceDiff.Loss.MISREAD
                      : SequenceDiff.whenRewritten(resource, poll.sync()),
                  poll.newManifest(),
                  (record, label) -> {});
          part.read(diff);
          diff.finish();
        });
    if (poll.sync()) {
      unseen.values().forEach(source -> drop(records, source));
    }
  }

  /**
   * Settles which kept sources a new manifest reads. A resource that was only renamed keeps its
   * files, archived ones too.
   */
  private void adopt(Records records, Poll poll) {
    Sources sources = records.sources;
    for (Resource resource : plan.resources()) {
      if (sources.of(resource.name()).isEmpty()) {
        Set<String> names =
            FollowedFile.find(resource, poll.dataFolder(), limits, false).stream()
                .map(FollowedFile::name)
                .collect(Collectors.toSet());
        sources.all().stream()
            .filter(
                source ->
                    source.kind().isFile()
                        && plan.resource(source.resource()).isEmpty()
                        && names.contains(source.name()))
            .findFirst()
            .ifPresent(
                match ->
                    sources.of(match.resource()).stream()
                        .filter(source -> source.kind().isFile())
                        .forEach(source -> sources.put(source.in(resource.name()))));
      }
    }
    Set<String> ids =
        Stream.concat(logged.stream(), polled.stream())
            .map(ChangeLogs.Followed::id)
            .collect(Collectors.toSet());
    Set<String> polledIds =
        polled.stream().map(ChangeLogs.Followed::id).collect(Collectors.toSet());
    for (KeptSource source : sources.all()) {
      if (source.kind().isFile()) {
        if (plan.resource(source.resource()).isEmpty() && poll.sync()) {
          drop(records, source);
        }
      } else if (ids.contains(source.connector())
          && polledIds.contains(source.connector()) != (source.kind() == KeptSource.Kind.POLLED)) {
        // The same table is read in another way, from its start.
        drop(records, source);
      } else {
        sources.put(
            source.with(
                ids.contains(source.connector())
                    ? KeptSource.Presence.PRESENT
                    : KeptSource.Presence.DORMANT));
      }
    }
  }

  private static void drop(Records records, KeptSource source) {
    records.empty(source);
    records.sources.remove(source);
  }
}
