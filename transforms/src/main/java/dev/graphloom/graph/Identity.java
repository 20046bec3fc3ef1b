package dev.graphloom.graph;

import java.io.Serializable;

/**
 * Names one vertex.
 *
 * <pre>{@code
 * Identity dune = new Identity("book", Struct.of("isbn", Value.of("978-0")));
 * }</pre>
 *
 * @param type the vertex type, as the manifest names it
 * @param key the identity fields, in declared order
 */
public record Identity(String type, Struct key) implements Serializable {
  @Override
  public String toString() {
    return type + " " + key;
  }
}
