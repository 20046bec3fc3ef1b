package dev.graphloom.internal.tally;

/** What is counted. Run folders store these names. "By" says what a count's detail is. */
public enum Metric {
  READ,
  /** By cause. */
  REJECTED,
  /** Records that passed their `where` and made a vertex or an edge. */
  FRUITFUL,
  /** Those that passed it and made neither. */
  BARREN,
  /** By function. */
  FAILED_CALL,
  /** Calls that were given values, by {@code Step.Call#place}. */
  CALLED,
  /** Those of them that failed. */
  CALLED_IN_VAIN,
  /** A sign that a file has its records elsewhere than its connector says; by description. */
  MISDIRECTED,
  /** Something that lost no record and is worth knowing, such as a short row; by description. */
  NOTE,
  /** A field name that records have, by level and name. */
  FIELD,
  /** By level and wanted name; the samples are the nearest names that records have. */
  NEAR_FIELD,
  /** By the expectation's position, the vertices that break it. */
  OFFENDER,
  /** Occurrences, before merging and skipping. */
  SEEN,
  MERGED,
  /** By cause. */
  SKIPPED,
  /** Elements in the prepared blocks. */
  PREPARED,
  /** Elements that have a property, by name. */
  FILLED,
  /** Vertices that have a further label, by label. */
  LABELLED,
  /** Elements whose occurrences disagreed, by property. */
  CONFLICT,
  /** Edges that had to look up an end. */
  LOOKED_UP,
  /** Those of them that found their ends. */
  MATCHED,
  /** Those that did not, by explanation. */
  UNMATCHED,
  /**
   * References to a type that missed it and are the identity of another, by that; ranked by the
   * negated number of such keys.
   */
  STRAY_KEY,
  /** Keys of a type's vertices that are also the identity of another, by that. */
  SHARED_KEY,
  /** Vertices with edges; the samples are those with the most, ranked by negated degree. */
  HUB,
  /** Stops the load at the gate; by message. */
  BLOCKER,
  /** Told to the user at the end; by message. */
  WARNING,
  /** Prepared elements that the store lacks. */
  CREATED,
  /** Prepared elements that the store holds with other values. */
  CHANGED,
  /** Of those, by property, with samples of the old and new value. */
  CHANGED_PROPERTY,
  UNCHANGED,
  /** Stored elements that a sync or clear removes. */
  REMOVED,
  /** Stored elements that a sync would remove and must not, by cause. */
  KEPT,
  /** Prepared elements that the target confirmed it holds. */
  CONFIRMED,
  /** Elements that the store refused, by its reason. */
  REFUSED,
  /** Stored elements that a sync covers. */
  STORED,
  /** Those of them that hold a property, by name. */
  HOLDING,
  /** Those that would lose it, by name. */
  ERASED,
  /**
   * Stored values that tonight's would replace, and that an addition would have built on; by
   * property.
   */
  DOUBTFUL,
  /** Groups of a chain that gain a member while the store holds members that the input lacks. */
  BROKEN_CHAIN,
  /** Stored edges that the run being retried wrote; by whether the input still has them. */
  OWN,
  /** Elements that must be removed before another can take their unique value. */
  IN_THE_WAY,
  /** Vertices to remove that have a label which may be another writer's, by label. */
  UNKNOWN_LABEL,
  /** Stored edges that repeat another which the load has. */
  DOUBLED
}
