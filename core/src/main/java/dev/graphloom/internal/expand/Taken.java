package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Expression;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The parts of one record that its steps take. An object is known by its instance, which stays the
 * same under any name and at any level.
 */
final class Taken {
  private final Set<Value> whole = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Value> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Value, Set<String>> keys = new IdentityHashMap<>();

  /** Takes what lies at the end of a path from the value. */
  void add(Value value, List<String> path) {
    if (path.isEmpty()) {
      if (isNested(value) && whole.add(value)) {
        parts(value).forEach(part -> add(part, path));
      }
      return;
    }
    List<String> rest = path.subList(1, path.size());
    List<Value> parts = parts(value);
    for (int i = 0; i < parts.size(); i++) {
      String key = key(value, i);
      if (key.equals(path.get(0))
          || (value instanceof Value.Items && path.get(0).equals(Expression.EACH))) {
        if (rest.isEmpty()) {
          keys.computeIfAbsent(value, owner -> new HashSet<>()).add(key);
        }
        add(parts.get(i), rest);
      }
    }
  }

  /** Other steps say what becomes of the value's parts. */
  void enter(Value value) {
    entered.add(value);
  }

  /** Whether nothing of an object or list would be lost. */
  boolean has(Value value) {
    if (whole.contains(value) || entered.contains(value)) {
      return true;
    }
    List<Value> parts = parts(value);
    for (int i = 0; i < parts.size(); i++) {
      if (!has(value, key(value, i), parts.get(i))) {
        return false;
      }
    }
    return true;
  }

  boolean has(Value owner, String key, Value part) {
    return part.isBlank()
        || whole.contains(owner)
        || keys.getOrDefault(owner, Set.of()).contains(key)
        || (isNested(part) && has(part));
  }

  static boolean isNested(Value value) {
    return value instanceof Struct || value instanceof Value.Items;
  }

  private static List<Value> parts(Value value) {
    return value instanceof Struct object
        ? object.values()
        : value instanceof Value.Items list ? list.values() : List.of();
  }

  private static String key(Value owner, int index) {
    return owner instanceof Struct object ? object.name(index) : Integer.toString(index);
  }
}
