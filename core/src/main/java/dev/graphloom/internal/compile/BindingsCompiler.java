package dev.graphloom.internal.compile;

import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Diagnostics;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.Span;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.manifest.Section;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.Connector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code bindings}: which connectors there are, and which resources each one feeds. */
final class BindingsCompiler {
  private static final Section BINDINGS = Grammar.section("bindings");
  private static final Section RESOURCE_CONNECTOR = Grammar.section("resource_connector");
  private static final Section CONNECTOR_CONNECTION = Grammar.section("connector_connection");
  private static final Section STAGING_PROXY = Grammar.section("staging_proxy");
  private static final Section SHARED = Grammar.section("connector");
  private static final Section TEMPLATE = Grammar.section("connector_template");

  /** The keys of a template that a connector adds to rather than replaces. */
  private static final List<String> MERGED = BindingsApi.API.keysOfShape("{any}");

  private static final List<Connector> PLACEHOLDER = List.of(BindingsFiles.PLACEHOLDER);

  private final Fields bindings;
  private final List<String> resourceNames;
  private final Params params;
  private final Diagnostics problems;
  private final Map<String, Node.Mapping> templates = new LinkedHashMap<>();
  private final Map<String, String> labels = new HashMap<>();

  /** One entry may give several connectors, or none if its {@code when} fails. */
  private final Map<String, List<Connector>> named = new LinkedHashMap<>();

  private final Map<String, List<Connector>> bound = new LinkedHashMap<>();

  private final IdentityHashMap<List<Connector>, Span> unbound = new IdentityHashMap<>();

  private BindingsCompiler(
      Node bindings, List<String> resourceNames, Params params, Diagnostics problems) {
    this.bindings = Fields.of(bindings, BINDINGS, problems);
    this.resourceNames = resourceNames;
    this.params = params;
    this.problems = problems;
  }

  /** Each bound resource's connectors. A connector with errors still binds its resource. */
  static Map<String, List<Connector>> compile(
      Node bindings, List<String> resourceNames, Params params, Diagnostics problems) {
    return new BindingsCompiler(bindings, resourceNames, params, problems).compile();
  }

  private Map<String, List<Connector>> compile() {
    bindings.items("connector_templates").forEach(this::template);
    List<Fields> connections = bindings.sections("connector_connection", CONNECTOR_CONNECTION);
    for (Fields entry : connections) {
      labels.put(
          entry.text(entry.require("connector"), ""), entry.text(entry.require("conn_proxy"), ""));
    }
    bindings.items("connectors").forEach(this::connector);
    connections.forEach(this::referredTo);
    for (Fields entry : bindings.sections("resource_connector", RESOURCE_CONNECTOR)) {
      List<Connector> connector = referredTo(entry);
      unbound.remove(connector);
      entry.scalars(entry.require("resource")).forEach(resource -> bind(resource, connector));
    }
    // An error may be why a connector is not bound.
    if (!problems.hasErrors()) {
      unbound
          .values()
          .forEach(
              span ->
                  problems.report(
                      Code.IGNORED,
                      span,
                      "this connector feeds no resource, so it is not read",
                      "give it a `resource_name`"));
    }
    if (!bindings.sections("staging_proxy", STAGING_PROXY).isEmpty()) {
      problems.report(
          Code.IGNORED,
          bindings.keySpan("staging_proxy"),
          "`staging_proxy` changes nothing",
          "a bulk load stages its files in the run folder");
    }
    bound.replaceAll((resource, connectors) -> connectors.stream().distinct().toList());

    return bound;
  }

  private void template(Node node) {
    // Its other keys are checked in each connector that starts from it, where their kind is known.
    Fields template = pick(node, TEMPLATE, List.of("name"));
    Node.Scalar name = template.scalar(template.require("name"));
    if (name != null
        && node instanceof Node.Mapping mapping
        && templates.put(name.text(), mapping.without(List.of("name"))) != null) {
      problems.report(
          Code.DUPLICATE_NAME, name.span(), "two templates are named `" + name.text() + "`");
    }
  }

  private void connector(Node node) {
    Node merged = withTemplate(node);
    Fields shared = pick(merged, BindingsFiles.FILE, SHARED.keys());
    Node.Scalar name = shared.scalar("name");
    List<Connector> connector =
        merged instanceof Node.Mapping mapping ? ofItsKind(mapping, name) : PLACEHOLDER;
    Node.Scalar when = shared.scalar("when");
    if (when != null && !params.satisfy(when)) {
      connector = List.of();
    }
    if (name != null && named.put(name.text(), connector) != null) {
      problems.report(
          Code.DUPLICATE_NAME, name.span(), "two connectors are named `" + name.text() + "`");
    }
    if (!shared.has("resource_name") && !connector.isEmpty()) {
      unbound.put(connector, node.span());
    }
    for (Node.Scalar resource : shared.scalars("resource_name")) {
      bind(resource, connector);
    }
  }

  private Node withTemplate(Node node) {
    if (!(node instanceof Node.Mapping mapping)) {
      return node;
    }
    Node.Scalar base = pick(node, BindingsFiles.FILE, List.of("base")).scalar("base");
    if (base == null) {
      return node;
    }
    Node.Mapping template = templates.get(base.text());
    if (template == null) {
      problems.unknown(
          Code.UNKNOWN_CONNECTOR, base.span(), "template", base.text(), templates.keySet());
      return node;
    }
    List<Node.Pair> pairs = new ArrayList<>();
    for (Node.Pair pair : mapping.over(template).pairs()) {
      Node.Pair inherited = template.find(pair.key().text());
      pairs.add(
          MERGED.contains(pair.key().text())
                  && pair.value() instanceof Node.Mapping own
                  && inherited != null
                  && inherited.value() instanceof Node.Mapping defaults
              ? new Node.Pair(pair.key(), own.over(defaults))
              : pair);
    }
    return new Node.Mapping(pairs, mapping.span());
  }

  private List<Connector> ofItsKind(Node.Mapping mapping, Node.@Nullable Scalar name) {
    if (mapping.find("source") != null) {
      Fields plugin = Fields.of(mapping, BindingsPlugins.PLUGIN, problems);
      return List.of(
          BindingsPlugins.compile(plugin, params, fallback -> label(plugin, name, fallback)));
    }
    if (Stream.of("topics", "topic", "group_id").anyMatch(key -> mapping.find(key) != null)) {
      Fields kafka = Fields.of(mapping, BindingsKafka.KAFKA, problems);
      return BindingsKafka.compile(kafka, params, label(kafka, name, Connector.Topic.SOURCE));
    }
    if (BindingsRdf.recognizes(mapping)) {
      Fields rdf = Fields.of(mapping, BindingsRdf.RDF, problems);
      return List.of(BindingsRdf.compile(rdf, params, ownLabel(rdf, name, "")));
    }
    boolean labelled =
        mapping.find("conn_proxy") != null || (name != null && labels.containsKey(name.text()));
    if (BindingsApi.recognizes(mapping, labelled, bindings.has("conn_proxy"))) {
      Fields api = Fields.of(mapping, BindingsApi.API, problems);
      return List.of(BindingsApi.compile(api, params, label(api, name, Api.DEFAULT_LABEL)));
    }
    if (keysIn(mapping, BindingsTables.TABLE) <= keysIn(mapping, BindingsFiles.FILE)) {
      return List.of(
          BindingsFiles.compile(Fields.of(mapping, BindingsFiles.FILE, problems), params));
    }
    Fields table = Fields.of(mapping, BindingsTables.TABLE, problems);
    return List.of(
        new BindingsTables(table, params)
            .compile(label(table, name, Connector.Connection.DEFAULT_LABEL)));
  }

  private String label(Fields connector, Node.@Nullable Scalar name, String fallback) {
    return ownLabel(connector, name, bindings.text("conn_proxy", fallback));
  }

  private String ownLabel(Fields connector, Node.@Nullable Scalar name, String fallback) {
    String label = connector.text("conn_proxy", fallback);
    return name == null ? label : labels.getOrDefault(name.text(), label);
  }

  private static long keysIn(Node.Mapping mapping, Section kind) {
    return kind.keys().stream().filter(key -> mapping.find(key) != null).count();
  }

  /** Reads some keys of a mapping and passes over the others. */
  private Fields pick(Node node, Section section, Collection<String> keys) {
    Node picked =
        node instanceof Node.Mapping mapping
            ? new Node.Mapping(
                keys.stream().flatMap(key -> Stream.ofNullable(mapping.find(key))).toList(),
                node.span())
            : node;
    return Fields.of(picked, section, problems);
  }

  private List<Connector> referredTo(Fields entry) {
    Node.Scalar name = entry.scalar(entry.require("connector"));
    if (name == null) {
      return PLACEHOLDER;
    }
    if (!named.containsKey(name.text())) {
      problems.unknown(
          Code.UNKNOWN_CONNECTOR, name.span(), "connector", name.text(), named.keySet());
    }
    return named.getOrDefault(name.text(), PLACEHOLDER);
  }

  private void bind(Node.Scalar resource, List<Connector> connectors) {
    String name = resource.text();
    if (!resourceNames.contains(name)) {
      problems.unknown(Code.UNKNOWN_RESOURCE, resource.span(), "resource", name, resourceNames);
      // One typo is one error: the resource that was meant is not also reported as unbound.
      name = Nearest.to(name, resourceNames).orElse(name);
    }
    bound.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(connectors);
  }
}
