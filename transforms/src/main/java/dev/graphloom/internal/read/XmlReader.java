package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.diagnostic.Nearest;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Streams the record elements of an XML file. Attributes and child elements are fields. */
final class XmlReader {
  /** The field for the text of an element that has other fields too. */
  private static final String TEXT = "_text";

  private static final int NAMES_REMEMBERED = 100;

  private final FileOrigin origin;
  private final Meter content;
  private final XMLStreamReader xml;
  private final RecordSink sink;
  private final Set<String> otherElements = new TreeSet<>();
  private long ordinal;

  private XmlReader(FileOrigin origin, Meter content, XMLStreamReader xml, RecordSink sink) {
    this.origin = origin;
    this.content = content;
    this.xml = xml;
    this.sink = sink;
  }

  /** Work on an open document. */
  interface Work {
    void on(Meter content, XMLStreamReader xml) throws XMLStreamException;
  }

  static void read(FileSplit split, RecordSink sink) throws IOException {
    parse(
        split.origin(),
        split.open(sink),
        (content, xml) -> new XmlReader(split.origin(), content, xml, sink).readAll());
  }

  /** Opens the content as XML for the work, and closes it. */
  static void parse(FileOrigin origin, Meter content, Work work) throws IOException {
    // A document declares its own encoding, unless the manifest knows better.
    boolean stated =
        origin.options().encoding() != null || !Charset.forName(origin.encoding()).equals(UTF_8);
    XMLStreamReader xml = null;
    try (content) {
      xml =
          stated
              ? factory()
                  .createXMLStreamReader(
                      new InputStreamReader(origin.utf8(content), UTF_8.newDecoder()))
              : factory().createXMLStreamReader(content);
      work.on(content, xml);
    } catch (XMLStreamException e) {
      Location place = e.getLocation() != null || xml == null ? e.getLocation() : xml.getLocation();
      long line = place == null ? 1 : place.getLineNumber();
      throw e.getCause() instanceof IOException cause
          ? origin.damaged(line, cause)
          : origin.damaged(
              line,
              "not valid XML: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
    // Size and depth are checked against the limits that users can raise.
    Stream.of(
            WstxInputProperties.P_MAX_ATTRIBUTE_SIZE,
            WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT,
            WstxInputProperties.P_MAX_ELEMENT_DEPTH)
        .forEach(limit -> factory.setProperty(limit, Integer.MAX_VALUE));
    return factory;
  }

  private void readAll() throws XMLStreamException {
    String element = origin.options().element();
    List<String> wanted = element == null ? List.of() : List.of(element.split("/", -1));
    List<String> open = new ArrayList<>();
    while (xml.hasNext()) {
      content.allow(origin.limits().recordBytes());
      int event = xml.next();
      if (event == XMLStreamConstants.END_ELEMENT) {
        open.remove(open.size() - 1);
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        open.add(xml.getLocalName());
        if (element == null ? open.size() == 2 : endsWith(open, wanted)) {
          record();
          open.remove(open.size() - 1);
        } else {
          checkDepth(open.size());
          if (open.size() > 1 && otherElements.size() < NAMES_REMEMBERED) {
            otherElements.add(
                String.join(
                    "/", open.subList(Math.max(0, open.size() - wanted.size()), open.size())));
          }
        }
      }
    }
    if (element != null && ordinal == 0 && !otherElements.isEmpty()) {
      reportAbsent(element);
    } else if (ordinal == 0) {
      sink.note(1, FileOrigin.NO_RECORDS);
    }
  }

  /** A name matches with or without its namespace prefix. */
  private static boolean endsWith(List<String> open, List<String> wanted) {
    int above = open.size() - wanted.size();
    for (int i = 0; above >= 0 && i < wanted.size(); i++) {
      String name = open.get(above + i);
      if (!name.equals(wanted.get(i)) && !name.endsWith(":" + wanted.get(i))) {
        return false;
      }
    }
    return above >= 0;
  }

  /** A file may rightly hold no records, unless it holds some under nearly this name. */
  private void reportAbsent(String element) {
    String closest = Nearest.to(element, otherElements).orElseThrow();
    String problem = "no `element` is named `%s`; the closest is `%s`".formatted(element, closest);
    if (Nearest.distance(element, closest) <= 1 && !closest.equals(element + "s")) {
      throw new LoadException(origin.name() + ": " + problem);
    }
    sink.note(1, problem);
  }

  private void record() throws XMLStreamException {
    Location start = xml.getLocation();
    Value value = element(1);
    // Offsets are ints that wrap around, which their difference survives.
    if (xml.getLocation().getCharacterOffset() - start.getCharacterOffset()
        > origin.limits().recordBytes()) {
      throw origin.damaged(start.getLineNumber(), FileOrigin.tooLarge(origin.limits()));
    }
    sink.record(
        start.getLineNumber(),
        ordinal++,
        value instanceof Struct ? value : value.isNull() ? Struct.EMPTY : Struct.of(TEXT, value));
  }

  /** Reads from a start tag to its end tag: an object, or else the text, or else null. */
  private Value element(int depth) throws XMLStreamException {
    checkDepth(depth);
    Struct.Builder fields = Struct.builder();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String name = xml.getAttributeLocalName(i);
      if (!name.equals("xmlns") && !name.startsWith("xmlns:") && !name.equals("xsi:nil")) {
        fields.put(name, Value.of(xml.getAttributeValue(i)));
      }
    }
    Map<String, List<Value>> children = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder();
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        children
            .computeIfAbsent(xml.getLocalName(), name -> new ArrayList<>())
            .add(element(depth + 1));
      } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    children.forEach(
        (name, values) -> {
          if (fields.has(name)) {
            values.add(0, fields.get(name));
          }
          fields.put(name, values.size() == 1 ? values.get(0) : new Value.Items(values));
        });
    Struct struct = fields.build();
    String own = text.toString().strip();
    if (own.isEmpty()) {
      return struct.isEmpty() ? Value.NULL : struct;
    }
    return struct.isEmpty() ? Value.of(own) : struct.toBuilder().put(TEXT, Value.of(own)).build();
  }

  private void checkDepth(int depth) {
    if (depth > origin.limits().depth()) {
      throw origin.damaged(xml.getLocation().getLineNumber(), Json.TOO_DEEP);
    }
  }
}
