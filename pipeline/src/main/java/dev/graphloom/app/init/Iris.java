package dev.graphloom.app.init;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rule for RDF: a class is a type, and a field that holds subjects' IRIs refers to them. */
final class Iris {
  private static final String KEY = "_uri";

  private final List<Place> classes;
  private final Map<String, Set<Place>> byNamespace = new HashMap<>();

  private Iris(List<Place> classes) {
    this.classes = classes;
    for (Place place : classes) {
      for (String iri : subjects(place)) {
        byNamespace.computeIfAbsent(namespace(iri), unused -> new HashSet<>()).add(place);
      }
    }
  }

  static void find(Sketch sketch) {
    List<Place> classes = sketch.sources.stream().filter(Sampled::isRdf).map(Sampled::top).toList();
    for (Place place : classes) {
      place.key = Place.Key.of(place.named(List.of(KEY)), "the subject's IRI");
      place.kind = sketch.newKind(place.name, place.key.fields(), place.key.evidence());
      place.columns.forEach(column -> place.properties.put(column.field, column));
    }
    Iris iris = new Iris(classes);
    for (Place place : classes) {
      place
          .columns(column -> !column.field.equals(KEY) && !column.field.equals("_key"))
          .forEach(column -> iris.refer(place, column));
    }
  }

  private void refer(Place place, Column column) {
    Set<String> open = new HashSet<>(column.distinct());
    List<Place> targets = new ArrayList<>();
    // A subject may have several classes. The fewest and narrowest that cover the values will do.
    Comparator<Place> better =
        Comparator.comparingLong(
                (Place one) -> open.stream().filter(subjects(one)::contains).count())
            .thenComparing(Place::rows, Comparator.reverseOrder());
    for (Place best = Collections.max(classes, better);
        open.removeAll(subjects(best));
        best = Collections.max(classes, better)) {
      targets.add(best);
    }
    int all = column.distinct().size();
    String evidence = Names.found(all - open.size(), all, "IRI", "the subjects that were read");
    // The others may lie past the sample of the one class whose IRIs start as they do.
    for (String namespace : open.stream().map(Iris::namespace).distinct().sorted().toList()) {
      Set<Place> owners = byNamespace.getOrDefault(namespace, Set.of());
      owners.stream()
          .filter(owner -> owners.size() == 1 && !owner.complete && !namespace.isEmpty())
          .forEach(targets::add);
    }
    if (!targets.isEmpty()) {
      List<Kind> kinds = targets.stream().map(one -> requireNonNull(one.kind)).distinct().toList();
      String relation = Names.relation(column.words());
      place.refer(
          new Reference(List.of(column), kinds, List.of(), Struct.EMPTY, relation, evidence));
    }
  }

  private static Set<String> subjects(Place place) {
    return place.key.columns().get(0).distinct();
  }

  private static String namespace(String iri) {
    return iri.substring(0, Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1);
  }
}
