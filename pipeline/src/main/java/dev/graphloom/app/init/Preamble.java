package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a load needs beside the draft: variables, and parameters for what may be secret. */
final class Preamble {
  private final List<String> notes = new ArrayList<>();
  private final Map<Withheld, String> params = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();
  private boolean hasObstacle;

  private record Withheld(String name, String value, boolean secret) {}

  void note(String sentence) {
    if (!notes.contains(sentence)) {
      notes.add(sentence);
    }
  }

  /** A note of what stops a load, though the sample gets through. */
  void obstacle(String sentence) {
    note(sentence);
    hasObstacle = true;
  }

  boolean hasObstacle() {
    return hasObstacle;
  }

  /** What stands in the draft for a value that must not. */
  String withhold(String name, String value, boolean secret) {
    String legal = name.replaceAll("\\W|^(?=\\d|$)", "_");
    Withheld withheld = new Withheld(name, value, secret);
    return "${" + params.computeIfAbsent(withheld, unused -> Names.unique(legal, names)) + "}";
  }

  /** The parameters' values, by name. */
  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    params.forEach((withheld, name) -> values.put(name, withheld.value()));
    return values;
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    params.forEach(
        (withheld, name) ->
            all.add(
                "A load needs --param %s=VALUE from the address%s."
                    .formatted(name, withheld.secret() ? "" : ", and its run folder keeps that")));
    return all;
  }

  String text() {
    Yaml yaml = new Yaml();
    notes().forEach(note -> yaml.comment(0, note));
    if (!params.isEmpty()) {
      yaml.line(0, "params:", "");
      params.forEach(
          (withheld, name) ->
              yaml.line(1, Yaml.pair(name, Struct.of("secret", Value.of(withheld.secret()))), ""));
      yaml.line(0, "", "");
    }
    return yaml.toString();
  }
}
