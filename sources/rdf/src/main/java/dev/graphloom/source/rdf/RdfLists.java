package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The collections of a file, such as {@code ("x" "y")}, which RDF spells as chains of blank nodes.
 */
final class RdfLists {
  private static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  private static final String NIL = RDF + "nil";
  private static final int BYTES_PER_CELL = 200;
  private static final int DEEPEST = 20;

  private final Map<String, Term> firsts = new HashMap<>();
  private final Map<String, Term> rests = new HashMap<>();
  private long room = Runtime.getRuntime().maxMemory() / 8;

  /** Keeps the triple if it is part of a collection. */
  void see(String subject, String predicate, Term object) {
    boolean isFirst = predicate.equals(RDF + "first");
    if (room > 0
        && subject.startsWith(Subjects.BLANK)
        && (isFirst || predicate.equals(RDF + "rest"))) {
      (isFirst ? firsts : rests).put(subject, object);
      room -= BYTES_PER_CELL + 2L * object.text().length();
    }
  }

  /** The items in their order, if the object is a collection. */
  Value valueOf(Term object) {
    if (room <= 0 && object.datatype().isEmpty() && object.text().startsWith(Subjects.BLANK)) {
      throw new LoadException(
          "the RDF collections of a file take over an eighth of the heap; raise it with JAVA_OPTS=-Xmx8g or more");
    }
    return valueOf(object, new HashSet<>(), 0);
  }

  /** A chain that is broken, or meets itself, stays the name of its first node. */
  private Value valueOf(Term object, Set<String> met, int depth) {
    if (!object.names(NIL) && !(object.datatype().isEmpty() && firsts.containsKey(object.text()))) {
      return object.value();
    }
    List<Value> items = new ArrayList<>();
    for (Term cell = object; !cell.names(NIL); ) {
      Term first = firsts.get(cell.text());
      Term rest = rests.get(cell.text());
      if (first == null || rest == null || depth > DEEPEST || !met.add(cell.text())) {
        return object.value();
      }
      items.add(valueOf(first, met, depth + 1));
      cell = rest;
    }
    return new Value.Items(items);
  }
}
