package dev.graphloom.internal.shuffle;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A job whose workers are threads of this process. They share its stages, which are immutable, and
 * are spared a copy of the plan for each stage and thread.
 */
final class LocalJob implements AutoCloseable {
  private static final Map<String, LocalJob> OPEN = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final List<Stage<?>> stages = new CopyOnWriteArrayList<>();
  private final LastTasks lastTasks;

  LocalJob(int threads) {
    this.lastTasks = new LastTasks(threads);
    OPEN.put(id, this);
  }

  LastTasks lastTasks() {
    return lastTasks;
  }

  <I> Passage<I> share(Stage<I> stage) {
    stages.add(stage);
    return new Shared<>(id, stages.size() - 1);
  }

  @Override
  public void close() {
    OPEN.remove(id);
    lastTasks.close();
  }

  private record Shared<I>(String job, int number) implements Passage<I> {
    @Override
    @SuppressWarnings("unchecked") // it is the stage that was given this number
    public Stage<I> arrive() {
      return (Stage<I>) requireNonNull(OPEN.get(job), "the job is over").stages.get(number);
    }
  }
}
