package dev.graphloom.builder;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the records of one {@link Source} fill a vertex or edge type of a {@link ManifestBuilder}.
 *
 * <pre>{@code
 * post -> post.filter("PostTypeId", "1").property("Title").property("Score", PropertyType.INT)
 * }</pre>
 *
 * @param <M> the kind of mapping, which each method returns
 */
public abstract sealed class Mapping<M extends Mapping<M>> permits VertexMapping, EdgeMapping {
  final Map<String, PropertyType> types = new LinkedHashMap<>();
  final Map<String, String> fields = new LinkedHashMap<>();
  final List<Link> links = new ArrayList<>();
  private final List<Object> conditions = new ArrayList<>();

  /** An edge type that the mapping makes, and the references that find its ends. */
  record Link(
      String source,
      String relation,
      String target,
      Map<String, PropertyType> types,
      List<Reference> ends) {}

  Mapping() {}

  /** Stores the field of this name as it is. */
  public M property(String name) {
    return property(name, PropertyType.ANY);
  }

  /** Stores the field of this name, converted. */
  public M property(String name, PropertyType type) {
    return property(name, type, name);
  }

  /** Stores a field under another name. */
  public M property(String name, PropertyType type, String field) {
    if (types.putIfAbsent(name, type) != null) {
      throw new IllegalArgumentException("the property " + name + " is mapped twice");
    }
    fields.put(name, field);
    return self();
  }

  /** Takes only the records whose field has one of these values. A cell of CSV or XML is text. */
  public M filter(String field, Object... values) {
    Map<String, Object> test = ManifestYaml.map("field", field, "cmp_operator", "IN");
    test.put("value", List.of(values)); // even if it is empty
    conditions.add(test);
    return self();
  }

  abstract M self();

  abstract List<Object> steps();

  /** A level of its own, so that its edges find its vertex and no other mapping's. */
  Map<String, Object> level() {
    Object when = conditions.size() == 1 ? conditions.get(0) : ManifestYaml.map("and", conditions);
    return ManifestYaml.map("when", when, "pipeline", steps());
  }
}
