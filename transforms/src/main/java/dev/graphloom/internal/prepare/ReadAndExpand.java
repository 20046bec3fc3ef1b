package dev.graphloom.internal.prepare;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.merge.Merging;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Broken;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.spi.Enough;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a task's records and expands them on the spot.
 *
 * @param handsOn whether any task leaves its records to {@link ExpandHandedOn}
 */
record ReadAndExpand(Merging merging, boolean handsOn) implements Stage<Task> {
  @Override
  public List<Channel> channels() {
    List<Channel> channels = new ArrayList<>(merging.scatterChannels());
    if (handsOn) {
      channels.add(ExpandHandedOn.RECORDS);
    }
    channels.addAll(SettleVersions.channelsFor(merging.plan()));
    return channels;
  }

  @Override
  public Worker<Task> start(Outbox out) {
    Intake intake = new Intake(merging, out);
    return new Worker<>() {
      @Override
      public void process(Task task) throws IOException {
        long left = task.mostRecords();
        for (Task.Part part : task.parts()) {
          Resource resource = merging.plan().resources().get(part.origin().resource());
          if (resource.versions().isKeyed()) {
            // Rejects before and after these records then lie in different blocks.
            intake.endStretch();
            part.split()
                .read(
                    new SettleVersions.Sender(
                        merging,
                        part.origin(),
                        new Versions(merging.plan(), resource, merging.limits()),
                        intake,
                        out));
          } else if (task.handOn()) {
            part.split().read(new ExpandHandedOn.Sender(merging, part.origin(), intake, out));
          } else if (left > 0) {
            left = new Expanding(part.origin(), intake, left).read(part.split());
          }
        }
        intake.endStretch();
      }

      @Override
      public void finish() {
        intake.finish();
      }
    };
  }

  private static final class Expanding implements RecordSink {
    private final Provenance origin;
    private final Intake intake;
    private long left;

    Expanding(Provenance origin, Intake intake, long left) {
      this.origin = origin;
      this.intake = intake;
      this.left = left;
    }

    /** Returns how many more records may be taken. */
    long read(Split split) throws IOException {
      try {
        split.read(this);
        return left;
      } catch (Enough e) {
        return 0;
      }
    }

    @Override
    public void record(long line, long ordinal, Value record) {
      if (intake.record(origin, line, ordinal, record)) {
        took();
      }
    }

    @Override
    public void broken(long line, long ordinal, Broken record) {
      intake.reject(origin, line, ordinal, record.cause(), record.reason(), Value.of(record.raw()));
      took();
    }

    @Override
    public void note(long line, String what) {
      intake.note(origin, line, what);
    }

    @Override
    public void misdirected(long line, String what) {
      intake.misdirected(origin, line, what);
    }

    private void took() {
      if (--left == 0) {
        throw new Enough();
      }
    }
  }
}
