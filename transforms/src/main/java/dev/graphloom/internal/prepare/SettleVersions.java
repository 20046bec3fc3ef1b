package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.merge.Merging;
import dev.graphloom.internal.merge.Position;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Entry;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.Folder;
import java.util.List;

/** Keeps the latest record of each key, and accounts for the others. */
public record SettleVersions(Merging merging) implements GroupStage {
  static final Channel CHANNEL = Channel.shuffled("versions");
  private static final String REPLACED = "replaced by a later version";
  private static final String DELETED = "deleted";

  /** Sends the records of one split to be settled. */
  public record Sender(
      Merging merging, Provenance origin, Versions versions, Intake intake, Outbox out)
      implements RecordSink {
    @Override
    public void record(long line, long ordinal, Value record) {
      Carried carried = new Carried(origin, line, ordinal, "", "", record);
      Bytes messageKey = Versions.messageKey(record);
      if (messageKey != null && Versions.isTombstone(record)) {
        BuryMessages.send(messageKey, null, carried, out);
        return;
      } else if (versions.isFiller(record)) {
        passOver(merging, origin.resource(), 1, true, out);
        return;
      }
      try {
        Version version = versions.of(record);
        if (messageKey == null) {
          send(version, carried, out);
        } else {
          BuryMessages.send(messageKey, version, carried, out);
        }
      } catch (Rejection e) {
        ExpandSettled.send(merging, carried.rejected(e), out);
      }
    }

    @Override
    public void broken(long line, long ordinal, Broken record) {
      if (versions.isFiller(Value.of(record.raw()))) {
        passOver(merging, origin.resource(), 1, true, out);
        return;
      }
      ExpandSettled.send(
          merging,
          new Carried(
              origin, line, ordinal, record.cause(), record.reason(), Value.of(record.raw())),
          out);
    }

    @Override
    public void note(long line, String what) {
      intake.note(origin, line, what);
    }

    @Override
    public void misdirected(long line, String what) {
      intake.misdirected(origin, line, what);
    }
  }

  /** Those of a stage that uses a {@link Sender}. */
  public static List<Channel> channelsFor(Plan plan) {
    List<Resource> keyed =
        plan.resources().stream().filter(resource -> resource.versions().isKeyed()).toList();
    boolean mayHaveTombstones =
        keyed.stream()
            .flatMap(resource -> resource.connectors().stream())
            .anyMatch(
                connector ->
                    !(connector instanceof Connector.FileSet
                        || connector instanceof Connector.Table));
    return keyed.isEmpty()
        ? List.of()
        : mayHaveTombstones
            ? List.of(CHANNEL, ExpandSettled.CHANNEL, BuryMessages.CHANNEL)
            : List.of(CHANNEL, ExpandSettled.CHANNEL);
  }

  /** Adds the stages between such a stage and those of merging. */
  public static void addTo(Flow flow, Merging merging) {
    flow.group("Apply tombstones", BuryMessages.CHANNEL, new BuryMessages(merging));
    flow.group("Settle versions", CHANNEL, new SettleVersions(merging));
    flow.group("Expand the latest", ExpandSettled.CHANNEL, new ExpandSettled(merging));
  }

  static void send(Version version, Carried record, Outbox out) {
    Entry entry = out.entry();
    entry.writeCount(record.origin().resource());
    entry.writeBytes(version.key().toArray());
    entry.endGroup();
    record.position().writeTo(entry);
    entry.endKey();
    version.writeTo(entry);
    record.writeTo(entry);
    out.send(CHANNEL, entry);
  }

  /** Counts records that were read and make nothing. */
  static void passOver(Merging merging, int resource, long records, boolean deleted, Outbox out) {
    Subject subject = Subject.resource(merging.plan().resources().get(resource).name());
    out.tally().counter(Metric.READ, subject).add(records);
    out.tally().counter(Metric.NOTE, subject, deleted ? DELETED : REPLACED).add(records);
  }

  @Override
  public List<Channel> channels() {
    return List.of(ExpandSettled.CHANNEL);
  }

  @Override
  public Folder folder(Outbox out) {
    return (first, rest) -> {
      Latest<ByteSource> latest = new Latest<>();
      long versions = 0;
      for (Slice entry = first; entry != null; entry = rest.next()) {
        ByteSource in = entry.payload();
        latest.add(Position.read(entry.subkey()).source(), Version.read(Bytes.EMPTY, in), in);
        versions++;
      }
      int resource = first.group().readInt();
      passOver(merging, resource, versions - 1, false, out);
      if (latest.winner().version().deleted()) {
        passOver(merging, resource, 1, true, out);
      } else {
        ExpandSettled.send(merging, Carried.read(latest.winner().record()), out);
      }
    };
  }
}
