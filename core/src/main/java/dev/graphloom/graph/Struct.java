package dev.graphloom.graph;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Named values in document order: a record, a nested object, a key or a set of properties.
 *
 * <pre>{@code
 * Struct book = Struct.builder().put("isbn", Value.of("978-0")).put("year", Value.of(1965)).build();
 * book.get("year");
 * }</pre>
 *
 * <p>Immutable. Two structs are equal when they have the same fields, in any order.
 */
public final class Struct implements Value {
  private static final long serialVersionUID = 1L;

  public static final Struct EMPTY = new Struct(new String[0], new Value[0], null);

  /** Up to this many fields a scan is quicker than a hash table. */
  private static final int SCAN_LIMIT = 24;

  private final String[] names;
  private final Value[] values;
  private final @Nullable Map<String, Integer> positions;
  private final @Nullable Struct annotation;

  private Struct(String[] names, Value[] values, @Nullable Map<String, Integer> positions) {
    this(names, values, positions, null);
  }

  private Struct(
      String[] names,
      Value[] values,
      @Nullable Map<String, Integer> positions,
      @Nullable Struct annotation) {
    this.names = names;
    this.values = values;
    this.positions = positions;
    this.annotation = annotation;
  }

  public static Struct of(String name, Value value) {
    return new Struct(new String[] {name}, new Value[] {value}, null);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A struct with this one's names and other values. Rows made this way share their header. */
  public Struct withValues(Value... replacements) {
    if (replacements.length != names.length) {
      throw new IllegalArgumentException(
          replacements.length + " values for " + names.length + " names");
    }
    return new Struct(names, replacements.clone(), positions, annotation);
  }

  /**
   * What the engine knows of a record beside its fields, such as which of them it added. It is no
   * part of equality or of a property, and its content is the engine's own.
   */
  public Struct annotation() {
    return annotation == null ? EMPTY : annotation;
  }

  /** The same fields with another {@link #annotation}. */
  public Struct withAnnotation(Struct facts) {
    return new Struct(names, values, positions, facts.isEmpty() ? null : facts);
  }

  public int size() {
    return names.length;
  }

  public boolean isEmpty() {
    return names.length == 0;
  }

  public String name(int position) {
    return names[position];
  }

  public Value value(int position) {
    return values[position];
  }

  public List<String> names() {
    return List.of(names);
  }

  public List<Value> values() {
    return List.of(values);
  }

  /** The field's value, or {@link Value#NULL} when it is null or absent. */
  public Value get(String name) {
    int position = indexOf(name);
    return position < 0 ? NULL : values[position];
  }

  /** Whether the field is there, even as null. */
  public boolean has(String name) {
    return indexOf(name) >= 0;
  }

  /** The field's position, or -1. */
  public int indexOf(String name) {
    return find(name, names, names.length, positions);
  }

  public Builder toBuilder() {
    return builder().putAll(this);
  }

  private static int find(
      String name, String[] names, int size, @Nullable Map<String, Integer> positions) {
    if (positions != null) {
      return positions.getOrDefault(name, -1);
    }
    for (int i = 0; i < size; i++) {
      if (names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public String asText() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < names.length; i++) {
      text.add(names[i] + ": " + values[i].asText());
    }
    return text.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Struct that) || that.size() != size()) {
      return false;
    }
    for (int i = 0; i < names.length; i++) {
      int position = names[i].equals(that.names[i]) ? i : that.indexOf(names[i]);
      if (position < 0 || !values[i].equals(that.values[position])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < names.length; i++) {
      // Mixed, or composite keys of small numbers would crowd into a few buckets.
      int field =
          (names[i].hashCode() ^ (values[i].isNull() ? 0 : values[i].hashCode())) * 0x9e3779b9;
      hash += field ^ (field >>> 15);
    }
    return hash;
  }

  @Override
  public String toString() {
    return asText();
  }

  /** Collects fields. A name that is put again keeps its place and takes the later value. */
  public static final class Builder {
    private String[] names = new String[4];
    private Value[] values = new Value[4];
    private @Nullable Map<String, Integer> positions;
    private int size;

    /** A bit for the hash of each name, which spares most new ones the search. */
    private long hashes;

    private Builder() {}

    public Builder put(String name, Value value) {
      long bit = 1L << name.hashCode();
      int position = (hashes & bit) == 0 ? -1 : find(name, names, size, positions);
      hashes |= bit;
      if (position >= 0) {
        values[position] = value;
        return this;
      }
      if (size == names.length) {
        names = Arrays.copyOf(names, size * 2);
        values = Arrays.copyOf(values, size * 2);
      }
      names[size] = name;
      values[size++] = value;
      if (positions != null) {
        positions.put(name, size - 1);
      } else if (size > SCAN_LIMIT) {
        positions = new HashMap<>();
        for (int i = 0; i < size; i++) {
          positions.put(names[i], i);
        }
      }
      return this;
    }

    public Builder putAll(Struct fields) {
      for (int i = 0; i < fields.size(); i++) {
        put(fields.name(i), fields.value(i));
      }
      return this;
    }

    /** The value put so far, or {@link Value#NULL}. */
    public Value get(String name) {
      int position = find(name, names, size, positions);
      return position < 0 ? NULL : values[position];
    }

    public boolean has(String name) {
      return find(name, names, size, positions) >= 0;
    }

    /** Returns the struct and leaves this builder empty. */
    public Struct build() {
      Struct built =
          size == 0
              ? EMPTY
              : new Struct(Arrays.copyOf(names, size), Arrays.copyOf(values, size), positions);
      size = 0;
      hashes = 0;
      positions = null;
      return built;
    }
  }
}
