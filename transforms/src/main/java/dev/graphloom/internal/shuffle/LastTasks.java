package dev.graphloom.internal.shuffle;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;

/**
 * Has the threads of one job in this process sleep until its last tasks are done. An idle thread of
 * the DirectRunner polls without pause, and takes a core from those tasks, the JIT compiler and the
 * store. Nothing is delayed, since the {@code GroupByKey} that follows waits for them all.
 */
final class LastTasks implements AutoCloseable {

  private final int threads;
  private int expected;
  private int unstarted;
  private int running;
  private boolean isOver;

  LastTasks(int threads) {
    this.threads = threads;
  }

  /** For a stage whose elements are so many tasks, all of which can start at once. */
  synchronized <I> Stage<I> around(Stage<I> stage, int tasks) {
    expected += tasks;
    unstarted += tasks;
    return new Counted<>(this, stage);
  }

  @Override
  public synchronized void close() {
    isOver = true;
    notifyAll();
  }

  private synchronized void begin() {
    unstarted--;
    running++;
  }

  private synchronized void end() {
    running--;
    notifyAll();
  }

  private synchronized void await() throws InterruptedIOException {
    try {
      // A task that has not started may need this thread, unless there is one for each.
      while ((unstarted == 0 || expected <= threads) && unstarted + running > 0 && !isOver) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the job was cancelled");
    }
  }

  /** Never serialized, since a {@link LocalJob} shares it. */
  private record Counted<I>(LastTasks tasks, Stage<I> stage) implements Stage<I> {
    @Override
    public List<Channel> channels() {
      return stage.channels();
    }

    @Override
    public Worker<I> start(Outbox out) {

      Worker<I> worker = stage.start(out);
      return new Worker<>() {
        @Override
        public void process(I task) throws IOException {
          boolean isDone = false;
          tasks.begin();
          try {
            worker.process(task);
            isDone = true;
          } finally {
            if (isDone) {
              tasks.end();
            } else {
              tasks.close();
            }
          }
        }

        @Override
        public void finish() throws IOException {
          worker.finish();
          out.flush();
          tasks.await();
        }
      };
    }
  }
}
