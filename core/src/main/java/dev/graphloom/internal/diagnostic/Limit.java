package dev.graphloom.internal.diagnostic;

import dev.graphloom.graph.Limits;
import java.util.Locale;
import java.util.function.BiFunction;

/** One of the {@link Limits}. Its flag, and the advice that names it, follow from its entry. */
public enum Limit {
  RECORD_BYTES("the size of one record", Long.class, Limits::withRecordBytes),
  RECORD_ELEMENTS(
      "the vertices and edges from one record", Integer.class, Limits::withRecordElements),
  DEPTH("how deeply a record nests", Integer.class, Limits::withDepth),
  DATA_NAMES(
      "the label, relation and property names taken from data",
      Integer.class,
      Limits::withDataNames),
  MANIFEST_BYTES("the size of the manifest", Integer.class, Limits::withManifestBytes),
  MANIFEST_ALIASES("the manifest's YAML aliases", Integer.class, Limits::withManifestAliases);

  private final String subject;
  private final Class<? extends Number> type;

  @SuppressWarnings("ImmutableEnumChecker") // it holds no state
  private final BiFunction<Limits, Number, Limits> setter;

  <N extends Number> Limit(String subject, Class<N> type, BiFunction<Limits, N, Limits> setter) {
    this.subject = subject;
    this.type = type;
    this.setter = (limits, value) -> setter.apply(limits, type.cast(value));
  }

  public String flag() {
    return "--max-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String help() {
    return "Limit: " + subject + ".";
  }

  public String advice() {
    return "raise the limit with " + flag();
  }

  public Class<? extends Number> type() {
    return type;
  }

  /** The limits with this one changed to a value of its {@link #type}. */
  public Limits set(Limits limits, Number value) {
    if (value.longValue() < 1) {
      throw new UsageException(flag() + " must be at least 1");
    }
    return setter.apply(limits, value);
  }
}
