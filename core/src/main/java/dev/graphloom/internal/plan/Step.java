package dev.graphloom.internal.plan;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.diagnostic.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One instruction of a resource's pipeline. */
public sealed interface Step extends Serializable {
  Condition when();

  Span span();

  /** A computed field. */
  record Let(String name, Expression expression, Condition when, Span span) implements Step {}

  /**
   * Runs a pipeline on nested values.
   *
   * @param keys empty with {@code anyKey}, or to stay on the current value
   * @param alias the computed field that names each value
   */
  record Descend(
      List<String> keys,
      boolean anyKey,
      Cut cut,
      @Nullable String alias,
      Steps pipeline,
      Condition when,
      Span span)
      implements Step {}

  /** How a descend takes a text apart. */
  sealed interface Cut extends Serializable {
    /** It does not. */
    record None() implements Cut {}

    /** At a literal separator. */
    record At(String separator, boolean keepSpaces) implements Cut {}

    /** At each match. */
    record AtPattern(String regex, boolean keepSpaces) implements Cut {}

    /** Each match is a piece, and its named groups are fields. */
    record Matches(String regex, List<String> groups) implements Cut {}

    /** The text is JSON. */
    record Json() implements Cut {}
  }

  /** A step that appends a batch of outputs to its level. */
  sealed interface Transform extends Step {}

  /** Gives fields other names. */
  record Rename(Map<String, String> names, Condition when, Span span) implements Transform {}

  /**
   * Calls a function.
   *
   * @param function {@code module.foo}, or null to copy the value
   * @param groups one call each; their outputs make one batch
   */
  record Call(
      @Nullable String function,
      Struct params,
      Mode mode,
      List<Group> groups,
      @Nullable Dress dress,
      Condition when,
      Span span)
      implements Transform {
    /** Tells it from the resource's other calls. */
    public String place() {
      return span.line() + ":" + span.column() + " " + function;
    }

    /** What the function receives. */
    public enum Mode {
      VALUES,
      WHOLE_VIEW,
      /** As {@link #WHOLE_VIEW}, and an object result is the batch itself. */
      WHOLE_VIEW_TO_BATCH,
      ALL_KEYS,
      INCLUDED_KEYS,
      EXCLUDED_KEYS
    }

    /** Arguments and result names. The key modes list their names as the inputs of one group. */
    public record Group(List<String> inputs, List<String> outputs, boolean spread)
        implements Serializable {}

    /** The outputs that receive the input's name and the result. */
    public record Dress(String key, String value) implements Serializable {}
  }

  /**
   * Which fields a vertex takes.
   *
   * @param from property to field
   * @param keepFields null for no restriction
   */
  record Extraction(
      Map<String, String> from,
      Map<String, Map<String, String>> parts,
      @Nullable List<String> keepFields,
      boolean mappedOnly,
      @Nullable OtherFields otherFields)
      implements Serializable {
    public static final Extraction PLAIN = new Extraction(Map.of(), Map.of(), null, false, null);

    /** Whether {@code from} names the property's field, or the {@code parts} of its point. */
    public boolean maps(String property) {
      return from.containsKey(property) || parts.containsKey(property);
    }

    /** Whether a property may be filled from the field of its own name. */
    public boolean takes(String property) {
      return !mappedOnly
          && !maps(property)
          && (keepFields == null || keepFields.contains(property));
    }
  }

  /**
   * Takes undeclared fields as properties.
   *
   * @param of the nested object to take them from, or null for the level's own
   */
  record OtherFields(@Nullable String of, String prefix, List<String> except)
      implements Serializable {
    /** Where one of these fields lies, from the level. */
    public List<String> path(String field) {
      return of == null ? List.of(field) : List.of(of, field);
    }
  }

  /** Makes vertices of one type. */
  record MakeVertex(
      int type,
      Extraction extraction,
      @Nullable String role,
      boolean lookupOnly,
      Condition when,
      Span span)
      implements Step {}

  /** Makes a vertex whose type a field names. */
  record Route(
      String typeField,
      Map<String, String> typeMap,
      String role,
      Extraction extraction,
      Map<String, Extraction> byType,
      Condition when,
      Span span)
      implements Step {}

  /**
   * Where an edge's name comes from.
   *
   * @param map translates what the field or key says
   */
  record Relation(
      @Nullable String name, @Nullable String field, Map<String, String> map, boolean fromKey)
      implements Serializable {}

  /** What to do when a secondary key finds several vertices. */
  enum Ambiguity {
    ALL,
    FIRST,
    SKIP,
    ERROR;

    /** Which of the vertices that an ambiguous edge has found it joins. */
    public <T> List<T> take(List<T> found) {
      return switch (this) {
        case ALL -> found;
        case FIRST -> found.subList(0, 1);
        case SKIP, ERROR -> List.of();
      };
    }
  }

  /** GraFlo's edge step, which pairs the vertices found at or below its level. */
  record Pair(
      Side source,
      Side target,
      Relation relation,
      List<String> properties,
      List<Weight> weights,
      Ambiguity ambiguity,
      boolean strict,
      Condition when,
      Span span)
      implements Step {
    public boolean hasRoleEnd() {
      return source.role() != null || target.role() != null;
    }
  }

  /**
   * One end of a {@link Pair}.
   *
   * @param type -1 when the role decides
   * @param matches keys or roles that a location must all have
   * @param singledOut whether a role or a match is given for this end in particular
   * @param keys for each vertex type, by index, the key that finds it; -1 if it has none such
   */
  record Side(
      int type,
      @Nullable String role,
      List<String> matches,
      boolean singledOut,
      @Nullable String exclude,
      List<Integer> keys)
      implements Serializable {
    public boolean mayBe(int other) {
      return type < 0 || type == other;
    }
  }

  /**
   * Copies a vertex's properties to the edge.
   *
   * @param names vertex property to edge property
   */
  record Weight(int type, Map<String, String> names, Struct filter) implements Serializable {}

  /** What a reference to a vertex that does not exist does. */
  enum Missing {
    SKIP,
    CREATE,
    FAIL
  }

  /** When a reference also looks among the vertices that the store holds. */
  enum Search {
    NEVER,
    /** If the load itself has no vertex with the key. */
    UNRESOLVED,
    /** Also to find more vertices with a secondary key. */
    ALWAYS
  }

  /**
   * An edge that names its ends outright.
   *
   * @param properties edge property to field, where they differ or are not declared
   * @param links if there are any, it joins only these pairs of types, each in its own way
   * @param optional whether an end that the record lacks goes uncounted
   */
  record Connect(
      End source,
      End target,
      Relation relation,
      Map<String, String> properties,
      List<Link> links,
      boolean optional,
      Missing missing,
      Ambiguity ambiguity,
      Search search,
      Condition when,
      Span span)
      implements Step {
    /** How it joins two of its types; null if it does not. */
    public @Nullable Link link(int from, int to) {
      for (int i = 0; i < links.size(); i++) {
        if (links.get(i).source() == from && links.get(i).target() == to) {
          return links.get(i);
        }
      }
      return links.isEmpty() ? new Link(from, to, relation.name(), properties) : null;
    }

    /** The types that it finds by key. */
    public Stream<Candidate> lookedUp() {
      return Stream.of(source, target)
          .filter(End::isReference)
          .flatMap(end -> end.candidates().stream());
    }

    public boolean creates(int type) {
      return missing == Missing.CREATE
          && lookedUp().anyMatch(candidate -> candidate.type() == type);
    }
  }

  /** What a {@link Connect} makes between one pair of types. */
  record Link(int source, int target, @Nullable String relation, Map<String, String> properties)
      implements Serializable {}

  /** One end of a {@link Connect}: a reference by key, or the nearest vertex of the record. */
  record End(List<Candidate> candidates, boolean isReference, @Nullable String role)
      implements Serializable {
    public boolean mayBe(int type) {
      return candidates.stream().anyMatch(candidate -> candidate.type() == type);
    }
  }

  /**
   * A type that an end may have.
   *
   * @param key which of its keys finds it
   * @param fields the record's fields that hold that key, in the key's order
   */
  record Candidate(int type, int key, List<String> fields) implements Serializable {}
}
