package dev.graphloom.app.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when memory runs out in any thread, and says what to raise.
 *
 * <p>Beam, Flink and Neo4j all have threads that drop an {@link OutOfMemoryError} and leave the
 * others waiting. But Java promises to clear every soft reference before it throws one, and {@code
 * jvm.options} keeps it from doing so sooner. So this watches one.
 *
 * <p>It halts, since nothing can be tidied up without memory, and since a store's failures could by
 * then be taken for refusals. A load survives that as it does a kill.
 */
public final class MemoryWatch {
  private static final long LOOK_MILLIS = 50;

  /** A full old generation is more of the heap than this, by default and under the launcher. */
  private static final double CROWDED = 0.65;

  /** Where a concurrent collector has failed to make room, the heap stays so full for so long. */
  private static final double FULL = 0.9;

  private static final long FULL_MILLIS = 5_000;

  private static volatile @Nullable MemoryWatch running;

  private final Runtime runtime = Runtime.getRuntime();
  private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
  private final Thrashing thrashing = new Thrashing();
  private final Set<String> advice = new LinkedHashSet<>();
  private final int exitCode;
  private final String start;

  /** Ready beforehand, because there will be no room to make it. */
  private byte[] lastWords = new byte[0];

  private volatile SoftReference<Object> canary = new SoftReference<>(new Object());
  private GarbageCollectorMXBean[] collectors = new GarbageCollectorMXBean[0];
  private volatile boolean concurrent;
  private long lastRoom;

  private MemoryWatch(int exitCode, String start) {
    this.exitCode = exitCode;
    this.start = start;
  }

  /**
   * Watches for the rest of the process.
   *
   * @param start what the message starts with, up to the reason
   */
  public static void begin(int exitCode, String start) {
    MemoryWatch watch = new MemoryWatch(exitCode, start);
    watch.prepare();
    running = watch;
    Thread.setDefaultUncaughtExceptionHandler(watch::uncaught);
    // Flink answers some errors by exiting, with a code of its own and no word.
    watch.runtime.addShutdownHook(new Thread(watch::stopIfExhausted, "check memory"));
    Thread thread = new Thread(watch::watch, "watch memory");
    thread.setDaemon(true);
    thread.start();
  }

  /** Adds a line to what is said if memory runs out. */
  public static void advise(String line) {
    MemoryWatch watch = running;
    if (watch != null) {
      watch.add(line);
    }
  }

  private synchronized void add(String line) {
    advice.add(line + "\n");
    prepare();
  }

  private synchronized void prepare() {
    lastWords = words(Failures.MORE_HEAP);
  }

  private synchronized byte[] words(String remedy) {
    return (start + "out of memory: " + remedy + "\n" + String.join("", advice)).getBytes(UTF_8);
  }

  private void watch() {
    try {
      while (!isOut()) {
        Thread.sleep(LOOK_MILLIS);
      }
    } catch (InterruptedException e) {
      return;
    } catch (OutOfMemoryError e) {
      // Then it is this thread that found no room.
    }
    stop();
  }

  private boolean isOut() {
    long clock = System.nanoTime() / 1_000_000;
    double used = (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    boolean cleared = canary.get() == null;
    // Asking for the collectors takes a moment that most commands can spare themselves.
    if (collectors.length == 0 && (cleared || used > CROWDED / 2)) {
      findCollectors();
    }
    if (!concurrent) {
      return cleared || thrashing.isShownBy(clock, collecting(), used > CROWDED);
    }
    // ZGC and Shenandoah also clear soft references when they merely fall behind.
    if (!cleared || used < FULL) {
      lastRoom = clock;
      if (cleared) {
        canary = new SoftReference<>(new Object());
      }
    }
    return clock - lastRoom > FULL_MILLIS;
  }

  private void findCollectors() {
    collectors =
        ManagementFactory.getGarbageCollectorMXBeans().toArray(new GarbageCollectorMXBean[0]);
    for (GarbageCollectorMXBean collector : collectors) {
      if (collector.getName().endsWith("Cycles")) {
        concurrent = true;
      }
    }
  }

  private long collecting() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += collector.getCollectionTime();
    }
    return millis;
  }

  private void stopIfExhausted() {
    if (!concurrent && canary.get() == null) {
      stop();
    }
  }

  /** Memory outside the heap, and threads, run out with no reference cleared. */
  private void uncaught(Thread thread, Throwable failure) {
    stopIfExhausted();
    String remedy = Failures.memoryRemedy(failure, Failures.MORE_HEAP).orElse(null);
    if (remedy != null) {
      synchronized (this) {
        lastWords = words(remedy);
        stop();
      }
    }
    System.err.print("Exception in thread \"" + thread.getName() + "\" ");
    failure.printStackTrace();
  }

  private synchronized void stop() {
    try {
      err.write(lastWords);
    } catch (IOException e) {
      // Nobody is listening, and the exit code still tells.
    } finally {
      runtime.halt(exitCode);
    }
  }
}
