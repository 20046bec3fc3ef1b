package dev.graphloom.internal.expand;

import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Limit;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that one record makes. */
public final class Expansion {
  private static final int FEW_LEVELS = 1_000;

  private final Subject resource;
  private final int limit;
  private final List<Occurrence> vertices = new ArrayList<>();
  private final List<MadeEdge> edges = new ArrayList<>();
  private final List<Remark> remarks = new ArrayList<>(0);
  private final List<Called> calls = new ArrayList<>(0);
  private int elements;
  private int levels;
  private int foreseen;
  @Nullable Trace trace;

  /** A call that was given values, and whose failures the gate judges. */
  public record Called(Step.Call call, boolean failed) {}

  Expansion(Subject resource, int limit) {
    this.resource = resource;
    this.limit = limit;
  }

  /** Those to be written, in the order of their paths. */
  public List<Occurrence> vertices() {
    return vertices;
  }

  public List<MadeEdge> edges() {
    return edges;
  }

  public List<Remark> remarks() {
    return remarks;
  }

  public List<Called> calls() {
    return calls;
  }

  /** Whether the record would pass without a trace. */
  public boolean isEmpty() {
    return vertices.isEmpty() && edges.isEmpty() && remarks.isEmpty();
  }

  /** Counts one more element against the limit, whether it will be written or skipped. */
  void admitOne() {
    checkRoomFor(1);
    elements++;
  }

  /** Counts a level that is kept, and tells whether there are enough to matter. */
  boolean keepLevel() {
    return ++levels > FEW_LEVELS;
  }

  /** Counts an edge that a step will make once the whole record has been walked. */
  void foreseeEdge() {
    checkRoomFor(++foreseen);
  }

  void checkRoomFor(long more) {
    if (elements + more > limit) {
      throw Rejection.of(
          "too-many-elements",
          "the record makes more than "
              + Printable.count(limit)
              + " vertices and edges; "
              + Limit.RECORD_ELEMENTS.advice());
    }
  }

  void skip(Subject subject, Skip why, Span span, Supplier<String> sample) {
    remarks.add(new Remark(Metric.SKIPPED, subject, why.cause(), sample, span));
  }

  void note(String what, Span span, Supplier<String> sample) {
    remarks.add(new Remark(Metric.NOTE, resource, what, sample, span));
  }

  void failedCall(String function, Span span, Supplier<String> sample) {
    remarks.add(new Remark(Metric.FAILED_CALL, resource, function, sample, span));
  }

  void called(Step.Call call, boolean failed) {
    calls.add(new Called(call, failed));
  }
}
