package dev.graphloom.internal.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The steps of one level, sorted into the order in which they run.
 *
 * @param path where the level lies in a record, for messages: {@code orders.line_items}
 */
public record Steps(
    String path,
    List<Step.Let> lets,
    List<Step.Descend> descends,
    List<Step.Transform> transforms,
    List<Step.Route> routes,
    List<Step.MakeVertex> vertices,
    List<Step.Pair> pairs,
    List<Step.Connect> connects)
    implements Serializable {

  /** The path of {@link Resource#filters}, which see records that the top level does not. */
  static final String FILTERS = "\2";

  public boolean isTop() {
    return path.isEmpty() || path.equals(FILTERS);
  }

  public Stream<Step> own() {
    return Stream.<List<? extends Step>>of(
            lets, descends, transforms, routes, vertices, pairs, connects)
        .flatMap(List::stream);
  }

  public Steps with(List<Step.Descend> otherDescends, List<Step.MakeVertex> otherVertices) {
    return new Steps(path, lets, otherDescends, transforms, routes, otherVertices, pairs, connects);
  }

  /** This level and all below it. */
  public Stream<Steps> levels() {
    return Stream.concat(
        Stream.of(this), descends.stream().flatMap(descend -> descend.pipeline().levels()));
  }
}
