package dev.graphloom.internal.orchestration;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.read.ForwardingSink;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import dev.graphloom.internal.read.WrappedSplit;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.shuffle.Jobs;
import dev.graphloom.internal.workspace.RunFolder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A split that tells the client how far it has been read, in a slot of its own in one file of the
 * run folder. That works wherever the worker runs. In a bucket the file is a folder of empty
 * objects, each named by a slot and a count.
 */
record MeteredSplit(Split whole, String file, int slot) implements WrappedSplit {
  private static final String STOP = "stop-reading";
  private static final long STEP_BYTES = 1 << 20;
  private static final long BUCKET_STEP_BYTES = 64 << 20;

  /** Begins a stage that follows the reading of the returned survey. */
  static Survey watch(Survey survey, Jobs jobs, String stage) {
    Path file = jobs.folder().work("read-bytes");
    if (jobs.folder().isInBucket()) {
      Disk.remove(file);
    } else {
      Disk.commit(file, new byte[survey.splits().size() * Long.BYTES]);
    }
    jobs.progress()
        .begin(stage, "bytes", survey.estimatedBytes(), jobs.folder().watching(() -> sum(file)));
    List<Split> splits = new ArrayList<>();
    for (Split split : survey.splits()) {
      splits.add(new MeteredSplit(split, file.toString(), splits.size()));
    }
    return new Survey(survey.sources(), List.copyOf(splits));
  }

  /** Makes the splits of this run folder fail when they next tell how far they are. */
  static void stop(RunFolder folder) {
    Disk.commit(folder.work(STOP), new byte[0]);
  }

  @Override
  public void read(RecordSink sink) throws IOException {
    long step = ObjectStores.isRemote(file) ? BUCKET_STEP_BYTES : STEP_BYTES;
    whole.read(
        new ForwardingSink(sink) {
          private long told;

          @Override
          public void advancedTo(long bytes) {
            super.advancedTo(bytes);
            if (bytes - told >= step) {
              told = bytes;
              tell(bytes);
            }
          }
        });
    tell(estimatedBytes());
  }

  private void tell(long bytes) {
    if (Files.exists(Disk.path(file).resolveSibling(STOP))) {
      throw new LoadException("the reading was stopped");
    }
    if (ObjectStores.isRemote(file)) {
      Disk.commit(Disk.path(file).resolve(slot + "_" + bytes), new byte[0]);
      return;
    }
    try (RandomAccessFile slots = new RandomAccessFile(file, "rw")) {
      slots.seek((long) slot * Long.BYTES);
      slots.write(ByteBuffer.allocate(Long.BYTES).putLong(bytes).array());
    } catch (IOException e) {
      throw new LoadException("cannot write " + file + ": " + Disk.reason(e), e);
    }
  }

  private static long sum(Path file) {
    if (file instanceof RemotePath) {
      return Disk.list(file).stream()
          .map(mark -> String.valueOf(mark.getFileName()).split("_", 2))
          .collect(Collectors.toMap(mark -> mark[0], mark -> Long.parseLong(mark[1]), Math::max))
          .values()
          .stream()
          .mapToLong(Long::longValue)
          .sum();
    }
    try {
      ByteBuffer slots = ByteBuffer.wrap(Files.readAllBytes(file));
      long sum = 0;
      while (slots.remaining() >= Long.BYTES) {
        sum += slots.getLong();
      }
      return sum;
    } catch (IOException e) {
      // A display may poll once more after the load has cleared its folder.
      return 0;
    }
  }
}
