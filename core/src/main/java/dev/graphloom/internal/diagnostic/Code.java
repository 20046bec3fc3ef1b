package dev.graphloom.internal.diagnostic;

import java.util.Locale;

/** The stable name of each kind of manifest problem. Scripts may match on these. */
public enum Code {
  SYNTAX(true),
  TOO_LARGE(true),
  NEWER_FORMAT(true),
  UNKNOWN_KEY(true),
  MISSING_KEY(true),
  DUPLICATE_KEY(true),
  CONFLICTING_KEYS(true),
  WRONG_SHAPE(true),
  BAD_VALUE(true),
  BAD_REGEX(true),
  BAD_EXPRESSION(true),
  BAD_PARAM(true),
  DUPLICATE_NAME(true),
  UNKNOWN_VERTEX(true),
  UNKNOWN_EDGE(true),
  UNKNOWN_PROPERTY(true),
  UNKNOWN_IDENTITY(true),
  UNKNOWN_RESOURCE(true),
  UNKNOWN_CONNECTOR(true),
  UNKNOWN_TRANSFORM(true),
  UNKNOWN_FUNCTION(true),
  UNKNOWN_ROLE(true),
  UNBOUND_RESOURCE(true),
  AMBIGUOUS_END(true),
  NOT_SUPPORTED(true),
  EDGE_NEVER_WRITTEN(false),
  VERTEX_NEVER_WRITTEN(false),
  PROPERTY_NEVER_FILLED(false),
  KEY_TYPE_MISMATCH(false),
  TEXT_AGAINST_NUMBER(false),
  /**
   * What it asks for would change the graph. The manifest still opens, and the gate stops its load.
   */
  NOT_APPLIED(false),
  IGNORED(false);

  private final boolean error;

  Code(boolean error) {
    this.error = error;
  }

  public boolean isError() {
    return error;
  }

  /** As printed: {@code unknown-vertex}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
