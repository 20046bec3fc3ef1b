package dev.graphloom.app.explain;

import dev.graphloom.internal.expand.Expansion;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the records that refer to a key, which leads from a report's unmatched sample to its
 * source.
 */
final class Referrers {
  private static final int MOST = 3;

  private Referrers() {}

  /** The first few, each as a line of a message. */
  static List<String> of(VertexChoice choice, Input input) {
    List<String> found = new ArrayList<>();
    for (Resource resource : input.plan().resources()) {
      if (found.size() < MOST && mayRefer(resource, choice.type())) {
        input.read(
            resource,
            place -> true,
            read -> {
              Expansion expansion = read.expansion();
              if (expansion != null) {
                expansion.edges().stream()
                    .filter(edge -> refers(edge.source(), choice) || refers(edge.target(), choice))
                    .findFirst()
                    .ifPresent(
                        edge ->
                            found.add(
                                read.place() + " refers to it  [line " + edge.span().line() + "]"));
              }
              return found.size() < MOST;
            });
      }
    }
    return found;
  }

  private static boolean mayRefer(Resource resource, VertexType type) {
    return resource
            .steps(Step.Connect.class)
            .flatMap(Step.Connect::lookedUp)
            .anyMatch(end -> end.type() == type.index())
        || resource
            .steps(Step.MakeVertex.class)
            .anyMatch(step -> step.type() == type.index() && step.lookupOnly());
  }

  private static boolean refers(MadeEdge.End end, VertexChoice choice) {
    return end instanceof MadeEdge.Reference reference
        && reference.keys().stream()
            .anyMatch(
                key -> key.type().index() == choice.type().index() && choice.fits(key.values()));
  }
}
