package dev.graphloom.internal.orchestration;

import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.workspace.Runner;
import org.jspecify.annotations.Nullable;

/** Chooses what one group of the shuffle holds. */
public final class Shuffles {
  /** Above this, Beam's cost for each key shows. */
  private static final long SMALL_INPUT_BYTES = 32 << 10;

  private static final long INPUT_BYTES_PER_PARTITION = 4 << 20;
  private static final int FEWEST_PARTITIONS = 4;

  /** Each partition sends a block to every other, and the DirectRunner is slow with each. */
  private static final int MOST_IN_THE_HEAP = 192;

  /** So there, partitions are larger where the heap allows. */
  private static final long HEAP_PER_STEP = 448 << 20;

  private static final int MOST_TIMES_LARGER = 4;
  private static final int PARTITIONS_PER_THREAD = 4;

  /**
   * A worker's buffers are shared out among the partitions. With too many, a block holds one
   * element, and a long one passes for a crowd and gets a file of its own. So from here on the
   * groups grow instead, as far as a heap allows.
   */
  private static final int MOST_SMALL_PARTITIONS = 2_048;

  private static final long MOST_INPUT_BYTES_PER_PARTITION = 64 << 20;

  /** The DirectRunner keeps kilobytes for each key, and a short row can make several. */
  private static final int PER_IDENTITY_WEIGHT = 2_048;

  private Shuffles() {}

  /** How much input under the packed shuffle would burden a runner as much. */
  public static long burden(@Nullable String name, long inputBytes) {
    return Grouping.PER_IDENTITY_NAME.equals(name)
        ? Math.min(inputBytes, Long.MAX_VALUE / PER_IDENTITY_WEIGHT) * PER_IDENTITY_WEIGHT
        : inputBytes;
  }

  /** Whether one identity could get so much of this input that it fills a heap. */
  public static boolean mayCrowd(long inputBytes) {
    return inputBytes > INPUT_BYTES_PER_PARTITION;
  }

  public static int partitions(long inputBytes) {
    return Math.toIntExact(
        Math.max(
            Math.min(inputBytes / INPUT_BYTES_PER_PARTITION, MOST_SMALL_PARTITIONS),
            inputBytes / MOST_INPUT_BYTES_PER_PARTITION));
  }

  public static Grouping choose(@Nullable String name, long inputBytes, Runner runner) {
    if (name == null ? inputBytes < SMALL_INPUT_BYTES : name.equals(Grouping.PER_IDENTITY_NAME)) {
      return Grouping.PER_IDENTITY;
    }
    int sized = partitions(inputBytes);
    if (runner.shufflesInTheHeap()) {
      long larger = Math.min(MOST_TIMES_LARGER, Runtime.getRuntime().maxMemory() / HEAP_PER_STEP);
      int fewer =
          Math.max(sized / (int) Math.max(1, larger), PARTITIONS_PER_THREAD * runner.parallelism());
      sized = Math.min(Math.min(sized, fewer), MOST_IN_THE_HEAP);
    }
    return new Grouping(Math.max(sized, Math.max(FEWEST_PARTITIONS, runner.parallelism())));
  }
}
