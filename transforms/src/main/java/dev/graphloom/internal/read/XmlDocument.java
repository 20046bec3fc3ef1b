package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.graphloom.graph.Struct;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.util.StreamReaderDelegate;
import org.apache.commons.io.input.XmlStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamLocation2;
import org.codehaus.stax2.XMLStreamReader2;

/** An open XML file: decoded strictly, with its entities resolved. Names keep their prefixes. */
final class XmlDocument extends StreamReaderDelegate {
  static final int DECLARATION_BYTES = 1 << 12;
  private static final String DECLARES_PREFIX = "xmlns:";

  private final XMLStreamReader2 parser;
  private final Meter content;
  private final XmlEntities entities;
  private final long recordBytes;
  private final long lineShift;

  /** Those in scope, the innermost first. */
  private final Deque<Prefix> prefixes = new ArrayDeque<>();

  private int depth;

  private record Prefix(String name, String namespace, int depth) {}

  /** Work on an open document. */
  interface Work {
    void on(XmlDocument xml) throws XMLStreamException;
  }

  private XmlDocument(
      XMLStreamReader2 parser,
      Meter content,
      XmlEntities entities,
      long recordBytes,
      long lineShift) {
    super(parser);
    this.lineShift = lineShift;
    this.parser = parser;
    this.content = content;
    this.entities = entities;
    this.recordBytes = recordBytes;
  }

  /** Opens the content as XML for the work, and closes it. */
  static void parse(FileOrigin file, Meter content, Work work) throws IOException {
    parse(file, content, new XmlCuts.Part(content, 0), work);
  }

  /** The same for a part, which is made of the content. */
  static void parse(FileOrigin file, Meter content, XmlCuts.Part part, Work work)
      throws IOException {
    try (InputStream bytes = new BufferedInputStream(part.content())) {
      bytes.mark(DECLARATION_BYTES);
      FileOrigin origin = withDeclaredEncoding(file, bytes.readNBytes(DECLARATION_BYTES));
      bytes.reset();
      XmlEntities entities = new XmlEntities(origin, content);
      XMLStreamReader2 parser = null;
      try {
        // Without an address of its own, the parser would look up the working folder for each
        // entity.
        parser =
            (XMLStreamReader2)
                factory(entities).createXMLStreamReader("file:/", origin.text(bytes));
        work.on(
            new XmlDocument(
                parser, content, entities, origin.limits().recordBytes(), part.lineShift()));
      } catch (XMLStreamException e) {
        Location place =
            e.getLocation() != null || parser == null
                ? e.getLocation()
                : parser.getLocationInfo().getCurrentLocation();
        long line = part.lineShift() + (place == null ? 1 : inTheFile(place).getLineNumber());
        String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        throw e.getCause() instanceof IOException cause
            ? origin.damaged(line, cause)
            : origin.damaged(
                line, e instanceof XmlEntities.Refusal ? problem : "not valid XML: " + problem);
      }
    }
  }

  /** A document declares its own encoding, unless the manifest knows better. */
  static FileOrigin withDeclaredEncoding(FileOrigin origin, byte[] start) throws IOException {
    if (origin.options().encoding() != null || !Charset.forName(origin.encoding()).equals(UTF_8)) {
      return origin;
    }
    try (XmlStreamReader declared =
        XmlStreamReader.builder()
            .setInputStream(new ByteArrayInputStream(start))
            .setCharset(UTF_8)
            .setLenient(true)
            .get()) {
      return origin.withEncoding(declared.getEncoding());
    } catch (UnsupportedEncodingException e) {
      throw origin.damaged(
          1,
          "it declares the unknown encoding "
              + e.getMessage()
              + "; set `encoding` on the connector");
    }
  }

  private static XMLInputFactory factory(XmlEntities entities) {
    XMLInputFactory factory = new WstxInputFactory();
    // The parser opens nothing and knows no entity, so it asks for each.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_UNDECLARED_ENTITY_RESOLVER, entities);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
    // Size and depth are checked against the limits that users can raise.
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, Long.MAX_VALUE);
    Stream.of(
            WstxInputProperties.P_MAX_ATTRIBUTE_SIZE,
            WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT,
            WstxInputProperties.P_MAX_ELEMENT_DEPTH)
        .forEach(limit -> factory.setProperty(limit, Integer.MAX_VALUE));
    return factory;
  }

  /** What is read from here on may be as large as one record. */
  void allowOneRecord() {
    content.allow(recordBytes);
    entities.startRecord();
  }

  @Override
  public int next() throws XMLStreamException {
    int event = parser.next();
    if (event == START_ELEMENT) {
      depth++;
      for (int i = 0; i < parser.getAttributeCount(); i++) {
        String name = parser.getAttributeLocalName(i);
        if (name.startsWith(DECLARES_PREFIX)) {
          prefixes.push(
              new Prefix(
                  name.substring(DECLARES_PREFIX.length()), parser.getAttributeValue(i), depth));
        }
      }
    } else if (event == END_ELEMENT) {
      depth--;
      while (!prefixes.isEmpty() && prefixes.element().depth() > depth) {
        prefixes.pop();
      }
    } else if (event == DTD) {
      entities.declaredBy(parser.getDTDInfo());
    }
    return event;
  }

  /** What the DTD gives the element that has just begun, for the attributes that it lacks. */
  Struct defaults() throws XMLStreamException {
    return entities.defaults(parser.getLocalName());
  }

  static boolean declaresNamespace(String attribute) {
    return attribute.equals("xmlns") || attribute.startsWith(DECLARES_PREFIX);
  }

  /** Whether it is XML Schema's {@code nil}. A fragment may use {@code xsi} and not declare it. */
  boolean isNil(String attribute) {
    if (!attribute.endsWith(":nil")) {
      return false;
    }
    String name = attribute.substring(0, attribute.indexOf(':'));
    return prefixes.stream()
        .filter(prefix -> prefix.name().equals(name))
        .findFirst()
        .map(prefix -> prefix.namespace().equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI))
        .orElse(name.equals("xsi"));
  }

  @Override
  public Location getLocation() {
    return inTheFile(parser.getLocation());
  }

  /** In the whole file. */
  long line(Location place) {
    return lineShift + place.getLineNumber();
  }

  /** Inside an entity, the place of the reference to it. */
  private static Location inTheFile(Location place) {
    return place instanceof XMLStreamLocation2 inner && inner.getContext() != null
        ? inTheFile(inner.getContext())
        : place;
  }
}
