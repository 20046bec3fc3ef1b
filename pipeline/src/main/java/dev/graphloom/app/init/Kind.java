package dev.graphloom.app.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A vertex type of the draft. */
final class Kind {
  final String name;
  final String evidence;

  /** Empty where each occurrence is a vertex of its own. */
  final List<String> identity;

  final String identityEvidence;
  final Map<String, List<Column>> properties = new LinkedHashMap<>();
  final Set<List<String>> secondaryKeys = new LinkedHashSet<>();

  /** Whether its records have a field `id`, which would be taken for a generated one. */
  boolean meetsId;

  Kind(String name, String evidence, List<String> identity, String identityEvidence) {
    this.name = name;
    this.evidence = evidence;
    this.identity = identity;
    this.identityEvidence = identityEvidence;
  }

  void fill(String property, Column column) {
    properties.computeIfAbsent(property, unused -> new ArrayList<>()).add(column);
  }
}
