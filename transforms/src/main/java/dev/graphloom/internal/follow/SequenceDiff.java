package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.prepare.Version;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import dev.graphloom.internal.tally.Metric;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a source's kept records those of a new reading. Records that both have keep their labels,
 * and a changed one takes the label of the one that it replaces, so that only the difference is
 * touched.
 */
final class SequenceDiff implements RecordSink {
  /**
   * How far ahead a record is looked for. Past that the result is still right, but more is touched.
   */
  private static final int WINDOW = 100_000;

  /** So many records may be skipped on the word of a single one. */
  private static final int NEAR = 8;

  private static final int LONGEST_RUN = 1_024;
  private static final int MOST_RUN_BYTES = 16 << 20;

  private final Records records;
  private final KeptSource source;
  private final Loss loss;
  private final boolean renumbers;
  private final BiConsumer<KeptRecord, Bytes> placed;
  private final Iterator<Entries.Item> unread;
  private final Deque<Old> window = new ArrayDeque<>();
  private final Map<Bytes, Deque<Old>> byDigest = new HashMap<>();

  /** New records that wait for their labels. */
  private final List<KeptRecord> run = new ArrayList<>();

  private final boolean hasRejects;
  private long runBytes;
  private long count;
  private @Nullable Old newest;
  private @Nullable KeptRecord held;
  private @Nullable Bytes last;
  private boolean keptStale;
  private boolean removedAny;

  /** What becomes of a kept record that the reading lacks. */
  enum Loss {
    /** The source has only grown, so it was read otherwise than now. */
    MISREAD,
    /** The source is the whole truth. */
    REMOVED,
    /** It stays until its key has a new version. */
    STALE,
    /** Nobody has said which. */
    REFUSED
  }

  private static final class Old {
    final long index;
    final Bytes label;
    final Bytes digest;
    final long line;
    final boolean stale;
    final boolean mended;
    @Nullable Bytes nextDigest;

    Old(long index, Entries.Item item) {
      KeptRecord record = KeptRecord.read(item.value().read());
      this.index = index;
      this.label = Slot.of(item.key()).label();
      this.digest = record.digest();
      this.line = record.line();
      this.stale = record.is(KeptRecord.Flag.STALE);
      this.mended = record.is(KeptRecord.Flag.MENDED);
    }
  }

  /**
   * Starts after a label, or with an empty one at the start.
   *
   * @param renumbers whether every record learns its new line, and not only the rejected ones
   * @param placed told each record's label, in order
   */
  SequenceDiff(
      Records records,
      KeptSource source,
      Bytes after,
      Loss loss,
      boolean renumbers,
      BiConsumer<KeptRecord, Bytes> placed) {
    this.records = records;
    this.source = source;
    this.loss = loss;
    this.renumbers = renumbers;
    this.placed = placed;
    records.notes.forget(source);
    this.last = after.isEmpty() ? null : after;
    Bytes own = Slot.prefix(Shelf.RECORDS, source.number());
    this.unread = records.state.between(own.then(after).next(), own.end()).iterator();
    this.hasRejects =
        records.state.under(Slot.prefix(Shelf.REJECTS, source.number())).iterator().hasNext();
  }

  /** How a source that may have been rewritten is taken. */
  static Loss whenRewritten(Resource resource, boolean sync) {
    return sync ? Loss.REMOVED : resource.versions().isKeyed() ? Loss.STALE : Loss.REFUSED;
  }

  @Override
  public void record(long line, long ordinal, Value record) {
    take(KeptRecord.of(line, record));
  }

  @Override
  public void broken(long line, long ordinal, Broken record) {
    take(KeptRecord.broken(line, record.cause(), record.reason(), record.raw(), record.added()));
  }

  @Override
  public void note(long line, String what) {
    records.notes.add(Metric.NOTE, source, line, what);
  }

  @Override
  public void misdirected(long line, String what) {
    note(line, what);
    records.notes.add(Metric.MISDIRECTED, source, line, what);
  }

  /** The reading has ended. */
  void finish() {
    take(null);
    do {
      fill(LONGEST_RUN);
      List<Old> lost = new ArrayList<>();
      while (lost.size() < LONGEST_RUN && !window.isEmpty()) {
        lost.add(pop());
      }
      fill(1);
      flush(lost);
    } while (!window.isEmpty());
  }

  /** That of the last record that was placed or lost; empty if there was none. */
  Bytes lastLabel() {
    return last == null ? Bytes.EMPTY : last;
  }

  boolean keptStale() {
    return keptStale;
  }

  boolean removedAny() {
    return removedAny;
  }

  private void take(@Nullable KeptRecord following) {
    KeptRecord record = held;
    held = following;
    if (record == null) {
      return;
    }
    Old same = find(record, following);
    if (same == null) {
      run.add(record);
      runBytes += record.content().size();
      if (window.isEmpty() || run.size() == LONGEST_RUN || runBytes > MOST_RUN_BYTES) {
        flush(List.of());
      }
      return;
    }
    List<Old> skipped = new ArrayList<>(0);
    while (window.element().index < same.index) {
      skipped.add(pop());
    }
    flush(skipped);
    pop();
    if (same.stale || (same.line != record.line() && (renumbers || isRejected(same)))) {
      records.amend(
          source,
          same.label,
          kept ->
              (same.stale ? kept.since(records.epoch) : kept)
                  .at(record.line())
                  .with(KeptRecord.Flag.STALE, false));
    }
    place(record, same.label);
  }

  private @Nullable Old find(KeptRecord record, @Nullable KeptRecord following) {
    fill(1);
    Old head = window.peek();
    if (head == null || head.digest.equals(record.digest())) {
      return head;
    }
    fill(WINDOW);
    Deque<Old> alike = byDigest.get(record.digest());
    if (alike == null) {
      return null;
    }
    Old found = alike.element();
    boolean taken =
        loss == Loss.REFUSED
            ? window.stream().takeWhile(old -> old.index < found.index).allMatch(this::mayGo)
            : found.index - head.index <= run.size() + NEAR
                || Objects.equals(found.nextDigest, following == null ? null : following.digest());
    return taken ? found : null;
  }

  /** Labels the run, which stands where the lost records stood. */
  private void flush(List<Old> lost) {
    if (run.isEmpty() && lost.isEmpty()) {
      return;
    }
    Map<Bytes, Integer> byKey = new HashMap<>();
    for (int i = 0; loss == Loss.STALE && !run.isEmpty() && i < lost.size(); i++) {
      Version version = versionOf(lost.get(i));
      if (version != null) {
        byKey.put(version.key(), i);
      }
    }
    int next = 0;
    for (KeptRecord record : run) {
      int replaced =
          loss == Loss.STALE
              ? earlierVersion(record, lost, byKey)
              : next < lost.size() && mayGo(lost.get(next)) ? next : -1;
      KeptRecord kept = loss == Loss.STALE ? record.since(records.epoch) : record;
      Bytes label;
      if (replaced >= next) {
        lost.subList(next, replaced).forEach(this::lose);
        next = replaced + 1;
        label = lost.get(replaced).label;
        removedAny = true;
        records.put(source, label, kept);
      } else {
        Old after = next < lost.size() ? lost.get(next) : window.peek();
        label = SortLabels.between(last, after == null ? null : after.label);
        records.add(source, label, kept);
      }
      place(record, label);
    }
    lost.subList(next, lost.size()).forEach(this::lose);
    if (loss == Loss.REMOVED) {
      records.touched.infer(source.number());
    }
    run.clear();
    runBytes = 0;
  }

  private int earlierVersion(KeptRecord record, List<Old> lost, Map<Bytes, Integer> byKey) {
    Version version = byKey.isEmpty() ? null : records.versionOf(source, record);
    Integer index = version == null ? null : byKey.remove(version.key());
    return version != null
            && index != null
            && version.replaces(requireNonNull(versionOf(lost.get(index))), true)
        ? index
        : -1;
  }

  private @Nullable Version versionOf(Old old) {
    return records.versionOf(
        source, requireNonNull(new Slot(source.number(), old.label).recordIn(records.state)));
  }

  private void lose(Old old) {
    if (mayGo(old) && (loss != Loss.STALE || versionOf(old) == null)) {
      removedAny = true;
      records.remove(source, old.label);
    } else if (loss == Loss.REFUSED && !old.stale) {
      throw new Stop(
          source.name()
              + " was rewritten: it no longer has what was read at "
              + (source.kind() == KeptSource.Kind.LINES ? "line " : "row ")
              + old.line
              + ". If it holds new versions of its records, give `"
              + source.resource()
              + "` a `record_key`; if it is the whole truth, follow with --sync");
    } else {
      keptStale = true;
      if (!old.stale) {
        records.amend(
            source, old.label, kept -> kept.since(records.epoch).with(KeptRecord.Flag.STALE, true));
      }
    }
    last = old.label;
  }

  /** A reject made nothing, so it may always go. */
  private boolean mayGo(Old old) {
    return loss == Loss.REMOVED
        || (loss == Loss.MISREAD && !old.stale)
        || (old.mended && loss == Loss.REFUSED)
        || isRejected(old);
  }

  private boolean isRejected(Old old) {
    return hasRejects && records.isRejected(new Slot(source.number(), old.label));
  }

  private void place(KeptRecord record, Bytes label) {
    last = label;
    placed.accept(record, label);
  }

  private void fill(int size) {
    while (window.size() < size && unread.hasNext()) {
      Old old = new Old(count++, unread.next());
      if (newest != null) {
        newest.nextDigest = old.digest;
      }
      newest = old;
      window.add(old);
      byDigest.computeIfAbsent(old.digest, digest -> new ArrayDeque<>(1)).add(old);
    }
  }

  private Old pop() {
    Old old = window.remove();
    Deque<Old> alike = requireNonNull(byDigest.get(old.digest));
    alike.remove();
    if (alike.isEmpty()) {
      byDigest.remove(old.digest);
    }
    return old;
  }
}
