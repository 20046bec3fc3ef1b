package dev.graphloom.app.init;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The profile of all sources, and the rules that guess a graph from it. */
final class Sketch {
  /** Each rule sees what those before it have made of the profile. */
  private static final List<Consumer<Sketch>> RULES =
      List.of(
          sketch -> sketch.sources.forEach(NullMarks::find),
          Iris::find,
          sketch -> sketch.guessed(Place::isRecords).forEach(Parts::fold),
          sketch -> sketch.guessed(Place::isRecords).forEach(Variants::split),
          sketch -> sketch.guessed(Place::isRecords).forEach(Ends::find),
          sketch -> sketch.guessed(Place::isRecords).forEach(Keys::choose),
          sketch -> new Kinds(sketch).assign(),
          sketch -> new References(sketch).find(),
          Terms::find,
          Links::find,
          sketch -> sketch.guessed(Place::isRecords).forEach(place -> Embedded.find(place, sketch)),
          Points::find);

  final List<Sampled> sources;
  private final Set<String> names = new HashSet<>();
  private final Map<List<String>, Kind> implied = new HashMap<>();

  Sketch(List<Sampled> sources) {
    this.sources = sources;
    places().forEach(place -> names.add(place.kind == null ? "" : place.kind.name()));
    RULES.forEach(rule -> rule.accept(this));
  }

  List<Place> places() {
    return sources.stream().flatMap(source -> source.top().all()).toList();
  }

  /** Some places of the sources that declare nothing. */
  List<Place> guessed(Predicate<Place> wanted) {
    Stream<Sampled> open = sources.stream().filter(source -> !source.declared());
    return open.flatMap(source -> source.top().all()).filter(wanted).toList();
  }

  boolean hasKind(String name) {
    return names.contains(Names.type(name));
  }

  Kind newKind(String name, List<String> identity, String evidence) {
    return new Kind(Names.unique(Names.type(name), names), identity, evidence);
  }

  /** A type that no place's own columns make, such as one for the items of lists. */
  Kind implied(String name, String property, Column key) {
    return implied.computeIfAbsent(
        List.of(Names.type(name), property),
        unused -> newKind(name, List.of(property), key.counts()));
  }

  boolean isImplied(Kind kind) {
    return implied.containsValue(kind);
  }
}
