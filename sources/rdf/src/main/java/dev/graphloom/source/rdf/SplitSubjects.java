package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.Format;
import java.io.IOException;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Refuses files of which one gives a subject its class and another says more of it, since a record
 * is made of one file.
 */
final class SplitSubjects implements Format.CrossCheck {
  private static final String CHOSEN = "";
  private static final String DESCRIBED = "described";

  /** Each has a file's name for its object. */
  private final TripleSort mentions = new TripleSort();

  private final SortedSet<String> choosing = new TreeSet<>();
  private final SortedSet<String> describing = new TreeSet<>();
  private TripleSort.@Nullable Triple latest;
  private String subject = "";

  SplitSubjects() throws IOException {}

  @Override
  public void add(Format format, Format.Input input) throws IOException {
    Value wanted = input.options().get(FileOptions.RDF_CLASS);
    if (!(format instanceof RdfFormat) || wanted.isNull()) {
      return;
    }
    Term file = Term.named(input.name());
    new RdfFile(format.name(), input)
        .parseGraph(
            (iri, predicate, object, graph) -> {
              boolean isType = predicate.equals(Term.RDF_TYPE);
              if (!iri.startsWith(Subjects.BLANK) && (!isType || object.names(wanted.asText()))) {
                mention(new TripleSort.Triple(iri, isType ? CHOSEN : DESCRIBED, file));
              }
            });
  }

  private void mention(TripleSort.Triple mention) {
    if (!mention.equals(latest)) {
      latest = mention;
      mentions.add(mention);
    }
  }

  @Override
  public void finish() throws IOException {
    mentions.forEach(
        mention -> {
          if (!mention.subject().equals(subject)) {
            judge();
            subject = mention.subject();
          }
          (mention.predicate().equals(CHOSEN) ? choosing : describing).add(mention.object().text());
        });
    judge();
  }

  private void judge() {
    describing.removeAll(choosing);
    if (!choosing.isEmpty() && !describing.isEmpty()) {
      throw new LoadException(
          "%s gives %s its class, and what %s says of it would be lost, since a record is made of one file; join the files, or if that is meant, make them two sources"
              .formatted(
                  choosing.first(),
                  Printable.line(Printable.shorten(subject, 200)),
                  describing.first()));
    }
    choosing.clear();
    describing.clear();
  }

  @Override
  public void close() throws IOException {
    mentions.close();
  }
}
