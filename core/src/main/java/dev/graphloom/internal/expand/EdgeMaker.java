package dev.graphloom.internal.expand;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.ValueType;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.Table.Index;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every kind of edge step shares: admission by the schema, properties, and ends. */
final class EdgeMaker {
  private final Schema schema;
  private final PropertyValues values;

  /** By source type, then target type. */
  private final List<List<List<EdgeType>>> declared;

  EdgeMaker(Schema schema, PropertyValues values) {
    this.schema = schema;
    this.values = values;
    this.declared =
        schema.vertices().stream()
            .map(
                source ->
                    schema.vertices().stream()
                        .map(
                            target ->
                                schema.edges().stream()
                                    .filter(
                                        edge ->
                                            edge.source().equals(source.name())
                                                && edge.target().equals(target.name()))
                                    .toList())
                        .toList())
            .toList();
  }

  List<EdgeType> declared(VertexType source, VertexType target) {
    return declared.get(source.index()).get(target.index());
  }

  @Nullable EdgeType admitting(VertexType source, @Nullable String relation, VertexType target) {
    return Schema.admitting(declared(source, target), relation);
  }

  /** Undeclared relations share one line of the ledger, since the data can name any number. */
  Subject subject(VertexType source, @Nullable String relation, VertexType target) {
    EdgeType type = admitting(source, relation, target);
    return Subject.edge(source.name(), type == null ? null : type.relation(), target.name());
  }

  /** What a relation field says; null if it is empty. */
  static @Nullable String relation(Step.Relation relation, Value field) {
    if (field instanceof Struct || field instanceof Value.Items) {
      throw Rejection.of(
          "conversion",
          "`" + relation.field() + "` names a relation, and cannot be " + Values.kind(field));
    }
    return field.isBlank() ? null : relation.map().getOrDefault(field.asText(), field.asText());
  }

  /** What the key of a location says; null at the top level. */
  static @Nullable String relation(Step.Relation relation, Location location) {
    String key = location.nearestKey();
    if (key == null || key.isEmpty()) {
      return null;
    }
    String name = key.replace('-', '_');
    return relation.map().getOrDefault(key, relation.map().getOrDefault(name, name));
  }

  /**
   * The edge with its properties.
   *
   * @param added names that the step adds to the declared ones
   * @param fields gives the value for a property's name
   */
  MadeEdge.Variant variant(
      EdgeType type,
      @Nullable String relation,
      Collection<String> added,
      Function<String, Value> fields,
      Expansion out) {
    if (relation != null && type.relation() == null) {
      values.store.name(relation);
    }
    if (type.properties().isEmpty() && added.isEmpty()) {
      return new MadeEdge.Variant(type, relation, Struct.EMPTY);
    }
    List<Property> declaredProperties = type.properties();
    if (!added.isEmpty()) {
      declaredProperties = new ArrayList<>(declaredProperties);
      for (String name : added) {
        if (type.property(name) == null) {
          declaredProperties.add(Property.plain(name, type.span()));
        }
      }
    }
    @Nullable Value[] taken = new Value[declaredProperties.size()];
    for (int i = 0; i < taken.length; i++) {
      Property property = declaredProperties.get(i);
      Value value =
          property.parts().isEmpty()
              ? fields.apply(property.name())
              : Gathering.of(property.parts(), fields);
      taken[i] = value.isNull() ? null : value;
    }
    Subject subject = Subject.edge(type.source(), relation, type.target());
    PropertyValues.Owner owner =
        new PropertyValues.Owner(
            subject, declaredProperties, List.of(), type.objects(), type.span());
    Consumer<Leftover> reject =
        leftover -> {
          throw leftover.rejection(subject);
        };
    Struct properties = complete(type, subject, values.of(owner, taken, Struct.EMPTY, reject));
    properties = values.storable(owner, properties, out);
    for (Index index : type.indexes()) {
      if (index.hasKeys()) {
        values.store.checkIndexKey(index.fields(), properties);
      }
    }
    return new MadeEdge.Variant(type, relation, properties);
  }

  /** Fills the defaults that merging needs beforehand, and insists on what is required. */
  private static Struct complete(EdgeType type, Subject subject, Struct given) {
    Struct.Builder completed = null;
    for (int i = 0; i < type.properties().size(); i++) {
      Property property = type.properties().get(i);
      String name = property.name();
      boolean counts = property.merge() == MergeRule.COUNT;
      if (property.fallback().isNull()) {
        if (property.required() && given.get(name).isBlank()) {
          throw PropertyValues.missing(subject, property);
        }
      } else if (!given.has(name) && (counts || tellsApart(type, name))) {
        completed = completed == null ? given.toBuilder() : completed;
        completed.put(name, counts ? Value.of(1) : property.fallback());
      }
    }
    return completed == null ? given : completed.build();
  }

  /** Whether edges that differ in the property are different edges. */
  private static boolean tellsApart(EdgeType type, String property) {
    for (int i = 0; i < type.identities().size(); i++) {
      if (type.identities().get(i).contains(property)) {
        return true;
      }
    }
    return type.identities().isEmpty();
  }

  /** A vertex of the record as an end, found by one of its keys; null if it lacks that key. */
  MadeEdge.@Nullable End end(Occurrence vertex, int key) {
    if (vertex.skipped == Skip.FILTERED || key < 0) {
      return null;
    }
    if (key == VertexType.PRIMARY && !vertex.lookupOnly) {
      return vertex.skipped == null ? new MadeEdge.Local(vertex) : null;
    }
    MadeEdge.Wanted wanted = wanted(vertex.type(), key, vertex.atLocation);
    return wanted == null ? null : new MadeEdge.Reference(List.of(wanted));
  }

  static Skip whyNoEnd(Occurrence vertex) {
    return vertex.skipped == Skip.FILTERED ? Skip.END_FILTERED : Skip.END_WITHOUT_KEY;
  }

  /** A reference, converted as the key that it refers to is; null if it is incomplete. */
  MadeEdge.@Nullable Wanted reference(Step.Candidate candidate, List<Value> given) {
    VertexType type = schema.vertex(candidate.type());
    List<String> fields = type.keyFields(candidate.key());
    if (fields.size() == 1) {
      return wanted(
          type,
          candidate.key(),
          Struct.of(fields.get(0), convert(type, fields.get(0), given.get(0))));
    }
    Struct.Builder converted = Struct.builder();
    for (int i = 0; i < fields.size(); i++) {
      converted.put(fields.get(i), convert(type, fields.get(i), given.get(i)));
    }
    return wanted(type, candidate.key(), converted.build());
  }

  private Value convert(VertexType type, String field, Value given) {
    return values.convert(Subject.vertex(type.name()), requireNonNull(type.property(field)), given);
  }

  private MadeEdge.@Nullable Wanted wanted(VertexType type, int key, Struct properties) {
    Struct found = Keys.of(type.keyFields(key), properties);
    if (found == null) {
      return null;
    }
    Keys.check(Subject.vertex(type.name()), found);
    Value[] stored = new Value[found.size()];
    boolean changed = false;
    for (int i = 0; i < stored.length; i++) {
      boolean typed = requireNonNull(type.property(found.name(i))).type() != ValueType.ANY;
      stored[i] =
          values.store.hold(
              found.value(i),
              typed,
              typed
                  ? lost -> {}
                  : lost -> {
                    throw PropertyValues.inexactKey(lost);
                  });
      changed |= !stored[i].equals(found.value(i));
    }
    return new MadeEdge.Wanted(type, key, changed ? found.withValues(stored) : found);
  }

  void add(MadeEdge edge, Expansion out) {
    admit(edge.source(), edge.policy());
    admit(edge.target(), edge.policy());
    out.edges().add(edge);
  }

  private void admit(MadeEdge.End end, MadeEdge.Policy policy) {
    if (end instanceof MadeEdge.Local local) {
      local.vertex().awaited = local.vertex().isProvisional();
    } else if (policy.missing() == Step.Missing.CREATE) {
      MadeEdge.Wanted key = ((MadeEdge.Reference) end).keys().get(0);
      values.store.checkIndexKey(key.type().keyFields(key.key()), key.values());
    }
  }

  static String describe(Object source, @Nullable String relation, Object target) {
    return source
        + (relation == null ? " -> " : " -" + Printable.shorten(relation, 80) + "-> ")
        + target;
  }
}
