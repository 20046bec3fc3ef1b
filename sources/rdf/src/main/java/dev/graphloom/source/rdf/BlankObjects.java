package dev.graphloom.source.rdf;

import dev.graphloom.internal.codec.Digests;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Names the blank objects of one answer after what refers to them, since an endpoint labels them
 * anew in each.
 */
final class BlankObjects {
  private final Map<String, List<Referrer>> byLabel = new HashMap<>();
  private long triples;

  private record Referrer(String subject, String predicate) {}

  void add(String subject, String predicate, String label) {
    byLabel
        .computeIfAbsent(label, first -> new ArrayList<>(1))
        .add(new Referrer(subject, predicate));
    triples++;
  }

  long triples() {
    return triples;
  }

  /** Nothing tells apart those with the same referrers, so any order numbers them alike. */
  void addTo(Subjects subjects) {
    Map<String, Integer> alike = new HashMap<>();
    for (List<Referrer> referrers : byLabel.values()) {
      List<String> spelled =
          referrers.stream().map(one -> one.subject() + " " + one.predicate()).sorted().toList();
      String digest = Digests.hex(String.join("\n", spelled)).substring(0, 20);
      Term name = Term.named(Subjects.BLANK + digest + "." + alike.merge(digest, 1, Integer::sum));
      referrers.forEach(one -> subjects.add(one.subject(), one.predicate(), name));
    }
  }
}
