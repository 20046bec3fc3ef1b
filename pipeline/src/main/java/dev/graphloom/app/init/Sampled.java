package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.plan.FileOptions;

/**
 * One source of the draft.
 *
 * @param top the profile of its records
 * @param keys what the manifest says under its name; never a secret
 * @param evidence what was looked at
 * @param declared whether the source states its keys and references, so that none are guessed
 */
record Sampled(Place top, Struct keys, Sample sample, String evidence, boolean declared) {
  /**
   * A source that tells nothing but its records. Those of RDF have their IRIs for keys.
   *
   * @param untyped whether it writes numbers as text, as CSV and XML do
   */
  static Sampled of(String name, Struct keys, Sample sample, boolean untyped, String evidence) {
    Place top = new Profiler(untyped).of(name, sample);
    return new Sampled(top, keys, sample, evidence, keys.has(FileOptions.RDF_CLASS));
  }

  boolean isRdf() {
    return keys.has(FileOptions.RDF_CLASS);
  }
}
