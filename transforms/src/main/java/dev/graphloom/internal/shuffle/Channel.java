package dev.graphloom.internal.shuffle;

import java.io.Serializable;

/**
 * A named stream of entries out of a stage.
 *
 * @param shuffled false if its entries are only packed into blocks, in the order sent
 */
public record Channel(String name, boolean shuffled) implements Serializable {
  public static Channel shuffled(String name) {
    return new Channel(name, true);
  }

  public static Channel inOrder(String name) {
    return new Channel(name, false);
  }
}
