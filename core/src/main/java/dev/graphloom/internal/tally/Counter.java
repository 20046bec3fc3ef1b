package dev.graphloom.internal.tally;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A count, with the few samples that rank first. Which those are does not depend on arrival. */
public final class Counter {
  public static final int SAMPLES = 5;

  private static final Comparator<Sample> ORDER =
      Comparator.comparingLong(Sample::rank)
          .thenComparing(Sample::text)
          .thenComparing(sample -> sample.places().toString());

  private final List<Sample> samples = new ArrayList<>(0);
  private long count;

  /**
   * Of those with one text only the first is kept, wherever the others are.
   *
   * @param rank lower ones are kept; a source position makes a good one
   */
  public record Sample(long rank, String text, List<Place> places) {}

  public long count() {
    return count;
  }

  public List<Sample> samples() {
    return List.copyOf(samples);
  }

  public void add(long more) {
    count += more;
  }

  /** Counts one, and builds its sample only if that might be kept. */
  public void add(long rank, Supplier<String> text) {
    add(rank, List.of(), text);
  }

  /** The same, for a sample that comes from these records. */
  public void add(long rank, List<Place> places, Supplier<String> text) {
    count++;
    if (samples.size() < SAMPLES || rank <= samples.get(SAMPLES - 1).rank()) {
      offer(new Sample(rank, text.get(), places));
    }
  }

  public void addAll(Counter other) {
    count += other.count;
    other.samples.forEach(this::offer);
  }

  void withdraw(Counter other) {
    count -= other.count;
    samples.removeAll(other.samples);
  }

  void locate(Function<Place, String> names) {
    samples.replaceAll(
        sample ->
            sample.places().isEmpty()
                ? sample
                : new Sample(
                    sample.rank(),
                    sample.places().stream()
                            .distinct()
                            .map(names)
                            .collect(Collectors.joining(" and "))
                        + ": "
                        + sample.text(),
                    List.of()));
    samples.sort(ORDER);
  }

  void writeTo(ByteSink out) {
    out.writeSigned(count);
    out.writeCount(samples.size());
    for (Sample sample : samples) {
      out.writeSigned(sample.rank());
      out.writeText(sample.text());
      out.writeCount(sample.places().size());
      for (Place place : sample.places()) {
        out.writeCount(place.source());
        out.writeSigned(place.line());
      }
    }
  }

  public static Counter read(ByteSource in) {
    return read(
        in,
        () ->
            Stream.generate(() -> new Place(in.readInt(), in.readSigned()))
                .limit(in.readInt())
                .toList());
  }

  /** As run folders of format 1 hold it. */
  public static Counter readWithoutPlaces(ByteSource in) {
    return read(in, List::of);
  }

  private static Counter read(ByteSource in, Supplier<List<Place>> places) {
    Counter counter = new Counter();
    counter.add(in.readSigned());
    for (int left = in.readInt(); left > 0; left--) {
      counter.offer(new Sample(in.readSigned(), in.readText(), places.get()));
    }
    return counter;
  }

  private void offer(Sample sample) {
    if (samples.size() == SAMPLES && ORDER.compare(samples.get(SAMPLES - 1), sample) <= 0) {
      return;
    }
    for (int i = 0; i < samples.size(); i++) {
      if (samples.get(i).text().equals(sample.text())) {
        if (ORDER.compare(samples.get(i), sample) <= 0) {
          return;
        }
        samples.remove(i);
        break;
      }
    }
    samples.add(sample);
    samples.sort(ORDER);
    if (samples.size() > SAMPLES) {
      samples.remove(SAMPLES);
    }
  }
}
