package dev.graphloom.internal.merge;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.GroupStage;
import dev.graphloom.internal.shuffle.Groups;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Slice;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.workspace.Merged;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.spi.Folder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles the edges between each two vertices: drops duplicates, and numbers parallel copies. */
record MergeEdges(Merging merging) implements GroupStage {
  @Override
  public List<Channel> channels() {
    return merging.channels(Merging.DEGREES);
  }

  @Override
  public Folder folder(Outbox out) {
    return new Settling(merging, out);
  }

  private record Ends(
      EdgeType type, Identity source, @Nullable String relation, Identity target, Account account) {
    @Override
    public String toString() {
      return Values.show(source) + " -> " + Values.show(target);
    }
  }

  /** An edge that stays, with the duplicates that it has absorbed. */
  private static final class Kept {
    final PropertyFold fold;
    final Position first;
    final int order;
    long occurrences;

    Kept(Rules rules, Position first, int order) {
      this.fold = new PropertyFold(rules);
      this.first = first;
      this.order = order;
    }

    void add(Struct properties, Position at, long count) {
      fold.add(new Given(properties, at));
      occurrences += count;
    }
  }

  private static final class Settling implements Folder {
    private final Merging merging;
    private final Receipt receipt;
    private final Destination.Writer writer;
    private final DegreeSender degrees;
    private final DataNames names;
    private final List<Map<@Nullable String, Account>> accounts = new ArrayList<>();

    /** The edges of one source come side by side, and their groups start with these bytes. */
    private final ByteSink upToTarget = new ByteSink();

    private @Nullable Ends ofSource;

    Settling(Merging merging, Outbox out) {
      this.merging = merging;
      this.receipt = out.receipt();
      this.writer = merging.destination.open(out);
      this.degrees = new DegreeSender(merging, out);
      this.names = new DataNames(merging);
      merging.schema.edges().forEach(type -> accounts.add(new HashMap<>()));
    }

    @Override
    public void accept(Slice first, Groups rest) {
      Ends ends = readEnds(first.group());
      EdgeEntry alone = rest.hasNext() ? null : EdgeEntry.read(merging, first.payload());
      if (alone != null
          && !alone.isSummary()
          && ends.account().rules.leavesAlone(alone.properties())) {
        emit(ends, alone.properties(), List.of(), 1, 0);
      } else if (ends.type().identities().size() > 1) {
        settleBySeveralKeys(ends, first, rest);
      } else {
        settleNeighbours(ends, first, rest);
      }
    }

    @Override
    public void finish() {
      writer.flush();
      degrees.flush();
    }

    /** Equal neighbours are duplicates if the edge has a key, and copies if it has none. */
    private void settleNeighbours(Ends ends, Slice first, Groups rest) {
      boolean keyed = !ends.type().identities().isEmpty();
      byte[] previous = null;
      Kept kept = null;
      long copy = 0;
      long nextCopy = 0;
      for (Slice entry = first; entry != null; entry = rest.next()) {
        ByteSource subkey = entry.subkey();
        byte[] shared = subkey.readBytes();
        boolean equal = Arrays.equals(shared, previous);
        previous = shared;
        nextCopy = equal ? nextCopy : 0;
        EdgeEntry occurrence = EdgeEntry.read(merging, entry.payload());
        if (!keyed && occurrence.isSummary()) {
          nextCopy += occurrence.count();
          continue;
        }
        Position at = Position.read(subkey);
        if (kept == null || !keyed || !equal) {
          if (kept != null) {
            emit(ends, kept, copy);
          }
          copy = nextCopy++;
          kept = new Kept(ends.account().rules, at, 0);
        }
        kept.add(occurrence.properties(), at, occurrence.count());
      }
      if (kept != null) {
        emit(ends, kept, copy);
      }
    }

    /** A duplicate joins the earliest edge with which it shares any one key. */
    private void settleBySeveralKeys(Ends ends, Slice first, Groups rest) {
      List<Kept> all = new ArrayList<>();
      Map<ByteBuffer, Kept> byKey = new HashMap<>();
      for (Slice entry = first; entry != null; entry = rest.next()) {
        Struct properties = merging.codec.readStruct(entry.payload());
        List<ByteBuffer> keys = keys(ends.type(), properties);
        Kept earliest =
            keys.stream()
                .map(byKey::get)
                .filter(Objects::nonNull)
                .min(Comparator.comparingInt(kept -> kept.order))
                .orElse(null);
        ByteSource subkey = entry.subkey();
        subkey.skip(subkey.readInt());
        Position at = Position.read(subkey);
        if (earliest == null && all.size() == merging.limits.recordElements()) {
          receipt
              .tally()
              .counter(
                  Metric.BLOCKER,
                  Subject.LOAD,
                  ends.account().subject
                      + " has several `identities`, and more than "
                      + Printable.count(all.size())
                      + " edges between two vertices; give it one identity, or raise --max-record-elements")
              .add(at.rank(), at.place(), ends::toString);
          break;
        }
        if (earliest == null) {
          earliest = new Kept(ends.account().rules, at, all.size());
          all.add(earliest);
          for (ByteBuffer key : keys) {
            byKey.put(key, earliest);
          }
        }
        earliest.add(properties, at, 1);
      }
      all.forEach(kept -> emit(ends, kept, 0));
    }

    private List<ByteBuffer> keys(EdgeType type, Struct properties) {
      List<ByteBuffer> keys = new ArrayList<>();
      for (List<String> key : type.identities()) {
        ByteSink bytes = new ByteSink();
        bytes.writeCount(keys.size());
        key.forEach(name -> merging.codec.writeCanonical(properties.get(name), bytes));
        keys.add(ByteBuffer.wrap(bytes.toArray()));
      }
      return keys;
    }

    private void emit(Ends ends, Kept kept, long copy) {
      Struct merged = ends.account().finish(kept.fold, kept.first, ends::toString);
      emit(ends, merged, kept.fold.defaulted(), kept.occurrences, copy);
    }

    private void emit(
        Ends ends, Struct merged, List<String> defaulted, long occurrences, long copy) {
      Struct stored = ends.account().rules.stored(merged);
      ends.account().prepared(stored, occurrences);
      Edge edge = new Edge(ends.source(), ends.relation(), ends.target(), stored, copy);
      writer.add(new Merged(edge, defaulted));
      degrees.count(edge);
    }

    private Ends readEnds(ByteSource in) {
      ValueCodec codec = merging.codec;
      Ends like = ofSource;
      if (like != null && in.skipIfNext(upToTarget)) {
        Identity target = new Identity(like.type().target(), codec.readStruct(in));
        return new Ends(like.type(), like.source(), like.relation(), target, like.account());
      }
      int start = in.position();
      EdgeType type = merging.schema.edges().get(in.readInt());
      String relation = codec.readOptionalName(in);
      Account account = accounts.get(type.index()).get(relation);
      if (account == null) {
        account =
            new Account(
                Subject.edge(type.source(), relation, type.target()),
                Rules.of(type, merging.plan.traits()),
                receipt,
                names);
        accounts.get(type.index()).put(relation, account);
      }
      Identity source = new Identity(type.source(), codec.readStruct(in));
      upToTarget.clear();
      in.copySince(start, upToTarget);
      ofSource =
          new Ends(
              type, source, relation, new Identity(type.target(), codec.readStruct(in)), account);
      return ofSource;
    }
  }
}
