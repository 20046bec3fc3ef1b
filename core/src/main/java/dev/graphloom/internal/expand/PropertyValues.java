package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.ElementText;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.convert.Storable;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.ObjectRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Spelling;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.tally.Subject;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what steps took into properties: unfolds objects, converts, and checks what is stored. */
final class PropertyValues {
  final Storable store;
  private final Spelling resourceSpelling;
  private final IdentityHashMap<Property, Spelling> spellings = new IdentityHashMap<>();

  /** The vertex type or edge declaration whose properties are being made. */
  record Owner(
      Subject subject,
      List<Property> declared,
      List<String> identity,
      ObjectRule objects,
      Span span) {}

  PropertyValues(Spelling resourceSpelling, Storable store) {
    this.store = store;
    this.resourceSpelling = resourceSpelling;
  }

  /**
   * The converted values, without nulls.
   *
   * @param taken by the position of the declared property; it is changed
   * @param others what no property declares. One whose name is declared after all fills that
   *     property if it is empty and not a key; otherwise it is left over.
   */
  Struct of(Owner owner, @Nullable Value[] taken, Struct others, Consumer<Leftover> leftovers) {
    Struct undeclared = unfold(owner, taken, others, leftovers);
    Struct.Builder properties = Struct.builder();
    for (int i = 0; i < taken.length; i++) {
      Value value = taken[i];
      if (value != null) {
        Property property = owner.declared().get(i);
        Value converted = convert(owner.subject(), property, value);
        if (!converted.isNull()) {
          properties.put(property.name(), converted);
        }
      }
    }
    return properties.putAll(undeclared).build();
  }

  Value convert(Subject owner, Property property, Value value) {
    List<String> nulls = property.spelling().nullValues();
    if (!nulls.isEmpty() && value instanceof Value.Text text && nulls.contains(text.value())) {
      return Value.NULL;
    }
    if (property.merge() == MergeRule.COUNT) {
      return value.isBlank() ? Value.NULL : Value.of(1);
    }
    try {
      Value converted =
          property.type() == ValueType.ANY
              ? value
              : Conversions.to(
                  property.type(),
                  property.itemType(),
                  property.dimension(),
                  value,
                  spelling(property));
      if (property.merge() == MergeRule.SUM && !Values.isNumber(converted) && !converted.isNull()) {
        throw Rejection.of(
            "conversion", Values.show(value) + " cannot be summed; declare a numeric `type`");
      }
      return converted;
    } catch (Rejection e) {
      throw e.about(describe(owner, property.name()));
    }
  }

  /** The properties as a store will hold them. */
  Struct storable(Owner owner, Struct properties, Expansion out) {
    Value[] stored = new Value[properties.size()];
    boolean changed = false;
    for (int i = 0; i < properties.size(); i++) {
      String name = properties.name(i);
      try {
        Value read = properties.value(i);
        if (owner.objects() == ObjectRule.REJECT && holdsObjects(read)) {
          throw Rejection.of(
              "unstorable",
              Values.kind(read)
                  + " cannot be a property under `objects: reject`; descend into it, or set `objects: flatten` or `objects: json`");
        }
        boolean typed = isTyped(owner, name, read);
        Value value =
            store.hold(
                read,
                typed,
                lost -> {
                  if (!typed && owner.identity().contains(name)) {
                    throw inexactKey(lost);
                  } else if (!typed && !Storable.spellsDouble(lost)) {
                    throw Rejection.of(
                        "unstorable",
                        Values.show(name, lost)
                            + " has more digits than a double; declare it as STRING to keep them, or as FLOAT to round it");
                  }
                  out.note(
                      "decimals that lost digits", owner.span(), () -> name + " " + lost.asText());
                });
        stored[i] = value;
        changed |= !value.equals(properties.value(i));
      } catch (Rejection e) {
        throw e.about(describe(owner.subject(), name));
      }
    }
    return changed ? properties.withValues(stored) : properties;
  }

  /** Only decimals and lists depend on the answer, so others are spared the search. */
  private static boolean isTyped(Owner owner, String name, Value value) {
    return (value instanceof Value.Decimal || value instanceof Value.Items)
        && owner.declared().stream()
            .anyMatch(
                property ->
                    property.name().equals(name)
                        && (property.type() == ValueType.LIST
                                ? property.itemType()
                                : property.type())
                            != ValueType.ANY);
  }

  /** Two such keys could become one. */
  static Rejection inexactKey(Value key) {
    return Rejection.of(
        "unstorable",
        "the key "
            + key.asText()
            + " has more digits than a double; declare it as STRING or INT, or as FLOAT to round it");
  }

  static Rejection missing(Subject owner, Property property) {
    return Rejection.of(
        "required", describe(owner, property.name()) + " is required, and has no value");
  }

  static boolean holdsObjects(Value value) {
    return value instanceof Struct
        || (value instanceof Value.Items list
            && list.values().stream()
                .anyMatch(item -> item instanceof Struct || item instanceof Value.Items));
  }

  /** Whether it is a list with a null or with values of several kinds. */
  private static boolean isUneven(Value value) {
    return value instanceof Value.Items list
        && list.values().stream()
            .anyMatch(item -> item.isNull() || !Values.comparable(item, list.values().get(0)));
  }

  static String describe(Subject owner, String property) {
    return "`" + Printable.shorten(property, 80) + "` of " + owner;
  }

  private Struct unfold(
      Owner owner, @Nullable Value[] taken, Struct others, Consumer<Leftover> leftovers) {
    boolean unfolds = owner.objects() == ObjectRule.FLATTEN || owner.objects() == ObjectRule.JSON;
    if (!unfolds && others.isEmpty()) {
      return others;
    }
    Unfolding unfolding = new Unfolding(owner, store, taken, Struct.builder(), leftovers);
    for (int i = 0; unfolds && i < taken.length; i++) {
      Value value = owner.declared().get(i).hasPoints() ? null : taken[i];
      boolean takesText =
          value != null
              && owner.declared().get(i).type() != ValueType.ANY
              && ElementText.isShown(value);
      if (value instanceof Struct object && owner.objects() == ObjectRule.FLATTEN) {
        taken[i] = takesText ? value : null;
        unfolding.addAll(owner.declared().get(i).name() + "_", object);
      } else if (value != null
          && !takesText
          && (holdsObjects(value)
              || (owner.declared().get(i).type() == ValueType.ANY && isUneven(value)))) {
        taken[i] = Value.of(Json.toText(value));
      }
    }
    unfolding.addAll("", others);
    return unfolding.undeclared().build();
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Unfolding(
      Owner owner,
      Storable store,
      @Nullable Value[] taken,
      Struct.Builder undeclared,
      Consumer<Leftover> leftovers) {
    /**
     * Plain fields go first and names in order, so a collision is settled the same in any record.
     */
    void addAll(String prefix, Struct fields) {
      String[] names = new String[fields.size()];
      Arrays.setAll(names, fields::name);
      Arrays.sort(names);
      for (String name : names) {
        if (!(fields.get(name) instanceof Struct)) {
          add(prefix + name, fields.get(name));
        }
      }
      for (String name : names) {
        if (fields.get(name) instanceof Struct object) {
          add(prefix + name, object);
        }
      }
    }

    private void add(String name, Value value) {
      if (value instanceof Struct object && owner.objects() == ObjectRule.FLATTEN) {
        addAll(name + "_", object);
      } else if (isUneven(value)
          && (owner.objects() == ObjectRule.JSON || owner.objects() == ObjectRule.FLATTEN)) {
        place(name, Value.of(Json.toText(value)));
      } else if (!holdsObjects(value)
          || owner.objects() == ObjectRule.REJECT
          || (owner.objects() == ObjectRule.DEFAULT && store.traits().holdsNested())) {
        place(name, value);
      } else if (owner.objects() == ObjectRule.DEFAULT) {
        leftovers.accept(new Leftover(Leftover.Cause.NESTED, name, value));
      } else {
        place(name, Value.of(Json.toText(value)));
      }
    }

    private void place(String name, Value value) {
      if (value.isNull()) {
        return;
      }
      int position = 0;
      while (position < taken.length && !owner.declared().get(position).name().equals(name)) {
        position++;
      }
      Value holder =
          position < taken.length
              ? taken[position]
              : undeclared.has(name) ? undeclared.get(name) : null;
      if (holder == null && position == taken.length) {
        undeclared.put(store.name(name), value);
      } else if (holder == null && !owner.identity().contains(name)) {
        taken[position] = value;
      } else if (!value.isBlank() && (holder == null || !Values.same(holder, value))) {
        leftovers.accept(new Leftover(Leftover.Cause.NAME_TAKEN, name, value));
      }
    }
  }

  private Spelling spelling(Property property) {
    return spellings.computeIfAbsent(
        property,
        key -> {
          Spelling own = property.spelling();
          return new Spelling(
              own.datePattern() != null ? own.datePattern() : resourceSpelling.datePattern(),
              own.zone() != null ? own.zone() : resourceSpelling.zone(),
              own.decimalMark() != null ? own.decimalMark() : resourceSpelling.decimalMark(),
              own.nullValues(),
              own.unit(),
              own.axes());
        });
  }
}
