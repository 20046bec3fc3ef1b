package dev.graphloom.internal.prepare;

import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Splits that follow one another in source order, and that one worker reads.
 *
 * @param mostRecords how many records that pass are loaded from them all
 * @param handOn whether other workers expand the records
 */
record Task(List<Part> parts, long mostRecords, boolean handOn) implements Serializable {
  private static final long SMALLEST_BYTES = 256 << 10;
  private static final long LARGEST_BYTES = 32 << 20;
  private static final int TASKS_PER_WORKER = 4;
  private static final long WORTH_SLEEPING_BYTES = 4 << 20;

  /** Below this, moving records costs more than idle workers do. */
  private static final long HAND_ON_BYTES = 128 << 20;

  record Part(Provenance origin, Split split) implements Serializable {}

  /** Small files share a task, and a resource with {@code max_rows} is read in order by one. */
  static List<Task> of(Plan plan, Survey survey, int workers) {
    long share = survey.estimatedBytes() / workers;
    long enough = Math.max(SMALLEST_BYTES, Math.min(LARGEST_BYTES, share / TASKS_PER_WORKER));
    List<Task> tasks = new ArrayList<>();
    Map<Integer, List<Part>> limited = new TreeMap<>();
    List<Part> small = new ArrayList<>();
    long smallBytes = 0;
    for (Split split : survey.splits()) {
      Part part =
          new Part(
              new Provenance(
                  split.resource(), split.source(), survey.sources().get(split.source()).name()),
              split);
      long bytes = split.estimatedBytes();
      Resource read = plan.resources().get(split.resource());
      boolean isLimited = read.maxRows() < Long.MAX_VALUE && !read.versions().isKeyed();
      if (!small.isEmpty() && (isLimited || bytes >= enough || smallBytes >= enough)) {
        tasks.add(new Task(List.copyOf(small), Long.MAX_VALUE, false));
        small.clear();
        smallBytes = 0;
      }
      if (isLimited) {
        limited.computeIfAbsent(split.resource(), resource -> new ArrayList<>()).add(part);
      } else if (bytes >= enough) {
        tasks.add(
            new Task(List.of(part), Long.MAX_VALUE, bytes > HAND_ON_BYTES && bytes > share * 1.5));
      } else {
        small.add(part);
        smallBytes += bytes;
      }
    }
    if (!small.isEmpty()) {
      tasks.add(new Task(List.copyOf(small), Long.MAX_VALUE, false));
    }
    limited.forEach(
        (resource, parts) ->
            tasks.add(
                new Task(List.copyOf(parts), plan.resources().get(resource).maxRows(), false)));
    // Even a job with nothing to read must leave a receipt, and a worker with no task may poll.
    while (tasks.size() < (survey.estimatedBytes() < WORTH_SLEEPING_BYTES ? 1 : workers)) {
      tasks.add(new Task(List.of(), 0, false));
    }
    // The longest first, so that no worker starts one while the others are finishing.
    tasks.sort(Comparator.comparingLong(Task::bytes).reversed());
    return tasks;
  }

  private long bytes() {
    return parts.stream().mapToLong(part -> part.split().estimatedBytes()).sum();
  }
}
