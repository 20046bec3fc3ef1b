package dev.graphloom.internal.shuffle;

import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.beam.sdk.Pipeline;

/** How blocks travel in the pipelines that users build, whose workers may share no folder. */
final class OwnPipelines {
  /** Nothing says when such a pipeline has ended, so its shuffle lasts until it is unreachable. */
  private static final Cleaner CLEANER = Cleaner.create();

  private static final Map<Pipeline, Transit> IN_THE_HEAP = new WeakHashMap<>();

  private OwnPipelines() {}

  /** All transforms of a pipeline share the heap, and so its limit. */
  static synchronized Transit transit(Pipeline pipeline) {
    return runsOn(pipeline, "DirectRunner")
        ? IN_THE_HEAP.computeIfAbsent(pipeline, OwnPipelines::openShuffle)
        : new Transit.OnDisk(null, runsOn(pipeline, "FlinkRunner"));
  }

  private static Transit openShuffle(Pipeline pipeline) {
    HeapShuffle heap = new HeapShuffle(Spill.temporaryFolder());
    CLEANER.register(pipeline, heap::close);
    return heap.transit();
  }

  private static boolean runsOn(Pipeline pipeline, String runner) {
    return pipeline.getOptions().getRunner().getSimpleName().endsWith(runner);
  }
}
