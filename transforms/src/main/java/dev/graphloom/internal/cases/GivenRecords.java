package dev.graphloom.internal.cases;

import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.RecordSink;
import dev.graphloom.internal.read.Split;
import dev.graphloom.internal.read.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The records that a case gives one resource, in place of a file. Each one's line is its number.
 */
record GivenRecords(int resource, int source, List<Value> records) implements Split {

  static Survey survey(Plan plan, Map<String, List<Value>> given) {
    List<Survey.Source> sources = new ArrayList<>();
    List<Split> splits = new ArrayList<>();
    for (Resource resource : plan.resources()) {
      splits.add(
          new GivenRecords(
              resource.index(), sources.size(), given.getOrDefault(resource.name(), List.of())));
      sources.add(new Survey.Source(resource.name(), resource.name(), true, ""));
    }
    return new Survey(List.copyOf(sources), List.copyOf(splits));
  }

  @Override
  public long estimatedBytes() {
    return 0;
  }

  @Override
  public void read(RecordSink sink) {
    for (int i = 0; i < records.size(); i++) {
      sink.record(i + 1L, i, records.get(i));
    }
  }

  @Override
  public void checkReachable() {
    // They travel with the split.
  }
}
