package dev.graphloom.app.explain;

import dev.graphloom.app.describe.Outline;
import dev.graphloom.graph.Struct;

/** An answer of {@code explain}, for a person or for a script. */
public interface Explanation {
  void writeTo(Outline out);

  Struct toJson();
}
