package dev.graphloom.builder;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link ManifestBuilder} finds records: one connector of the manifest.
 *
 * <pre>{@code
 * Source orders = Source.files("orders-*.csv").with("separator", ";");
 * }</pre>
 *
 * <p>Immutable. Mappings of equal sources share one resource, and so one pass over the records.
 */
public final class Source {
  private final String name;
  private final Map<String, Object> keys;

  private Source(String name, Map<String, Object> keys) {
    this.name = name;
    this.keys = keys;
  }

  /** The files that a path or glob names. Their resource is named by it. */
  public static Source files(String glob) {
    return new Source(glob, Map.of("path", glob));
  }

  /** A table of the default connection. Its resource is named by it. */
  public static Source table(String name) {
    return new Source(name, Map.of("table_name", name));
  }

  /**
   * Sets another key of the connector.
   *
   * @param value text, a number, a boolean, or a list or map of them
   */
  public Source with(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(keys);
    more.put(key, ManifestYaml.plain(value));
    return new Source(name, more);
  }

  String name() {
    return name;
  }

  Map<String, Object> keys() {
    return keys;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Source that && keys.equals(that.keys);
  }

  @Override
  public int hashCode() {
    return keys.hashCode();
  }
}
