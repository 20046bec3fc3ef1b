package dev.graphloom.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.Traits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Holds values to what the chosen store keeps and returns unchanged, so that a dry run rejects what
 * a load would.
 */
public record Storable(Traits traits) {
  /** For what a manifest itself states, which must suit any store. */
  public static final Storable DEFAULT = new Storable(Traits.standard());

  /**
   * A property's value as the store will hold it. What Neo4j can hold is the same in every store.
   *
   * @param typed whether its type is declared, so that a decimal is meant to be a double
   * @param onLostDigits told of each number that a double cannot hold exactly
   */
  public Value hold(Value value, boolean typed, Consumer<Value> onLostDigits) {
    Value held;
    if (traits.holdsNested() && (value instanceof Struct || value instanceof Value.Items)) {
      held = nested(value, typed, onLostDigits);
    } else if (traits.holdsExactNumbers() && value instanceof Value.BigInt) {
      held = value;
    } else if (traits.holdsExactNumbers() && !typed && value instanceof Value.Decimal) {
      held = nested(value, false, onLostDigits);
    } else {
      held = of(value, onLostDigits);
    }
    Optional<String> objection = traits.objection(held);
    if (objection.isPresent()) {
      throw refuse(objection.get());
    }
    return held;
  }

  /** Flat if that loses nothing that was not meant to be lost, and else as it is. */
  private static Value nested(Value value, boolean typed, Consumer<Value> onLostDigits) {
    try {
      return of(
          value,
          typed
              ? onLostDigits
              : lost -> {
                throw refuse("it would lose digits");
              });
    } catch (Rejection e) {
      checkTexts(value);
      return value;
    }
  }

  private static void checkTexts(Value value) {
    if (value instanceof Value.Text text) {
      checkText(text.value());
    } else if (value instanceof Value.Items items) {
      items.values().forEach(Storable::checkTexts);
    } else if (value instanceof Struct struct) {
      struct.names().forEach(Storable::checkText);
      struct.values().forEach(Storable::checkTexts);
    }
  }

  /**
   * The value as a store with the default traits will hold it.
   *
   * @param onLostDigits told of each number that a double cannot hold exactly
   */
  public static Value of(Value value, Consumer<Value> onLostDigits) {
    if (value instanceof Value.Text text) {
      checkText(text.value());
    } else if (value instanceof Value.Real number) {
      return number.value() == 0 ? Value.of(0.0) : value;
    } else if (value instanceof Value.Decimal decimal) {
      return toDouble(decimal, onLostDigits);
    } else if (value instanceof Value.Time time && time.value() instanceof ZonedDateTime zoned) {
      // The second pass through a repeated hour survives only as an offset.
      boolean repeated = !zoned.equals(zoned.withEarlierOffsetAtOverlap());
      return new Value.Time(
          zoned.withZoneSameInstant(repeated ? zoned.getOffset() : zoned.getZone().normalized()));
    } else if (value instanceof Value.Items items) {
      return list(items.values(), onLostDigits);
    } else if (value instanceof Value.BigInt) {
      throw refuse(
          Values.show(value)
              + " is an integer past 64 bits; declare the property as STRING to keep it");
    } else if (value instanceof Struct) {
      throw refuse(
          "an object cannot be a property; descend into it, or set `objects: flatten` or `objects: json`");
    }
    return value;
  }

  /** Whether a number is only a long way to print a double, as 0.10000000000000001 is of 0.1. */
  public static boolean spellsDouble(Value number) {
    BigDecimal written = Values.decimal(number).stripTrailingZeros();
    // Beside a power of two, the shortest spelling need not be the nearest.
    return Stream.of(RoundingMode.FLOOR, RoundingMode.CEILING)
        .map(
            mode ->
                new BigDecimal(written.doubleValue(), new MathContext(written.precision(), mode)))
        .anyMatch(printed -> printed.compareTo(written) == 0);
  }

  /** Rejects values that together do not fit an index key. */
  public void checkIndexKey(List<String> fields, Struct properties) {
    int bytes = 0;
    for (String field : fields) {
      bytes += keyBytes(properties.get(field), false);
    }
    if (bytes > traits.keyBytes()
        && fields.stream().mapToInt(field -> keyBytes(properties.get(field), true)).sum()
            > traits.keyBytes()) {
      throw Rejection.of(
          "key-too-long",
          "the key "
              + fields
              + " is longer than the "
              + Printable.count(traits.keyBytes() - 3)
              + " bytes that the store can index; use `hash_identity_properties` for long keys");
    }
  }

  /** Rejects a relation, label or property name that came from the data and cannot be one. */
  public String name(String name) {
    if (!traits.admitsName(name) || Labels.isReserved(name)) {
      throw refuse(
          Values.show(Value.of(name)) + " cannot be the name of a relation, label or property");
    }
    checkText(name);
    return name;
  }

  /** An upper bound that is quick to find, or else the exact size. */
  private static int keyBytes(Value value, boolean exact) {
    if (value instanceof Value.Text text) {
      return 3 + (exact ? text.value().getBytes(UTF_8).length : 3 * text.value().length());
    }
    if (value instanceof Value.Items items) {
      return 4 + items.values().stream().mapToInt(item -> keyBytes(item, exact)).sum();
    }
    if (value instanceof Value.Bytes bytes) {
      return 4 + bytes.toArray().length;
    }
    if (value instanceof Value.Point || value instanceof Value.Duration) {
      return 37;
    }
    return value instanceof Value.Time ? 17 : 10;
  }

  private static Value toDouble(Value number, Consumer<Value> onLostDigits) {
    BigDecimal exact = Values.decimal(number);
    Value.Real rounded = new Value.Real(exact.doubleValue() + 0.0);
    if (Double.isInfinite(rounded.value())) {
      throw refuse(Values.show(number) + " is too large for a double");
    }
    if (Values.decimal(rounded).compareTo(exact) != 0) {
      onLostDigits.accept(number);
    }
    return rounded;
  }

  private static Value list(List<Value> items, Consumer<Value> onLostDigits) {
    boolean fractions =
        items.stream()
            .anyMatch(item -> item instanceof Value.Real || item instanceof Value.Decimal);
    List<Value> stored = new ArrayList<>(items.size());
    for (Value item : items) {
      if (item.isNull()
          || item instanceof Struct
          || item instanceof Value.Items
          || item instanceof Value.Bytes) {
        throw refuse(
            "a list that holds "
                + Values.kind(item)
                + " cannot be a property; descend into it, or set `objects: json`");
      }
      if (!Values.comparable(item, items.get(0))) {
        throw refuse(
            "a list that mixes "
                + Values.kind(items.get(0))
                + " and "
                + Values.kind(item)
                + " cannot be a property; declare its `item_type`");
      }
      if (fractions && item instanceof Value.Int) {
        stored.add(
            toDouble(
                item,
                lost -> {
                  throw refuse(
                      "the integer " + lost.asText() + " would lose digits in a list of fractions");
                }));
      } else {
        stored.add(of(item, onLostDigits));
      }
    }
    return new Value.Items(stored);
  }

  private static void checkText(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          throw refuse("the text holds half of a surrogate pair, which UTF-8 cannot store");
        }
        i++;
      }
    }
  }

  private static Rejection refuse(String reason) {
    return Rejection.of("unstorable", reason);
  }
}
