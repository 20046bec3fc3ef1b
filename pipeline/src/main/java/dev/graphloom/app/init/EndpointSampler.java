package dev.graphloom.app.init;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.ChangeLogs;
import dev.graphloom.internal.read.PolledParts;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.source.rdf.RdfFormat;
import java.util.ArrayList;
import java.util.List;

/** Samples each class of a SPARQL endpoint, by queries that ask only for its first subjects. */
final class EndpointSampler implements Sampler {
  /** A record for each class, whose {@code subjects} are "named", "blank" or both. */
  private static final String CLASSES =
      """
      SELECT DISTINCT ?s ?p ?o { ?x a ?s FILTER(isIRI(?s))
        BIND(<urn:graphloom/subjects> AS ?p) BIND(IF(isBlank(?x), "blank", "named") AS ?o) }
      ORDER BY ?s LIMIT %s"""
          .formatted(2 * RdfFormat.MOST_CLASSES);

  @Override
  public boolean takes(String argument, Draft.Options options) {
    return WebAddress.is(argument)
        && options.format() == null
        && WebAddress.bare(argument).matches("(?i).*//.*/(sparql|query)/?");
  }

  @Override
  public List<Sampled> sample(List<String> arguments, Draft.Options options, Preamble preamble) {
    List<Sampled> sources = new ArrayList<>();
    for (String address : arguments.stream().distinct().toList()) {
      Service endpoint = new Service(address, options, preamble);
      String url = endpoint.base + endpoint.path + endpoint.query.ofEndpoint(preamble);
      String label = endpoint.configured ? Api.DEFAULT_LABEL : null;
      Struct where = Yaml.texts("endpoint_url", url, "conn_proxy", label);
      if (endpoint.configured) {
        preamble.note("For the endpoint, " + Service.LOGIN);
      }
      Sample classes =
          read(endpoint, where, CLASSES, new Sample(RdfFormat.MOST_CLASSES, 1 << 20, 0));
      classes.records().forEach(found -> sources.add(source(endpoint, where, found)));
    }
    return sources;
  }

  private static Sampled source(Service endpoint, Struct where, Struct found) {
    String iri = found.get("_uri").asText();
    // The compiler refuses a class that could end an IRI in a query.
    Struct keys = where.toBuilder().put(FileOptions.RDF_CLASS, Value.of(iri)).build();
    String named = "?s a <" + iri + "> FILTER(isIRI(?s))";
    // One more than the sample takes shows whether that is all.
    String first =
        "SELECT ?s ?p ?o { { SELECT DISTINCT ?s { %s } ORDER BY ?s LIMIT %s } ?s ?p ?o }"
            .formatted(named, endpoint.records + 1);
    Sample sample = read(endpoint, keys, first, endpoint.newSample());
    String name = found.get("_key").asText();
    String evidence = sample.describe() + " of the class " + name;
    if (Column.items(found.get("subjects")).contains(Value.of("blank"))) {
      keys = asking(keys, "SELECT ?s ?p ?o { " + named + " ?s ?p ?o }");
      evidence += "; not loaded: its blank nodes, which an endpoint names anew in each answer";
    }
    return Sampled.of(name, keys, sample, false, evidence);
  }

  private static Struct asking(Struct keys, String query) {
    return keys.toBuilder().put("sparql_query", Value.of(query)).build();
  }

  private static Sample read(Service endpoint, Struct keys, String query, Sample sample) {
    Resource resource = endpoint.compile(asking(keys, query));
    try {
      PolledParts.forEach(
          List.of(new ChangeLogs.Followed(resource, resource.connectors().get(0))),
          "",
          Limits.DEFAULT,
          endpoint.environment,
          part -> sample.read(part::read));
      return sample;
    } catch (LoadException e) {
      throw endpoint.explain(e);
    }
  }
}
