package dev.graphloom.internal.shuffle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks the entries that a {@code GroupByKey} delivered, sorted, one identity after another. What
 * does not fit the budget is sorted on disk, so a hub needs no more memory than any other group.
 */
public final class Groups {
  private static final long BUDGET_BYTES = 64 << 20;

  private final Iterator<Slice> sorted;
  private final Consumer<Slice> observer;
  private @Nullable Slice ahead;
  private @Nullable Slice first;

  /** Handles the entries of one identity. */
  public interface Fold {
    /** The entries after the first come from {@link Groups#next}. */
    void accept(Slice first, Groups rest);
  }

  private Groups(Iterator<Slice> sorted, Consumer<Slice> observer) {
    this.observer = observer;
    this.sorted = sorted;
    this.ahead = sorted.hasNext() ? sorted.next() : null;
  }

  public static void forEach(Iterable<byte[]> blocks, Fold fold) throws IOException {
    forEach(blocks, BUDGET_BYTES, fold);
  }

  /** Also shows the observer every entry, in order, whether or not the fold reads it. */
  public static void forEach(Iterable<byte[]> blocks, Consumer<Slice> observer, Fold fold)
      throws IOException {
    forEach(blocks, BUDGET_BYTES, observer, fold);
  }

  static void forEach(Iterable<byte[]> blocks, long budget, Fold fold) throws IOException {
    forEach(blocks, budget, entry -> {}, fold);
  }

  private static void forEach(
      Iterable<byte[]> blocks, long budget, Consumer<Slice> observer, Fold fold)
      throws IOException {
    List<SpilledRun> spilled = new ArrayList<>(0);
    try {
      HeldEntries held = new HeldEntries();
      Fragments fragments = new Fragments();
      for (byte[] arrived : blocks) {
        byte[] block = fragments.receive(Transit.unwrap(arrived));
        if (held.bytes() > budget) {
          spilled.add(new SpilledRun(held.sorted()));
          held = new HeldEntries();
        }
        held.add(block);
      }
      Iterator<Slice> sorted = held.sorted();
      new Groups(spilled.isEmpty() ? sorted : new Merged(sorted, spilled), observer).run(fold);
    } finally {
      for (SpilledRun run : spilled) {
        run.close();
      }
    }
  }

  /** Folds entries that are in order already. */
  public static void fold(Iterator<Slice> sorted, Fold fold) {
    new Groups(sorted, entry -> {}).run(fold);
  }

  /** The next entry of the current identity; null after its last. */
  public @Nullable Slice next() {
    return hasNext() ? advance() : null;
  }

  public boolean hasNext() {
    return ahead != null && requireNonNull(first).sameGroup(ahead);
  }

  private void run(Fold fold) {
    while (ahead != null) {
      Slice entry = advance();
      if (first == null || !first.sameGroup(entry)) {
        first = entry;
        fold.accept(entry, this);
      }
    }
  }

  private Slice advance() {
    Slice entry = requireNonNull(ahead);
    observer.accept(entry);
    ahead = sorted.hasNext() ? sorted.next() : null;
    return entry;
  }

  private static final class Merged implements Iterator<Slice> {
    private final PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::entry));

    private record Head(Slice entry, Iterator<Slice> rest) {}

    Merged(Iterator<Slice> held, List<SpilledRun> spilled) {
      take(held);
      spilled.forEach(this::take);
    }

    private void take(Iterator<Slice> run) {
      if (run.hasNext()) {
        heads.add(new Head(run.next(), run));
      }
    }

    @Override
    public boolean hasNext() {
      return !heads.isEmpty();
    }

    @Override
    public Slice next() {
      Head head = heads.remove();
      take(head.rest());
      return head.entry();
    }
  }
}
