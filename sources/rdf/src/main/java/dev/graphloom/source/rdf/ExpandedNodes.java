package dev.graphloom.source.rdf;

import com.apicatalog.jsonld.lang.LanguageTag;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Readies expanded JSON-LD for the step to RDF, which would silently drop a node with a malformed
 * IRI or a text with a malformed language, and round numbers to 16 digits.
 */
final class ExpandedNodes {
  private static final int LARGEST_SCALE = 400;
  private static final Pattern LEGAL_ID = Pattern.compile("[^\\s<>\"{}|\\\\^`]*");

  private final String file;

  /** Expansion puts one of these in place of a relative IRI that is malformed. */
  private final Set<String> bases = new HashSet<>();

  private final Set<String> texts = new HashSet<>();

  /** Takes the document as it is written. */
  ExpandedNodes(String file, String base, Value document) {
    this.file = file;
    bases.add(base);
    survey("", document);
    bases.removeIf(
        known ->
            texts.stream()
                .anyMatch(
                    text -> text.isEmpty() || known.endsWith("/" + text) || known.equals(text)));
  }

  private void survey(String key, Value value) {
    if (value instanceof Struct object) {
      object.names().forEach(name -> survey(name, object.get(name)));
    } else if (value instanceof Value.Items items) {
      items.values().forEach(item -> survey(key, item));
    } else if (value instanceof Value.Text text) {
      (key.equals("@base") ? bases : texts).add(text.value());
      if (key.equals("@id") && !LEGAL_ID.matcher(text.value()).matches()) {
        throw malformed(text.value());
      }
    }
  }

  Value ready(Value value) {
    if (value instanceof Value.Items items) {
      return new Value.Items(items.values().stream().map(this::ready).toList());
    }
    if (!(value instanceof Struct node)) {
      return value;
    }
    if (node.has("@value")) {
      return literal(node);
    }
    Struct.Builder ready = Struct.builder();
    for (String key : node.names()) {
      Value part = node.get(key);
      if (key.equals("@id") && bases.contains(part.asText())) {
        throw new LoadException(
            file + " has a relative IRI that is malformed; write a space in it as %20");
      } else if (key.equals("@id")) {
        requireIri(part.asText());
      } else if (key.equals("@type") && part instanceof Value.Items types) {
        types.values().forEach(type -> requireIri(type.asText()));
      } else if (!key.startsWith("@")) {
        requireIri(key);
      }
      ready.put(key, ready(part));
    }
    return ready.build();
  }

  private Struct literal(Struct node) {
    Value value = node.get("@value");
    Value type = node.get("@type");
    if (type.equals(Value.of("@json"))) {
      return node;
    }
    if (!type.isNull()) {
      requireIri(type.asText());
    }
    if (node.has("@language") && !LanguageTag.isWellFormed(node.get("@language").asText())) {
      return Struct.of("@value", value);
    }
    if (!Values.isNumber(value)) {
      return node;
    }
    BigDecimal number = Values.decimal(value).stripTrailingZeros();
    boolean isPlain = Math.abs(number.scale()) <= LARGEST_SCALE;
    boolean isWhole =
        number.scale() <= 0
            && (!(value instanceof Value.Real) || number.precision() - number.scale() < 19);
    String natural =
        !isPlain
            ? "double"
            : isWhole ? "integer" : value instanceof Value.Real ? "double" : "decimal";
    return node.toBuilder()
        .put("@value", Value.of(isPlain ? number.toPlainString() : number.toString()))
        .put("@type", type.isNull() ? Value.of(Term.XSD + natural) : type)
        .build();
  }

  private void requireIri(String iri) {
    try {
      if (!iri.startsWith(Subjects.BLANK) && !new URI(iri).isAbsolute()) {
        throw malformed(iri);
      }
    } catch (URISyntaxException e) {
      throw malformed(iri);
    }
  }

  private LoadException malformed(String iri) {
    return new LoadException(
        "%s has the malformed IRI %s; escape what an IRI cannot hold, such as a space as %%20"
            .formatted(file, Values.show(Value.of(iri))));
  }
}
