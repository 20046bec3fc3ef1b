package dev.graphloom.internal.manifest;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A kind of mapping in a file, and the keys that it takes.
 *
 * @param id its name in the {@link Grammar} and the JSON Schema
 * @param title how a message names it: "a vertex"
 */
public record Section(String id, String title, Map<String, Key> byName) {
  /**
   * What one key takes.
   *
   * @param shape in the notation of {@code manifest-keys.txt}
   */
  public record Key(String shape, boolean required, String description) {
    /** The words of a shape that is a choice; none for any other. */
    public List<String> choices() {
      int start = shape.indexOf('(') + 1;
      return start == 0
          ? List.of()
          : List.of(shape.substring(start, shape.indexOf(')')).split(",", -1));
    }
  }

  public Section {
    byName = Collections.unmodifiableMap(new LinkedHashMap<>(byName));
  }

  /** A section of a file that is not a manifest, with its keys separated by spaces. */
  public static Section of(String id, String title, String keys) {
    Map<String, Key> byName = new LinkedHashMap<>();
    for (String name : keys.split(" ", -1)) {
      byName.put(name, new Key("any", false, ""));
    }
    return new Section(id, title, byName);
  }

  /** In the grammar's order. */
  public Set<String> keys() {
    return byName.keySet();
  }

  public List<String> keysOfShape(String shape) {
    return keys().stream().filter(name -> key(name).shape().equals(shape)).toList();
  }

  public Key key(String name) {
    Key key = byName.get(name);
    if (key == null) {
      throw new IllegalArgumentException("the grammar's [" + id + "] does not list " + name);
    }
    return key;
  }
}
