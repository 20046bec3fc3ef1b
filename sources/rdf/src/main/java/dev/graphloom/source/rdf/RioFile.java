package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.spi.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.eclipse.rdf4j.model.BNode;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.Statement;
import org.eclipse.rdf4j.model.impl.SimpleValueFactory;
import org.eclipse.rdf4j.rio.RDFParseException;
import org.eclipse.rdf4j.rio.RDFParser;
import org.eclipse.rdf4j.rio.helpers.AbstractRDFHandler;
import org.eclipse.rdf4j.rio.helpers.BasicParserSettings;
import org.eclipse.rdf4j.rio.helpers.XMLParserSettings;
import org.eclipse.rdf4j.rio.nquads.NQuadsParser;
import org.eclipse.rdf4j.rio.ntriples.NTriplesParser;
import org.eclipse.rdf4j.rio.rdfxml.RDFXMLParser;
import org.eclipse.rdf4j.rio.trig.TriGParser;
import org.eclipse.rdf4j.rio.turtle.TurtleParser;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.XMLFilterImpl;

/** Streams a file through one of RDF4J's parsers, which opens nothing else. */
final class RioFile extends AbstractRDFHandler {
  /** More than any parser reads ahead. */
  private static final long SLACK = 1 << 17;

  private static final String JDK_LIMIT = "http://www.oracle.com/xml/jaxp/properties/";
  private static final String UNLABELLED = " ";

  private final Format.Input input;
  private final Statements statements;
  private final FileScope scope;
  private long sinceStatement;
  private long line = 1;

  RioFile(Format.Input input, Statements statements) {
    this.input = input;
    this.statements = statements;
    this.scope = FileScope.of(input.name());
  }

  void parse(String syntax) throws IOException {
    RDFParser parser =
        switch (syntax) {
          case "ntriples" -> new NTriplesParser();
          case "nquads" -> new NQuadsParser();
          case "trig" ->
              new TriGParser() {
                @Override
                protected Literal parseNumber() throws IOException {
                  return withDigits(super.parseNumber());
                }
              };
          case "rdfxml" -> new RDFXMLParser().set(XMLParserSettings.CUSTOM_XML_READER, xmlReader());
          default ->
              new TurtleParser() {
                @Override
                protected Literal parseNumber() throws IOException {
                  return withDigits(super.parseNumber());
                }
              };
        };
    parser
        .setValueFactory(new Numbering())
        .setRDFHandler(this)
        .setParseLocationListener((at, column) -> line = Math.max(line, at))
        .set(BasicParserSettings.PRESERVE_BNODE_IDS, true)
        .set(BasicParserSettings.PROCESS_ENCODED_RDF_STAR, false)
        .set(BasicParserSettings.NAMESPACES, Set.of());
    try {
      if (syntax.equals("rdfxml")) {
        parser.parse(metered(input.bytes()), scope.base());
      } else {
        parser.parse(metered(new BufferedReader(input.text(), 1 << 16)), scope.base());
      }
    } catch (RDFParseException e) {
      throw damaged(
          e.getLineNumber() > 0 ? e.getLineNumber() : line,
          Printable.line(
              Printable.shorten(
                  String.valueOf(e.getMessage()).replaceFirst(" \\[line .*", ""), 200)));
    } catch (IllegalArgumentException e) {
      // RDF4J takes the end of the file for a character of a number or a name.
      throw damaged(line, "a value is cut short or malformed");
    }
  }

  /** RDF4J takes a stray dot for an empty number, and in a list finds it again without end. */
  private Literal withDigits(Literal number) {
    if (number.getLabel().chars().noneMatch(Character::isDigit)) {
      throw damaged(line, "a value is missing, or a list is not closed");
    }
    return number;
  }

  @Override
  public void handleStatement(Statement statement) {
    sinceStatement = 0;
    statements.add(
        name(statement.getSubject()),
        statement.getPredicate().stringValue(),
        statement.getObject() instanceof Literal literal
            ? term(literal)
            : Term.named(name(statement.getObject())),
        statement.getContext() == null ? "" : name(statement.getContext()));
  }

  private static Term term(Literal literal) {
    return Term.literal(
        literal.getLabel(),
        literal.getDatatype().stringValue(),
        literal.getLanguage().orElse(null));
  }

  @Override
  public void handleComment(String comment) {
    sinceStatement = 0;
  }

  private String name(org.eclipse.rdf4j.model.Value node) {
    String text = node.stringValue();
    if (!node.isBNode()) {
      return text;
    }
    return text.startsWith(UNLABELLED) ? scope.unlabelled(text.substring(1)) : scope.labelled(text);
  }

  private LoadException damaged(long at, String problem) {
    return new LoadException("%s, line %d: %s".formatted(input.name(), at, problem));
  }

  /** Stops a parser before one statement can fill the heap. */
  private void count(int read) {
    sinceStatement += Math.max(read, 0);
    if (sinceStatement - SLACK > input.limits().recordBytes()) {
      throw damaged(line, RecordSize.reason(input.limits()));
    }
  }

  private Reader metered(Reader text) {
    return new ProxyReader(text) {
      @Override
      protected void afterRead(int read) {
        count(read);
      }
    };
  }

  private InputStream metered(InputStream bytes) {
    return new ProxyInputStream(bytes) {
      @Override
      protected void afterRead(int read) {
        count(read);
      }
    };
  }

  /** Ontologies shorten every IRI with an entity, so the limits on those grow with the file. */
  private XMLReader xmlReader() throws IOException {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      XMLReader reader = factory.newSAXParser().getXMLReader();
      long size = Math.max(input.size(), 1 << 20);
      reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      reader.setProperty(JDK_LIMIT + "entityExpansionLimit", limit(size));
      reader.setProperty(JDK_LIMIT + "entityReplacementLimit", limit(size));
      reader.setProperty(JDK_LIMIT + "totalEntitySizeLimit", limit(10 * size));
      reader.setProperty(JDK_LIMIT + "maxElementDepth", limit(2L * input.limits().depth() + 1));
      return new XMLFilterImpl(reader) {
        @Override
        public void skippedEntity(String name) {
          if (!name.startsWith("%") && !name.startsWith("[")) {
            throw damaged(
                line,
                "the entity `"
                    + Printable.line(name)
                    + "` is defined outside the file, and nothing else is opened");
          }
        }
      };
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser has these settings", e);
    }
  }

  private static String limit(long most) {
    return Long.toString(Math.min(most, Integer.MAX_VALUE));
  }

  /** Numbers the blank nodes that have no label, where RDF4J would name them at random. */
  private static final class Numbering extends SimpleValueFactory {
    private long count;

    @Override
    public synchronized BNode createBNode() {
      return createBNode(UNLABELLED + ++count);
    }
  }
}
