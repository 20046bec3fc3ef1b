package dev.graphloom.internal.compile;

import dev.graphloom.internal.diagnostic.Code;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.manifest.Fields;
import dev.graphloom.internal.manifest.Node;
import dev.graphloom.internal.plan.Condition;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Expectation;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.Steps;
import dev.graphloom.internal.plan.Versioning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compiles the resources of {@code ingestion_model}, and binds them to their connectors. */
final class ResourceCompiler {
  private static final Set<String> CASTS =
      Set.of("int", "float", "str", "bool", "list", "dict", "tuple", "set", "bytes");

  private final Context context;
  private final Fields ingestion;
  private final StepCompiler steps;

  ResourceCompiler(Context context, Fields ingestion) {
    this.context = context;
    this.ingestion = ingestion;
    this.steps =
        new StepCompiler(
            context,
            new CallCompiler(context, ingestion),
            ingestion.choice("endpoints_on_ambiguous", Step.Ambiguity.ALL));
  }

  List<Resource> compile(@Nullable Node bindings) {
    Map<String, Fields> declared = new LinkedHashMap<>();
    boolean allNamed = ingestion.has(ingestion.require("resources"));
    for (Fields resource : ingestion.sections("resources", Sections.RESOURCE)) {
      String name = resource.text(resource.require("name"));
      allNamed &= name != null;
      if (name != null && declared.putIfAbsent(name, resource) != null) {
        context
            .problems()
            .report(
                Code.DUPLICATE_NAME,
                resource.span("name"),
                "two resources are named `" + name + "`");
      }
    }
    long errorsBefore = context.problems().errorCount();
    boolean binds = bindings != null && allNamed;
    Map<String, List<Connector>> connectors =
        bindings != null && binds
            ? BindingsCompiler.compile(
                bindings, List.copyOf(declared.keySet()), context.params(), context.problems())
            : Map.of();
    boolean bindingsSound = binds && context.problems().errorCount() == errorsBefore;
    List<Resource> resources = new ArrayList<>();
    declared.forEach(
        (name, resource) -> {
          List<Connector> bound = connectors.getOrDefault(name, List.of());
          // One whose connectors are all switched off by `when` is bound, and reads nothing.
          if (bindingsSound && !connectors.containsKey(name)) {
            context
                .problems()
                .report(
                    Code.UNBOUND_RESOURCE,
                    resource.span("name"),
                    "no connector feeds the resource `" + name + "`",
                    "add a connector with `resource_name: " + name + "` under `bindings`");
          }
          resources.add(resource(resources.size(), name, resource, bound));
        });
    resources.forEach(resource -> BindingsChanges.requireKey(resource, context.problems()));
    return List.copyOf(resources);
  }

  private Resource resource(int index, String name, Fields resource, List<Connector> connectors) {
    if (!resource.items("extra_weights").isEmpty()) {
      resource.refuse("extra_weights", "reading edge weights back from the store");
    }
    Steps pipeline =
        ImplicitVertices.addTo(steps.compile(resource, "", List.of()), context.schema());
    Condition where = context.condition(resource, "where", true);
    Map<String, String> casts = casts(resource);
    List<Integer> inferred = inferred(resource, pipeline);
    Set<String> fields = new TreeSet<>(casts.keySet());
    Versioning versions = versions(resource);
    fields.addAll(versions.fields());
    fields.addAll(where.fields());
    fields.addAll(FieldUse.everyName(pipeline, inferred, context.schema()));
    if (!connectors.isEmpty() && connectors.stream().allMatch(ResourceCompiler::readsXml)) {
      // The reader gives an element of plain text the default of an attribute that is asked for.
      pipeline
          .levels()
          .flatMap(level -> FieldUse.nested(level).keySet().stream())
          .forEach(
              path -> {
                fields.addAll(path.subList(1, path.size()));
                path.subList(0, path.size() - 1)
                    .forEach(owner -> fields.add(Resource.inside(owner)));
              });
      pipeline
          .levels()
          .flatMap(level -> level.descends().stream())
          .flatMap(descend -> descend.keys().stream())
          .forEach(owner -> fields.add(Resource.inside(owner)));
    }
    return new Resource(
        index,
        name,
        pipeline,
        inferred,
        versions,
        where,
        resource.count("max_rows", Long.MAX_VALUE),
        resource.flag("drop_trivial_input_fields", false),
        casts,
        resource.flag("fail_fast", false),
        onFailedCall(resource),
        PropertyCompiler.spelling(resource),
        Objects.requireNonNullElse(BindingsFiles.encoding(resource), "UTF-8"),
        connectors,
        List.copyOf(fields),
        resource.span("name"));
  }

  private static boolean readsXml(Connector connector) {
    return connector instanceof Connector.FileSet files
        && Set.copyOf(files.formats()).equals(Set.of("xml"));
  }

  private static Resource.FailedCall onFailedCall(Fields resource) {
    if (!resource.has("tolerate_transform_errors")) {
      return Resource.FailedCall.TOLERATE_FEW;
    }
    return resource.flag("tolerate_transform_errors", true)
        ? Resource.FailedCall.TOLERATE
        : Resource.FailedCall.REJECT;
  }

  private Versioning versions(Fields resource) {
    Versioning versions =
        new Versioning(
            resource.texts("record_key"),
            resource.text("latest_by"),
            resource.has("deleted_when") ? context.condition(resource, "deleted_when", true) : null,
            resource.choice("envelope", "none").equals("debezium"));
    for (String key : List.of("latest_by", "deleted_when")) {
      if (resource.has(key) && !versions.isKeyed() && !resource.isDamaged("record_key")) {
        context
            .problems()
            .report(
                Code.MISSING_KEY,
                resource.keySpan(key),
                "`" + key + "` chooses among the records of one key, and there is no `record_key`",
                "add `record_key` with the fields that identify a record");
      }
    }
    return versions;
  }

  private Map<String, String> casts(Fields resource) {
    Map<String, String> casts = new LinkedHashMap<>();
    resource
        .textMap("types")
        .forEach(
            (field, written) -> {
              String type = written.replaceFirst("^builtins\\.", "");
              if (CASTS.contains(type)) {
                casts.put(field, type);
              } else {
                context
                    .problems()
                    .report(
                        Code.IGNORED,
                        resource.keySpan("types"),
                        "`"
                            + written
                            + "` is not a type that `types` knows, so `"
                            + field
                            + "` stays as it is",
                        "the closest type is `" + Nearest.to(type, CASTS).orElseThrow() + "`");
              }
            });
    return Collections.unmodifiableMap(casts);
  }

  private List<Integer> inferred(Fields resource, Steps pipeline) {
    List<EdgeType> only = selected(resource, "infer_edge_only");
    List<EdgeType> except = selected(resource, "infer_edge_except");
    if (!only.isEmpty() && !except.isEmpty()) {
      resource.oneOf("infer_edge_only", "infer_edge_except");
    }
    if (!resource.flag("infer_edges", true)) {
      return List.of();
    }
    Schema schema = context.schema();
    return schema.edges().stream()
        .filter(edge -> edge.chain() == null && !except.contains(edge))
        .filter(
            edge -> {
              int source = schema.vertex(edge.source()).index();
              int target = schema.vertex(edge.target()).index();
              boolean allowed =
                  only.isEmpty()
                      ? pipeline.levels().noneMatch(level -> hasStep(level, source, target))
                      : only.contains(edge);
              return allowed && Reach.makes(pipeline, source) && Reach.makes(pipeline, target);
            })
        .map(EdgeType::index)
        .toList();
  }

  private static boolean hasStep(Steps level, int source, int target) {
    return level.pairs().stream()
            .anyMatch(step -> step.source().type() == source && step.target().type() == target)
        || level.connects().stream()
            .anyMatch(step -> step.source().mayBe(source) && step.target().mayBe(target));
  }

  private List<EdgeType> selected(Fields resource, String key) {
    List<EdgeType> selected = new ArrayList<>();
    for (Node node : resource.items(key)) {
      Expectation.Selector selector = context.selector(node);
      if (selector != null) {
        selected.addAll(context.edges(selector, node.span()));
      }
    }
    return selected;
  }
}
