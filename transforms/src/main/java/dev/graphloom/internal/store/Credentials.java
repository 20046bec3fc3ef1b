package dev.graphloom.internal.store;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An account on a server. It travels inside serialized stages, and is never printed. */
public record Credentials(String username, String password) implements Serializable {
  /** From {@code NEO4J_USERNAME} and {@code NEO4J_PASSWORD}; null if neither is set. */
  public static @Nullable Credentials fromEnvironment() {
    String username = Objects.requireNonNullElse(System.getenv("NEO4J_USERNAME"), "");
    String password = Objects.requireNonNullElse(System.getenv("NEO4J_PASSWORD"), "");
    if (username.isEmpty() && password.isEmpty()) {
      return null;
    }
    return new Credentials(username.isEmpty() ? "neo4j" : username, password);
  }

  @Override
  public String toString() {
    return username + ":***";
  }
}
