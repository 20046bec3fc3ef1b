package dev.graphloom.internal.userpipeline;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.merge.Hubs;
import dev.graphloom.internal.merge.Merging;
import dev.graphloom.internal.merge.Review;
import dev.graphloom.internal.orchestration.Accounts;
import dev.graphloom.internal.orchestration.OptionsRunner;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.prepare.SettleVersions;
import dev.graphloom.internal.shuffle.Channel;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Outbox;
import dev.graphloom.internal.shuffle.Receipts;
import dev.graphloom.internal.shuffle.Stage;
import dev.graphloom.internal.tally.Metric;
import dev.graphloom.internal.tally.Tally;
import dev.graphloom.internal.workspace.Receipt;
import dev.graphloom.ledger.Ledger;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptor;

/** Wires the stages of a load between the user's collections. */
public record PipelineMerge(Plan plan, Limits limits) implements Serializable {
  /** The merged graph, and the account of it. */
  public record Outputs(
      PCollection<Vertex> vertices,
      PCollection<Edge> edges,
      PCollection<Reject> rejects,
      PCollection<Ledger> ledger) {}

  /** The inputs are by the index of their resource. */
  public <T> Outputs apply(Flow flow, RecordForm<T> form, Map<Integer, PCollection<T>> inputs) {
    for (int index : inputs.keySet()) {
      Resource resource = plan.resources().get(index);
      if (resource.versions().isKeyed()
          && resource.versions().latestBy() == null
          && !resource.versions().debezium()) {
        throw new IllegalArgumentException(
            "a collection has no order, so `"
                + resource.name()
                + "` needs a `latest_by` beside its `record_key`");
      }
    }
    Merging merging = new Merging(plan, limits, new ToPipeline(), new Hubs.Unfolded());
    inputs.forEach(
        (resource, records) ->
            flow.apply(
                "Send " + plan.resources().get(resource).name(),
                records,
                new OrderRecords.Send<>(resource, form)));
    flow.apply(
        "Count the start",
        flow.spread("Start", List.of(plan.name()), String.class),
        new CountSomething());
    flow.group("Expand", OrderRecords.RECORDS, new OrderRecords(merging));
    SettleVersions.addTo(flow, merging);
    merging.addTo(flow);
    PCollection<KV<byte[], Iterable<byte[]>>> counts = flow.receipts();
    flow.apply("Gate", counts, new Receipts.OnSum(new StopAtBlockers(this)));
    PCollectionTuple results =
        flow.take(ToPipeline.RESULTS)
            .apply("Group results", GroupByKey.create())
            .apply(
                "Unpack",
                ParDo.of(new ToPipeline.Unpack())
                    .withOutputTags(
                        ToPipeline.VERTICES,
                        TupleTagList.of(ToPipeline.EDGES).and(ToPipeline.REJECTS)));
    String runner = new OptionsRunner(counts.getPipeline().getOptions()).name();
    String shuffle = flow.grouping().name();
    return new Outputs(
        results.get(ToPipeline.VERTICES).setCoder(Coders.VERTEX),
        results.get(ToPipeline.EDGES).setCoder(Coders.EDGE),
        results.get(ToPipeline.REJECTS).setCoder(Coders.REJECT),
        counts
            .apply(
                "Ledger",
                MapElements.into(TypeDescriptor.of(Ledger.class))
                    .via(
                        (KV<byte[], Iterable<byte[]>> all) ->
                            ledger(Receipts.sum(all).tally(), runner, shuffle)))
            .setCoder(Coders.LEDGER));
  }

  private Ledger ledger(Tally counts, String runner, String shuffle) {
    return new Accounts(plan, reviewed(counts))
        .ledger(
            counts.total(Metric.REJECTED) > 0
                ? Ledger.Outcome.LOADED_WITH_REJECTS
                : Ledger.Outcome.LOADED,
            new Ledger.Run(plan.name(), null, true, runner, shuffle, "", ""),
            List.of());
  }

  private Tally reviewed(Tally counts) {
    Tally copy = new Tally().addAll(counts);
    Review.of(plan, limits, copy);
    return copy;
  }

  /** Makes sure that there are counts, and so a ledger, even without a record. */
  private record CountSomething() implements Stage<String> {
    @Override
    public List<Channel> channels() {
      return List.of();
    }

    @Override
    public Worker<String> start(Outbox out) {
      return name -> {};
    }
  }

  /** It sends no results, but their shuffle cannot end before it has. */
  private record StopAtBlockers(PipelineMerge merge) implements Stage<Receipt> {
    @Override
    public List<Channel> channels() {
      return List.of(ToPipeline.RESULTS);
    }

    @Override
    public Worker<Receipt> start(Outbox out) {
      return counts -> {
        String problems = merge.reviewed(counts.tally()).blockers();
        if (!problems.isEmpty()) {
          throw new LoadException(problems);
        }
      };
    }
  }
}
