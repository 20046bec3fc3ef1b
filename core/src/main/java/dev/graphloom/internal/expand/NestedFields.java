package dev.graphloom.internal.expand;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.tally.Counter;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.internal.tally.Tally;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the paths of one level, such as {@code home.town}, that expressions read and no record has.
 * Such an expression gives null, so nothing else would tell.
 */
final class NestedFields {
  private static final int MOST_NAMES = 200;
  private static final String NEAREST = "the nearest field that records have is `";

  private final Steps level;
  private final List<List<String>> found = new ArrayList<>();

  /** A path costs nothing more once a record has had it. */
  private final List<Sought> open = new ArrayList<>();

  /** How far a path has led, and the kinds of value or the names that were there. */
  private static final class Sought {
    final List<String> path;
    final Set<String> kinds = new TreeSet<>();
    final Set<String> names = new HashSet<>();
    int depth;

    Sought(List<String> path) {
      this.path = path;
    }

    boolean isIn(Level level) {
      Value value = level.variable(path.get(0));
      int step = 1;
      while (step < path.size() && value instanceof Struct fields && fields.has(path.get(step))) {
        value = fields.get(path.get(step++));
      }
      if (step < path.size() && step >= depth && !value.isBlank()) {
        endedAt(step, value);
      }
      return step == path.size();
    }

    private void endedAt(int step, Value value) {
      if (step > depth) {
        depth = step;
        kinds.clear();
        names.clear();
      }
      if (value instanceof Struct fields) {
        for (int i = 0; i < fields.size() && names.size() < MOST_NAMES; i++) {
          names.add(fields.name(i));
        }
      } else {
        kinds.add(Values.kind(value));
      }
    }

    /** The advice of the worker that came furthest, and then nearest, ranks first. */
    void advise(Counter advice) {
      String owner = String.join(".", path.subList(0, depth));
      String name = path.get(depth);
      long furthest = -((long) depth << Integer.SIZE);
      Nearest.to(name, names)
          .ifPresent(
              near ->
                  advice.add(
                      furthest + Nearest.distance(name, near),
                      () -> NEAREST + owner + "." + near + "`"));
      for (String kind : kinds) {
        advice.add(
            furthest + Integer.MAX_VALUE,
            () ->
                "`"
                    + owner
                    + "` is "
                    + kind
                    + (kind.equals("a list")
                        ? ", so write `%s[?0].%s` or `%s.map(item, item.%s)`"
                            .formatted(owner, name, owner, name)
                        : ", which has no fields"));
      }
    }
  }

  NestedFields(Steps level) {
    this.level = level;
    paths(level).distinct().forEach(path -> open.add(new Sought(path)));
  }

  void see(Level run) {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (open.get(i).isIn(run)) {
        found.add(open.remove(i).path);
      }
    }
  }

  void addTo(Tally tally, Subject resource) {
    found.forEach(path -> tally.counter(Metric.FIELD, resource, detail(level, path)).add(1));
    open.stream()
        .filter(sought -> sought.depth > 0)
        .forEach(
            sought ->
                sought.advise(
                    tally.counter(Metric.NEAR_FIELD, resource, detail(level, sought.path))));
  }

  /** Of a path that no worker found, what to do; empty too if its first name was never there. */
  static Optional<String> advice(Tally tally, Subject resource, Steps level, List<String> path) {
    String detail = detail(level, path);
    return tally.details(Metric.FIELD, resource).containsKey(detail)
        ? Optional.empty()
        : Optional.ofNullable(tally.details(Metric.NEAR_FIELD, resource).get(detail))
            .map(advice -> advice.samples().get(0).text());
  }

  /** Whether the advice names a slip of the path, which the level does not read itself. */
  static boolean isMistyped(Steps level, List<String> path, String advice) {
    if (!advice.startsWith(NEAREST)) {
      return false;
    }
    String near = advice.substring(NEAREST.length(), advice.length() - 1);
    int depth = 1;
    while (depth + 1 < path.size()
        && near.startsWith(String.join(".", path.subList(0, depth + 1)) + ".")) {
      depth++;
    }
    return Nearest.isSlip(path.get(depth), near.substring(near.lastIndexOf('.') + 1))
        && Stream.concat(
                paths(level),
                level
                    .own()
                    .flatMap(FieldUse::expressions)
                    .flatMap(expression -> expression.reads().stream()))
            .noneMatch(read -> (String.join(".", read) + ".").startsWith(near + "."));
  }

  private static Stream<List<String>> paths(Steps level) {
    return Stream.concat(
        FieldUse.nested(level).keySet().stream(),
        FieldUse.excepted(level).stream().filter(path -> path.size() > 1));
  }

  private static String detail(Steps level, List<String> path) {
    return level.path() + "\1" + String.join("\1", path);
  }
}
