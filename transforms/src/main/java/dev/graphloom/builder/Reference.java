package dev.graphloom.builder;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key: the fields of a record that name a vertex.
 *
 * <pre>{@code
 * Reference owner = Reference.to("User", "OwnerUserId");
 * Reference tags = Reference.to("Tag", "Tags").split("|").by("TagName");
 * }</pre>
 *
 * <p>Immutable. One that finds no vertex makes no edge, and the ledger says why.
 */
public final class Reference {
  private static final String PIECE = "piece";

  private final String type;
  private final List<String> fields;
  private final List<String> by;

  /** The keys of the step that visits each value; null if the field holds one. */
  private final @Nullable Map<String, Object> descent;

  private Reference(
      String type, List<String> fields, List<String> by, @Nullable Map<String, Object> descent) {
    this.type = type;
    this.fields = fields;
    this.by = by;
    this.descent = descent;
  }

  /** The vertex whose identity is in these fields, in the order in which its type declares it. */
  public static Reference to(String type, String... fields) {
    if (fields.length == 0) {
      throw new IllegalArgumentException("a reference to " + type + " needs a field");
    }
    return new Reference(type, List.of(fields), List.of(), null);
  }

  /** Finds the vertex by these properties, one for each field, instead of by its identity. */
  public Reference by(String... properties) {
    if (properties.length != fields.size()) {
      throw new IllegalArgumentException(
          List.of(properties) + " must name one property for each of " + fields);
    }
    return new Reference(type, fields, List.of(properties), descent);
  }

  /** The field is a list, and each item names a vertex. */
  public Reference each() {
    return new Reference(type, fields, by, descent());
  }

  /** The field is text, and each piece between separators names a vertex. */
  public Reference split(String separator) {
    Map<String, Object> splitting = descent();
    splitting.put("split", separator);
    return new Reference(type, fields, by, splitting);
  }

  String type() {
    return type;
  }

  List<String> lookedUpBy() {
    return by;
  }

  boolean isMany() {
    return descent != null;
  }

  /** As a {@code connect} step writes it. */
  Object key() {
    List<String> read = isMany() ? List.of(PIECE) : fields;
    Map<String, String> parts = new LinkedHashMap<>();
    for (int i = 0; i < by.size(); i++) {
      parts.put(by.get(i), read.get(i));
    }
    return by.isEmpty() ? read : parts;
  }

  /** The step, run for each vertex that this names. */
  Map<String, Object> around(Map<String, Object> step) {
    if (descent == null) {
      return step;
    }
    Map<String, Object> outer = new LinkedHashMap<>(descent);
    outer.put("pipeline", List.of(step));
    return outer;
  }

  private Map<String, Object> descent() {
    if (fields.size() > 1) {
      throw new IllegalArgumentException(
          "only a reference of one field can hold several values, not " + fields);
    }
    return ManifestYaml.map("key", fields.get(0), "as", PIECE);
  }
}
