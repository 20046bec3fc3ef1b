package dev.graphloom.internal.merge;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.convert.Storable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.spi.Traits;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the occurrences of one vertex type or edge declaration settle each property. */
public final class Rules {
  private final Map<String, MergeRule> explicit = new HashMap<>();
  private final Set<String> keys;
  private final List<Property> declared;
  private final List<Property> defaulted;
  private final Set<String> unstored = new HashSet<>();
  private final boolean laterWins;
  private final Storable store;

  private Rules(
      List<Property> properties, Collection<String> keys, boolean laterWins, Traits traits) {
    this.store = new Storable(traits);
    this.keys = Set.copyOf(keys);
    this.laterWins = laterWins;
    this.declared = properties;
    this.defaulted = properties.stream().filter(property -> !property.fallback().isNull()).toList();
    for (Property property : properties) {
      if (property.merge() != null && !keys.contains(property.name())) {
        explicit.put(property.name(), property.merge());
      }
      if (!property.stored()) {
        unstored.add(property.name());
      }
    }
  }

  public static Rules of(VertexType type, Traits traits) {
    return new Rules(type.properties(), type.identity(), true, traits);
  }

  public static Rules of(EdgeType type, Traits traits) {
    return new Rules(
        type.properties(),
        type.identities().stream().flatMap(List::stream).toList(),
        type.upsert(),
        traits);
  }

  /**
   * These rules for a fold that is only summarised, and so must drop no value that an earlier
   * occurrence could meet.
   */
  Rules keepingAll() {
    return new Rules(declared, keys, true, store.traits());
  }

  MergeRule rule(String property) {
    MergeRule rule = explicit.get(property);
    if (rule != null) {
      return rule;
    }
    return laterWins && !keys.contains(property) ? MergeRule.LAST : MergeRule.FIRST;
  }

  /** Whether an occurrence after the first can give the property a value that the first lacked. */
  boolean fillsLater(String property) {
    return explicit.containsKey(property) || (laterWins && !keys.contains(property));
  }

  /** Whether a lone occurrence is already what merging would make of it. */
  boolean leavesOneAlone() {
    return explicit.isEmpty() && defaulted.isEmpty();
  }

  /** The same of one occurrence, which may give a value wherever there is a default. */
  boolean leavesAlone(Struct properties) {
    for (int i = 0; i < defaulted.size(); i++) {
      if (!properties.has(defaulted.get(i).name())) {
        return false;
      }
    }
    return explicit.isEmpty();
  }

  /**
   * A value that merging made, as the store will hold it.
   *
   * @throws Rejection if it cannot
   */
  Value hold(Value made) {
    return store.hold(made, true, lost -> {});
  }

  List<Property> defaulted() {
    return defaulted;
  }

  /** Without what only serves lookups. */
  public Struct stored(Struct properties) {
    if (unstored.isEmpty()) {
      return properties;
    }
    Struct.Builder kept = Struct.builder();
    for (int i = 0; i < properties.size(); i++) {
      if (!unstored.contains(properties.name(i))) {
        kept.put(properties.name(i), properties.value(i));
      }
    }
    return kept.build();
  }
}
