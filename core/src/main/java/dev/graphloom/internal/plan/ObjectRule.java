package dev.graphloom.internal.plan;

/** What becomes of a nested object that a property would hold. */
public enum ObjectRule {
  /** It rejects the record, unless the store holds objects. */
  DEFAULT,
  REJECT,
  FLATTEN,
  JSON
}
