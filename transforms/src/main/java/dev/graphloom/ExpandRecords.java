package dev.graphloom;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.userpipeline.PipelineMerge;
import dev.graphloom.internal.userpipeline.RecordForm;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Applies a manifest's resource to records from a pipeline of your own.
 *
 * <pre>{@code
 * GraphElements graph =
 *     pipeline.apply(TextIO.read().from("books.jsonl")).apply(ExpandRecords.ofJson(manifest, "books"));
 * PAssert.thatSingleton(graph.vertices().apply(Count.globally())).isEqualTo(7L);
 * }</pre>
 *
 * <p>The elements are merged as in a load. A collection has no order, so among the records of one
 * resource "first" and "later" follow from their content: arbitrary, yet the same in every run. So
 * a {@code record_key} needs a {@code latest_by}. The manifest's connectors, {@code max_rows},
 * {@code search_store} and {@code expect} belong to a load and play no part here. Where a rule such
 * as {@code merge: fail} is broken, the pipeline fails before any element comes out. The input must
 * be bounded and in the global window.
 *
 * @param <T> what a record is given as
 */
public final class ExpandRecords<T> extends PTransform<PCollection<T>, GraphElements> {
  private static final long serialVersionUID = 1L;

  private final Plan plan;
  private final Limits limits;
  private final Resource resource;
  private final RecordForm<T> form;
  private final transient Map<Integer, PCollection<T>> others;
  private final int partitions;

  private ExpandRecords(
      Plan plan,
      Limits limits,
      Resource resource,
      RecordForm<T> form,
      Map<Integer, PCollection<T>> others,
      int partitions) {
    this.plan = plan;
    this.limits = limits;
    this.resource = resource;
    this.form = form;
    this.others = others;
    this.partitions = partitions;
  }

  /** For records that are values already. */
  public static ExpandRecords<Struct> of(Manifest manifest, String resource) {
    return of(manifest, resource, new RecordForm.Parsed());
  }

  /** For one JSON object in each text. Any other text is rejected, and a blank one is ignored. */
  public static ExpandRecords<String> ofJson(Manifest manifest, String resource) {
    return of(manifest, resource, new RecordForm.JsonText(manifest.limits()));
  }

  private static <T> ExpandRecords<T> of(Manifest manifest, String resource, RecordForm<T> form) {
    Plan plan = manifest.plan();
    return new ExpandRecords<>(
        plan, manifest.limits(), resource(plan, resource), form, Map.of(), 0);
  }

  /** Adds the records of another resource to the same graph, so that references find them. */
  public ExpandRecords<T> and(String otherResource, PCollection<T> records) {
    int index = resource(plan, otherResource).index();
    Map<Integer, PCollection<T>> more = new TreeMap<>(others);
    if (more.put(index, requireNonNull(records)) != null || index == resource.index()) {
      throw new IllegalArgumentException(
          "`" + otherResource + "` has records already; flatten them into one collection");
    }
    return new ExpandRecords<>(plan, limits, resource, form, more, partitions);
  }

  /**
   * Groups by so many hash partitions of the identities instead of by each identity. The graph is
   * the same, and large inputs are several times quicker. Allow one for every 4 MB of input. The
   * DirectRunner fails a pipeline whose identities would nearly fill the heap, and Flink one whose
   * largest group would.
   */
  public ExpandRecords<T> withPackedShuffle(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException("there must be at least one partition");
    }
    return new ExpandRecords<>(plan, limits, resource, form, others, partitions);
  }

  @Override
  public GraphElements expand(PCollection<T> records) {
    Map<Integer, PCollection<T>> inputs = new TreeMap<>(others);
    inputs.put(resource.index(), records);
    inputs.values().forEach(Flow::requireBatch);
    PipelineMerge.Outputs outputs =
        new PipelineMerge(plan, limits)
            .apply(new Flow(records.getPipeline(), new Grouping(partitions)), form, inputs);
    return new GraphElements(
        outputs.vertices(), outputs.edges(), outputs.rejects(), outputs.ledger());
  }

  private static Resource resource(Plan plan, String name) {
    return plan.resource(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the manifest has no resource `"
                        + name
                        + "`, only "
                        + plan.resources().stream().map(Resource::name).toList()));
  }
}
