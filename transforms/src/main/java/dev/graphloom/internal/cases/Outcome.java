package dev.graphloom.internal.cases;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Reject;
import java.util.List;

/**
 * What a manifest made of some records.
 *
 * @param stops the reasons for which a load would stop at the gate
 */
public record Outcome(List<Element> elements, List<Reject> rejects, List<String> stops) {}
