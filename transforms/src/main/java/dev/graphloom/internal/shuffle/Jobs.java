package dev.graphloom.internal.shuffle;

import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.workspace.Progress;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.internal.workspace.RunFolder;
import dev.graphloom.internal.workspace.Runner;
import dev.graphloom.internal.workspace.Sealed;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Runs the Beam jobs of a load.
 *
 * @param mayCrowd whether the input is large enough for one identity to fill a heap
 */
public record Jobs(
    Runner runner, RunFolder folder, Grouping grouping, Progress progress, boolean mayCrowd) {
  public Jobs(Runner runner, RunFolder folder, Grouping grouping, Progress progress) {
    this(runner, folder, grouping, progress, false);
  }

  /**
   * Runs a job and returns the sum of its stages' receipts.
   *
   * @param tasks how many tasks must be able to run at once
   * @param build must give some stage at least one input
   */
  public Receipt run(String job, int tasks, Consumer<Flow> build) {
    // A name of its own, so that a straggler of a killed attempt cannot pass for this one's result.
    String attempt = job + "-" + UUID.randomUUID();
    Path draft = folder.work("drafts").resolve(attempt);
    Path overflow = folder.work("overflow").resolve(attempt);
    try (LocalJob local = runner.pollsWhenIdle() ? new LocalJob(runner.parallelism()) : null;
        HeapShuffle heap =
            new HeapShuffle(folder.isInBucket() ? Spill.temporaryFolder() : overflow)) {
      Transit transit =
          runner.shufflesInTheHeap()
              ? heap.transit()
              : new Transit.OnDisk(
                  new Overflow(overflow.toString()), mayCrowd && !grouping.isPacked());
      runner.run(
          job,
          tasks,
          pipeline -> {
            Flow flow = new Flow(pipeline, grouping, transit, local);
            build.accept(flow);
            flow.apply(
                "Commit the receipt",
                flow.receipts(),
                new Receipts.OnSum(new Commit(draft.toString())));
          });
    }
    Disk.remove(overflow);
    Receipt receipt = Receipt.fromBytes(Sealed.read(draft));
    Disk.remove(draft);
    return receipt;
  }

  public Jobs withoutSpareThreads() {
    return new Jobs(runner.withoutSpareThreads(), folder, grouping, progress, mayCrowd);
  }

  public Jobs withGrouping(Grouping other) {
    return new Jobs(runner, folder, other, progress, mayCrowd);
  }

  private record Commit(String file) implements Stage<Receipt> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<Receipt> start(Outbox out) {
      return receipt -> Sealed.write(Disk.path(file), receipt.toBytes());
    }
  }
}
