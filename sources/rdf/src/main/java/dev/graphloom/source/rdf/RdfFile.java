package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.Format;
import dev.graphloom.spi.Source;
import java.io.IOException;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One file in one syntax. */
record RdfFile(String syntax, Format.Input input) {
  private static final int CLASSES_SHOWN = 8;

  void read(Format.Output output) throws IOException {
    Value wanted = input.options().get(FileOptions.RDF_CLASS);
    if (wanted.isNull()) {
      throw new LoadException(
          input.name() + " is RDF, so its connector needs an `rdf_class`; " + present(classes()));
    }
    SortedSet<String> classes = new TreeSet<>();
    NearClass near = new NearClass(wanted.asText());
    try (Subjects subjects = new Subjects(new TripleSort(), input.limits())) {
      parseGraph(
          (subject, predicate, object, graph) -> {
            noteClass(predicate, object, classes);
            if (predicate.equals(Term.RDF_TYPE) && object.names(wanted.asText())) {
              subjects.choose(subject);
            } else if (predicate.equals(Term.RDF_TYPE)) {
              near.see(object.text());
            }
            subjects.add(subject, predicate, object);
          });
      if (subjects.writeTo(passingTo(output)) == 0) {
        String none = "no subject has the class " + wanted.asText() + "; " + present(classes);
        near.advice()
            .ifPresentOrElse(advice -> output.misdirected(1, advice), () -> output.note(1, none));
      }
    }
  }

  /** Gives the statements of the connector's graph, or of all if it names none. */
  void parseGraph(Statements statements) throws IOException {
    Value wanted = input.options().get(FileOptions.RDF_GRAPH);
    parse(
        (subject, predicate, object, graph) -> {
          if (wanted.isNull() || wanted.asText().equals(graph)) {
            statements.add(subject, predicate, object, graph);
          }
        });
  }

  /** The first of the classes that its subjects have, in the order of their IRIs. */
  SortedSet<String> classes() throws IOException {
    SortedSet<String> classes = new TreeSet<>();
    parse((subject, predicate, object, graph) -> noteClass(predicate, object, classes));
    return classes;
  }

  private static void noteClass(String predicate, Term object, SortedSet<String> classes) {
    if (predicate.equals(Term.RDF_TYPE)
        && object.datatype().isEmpty()
        && !object.text().startsWith(Subjects.BLANK)
        && classes.add(object.text())
        && classes.size() > RdfFormat.MOST_CLASSES) {
      classes.remove(classes.last());
    }
  }

  private static String present(SortedSet<String> classes) {
    String shown =
        classes.stream()
            .limit(CLASSES_SHOWN)
            .map(iri -> Printable.shorten(iri, 200))
            .collect(Collectors.joining(", "));
    return classes.isEmpty()
        ? "it has no classes"
        : "it has " + Printable.line(shown) + (classes.size() > CLASSES_SHOWN ? " and more" : "");
  }

  private void parse(Statements statements) throws IOException {
    try {
      if (syntax.equals("jsonld")) {
        new JsonLdFile(input, statements).parse();
      } else {
        new RioFile(input, statements).parse(syntax);
      }
    } catch (StackOverflowError e) {
      throw new LoadException(input.name() + " nests too deeply to be read");
    }
  }

  private static Source.Output passingTo(Format.Output output) {
    return new Source.Output() {
      @Override
      public void record(long position, Struct record) {
        output.record(position, record);
      }

      @Override
      public void reject(long position, String cause, String reason, String text, Struct added) {
        output.reject(position, cause, reason, text);
      }
    };
  }
}
