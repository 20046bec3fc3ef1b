package dev.graphloom.spi;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * A notice board on which the loads of one database see each other. The engine decides who may go
 * on. It is called from another thread than the connection's other primitives.
 */
public interface Claims {
  /** Puts up a claim, or renews it. Unless renewed again it vanishes within {@code life}. */
  void announce(String id, String text, Duration life);

  /**
   * The text of each claim that stands, by its id. It includes any whose announcement has returned.
   */
  Map<String, String> standing();

  /** Takes a claim down, and leaves nothing of it in the graph. */
  void withdraw(String id);

  /**
   * Why the account's claim may go unseen, or it may miss another's, and what to grant it. Asked
   * after {@link #announce}; with an answer, the engine lets nothing be removed.
   */
  default Optional<String> blindSpot() {
    return Optional.empty();
  }

  /** How long the claim of a killed process may still stand. */
  default Duration lingers(Duration life) {
    return life;
  }
}
