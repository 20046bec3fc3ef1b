package dev.graphloom.source.rdf;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.spi.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a record of each chosen subject, from triples that come in any order. */
final class Subjects implements Closeable {
  static final String BLANK = "_:";
  private static final int BYTES_BESIDE_A_VALUE = 8;

  /** A predicate with such a local name goes by its whole IRI. */
  private static final Set<String> UNFIT = Set.of("", "_uri", "_key");

  /** Total, also among numbers that are equal and spelled otherwise. */
  private static final Comparator<Value> ORDER =
      ((Comparator<Value>) Values::compare)
          .thenComparing(Value::asText)
          .thenComparing(value -> value.getClass().getName());

  private final TripleSort triples;
  private final Limits limits;
  private final RdfLists lists = new RdfLists();
  private final Map<String, Set<TripleSort.Triple>> fields = new TreeMap<>(Values::compareText);
  private @Nullable String subject;
  private boolean chosen;
  private long size;
  private long rows;

  Subjects(TripleSort triples, Limits limits) {
    this.triples = triples;
    this.limits = limits;
  }

  void choose(String iri) {
    triples.add(new TripleSort.Triple(iri, "", Term.named("")));
  }

  void add(String iri, String predicate, Term object) {
    lists.see(iri, predicate, object);
    if (!predicate.equals(Term.RDF_TYPE)) {
      triples.add(new TripleSort.Triple(iri, predicate, object));
    }
  }

  /** Hands them over in the order of their IRIs, and returns how many there are. */
  long writeTo(Source.Output output) throws IOException {
    triples.forEach(
        triple -> {
          if (!triple.subject().equals(subject)) {
            finish(output);
            subject = triple.subject();
          }
          take(triple);
        });
    finish(output);
    return rows;
  }

  /** A triple that is stated twice counts once. */
  private void take(TripleSort.Triple triple) {
    if (triple.predicate().isEmpty()) {
      chosen = true;
    } else if (size <= limits.recordBytes()) {
      String name = localName(triple.predicate());
      if (fields
          .computeIfAbsent(
              UNFIT.contains(name) ? triple.predicate() : name, unused -> new HashSet<>())
          .add(triple)) {
        size += BYTES_BESIDE_A_VALUE + triple.object().text().length();
      }
    }
  }

  private void finish(Source.Output output) {
    if (subject != null && chosen) {
      Struct.Builder record =
          Struct.builder()
              .put("_uri", Value.of(subject))
              .put("_key", Value.of(subject.startsWith(BLANK) ? subject : localName(subject)));
      if (size > limits.recordBytes()) {
        output.reject(
            ++rows,
            RecordSize.CAUSE,
            RecordSize.reason(limits),
            Json.toText(record.build()),
            Struct.EMPTY);
      } else {
        fields.forEach(
            (name, stated) -> {
              List<Value> values =
                  stated.stream()
                      .map(triple -> lists.valueOf(triple.object()))
                      .sorted(ORDER)
                      .toList();
              record.put(name, values.size() == 1 ? values.get(0) : new Value.Items(values));
            });
        output.record(++rows, record.build());
      }
    }
    fields.clear();
    chosen = false;
    size = 0;
  }

  private static String localName(String iri) {
    return iri.substring((iri.contains("#") ? iri.lastIndexOf('#') : iri.lastIndexOf('/')) + 1);
  }

  @Override
  public void close() throws IOException {
    triples.close();
  }
}
