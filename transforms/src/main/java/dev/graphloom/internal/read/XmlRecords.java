package dev.graphloom.internal.read;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.convert.ElementText;
import dev.graphloom.internal.plan.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Makes a record of an element. Attributes and child elements are fields. */
final class XmlRecords {
  /** Generated ids pass over the attribute of this name, whatever its namespace, and no other. */
  private static final String NIL_FOR_IDS = "xsi:nil";

  private final FileOrigin origin;
  private final XmlDocument xml;

  /** The record's text so far, without its tags. */
  private final StringBuilder text = new StringBuilder();

  /** Each element around a text repeats it, so these count what has been repeated. */
  private long repeatedInFields;

  private long repeatedInAnnotations;

  /**
   * An object, or else the text, or else null.
   *
   * @param forIds the same as generated ids digest it: without defaults and, in mixed content,
   *     without the text of children. It is the same instance unless it differs.
   */
  private record Element(Value value, Value forIds) {
    @SuppressWarnings("ReferenceEquality")
    boolean differs() {
      return value != forIds;
    }
  }

  XmlRecords(FileOrigin origin, XmlDocument xml) {
    this.origin = origin;
    this.xml = xml;
  }

  /** Reads from a start tag to its end tag. */
  Struct read() throws XMLStreamException {
    text.setLength(0);
    repeatedInFields = 0;
    repeatedInAnnotations = 0;
    Struct defaults = defaults();
    return Annotations.add(stated(element(1, Struct.EMPTY)), defaults);
  }

  private static Struct stated(Element element) {
    if (!(element.value() instanceof Struct record)) {
      return element.value().isNull()
          ? Struct.EMPTY
          : Struct.of(ElementText.FIELD, element.value());
    }
    if (!element.differs() || !(element.forIds() instanceof Struct forIds)) {
      return record;
    }
    Struct.Builder others = Struct.builder();
    record.names().stream()
        .filter(name -> forIds.has(name) && !forIds.get(name).equals(record.get(name)))
        .forEach(name -> others.put(name, forIds.get(name)));
    return Annotations.withIdValues(record, others.build());
  }

  private Element element(int depth, Struct defaults) throws XMLStreamException {
    checkDepth(depth);
    Struct attributes = attributes(xml::isNil);
    boolean differs = hasUnusualNil();
    Struct attributesForIds = differs ? attributes(NIL_FOR_IDS::equals) : attributes;
    Map<String, List<Element>> children = new LinkedHashMap<>();
    StringBuilder own = new StringBuilder(0);
    int start = text.length();
    int afterChild = start;
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        own.append(text, afterChild, text.length());
        List<Element> namesakes =
            children.computeIfAbsent(xml.getLocalName(), name -> new ArrayList<>());
        Element child = element(depth + 1, defaults());
        namesakes.add(child);
        differs |= child.differs();
        afterChild = text.length();
      } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    String ownText =
        (children.isEmpty()
                ? text.substring(start)
                : own.append(text, afterChild, text.length()).toString())
            .strip();
    boolean mixed = !children.isEmpty() && !ownText.isEmpty();
    String shown = mixed ? mixedText(start) : ownText;
    String hidden = ownText.isEmpty() && depth > 1 ? markedUpText(start) : null;
    // A plain text stays one, which steps may rely on, unless they look into it.
    boolean staysText =
        defaults.isEmpty()
            || (depth > 1
                && !ownText.isEmpty()
                && attributes.isEmpty()
                && children.isEmpty()
                && !origin.fieldNames().contains(Resource.inside(xml.getLocalName())));
    Struct filled = staysText ? attributes : filled(attributes, defaults, children);
    Value value = assemble(filled, children, Element::value, shown, hidden);
    return new Element(
        value,
        differs || mixed || filled.size() > attributes.size()
            ? assemble(attributesForIds, children, Element::forIds, ownText, mixed ? shown : hidden)
            : value);
  }

  private Struct defaults() throws XMLStreamException {
    Struct declared = xml.defaults();
    if (declared.isEmpty()) {
      return declared;
    }
    Struct.Builder fields = Struct.builder();
    declared.names().stream()
        .filter(name -> !xml.isNil(name))
        .forEach(name -> fields.put(name, declared.get(name)));
    return fields.build();
  }

  /** An element without fields gets none, unless steps ask for one of these. */
  private Struct filled(Struct attributes, Struct defaults, Map<String, List<Element>> children) {
    if (attributes.isEmpty()
        && children.isEmpty()
        && defaults.names().stream().noneMatch(origin.fieldNames()::contains)) {
      return attributes;
    }
    Struct.Builder fields = attributes.toBuilder();
    defaults.names().stream()
        .filter(name -> !attributes.has(name) && !children.containsKey(name))
        .forEach(name -> fields.put(name, defaults.get(name)));
    return fields.build();
  }

  private Struct attributes(Predicate<String> isNil) {
    if (xml.getAttributeCount() == 0) {
      return Struct.EMPTY;
    }
    Struct.Builder fields = Struct.builder();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String name = xml.getAttributeLocalName(i);
      if (!XmlDocument.declaresNamespace(name) && !isNil.test(name)) {
        fields.put(name, Value.of(xml.getAttributeValue(i)));
      }
    }
    return fields.build();
  }

  private boolean hasUnusualNil() {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String name = xml.getAttributeLocalName(i);
      if (name.endsWith(":nil") && xml.isNil(name) != name.equals(NIL_FOR_IDS)) {
        return true;
      }
    }
    return false;
  }

  private String mixedText(int start) {
    repeatedInFields += text.length() - start;
    if (repeatedInFields / 2 > origin.limits().recordBytes()) {
      throw origin.damaged(
          xml.line(xml.getLocation()),
          "with the text that its nested markup repeats, " + FileOrigin.tooLarge(origin.limits()));
    }
    return text.substring(start).strip();
  }

  /** Null past the limit: the element is then an object like any other, which no type takes. */
  private @Nullable String markedUpText(int start) {
    repeatedInAnnotations += text.length() - start;
    return repeatedInAnnotations / 2 > origin.limits().recordBytes()
        ? null
        : text.substring(start).strip();
  }

  private static Value assemble(
      Struct attributes,
      Map<String, List<Element>> children,
      Function<Element, Value> form,
      String shown,
      @Nullable String hidden) {
    if (children.isEmpty() && attributes.isEmpty()) {
      return shown.isEmpty() ? Value.NULL : Value.of(shown);
    }
    Struct element = attributes;
    if (!children.isEmpty() || !shown.isEmpty()) {
      Struct.Builder fields = attributes.toBuilder();
      children.forEach(
          (name, elements) -> {
            List<Value> values = new ArrayList<>(elements.size());
            if (attributes.has(name)) {
              values.add(attributes.get(name));
            }
            elements.forEach(child -> values.add(form.apply(child)));
            fields.put(name, values.size() == 1 ? values.get(0) : new Value.Items(values));
          });
      element = (shown.isEmpty() ? fields : fields.put(ElementText.FIELD, Value.of(shown))).build();
    }
    return hidden == null ? element : Annotations.withText(element, hidden);
  }

  void checkDepth(int depth) {
    if (depth > origin.limits().depth()) {
      throw origin.damaged(xml.line(xml.getLocation()), Json.TOO_DEEP);
    }
  }
}
