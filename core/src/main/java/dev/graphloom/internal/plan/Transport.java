package dev.graphloom.internal.plan;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * How patiently a server is asked.
 *
 * @param timeout for connecting, and for each silence in an answer
 * @param backoff the first pause before a retry; each further one is twice as long
 * @param verifies whether the server's certificate is checked
 */
public record Transport(
    Duration timeout,
    int retries,
    Duration backoff,
    List<Integer> retriedStatuses,
    boolean verifies,
    ShortSecrets shortSecrets)
    implements Serializable {
  /** What becomes of a record that holds a credential so short that this may be chance. */
  public enum ShortSecrets {
    STOP,
    MASK,
    KEEP
  }

  public static final Transport DEFAULT =
      new Transport(
          Duration.ofSeconds(60),
          5,
          Duration.ofMillis(500),
          List.of(429, 500, 502, 503, 504),
          true,
          ShortSecrets.STOP);
}
