package dev.graphloom.store.neo4j.csv;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Digests;
import dev.graphloom.store.neo4j.syntax.Syntax;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A temporary property for what the importer's CSV cannot say. One statement per type and property
 * then puts the real one in its place, however many elements have it.
 */
record StandIn(Kind kind, String property) {

  /** What is wrong with the real property. */
  enum Kind {
    NAME,
    EMPTY_LIST,
    /** A list in which some text is empty or holds the separator. */
    TEXT_LIST
  }

  static @Nullable StandIn neededFor(String property, Value value) {
    if (value instanceof Value.Items items) {
      if (items.values().isEmpty()) {
        return new StandIn(Kind.EMPTY_LIST, property);
      }
      if (items.values().stream()
          .anyMatch(
              item ->
                  item.isBlank()
                      || (item instanceof Value.Text text
                          && text.value().indexOf(Cell.ITEM_SEPARATOR) >= 0))) {
        return new StandIn(Kind.TEXT_LIST, property);
      }
    }
    return isPlain(property) ? null : new StandIn(Kind.NAME, property);
  }

  /** A header reads brackets as options, and loses outer spaces. */
  private static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < ' ' || "(){}\u007f".indexOf(c) >= 0) {
        return false;
      }
    }
    return !name.isEmpty() && !name.startsWith(" ") && !name.endsWith(" ");
  }

  Cell cell(Value value) {
    return Cell.of(
        name(),
        switch (kind) {
          case NAME -> value;
          case EMPTY_LIST -> Value.of(true);
          case TEXT_LIST ->
              new Value.Items(
                  ((Value.Items) value).values().stream().map(StandIn::escape).toList());
        });
  }

  /** The statement for the elements that a pattern binds to a variable. */
  String repair(String pattern, String variable) {
    String standIn = variable + "." + name();
    String value =
        switch (kind) {
          case NAME -> standIn;
          case EMPTY_LIST -> "[]";
          case TEXT_LIST ->
              "[item IN "
                  + standIn
                  + " | replace(replace(substring(item, 1), '%s', '\\u001F'), '%p', '%')]";
        };
    return "MATCH "
        + pattern
        + " WHERE "
        + standIn
        + " IS NOT NULL CALL { WITH "
        + variable
        + " SET "
        + variable
        + "."
        + Syntax.quote(property)
        + " = "
        + value
        + " REMOVE "
        + standIn
        + " } IN TRANSACTIONS";
  }

  private String name() {
    return "_"
        + kind.name().toLowerCase(Locale.ROOT)
        + "_"
        + Digests.hex(property).substring(0, 16);
  }

  private static Value escape(Value item) {
    return Value.of(
        "=" + item.asText().replace("%", "%p").replace(String.valueOf(Cell.ITEM_SEPARATOR), "%s"));
  }
}
