package dev.graphloom.internal.plan;

import java.io.Serializable;

/** Where a resource's records come from. */
public interface Connector extends Serializable {
  /** One line for a person, with no secret in it. */
  String describe();
}
