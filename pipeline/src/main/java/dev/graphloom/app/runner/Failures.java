package dev.graphloom.app.runner;

import dev.graphloom.graph.LoadException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.util.SerializedThrowable;

/** Finds the sentence for the user beneath the layers in which runners wrap a worker's failure. */
final class Failures {
  private static final long HEAP_MEGABYTES = Runtime.getRuntime().maxMemory() >> 20;

  /** Suggests twice the heap, in whole gigabytes. */
  static final String MORE_HEAP =
      "give Java a larger heap, as in JAVA_OPTS=-Xmx" + (HEAP_MEGABYTES / 512 + 1) + "g";

  private Failures() {}

  /** The failure of a job, with the advice to give if it ran out of memory. */
  static LoadException explain(Throwable failure, String job, String memoryAdvice) {
    List<Throwable> causes = causes(failure);
    for (Throwable cause : causes) {
      if (isForTheUser(cause)) {
        return new LoadException(message(cause), failure);
      }
    }
    Optional<String> remedy = memoryRemedy(failure, memoryAdvice);
    if (remedy.isPresent()) {
      return new LoadException("the " + job + " job ran out of memory: " + remedy.get(), failure);
    }
    if (reason(failure).contains("maximum size of a sort buffer")) {
      return new LoadException(
          "the "
              + job
              + " job outgrew Flink's sort buffers: add --maxBundleSize=20, or "
              + memoryAdvice,
          failure);
    }
    if (reason(failure).startsWith("Insufficient number of network buffers")) {
      return new LoadException(
          "the "
              + job
              + " job ran out of Flink's network memory: set taskmanager.memory.network.min and .max to 128 MB for each slot, or 160 MB under --shuffle per-identity",
          failure);
    }
    return new LoadException("the " + job + " job failed: " + reason(failure), failure);
  }

  /** What to raise, if the failure is for want of memory. */
  static Optional<String> memoryRemedy(Throwable failure, String moreHeap) {
    return causes(failure).stream()
        .filter(
            cause ->
                cause instanceof OutOfMemoryError
                    || type(cause).equals(OutOfMemoryError.class.getName()))
        .findFirst()
        .map(cause -> remedy(message(cause).toLowerCase(Locale.ROOT), moreHeap));
  }

  private static String remedy(String reason, String moreHeap) {
    if (reason.contains("native thread")) {
      return "no more threads could be started; raise the limit on processes (ulimit -u), or on memory";
    }
    if (reason.startsWith("unable to allocate")) {
      return "the system has none left beside the heap; free some, or give Java a smaller heap";
    }
    if (reason.contains("direct")) {
      return "raise -XX:MaxDirectMemorySize if it is set, or else " + moreHeap;
    }
    return moreHeap;
  }

  /** The first line of what the innermost cause says. */
  static String reason(Throwable failure) {
    List<Throwable> causes = causes(failure);
    Throwable root = causes.get(causes.size() - 1);
    return message(root).lines().findFirst().orElse(type(root));
  }

  private static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = failure;
        cause != null && !causes.contains(cause);
        cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }

  /** Subclasses count, such as a store's. Flink's copy of one has only its name. */
  private static boolean isForTheUser(Throwable cause) {
    try {
      return cause instanceof LoadException
          || LoadException.class.isAssignableFrom(
              Class.forName(type(cause), false, Failures.class.getClassLoader()));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static String type(Throwable cause) {
    return cause instanceof SerializedThrowable copy
        ? copy.getOriginalErrorClassName()
        : cause.getClass().getName();
  }

  /** Flink's copy of an exception puts the class name before the message. */
  private static String message(Throwable cause) {
    String message = Objects.requireNonNullElse(cause.getMessage(), type(cause));
    String prefix = type(cause) + ": ";
    return message.startsWith(prefix) ? message.substring(prefix.length()) : message;
  }
}
