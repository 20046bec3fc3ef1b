package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.tally.Subject;

/**
 * A value that was taken for an element, and has no place among its properties.
 *
 * @param name the one that it would have had
 */
record Leftover(Cause cause, String name, Value value) {
  /** Why it has none. */
  enum Cause {
    /** The store holds no objects. */
    NESTED,
    NAME_TAKEN,

    /** Its field is named as a declared property, which this step does not fill from it. */
    PASSED_OVER,

    /** It is what {@code other_fields} are to be taken {@code of}. */
    NO_FIELDS
  }

  /** Whether there is nothing to lose. */
  boolean isEmpty() {
    return value.isBlank()
        || (value instanceof Struct object && object.isEmpty())
        || (value instanceof Value.Items list && list.values().isEmpty());
  }

  Rejection rejection(Subject owner) {
    String problem =
        switch (cause) {
          case NESTED ->
              "`other_fields` meets "
                  + Values.kind(value)
                  + " that cannot be a property; set `objects: flatten` or `objects: json`, or list it under `except`";
          case NAME_TAKEN ->
              "another field would have this name, and its value "
                  + Values.show(name, value)
                  + " would be lost; rename the property, give `other_fields` a `prefix`, or list the field under `except`";
          case PASSED_OVER ->
              "this step does not fill the property from the field of that name, whose value "
                  + Values.show(name, value)
                  + " would be lost; give the field to a property, or list it under `except`";
          case NO_FIELDS ->
              "`other_fields` takes the fields of an object, and this is "
                  + Values.kind(value)
                  + "; parse it first, or if it stands for no value, list it under `null_values`";
        };
    return Rejection.of("unstorable", problem).about(PropertyValues.describe(owner, name));
  }
}
