package dev.graphloom.source.rdf;

import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.Printable;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks, among the classes that subjects have, for one that a mistyped class stands for. */
final class NearClass {
  private static final int MOST_REMEMBERED = 10_000;
  private static final int SHORT_NAME = 5;

  private final String wanted;
  private final Set<String> seen = new HashSet<>();
  private @Nullable String found;

  NearClass(String wanted) {
    this.wanted = wanted;
  }

  void see(String iri) {
    if (found == null
        && seen.size() < MOST_REMEMBERED
        && seen.add(iri)
        && !iri.equals(wanted)
        && isSlip(localName(wanted), localName(iri))) {
      found = iri;
    }
  }

  /** What to tell if no subject has the wanted class. */
  Optional<String> advice() {
    return Optional.ofNullable(found)
        .map(
            near ->
                "no subject has the class %s, but some have %s"
                    .formatted(wanted, Printable.line(Printable.shorten(near, 200))));
  }

  /** Short names that are one letter apart, as Role and Rule, are often two classes. */
  private static boolean isSlip(String name, String other) {
    return name.length() > SHORT_NAME ? Nearest.isSlip(name, other) : name.equalsIgnoreCase(other);
  }

  private static String localName(String iri) {
    return iri.replaceFirst(".*[#/:]", "");
  }
}
