package dev.graphloom.internal.read;

import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.Resource;
import java.util.List;

/**
 * What reading needs to know of a resource.
 *
 * @param index the resource's own
 * @param encoding that of files whose connector states none
 * @param fieldNames CSV headers are matched against these
 */
public record Feed(
    int index, String name, String encoding, List<Connector> connectors, List<String> fieldNames) {
  static Feed of(Resource resource) {
    return new Feed(
        resource.index(),
        resource.name(),
        resource.encoding(),
        resource.connectors(),
        resource.fieldNames());
  }
}
