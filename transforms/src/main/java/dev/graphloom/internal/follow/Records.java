package dev.graphloom.internal.follow;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.prepare.Version;
import dev.graphloom.internal.state.Draft;
import dev.graphloom.internal.state.Entries;
import dev.graphloom.internal.state.Shelf;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The kept records, as one epoch changes them. */
final class Records {
  final Draft state;
  final Sources sources;
  final Touched touched = new Touched();

  final ReaderNotes notes = new ReaderNotes();

  /** The number of this epoch. */
  final long epoch;

  private final VersionIndex versions;
  private boolean indexed;

  /** Unless {@code indexed}, the versions were settled by another manifest. */
  Records(Draft state, Sources sources, Plan plan, Limits limits, long epoch, boolean indexed) {
    this.state = state;
    this.sources = sources;
    this.epoch = epoch;
    this.indexed = indexed;
    this.versions = new VersionIndex(this, plan, limits);
  }

  /** Puts a record into a slot that is free. */
  void add(KeptSource source, Bytes label, KeptRecord record) {
    Slot slot = new Slot(source.number(), label);
    touched.countArrival(source.resource());
    write(slot, indexed ? versions.add(source, slot, record) : record);
  }

  /** Puts a record into a slot, in place of any other. */
  void put(KeptSource source, Bytes label, KeptRecord record) {
    remove(source, label);
    add(source, label, record);
  }

  void remove(KeptSource source, Bytes label) {
    Slot slot = new Slot(source.number(), label);
    KeptRecord old = slot.recordIn(state);
    if (old != null) {
      if (indexed) {
        versions.remove(source, slot, old);
      }
      touched.countWithdrawal();
      erase(slot);
    }
  }

  /** Changes what is known about a record, and not the record. */
  void amend(KeptSource source, Bytes label, UnaryOperator<KeptRecord> change) {
    Slot slot = new Slot(source.number(), label);
    KeptRecord changed = change.apply(requireNonNull(slot.recordIn(state)).unsettled());
    write(slot, indexed ? versions.add(source, slot, changed) : changed);
  }

  /** Removes all of a source's records, which the delete guards then judge. */
  void empty(KeptSource source) {
    for (Entries.Item item : state.under(Slot.prefix(Shelf.RECORDS, source.number()))) {
      touched.infer(source.number());
      remove(source, Slot.of(item.key()).label());
    }
    state.under(Slot.prefix(Shelf.ROWS, source.number())).forEach(item -> state.delete(item.key()));
  }

  /** Null for a record that is no version of any key. */
  @Nullable Version versionOf(KeptSource source, KeptRecord record) {
    return versions.versionOf(source, record);
  }

  boolean isRejected(Slot slot) {
    return state.get(slot.key(Shelf.REJECTS)) != null;
  }

  /** Puts the sources in order, and decides which version of each key counts. */
  void settle() {
    sources.arrange();
    if (!indexed || sources.hasRegrouped()) {
      touched.giveUp();
      versions.rebuild();
      indexed = true;
    } else {
      for (KeptSource source : sources.moved()) {
        for (Entries.Item item : state.under(Slot.prefix(Shelf.RECORDS, source.number()))) {
          amend(source, Slot.of(item.key()).label(), record -> record);
        }
      }
    }
    versions.settle();
  }

  /** Without a word to the index of versions. */
  void write(Slot slot, KeptRecord record) {
    touched.add(slot);
    state.put(slot.key(Shelf.RECORDS), Bytes.written(record::writeTo));
  }

  /** Without a word to the index of versions. */
  void erase(Slot slot) {
    touched.add(slot);
    state.delete(slot.key(Shelf.RECORDS));
  }
}
