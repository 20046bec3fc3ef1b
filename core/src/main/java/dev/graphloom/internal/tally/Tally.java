package dev.graphloom.internal.tally;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts that travel with the data, so that a retried bundle never counts twice. Adding tallies is
 * associative and commutative.
 */
public final class Tally {
  private final Map<Key, Counter> counters = new HashMap<>();

  /** Names one counter. */
  public record Key(Metric metric, Subject subject, String detail) {
    static final Comparator<Key> ORDER =
        Comparator.comparing(Key::subject).thenComparing(Key::metric).thenComparing(Key::detail);

    // Written out, because the generated ones are slow until the JIT compiler has caught up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && metric == that.metric
          && subject.equals(that.subject)
          && detail.equals(that.detail);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * metric.hashCode() + subject.hashCode()) + detail.hashCode();
    }
  }

  public Counter counter(Metric metric, Subject subject) {
    return counter(metric, subject, "");
  }

  public Counter counter(Metric metric, Subject subject, String detail) {
    return counters.computeIfAbsent(new Key(metric, subject, detail), key -> new Counter());
  }

  /** Records a {@link Metric#WARNING} or {@link Metric#BLOCKER} about the whole load. */
  public void tell(Metric metric, String message) {
    counter(metric, Subject.LOAD, message).add(1);
  }

  /** As {@link #tell(Metric, String)}, with the counter's samples. */
  public void tell(Metric metric, String message, Counter samples) {
    tell(metric, message);
    counter(metric, Subject.LOAD, message).addAll(samples);
  }

  public Tally addAll(Tally other) {
    other.counters.forEach(
        (key, counter) -> counter(key.metric(), key.subject(), key.detail()).addAll(counter));
    return this;
  }

  /** Takes back what was added before. */
  public void withdraw(Tally other) {
    other.counters.forEach(
        (key, counter) -> counter(key.metric(), key.subject(), key.detail()).withdraw(counter));
  }

  /** Starts each sample with the places of its records. */
  public void locate(Function<Place, String> names) {
    counters.values().forEach(counter -> counter.locate(names));
  }

  /** Counts under another detail what was counted under this key. */
  public void move(Key key, String detail) {
    Counter moved = counters.remove(key);
    if (moved != null) {
      counter(key.metric(), key.subject(), detail).addAll(moved);
    }
  }

  /** A copy with only the chosen counters. */
  public Tally select(Predicate<Key> chosen) {
    Tally part = new Tally();
    counters.forEach(
        (key, counter) -> {
          if (counter.count() != 0 && chosen.test(key)) {
            part.counter(key.metric(), key.subject(), key.detail()).addAll(counter);
          }
        });
    return part;
  }

  /** The chosen counters of a metric as one. */
  public Counter sum(Metric metric, Predicate<Key> chosen) {
    Counter sum = new Counter();
    counters.forEach(
        (key, counter) -> {
          if (key.metric() == metric && counter.count() != 0 && chosen.test(key)) {
            sum.addAll(counter);
          }
        });
    return sum;
  }

  /** Each blocker on a line, with its samples below. */
  public String blockers() {
    StringJoiner lines = new StringJoiner("\n");
    details(Metric.BLOCKER, Subject.LOAD)
        .forEach(
            (message, counter) -> {
              lines.add(message);
              counter.samples().forEach(sample -> lines.add("  " + sample.text()));
            });
    return lines.toString();
  }

  public boolean isEmpty() {
    return counters.isEmpty();
  }

  /** Every counter that counted something, in a fixed order. */
  public SortedMap<Key, Counter> entries() {
    SortedMap<Key, Counter> sorted = new TreeMap<>(Key.ORDER);
    counters.forEach(
        (key, counter) -> {
          if (counter.count() != 0) {
            sorted.put(key, counter);
          }
        });
    return sorted;
  }

  /** One metric's counters for a subject, by detail. */
  public SortedMap<String, Counter> details(Metric metric, Subject subject) {
    SortedMap<String, Counter> found = new TreeMap<>();
    counters.forEach(
        (key, counter) -> {
          if (key.metric() == metric && counter.count() != 0 && key.subject().equals(subject)) {
            found.put(key.detail(), counter);
          }
        });
    return found;
  }

  public long total(Metric metric, Subject subject) {
    return total(metric, subject::equals);
  }

  public long total(Metric metric) {
    return total(metric, subject -> true);
  }

  public long total(Metric metric, Predicate<Subject> chosen) {
    return counters.entrySet().stream()
        .filter(entry -> entry.getKey().metric() == metric && chosen.test(entry.getKey().subject()))
        .mapToLong(entry -> entry.getValue().count())
        .sum();
  }

  /** The subjects for which a metric counted something. */
  public SortedSet<Subject> subjects(Metric metric) {
    return entries().keySet().stream()
        .filter(key -> key.metric() == metric)
        .map(Key::subject)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public byte[] toBytes() {
    ByteSink out = new ByteSink();
    entries()
        .forEach(
            (key, counter) -> {
              out.writeText(key.metric().name());
              key.subject().writeTo(out);
              out.writeText(key.detail());
              counter.writeTo(out);
            });
    return out.toArray();
  }

  public static Tally fromBytes(byte[] bytes) {
    Tally tally = new Tally();
    ByteSource in = new ByteSource(bytes);
    while (in.hasMore()) {
      Metric metric = Metric.valueOf(in.readText());
      tally.counter(metric, Subject.read(in), in.readText()).addAll(Counter.read(in));
    }
    return tally;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tally that && Arrays.equals(toBytes(), that.toBytes());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(toBytes());
  }
}
