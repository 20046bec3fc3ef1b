package dev.graphloom.internal.compile;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.manifest.Tree;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Guarded;
import dev.graphloom.internal.plan.Sparql;

/** Reads an RDF connector, which is either files or a SPARQL endpoint. */
final class BindingsRdf {
  static final Section RDF = Grammar.section("rdf_connector");
  private static final Section OWN = Grammar.section("rdf_keys");
  private static final long PAGE_SIZE = 50_000;

  private BindingsRdf() {}

  static boolean recognizes(Node.Mapping connector) {
    return OWN.keys().stream().anyMatch(key -> connector.find(key) != null);
  }

  /** The label is the connector's own, or empty: one for all would send others' passwords here. */
  static Connector compile(Fields rdf, Params params, String label) {
    String place = rdf.oneOf("rdf_file", "path", "endpoint_url");
    rdf.oneOf("rdf_file", "sparql_query");
    rdf.oneOf("path", "sparql_query");
    if (!rdf.has("sparql_query")) {
      rdf.require("rdf_class");
    }
    if (!rdf.has(place) && !rdf.isDamaged("rdf_file") && !rdf.isDamaged("endpoint_url")) {
      rdf.problems()
          .report(
              Code.MISSING_KEY, rdf.span(), "an RDF connector needs `rdf_file` or `endpoint_url`");
    }
    String rdfClass = iri(rdf, "rdf_class", params);
    String graph = iri(rdf, "graph_uri", params);
    Node.Scalar endpoint = rdf.scalar("endpoint_url");
    if (endpoint == null) {
      return files(rdf, place, params, rdfClass, graph);
    }
    Guarded address = params.guarded(endpoint, text -> text);
    if (!address.shown().matches("(?i)https?://[^/?#@]+([/?#].*)?|\\$\\{.*|0")) {
      rdf.problems()
          .report(
              Code.BAD_VALUE,
              endpoint.span(),
              "`endpoint_url` is an http or https address without a password",
              "a `conn_proxy` names the environment variables that hold credentials");
    }
    return new Sparql(
        label,
        address,
        rdfClass,
        graph.isEmpty() ? null : graph,
        rdf.text("sparql_query"),
        BindingsApi.pageSize(rdf, PAGE_SIZE),
        BindingsApi.transport(rdf));
  }

  /** A file connector, whose format is told the class. */
  private static Connector files(
      Fields rdf, String pathKey, Params params, String rdfClass, String graph) {
    Tree options = new Tree(rdf.span()).put(FileOptions.RDF_CLASS, Value.of(rdfClass));
    if (!graph.isEmpty()) {
      options.put(FileOptions.RDF_GRAPH, Value.of(graph));
    }
    Tree file =
        new Tree(rdf.span())
            .putAll(rdf.sharedWith(BindingsFiles.FILE, "path"))
            .put("options", options.node());
    Node path = rdf.node(pathKey);
    if (path != null) {
      file.put("path", path);
    }
    return BindingsFiles.compile(
        Fields.of(file.node(), BindingsFiles.FILE, rdf.problems()), params);
  }

  /** Empty if it is absent. What could end an IRI in a query is refused. */
  private static String iri(Fields rdf, String key, Params params) {
    Node.Scalar written = rdf.scalar(key);
    if (written == null) {
      return "";
    }
    String iri = params.fill(written, text -> text).replaceFirst("^<(.*)>$", "$1");
    boolean whole = iri.contains(":") || Params.REFERENCE.matcher(written.text()).find();
    if (!whole || !iri.matches("[^\\x00-\\x20<>\"{}|^`\\\\]+")) {
      rdf.problems()
          .report(
              Code.BAD_VALUE,
              written.span(),
              "`" + key + "` is a whole IRI, as in http://schema.org/Person");
    }
    return iri;
  }
}
