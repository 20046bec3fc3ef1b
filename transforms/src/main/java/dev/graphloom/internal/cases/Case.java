package dev.graphloom.internal.cases;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One test of a manifest.
 *
 * @param given the records of each resource; null to read through the connectors
 * @param data where the connectors look, if not in the manifest's folder
 */
public record Case(
    String name,
    Map<String, String> params,
    @Nullable Map<String, List<Value>> given,
    @Nullable Path data,
    Expected expected,
    Span span) {}
