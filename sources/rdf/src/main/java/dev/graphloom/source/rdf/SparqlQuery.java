package dev.graphloom.source.rdf;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.plan.Sparql;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The distinct triples that a connector asks for, to be counted and paged.
 *
 * @param prologue the declarations of prefixes
 * @param dataset the {@code FROM} clauses, which only the outermost query may have
 */
record SparqlQuery(String prologue, String dataset, String pattern) {
  /** Comments, strings and IRIs, in which a keyword is none; then words and braces. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "#[^\\n\\r]*+|\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|<[^<>\\s]*+>|[^\\s#\"'<{}()*]++|[{}]");

  static SparqlQuery of(Sparql connector) {
    String own = connector.query();
    if (own != null) {
      return around(own, connector.describe());
    }
    String triples = "?s a <" + connector.rdfClass() + "> . ?s ?p ?o";
    return new SparqlQuery(
        "",
        "",
        connector.graph() == null
            ? triples
            : "GRAPH <" + connector.graph() + "> { " + triples + " }");
  }

  /** A user's query becomes a subquery, so its own order and limit keep their meaning. */
  private static SparqlQuery around(String query, String what) {
    List<MatchResult> head =
        TOKEN
            .matcher(query)
            .results()
            .filter(token -> !token.group().startsWith("#"))
            .takeWhile(token -> !token.group().equals("{"))
            .toList();
    int select =
        start(head, "SELECT")
            .orElseThrow(
                () -> new LoadException(what + ": `sparql_query` must be a SELECT of ?s ?p ?o"));
    int from = start(head, "FROM").orElse(select);
    int rest =
        from == select ? select : start(head, "WHERE").orElse(head.get(head.size() - 1).end());
    return new SparqlQuery(
        query.substring(0, select),
        query.substring(from, rest),
        "{ " + query.substring(select, from) + query.substring(rest) + "\n}");
  }

  private static OptionalInt start(List<MatchResult> tokens, String keyword) {
    return tokens.stream()
        .filter(token -> token.group().equalsIgnoreCase(keyword))
        .mapToInt(MatchResult::start)
        .findFirst();
  }

  String count() {
    return prologue
        + "SELECT (COUNT(*) AS ?n) "
        + dataset
        + "\nWHERE { SELECT DISTINCT ?s ?p ?o WHERE { "
        + pattern
        + " } }";
  }

  /** Those of the first subjects alone, which costs a large endpoint little. */
  static String someClasses(Sparql connector) {
    String typed = "?s a ?o";
    return "SELECT DISTINCT ?o WHERE { SELECT ?o WHERE { "
        + (connector.graph() == null
            ? typed
            : "GRAPH <" + connector.graph() + "> { " + typed + " }")
        + " } LIMIT 100000 }";
  }

  String blankObjects() {
    return prologue
        + "SELECT DISTINCT ?s ?p ?o "
        + dataset
        + "\nWHERE { "
        + pattern
        + " FILTER(isBlank(?o) && !isBlank(?s)) }";
  }

  /** Literals can be equal and spelled otherwise, or have no order, so their parts settle it. */
  String page(long offset, long size) {
    return prologue
        + "SELECT DISTINCT ?s ?p ?o "
        + dataset
        + "\nWHERE { "
        + pattern
        + " }\nORDER BY ?s ?p isLiteral(?o) STR(?o) DATATYPE(?o) LANG(?o) ?o LIMIT "
        + size
        + " OFFSET "
        + offset;
  }
}
