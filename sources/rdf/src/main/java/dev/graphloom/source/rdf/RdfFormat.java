package dev.graphloom.source.rdf;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.Format;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The syntaxes of RDF files. Each subject of the connector's class is a record. */
public abstract class RdfFormat implements Format {
  /** So many of an input's classes are listed. */
  public static final int MOST_CLASSES = 100;

  private final String name;
  private final List<String> extensions;

  private RdfFormat(String name, String... extensions) {
    this.name = name;
    this.extensions = List.of(extensions);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> extensions() {
    return extensions;
  }

  @Override
  public boolean hasRows() {
    return true;
  }

  @Override
  public void read(Input input, Output output) throws IOException {
    new RdfFile(name, input).read(output);
  }

  @Override
  public List<Selection> selections(Input input) throws IOException {
    return new RdfFile(name, input).classes().stream().map(RdfFormat::ofClass).toList();
  }

  @Override
  public Optional<CrossCheck> crossCheck() throws IOException {
    return Optional.of(new SplitSubjects());
  }

  private static Selection ofClass(String iri) {
    return new Selection(
        iri.replaceFirst(".*[#/:]", ""), Struct.of(FileOptions.RDF_CLASS, Value.of(iri)));
  }

  /** Turtle. */
  public static final class Turtle extends RdfFormat {
    public Turtle() {
      super("turtle", "ttl", "n3");
    }
  }

  /** N-Triples. */
  public static final class NTriples extends RdfFormat {
    public NTriples() {
      super("ntriples", "nt");
    }
  }

  /** N-Quads. */
  public static final class NQuads extends RdfFormat {
    public NQuads() {
      super("nquads", "nq");
    }
  }

  /** TriG. */
  public static final class TriG extends RdfFormat {
    public TriG() {
      super("trig", "trig");
    }
  }

  /** RDF/XML. */
  public static final class RdfXml extends RdfFormat {
    public RdfXml() {
      super("rdfxml", "rdf", "owl");
    }
  }

  /** JSON-LD. */
  public static final class JsonLd extends RdfFormat {
    public JsonLd() {
      super("jsonld", "jsonld");
    }
  }
}
