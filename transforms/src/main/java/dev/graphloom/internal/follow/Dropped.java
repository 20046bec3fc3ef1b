package dev.graphloom.internal.follow;

import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.plan.Versioning;

/**
 * What a source has to do with the replaced versions that a state no longer keeps.
 *
 * @param rule by which some of its own were dropped; empty if none was
 * @param forArchived whether, while it was archived, one of its versions stood in for those of
 *     other archived files
 */
record Dropped(String rule, boolean forArchived) {
  static final Dropped NONE = new Dropped("", false);

  /** All that decides which version replaces which. */
  static String rule(Versioning rules) {
    return rules.key().stream().sorted().toList() + " " + rules.latestBy() + " " + rules.debezium();
  }

  boolean isAny() {
    return !rule.isEmpty();
  }

  Dropped by(String other) {
    return new Dropped(other, forArchived);
  }

  Dropped standingIn() {
    return new Dropped(rule, true);
  }

  void writeTo(ByteSink out) {
    out.writeText(rule);
    out.writeFlag(forArchived);
  }

  /** A source's entry may end before it. */
  static Dropped read(ByteSource in) {
    return in.hasMore() ? new Dropped(in.readText(), in.readFlag()) : NONE;
  }
}
