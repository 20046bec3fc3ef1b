package dev.graphloom.app.explain;

import dev.graphloom.app.describe.Outline;
import dev.graphloom.app.describe.Phrases;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.Expansion;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.expand.Remark;
import dev.graphloom.internal.expand.Skip;
import dev.graphloom.internal.expand.Trace;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Subject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one record makes, by which line of the manifest, and what it does not make and why. */
public final class RecordExplanation implements Explanation {
  private final Read read;
  private final boolean sharesLine;
  private final List<Item> vertices = new ArrayList<>();
  private final List<Item> edges = new ArrayList<>();
  private final List<Item> notMade = new ArrayList<>();
  private final List<Item> notes = new ArrayList<>();

  private RecordExplanation(RecordChoice.Chosen chosen, Input input) {
    this.read = chosen.read();
    this.sharesLine = chosen.sharesLine();
    if (read.expansion() != null) {
      explain(input);
    }
  }

  /** Explains the record at {@code FILE:LINE}, once for each resource that reads the file. */
  public static List<Explanation> of(String choice, Input input) {
    return RecordChoice.of(choice, input).stream()
        .<Explanation>map(chosen -> new RecordExplanation(chosen, input))
        .toList();
  }

  private void explain(Input input) {
    Schema schema = input.plan().schema();
    Resource resource = input.plan().resource(read.place().resource()).orElseThrow();
    Trace trace = new Trace();
    Expansion expansion = input.expander(resource).expand(read.record(), trace).orElseThrow();
    Resolver resolver = new Resolver(input, read.place(), expansion);
    expansion.vertices().forEach(vertex -> vertex(vertex, resolver));
    for (MadeEdge edge : expansion.edges()) {
      boolean inferred =
          resource.inferred().stream()
              .map(schema.edges()::get)
              .anyMatch(type -> type.span().equals(edge.span()));
      for (Item item : resolver.resolve(edge)) {
        (item.element() == null ? notMade : edges)
            .add(
                inferred
                    ? new Item(
                        item.what() + ", inferred", item.element(), item.span(), item.details())
                    : item);
      }
    }
    expansion.remarks().forEach(remark -> remark(remark, schema, resource));
    notMade.addAll(Omissions.of(input.plan(), resource, trace, expansion));
    for (EdgeType edge : schema.edges()) {
      if (!edge.identities().isEmpty() && isRepeated(edge, expansion)) {
        notes.add(
            Item.of(
                "edge " + Phrases.edge(edge),
                edge.span(),
                "repeats merge: there is " + Phrases.identities(edge)));
      }
      if (edge.chain() != null && trace.types().contains(edge.source())) {
        notes.add(
            Item.of(
                "edge " + Phrases.edge(edge),
                edge.span(),
                "a chain comes from all the merged vertices, not from one record"));
      }
    }
  }

  private static boolean isRepeated(EdgeType type, Expansion expansion) {
    Set<String> seen = new HashSet<>();
    return expansion.edges().stream()
        .filter(edge -> edge.variants().get(0).type().index() == type.index())
        .anyMatch(
            edge ->
                !seen.add(
                    edge.source() + " " + edge.variants().get(0).relation() + " " + edge.target()));
  }

  private void vertex(Occurrence vertex, Resolver resolver) {
    Identity identity = resolver.identity(vertex);
    String what = Values.show(identity) + Place.at(vertex.path());
    Vertex element =
        new Vertex(identity, vertex.properties().toBuilder().putAll(identity.key()).build());
    resolver
        .droppedFor(vertex)
        .ifPresentOrElse(
            first ->
                notMade.add(
                    Item.of(
                        "vertex " + what,
                        vertex.span(),
                        Skip.REPEATED_IDENTITY.cause() + ": " + first)),
            () -> vertices.add(new Item(what, element, vertex.span(), List.of())));
  }

  private void remark(Remark remark, Schema schema, Resource resource) {
    String sample = remark.sample().get();
    if (remark.metric() != Metric.SKIPPED) {
      String what =
          remark.metric() == Metric.FAILED_CALL
              ? "the call of " + remark.detail() + " failed"
              : remark.detail();
      notes.add(Item.of(what, remark.span(), sample));
    } else if (remark.subject().kind() == Subject.Kind.VERTEX) {
      VertexType type = schema.vertex(remark.subject().name());
      String rule =
          remark.detail().equals(Skip.FILTERED.cause())
              ? "it must satisfy "
                  + Phrases.list(type.filters().stream().map(Phrases::condition).toList())
              : "its " + Phrases.key(type);
      notMade.add(
          Item.of(
              "vertex " + type.name() + " " + sample,
              remark.span(),
              remark.detail() + ": " + rule));
    } else {
      notMade.add(
          Item.of("edge " + sample, remark.span(), remark.detail() + keyFields(remark, resource)));
    }
  }

  /** Where the step of a reference without a key looks for one. */
  private static String keyFields(Remark remark, Resource resource) {
    List<String> fields =
        resource
            .steps(Step.Connect.class)
            .filter(
                step ->
                    step.span().equals(remark.span())
                        && remark.detail().equals(Skip.END_WITHOUT_KEY.cause()))
            .flatMap(Step.Connect::lookedUp)
            .flatMap(candidate -> candidate.fields().stream())
            .distinct()
            .toList();
    return fields.isEmpty() ? "" : "; the step looks in `" + String.join("`, `", fields) + "`";
  }

  @Override
  public void writeTo(Outline out) {
    Place place = read.place();
    out.heading("Record " + place + ", read by resource " + place.resource());
    if (read.record() instanceof Struct fields) {
      for (int i = 0; i < fields.size(); i++) {
        out.line(1, fields.name(i) + ": " + Values.show(fields.value(i)));
      }
    } else {
      out.line(1, Values.show(read.record()));
    }
    if (!read.refusal().isEmpty()) {
      out.heading("The record " + read.refusal());
    } else if (vertices.isEmpty() && edges.isEmpty()) {
      out.heading("The record makes nothing.");
    }
    section("Vertices", vertices, out);
    section("Edges", edges, out);
    section("Not made", notMade, out);
    section("Notes", notes, out);
    if (sharesLine) {
      Place next = new Place(place.resource(), place.file(), place.line(), place.number() + 1);
      out.heading("More records start on this line; the next is " + next);
    }
  }

  private static void section(String title, List<Item> items, Outline out) {
    if (!items.isEmpty()) {
      out.heading(title);
    }
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      out.line(1, item.what(), item.span());
      Element element = item.element();
      if (element != null) {
        Struct properties = element.properties();
        for (String name : properties.names()) {
          if (!(element instanceof Vertex vertex && vertex.identity().key().has(name))) {
            out.line(2, name + " = " + Values.show(properties.get(name)));
          }
        }
      }
      // What is not made for one reason is listed together, above that reason.
      if (element != null
          || i + 1 == items.size()
          || !items.get(i + 1).details().equals(item.details())) {
        item.details().forEach(detail -> out.line(2, detail));
      }
    }
  }

  @Override
  public Struct toJson() {
    return read.place().toJson().toBuilder()
        .put("record", read.record())
        .put("refusal", read.refusal().isEmpty() ? Value.NULL : Value.of(read.refusal()))
        .put("vertices", toJson(vertices))
        .put("edges", toJson(edges))
        .put("notMade", toJson(notMade))
        .put("notes", toJson(notes))
        .build();
  }

  private static Value toJson(List<Item> items) {
    return new Value.Items(items.stream().<Value>map(Item::toJson).toList());
  }
}
