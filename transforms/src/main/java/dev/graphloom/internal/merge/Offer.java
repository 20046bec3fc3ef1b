package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.expand.MadeEdge;

/**
 * A vertex under one of the keys by which it can be found.
 *
 * @param identity the key that edges use
 * @param fromStore whether only the store knows it under that key
 */
record Offer(MadeEdge.Wanted under, Struct identity, boolean fromStore) {
  Identity vertex() {
    return new Identity(under.type().name(), identity);
  }
}
