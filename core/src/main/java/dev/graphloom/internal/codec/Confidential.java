package dev.graphloom.internal.codec;

import java.io.Serializable;
import java.util.Optional;

/** What travels to the workers, and may have a secret in it. */
public interface Confidential extends Serializable {
  /** Names the secret for a message, if there is one. */
  Optional<String> secret();
}
