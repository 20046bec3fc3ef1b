package dev.graphloom.internal.codec;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * What a source says about a record beside its fields. It lies in {@link Struct#annotation}, which
 * {@link RecordCodec} keeps, so the keys here never change their meaning.
 *
 * <p>Stored graphs hold ids that were generated from records, so a reader may neither add a field
 * to a record nor name or read one otherwise without saying so here. Steps see the record as it is,
 * and ids derive from {@link #forIds}.
 */
public final class Annotations {
  private static final String ADDED = "added";
  private static final String ID_NAMES = "names";
  private static final String ID_VALUES = "values";
  private static final String TEXT = "text";

  private Annotations() {}

  /** The record with further fields, which are no part of generated ids. Its own fields win. */
  public static Struct add(Struct record, Struct fields) {
    if (fields.isEmpty()) {
      return record;
    }
    List<Value> names = new ArrayList<>(addedNames(record));
    Struct.Builder all = record.toBuilder();
    for (int i = 0; i < fields.size(); i++) {
      if (!record.has(fields.name(i))) {
        all.put(fields.name(i), fields.value(i));
        names.add(Value.of(fields.name(i)));
      }
    }
    return names.isEmpty()
        ? record
        : with(all.build().withAnnotation(record.annotation()), ADDED, new Value.Items(names));
  }

  /** The record, with the other names under which some of its fields enter generated ids. */
  public static Struct withIdNames(Struct record, Struct names) {
    return names.isEmpty() ? record : with(record, ID_NAMES, names);
  }

  /** The record, with the other values that some of its fields have in generated ids. */
  public static Struct withIdValues(Struct record, Struct values) {
    return values.isEmpty() ? record : with(record, ID_VALUES, values);
  }

  /** An XML element, with the text that its fields do not show in order. */
  public static Struct withText(Struct element, String text) {
    return with(element, TEXT, Value.of(text));
  }

  /** What {@link #withText} was given; {@link Value#NULL} for any other object. */
  public static Value text(Struct element) {
    return element.annotation().get(TEXT);
  }

  /** The record that generated ids derive from. It is the same instance if nothing differs. */
  public static Struct forIds(Struct record) {
    List<Value> added = addedNames(record);
    Struct names = part(record, ID_NAMES);
    Struct values = part(record, ID_VALUES);
    if (added.isEmpty() && names.isEmpty() && values.isEmpty()) {
      return record;
    }
    Struct.Builder own = Struct.builder();
    for (int i = 0; i < record.size(); i++) {
      String name = record.name(i);
      if (!added.contains(Value.of(name))) {
        own.put(
            names.has(name) ? names.get(name).asText() : name,
            values.has(name) ? values.get(name) : record.value(i));
      }
    }
    return own.build();
  }

  /**
   * An object that somebody mended as JSON, with what still holds of the original's annotation. An
   * added field stays an added one with the mend's value, and comes back if the mend lacks it.
   */
  public static Struct mended(Struct original, Struct mended) {
    if (original.annotation().isEmpty()) {
      return mended;
    }
    Struct.Builder all = mended.toBuilder();
    for (Value name : addedNames(original)) {
      if (!all.has(name.asText())) {
        all.put(name.asText(), original.get(name.asText()));
      }
    }
    Struct record = all.build();
    if (record.equals(original)) {
      return record.withAnnotation(original.annotation());
    }
    Struct.Builder facts = Struct.builder();
    original.annotation().names().stream()
        .filter(key -> !key.equals(ID_VALUES) && !key.equals(TEXT))
        .forEach(key -> facts.put(key, original.annotation().get(key)));
    Struct values = part(original, ID_VALUES);
    Struct.Builder untouched = Struct.builder();
    values.names().stream()
        .filter(name -> record.get(name).equals(original.get(name)))
        .forEach(name -> untouched.put(name, values.get(name)));
    return withIdValues(record.withAnnotation(facts.build()), untouched.build());
  }

  private static List<Value> addedNames(Struct record) {
    return record.annotation().get(ADDED) instanceof Value.Items names ? names.values() : List.of();
  }

  private static Struct part(Struct record, String key) {
    return record.annotation().get(key) instanceof Struct part ? part : Struct.EMPTY;
  }

  private static Struct with(Struct record, String key, Value fact) {
    Struct facts = record.annotation();
    return record.withAnnotation(
        facts.isEmpty() ? Struct.of(key, fact) : facts.toBuilder().put(key, fact).build());
  }
}
