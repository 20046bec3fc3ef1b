package dev.graphloom.testsupport;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a check on random input, a fixed number of times or for {@code -Dfuzz.seconds}. A failure
 * names the {@code -Dfuzz.seed} that repeats it in the first round.
 */
public final class Fuzz {
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);
  private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);
  private static final Duration HANG = Duration.ofSeconds(30);

  /** By the place that threw, so that one fault does not hide the others. */
  private final Map<String, AssertionError> failures = new TreeMap<>();

  private volatile Dice current = new Dice(FIRST_SEED);

  private Fuzz() {}

  /** Fails by throwing anything. */
  public interface Round {
    void play(Dice dice) throws Exception;
  }

  public static void run(int rounds, Round round) {
    Fuzz fuzz = new Fuzz();
    Thread player = new Thread(() -> fuzz.play(rounds, round), "fuzz");
    player.setDaemon(true);
    player.start();
    fuzz.await(player);
    if (!fuzz.failures.isEmpty()) {
      AssertionError all = new AssertionError(fuzz.failures.values());
      fuzz.failures.values().forEach(all::addSuppressed);
      throw all;
    }
  }

  private void play(int rounds, Round round) {
    Instant end = Instant.now().plusSeconds(SECONDS);
    long played = 0;
    for (; played < rounds || Instant.now().isBefore(end); played++) {
      current = new Dice(FIRST_SEED + played);
      try {
        round.play(current);
      } catch (Throwable thrown) {
        failures.computeIfAbsent(
            place(thrown), unused -> new AssertionError(current + ": " + thrown, thrown));
      }
    }
    if (SECONDS > 0) {
      System.out.println("Fuzzed for " + played + " rounds");
    }
  }

  private void await(Thread player) {
    while (player.isAlive()) {
      Dice before = current;
      try {
        player.join(HANG.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new AssertionError(e);
      }
      if (player.isAlive() && before.equals(current)) {
        AssertionError hang = new AssertionError(before + ": it hangs");
        hang.setStackTrace(player.getStackTrace());
        throw hang;
      }
    }
  }

  private static String place(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("dev.graphloom"))
        .findFirst()
        .map(String::valueOf)
        .orElse("");
  }
}
