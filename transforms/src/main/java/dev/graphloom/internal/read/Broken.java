package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Value;
import java.util.function.Function;

/**
 * A record that could not be read.
 *
 * @param cause a stable code such as {@code malformed}, {@code surplus-cells} or {@code too-large}
 * @param raw its text, cut short if it is too large
 * @param reread reads a mended version of {@code raw} the way its file would have; it throws {@link
 *     IllegalArgumentException} with the reason if that is still broken
 */
public record Broken(String cause, String reason, String raw, Function<String, Value> reread) {
  /** One that is mended as a JSON object. */
  static Broken json(String cause, String reason, String raw, Limits limits) {
    return new Broken(cause, reason, raw, JsonRecords.rereader(limits));
  }
}
