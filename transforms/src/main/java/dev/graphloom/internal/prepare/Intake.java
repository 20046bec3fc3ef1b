package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.expand.Expander;
import dev.graphloom.internal.expand.Expansion;
import dev.graphloom.internal.expand.Remark;
import dev.graphloom.internal.merge.Destination;
import dev.graphloom.internal.merge.Merging;
import dev.graphloom.internal.merge.Position;
import dev.graphloom.internal.merge.Scatter;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Accounts for each record of a bundle: it is expanded and scattered, passed over, or rejected. */
public final class Intake {
  private static final String PASSED_OVER = "passed over by `where`";

  private static final String MADE_NOTHING = "no step made anything of a record";

  private final Merging merging;
  private final Tally tally;
  private final Scatter scatter;
  private final Destination.Writer writer;
  private final @Nullable Lane[] lanes;
  private final IdentityHashMap<Step.Call, String> callPlaces = new IdentityHashMap<>();

  private record Lane(Subject subject, Expander expander, Counter read, Counter fruitful) {}

  public Intake(Merging merging, Outbox out) {
    this.merging = merging;
    this.tally = out.tally();
    this.scatter = new Scatter(merging, out);
    this.writer = merging.destination().open(out);
    this.lanes = new Lane[merging.plan().resources().size()];
  }

  /** False if the resource's {@code where} passes the record over. */
  public boolean record(Provenance origin, long line, long ordinal, Value record) {
    return record(origin, line, new Position(origin.source(), ordinal, 0), record);
  }

  /** As the other, for a record at any kind of position. */
  public boolean record(Provenance origin, long line, Position at, Value record) {
    Lane lane = lane(origin);
    Optional<Expansion> expanded;
    try {
      expanded =
          lane.expander()
              .expand(Versions.unwrap(merging.plan().resources().get(origin.resource()), record));
    } catch (Rejection e) {
      reject(origin, line, at, e.code(), e.reason(), record);
      return true;
    }
    lane.read().add(1);
    if (expanded.isEmpty()) {
      note(origin, line, PASSED_OVER);
      return false;
    }
    if (expanded.get().vertices().isEmpty() && expanded.get().edges().isEmpty()) {
      tally
          .counter(Metric.BARREN, lane.subject())
          .add(at.rank(), () -> place(origin, line) + ": " + Values.show(record));
    } else {
      lane.fruitful().add(1);
    }
    if (expanded.get().isEmpty()) {
      note(origin, line, MADE_NOTHING);
    }
    for (Remark remark : expanded.get().remarks()) {
      if (remark.metric() == Metric.SKIPPED) {
        tally.counter(Metric.SEEN, remark.subject()).add(1);
      }
      tally
          .counter(remark.metric(), remark.subject(), remark.detail())
          .add(at.rank(), () -> place(origin, line) + ": " + remark.sample().get());
    }
    for (Expansion.Called called : expanded.get().calls()) {
      String call = callPlaces.computeIfAbsent(called.call(), Step.Call::place);
      tally.counter(Metric.CALLED, lane.subject(), call).add(1);
      if (called.failed()) {
        tally.counter(Metric.CALLED_IN_VAIN, lane.subject(), call).add(1);
      }
    }
    scatter.add(at.onLine(line), expanded.get());
    return true;
  }

  public void reject(
      Provenance origin, long line, long ordinal, String cause, String reason, Value record) {
    reject(origin, line, new Position(origin.source(), ordinal, 0), cause, reason, record);
  }

  public void reject(
      Provenance origin, long line, Position at, String cause, String reason, Value record) {
    Lane lane = lane(origin);
    lane.read().add(1);
    tally
        .counter(Metric.REJECTED, lane.subject(), cause)
        .add(at.rank(), () -> place(origin, line) + ": " + reason);
    writer.add(
        at,
        new Reject(
            lane.subject().name(), origin.name(), line, at.ordinal(), cause, reason, record));
  }

  void note(Provenance origin, long line, String what) {
    tally
        .counter(Metric.NOTE, lane(origin).subject(), what)
        .add(new Position(origin.source(), line, 0).rank(), () -> place(origin, line));
  }

  void misdirected(Provenance origin, long line, String what) {
    note(origin, line, what);
    tally.counter(Metric.MISDIRECTED, lane(origin).subject(), what).add(1);
  }

  /** The next record does not follow the last one in source order. */
  public void endStretch() {
    scatter.endStretch();
    writer.flush();
  }

  public void finish() {
    endStretch();
    scatter.flush();
    for (Lane lane : lanes) {
      if (lane != null) {
        lane.expander().addCensusTo(tally);
      }
    }
  }

  private static String place(Provenance origin, long line) {
    return line > 0 ? origin.name() + ":" + line : origin.name();
  }

  private Lane lane(Provenance origin) {
    Lane lane = lanes[origin.resource()];
    if (lane == null) {
      Resource resource = merging.plan().resources().get(origin.resource());
      Subject subject = Subject.resource(resource.name());
      lane =
          new Lane(
              subject,
              new Expander(merging.plan(), resource, merging.limits()),
              tally.counter(Metric.READ, subject),
              tally.counter(Metric.FRUITFUL, subject));
      lanes[origin.resource()] = lane;
    }
    return lane;
  }
}
