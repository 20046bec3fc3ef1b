package dev.graphloom;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.deliver.Endpoint;
import dev.graphloom.internal.deliver.LoadOption;
import dev.graphloom.internal.deliver.WriteGroups;
import dev.graphloom.internal.deliver.WriteOptions;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.shuffle.Flow;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.spi.Connection;
import dev.graphloom.spi.Credentials;
import java.time.Duration;
import java.util.UUID;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Writes vertices and edges to a database, from a pipeline of your own.
 *
 * <pre>{@code
 * PCollection<Long> written =
 *     vertices.apply(WriteGraph.to("bolt://localhost:7687", manifest).withEdges(edges));
 * }</pre>
 *
 * <p>It creates the manifest's constraints, then merges the vertices into what is stored, then the
 * edges. Each batch commits only if the store matched every row of it, and a retried bundle changes
 * nothing. The result has one element, the number of elements stored, and can be waited on.
 *
 * <p>Before it writes anything, it fails the pipeline where a load of a part of the data would
 * stop: if it would change a stored sum or list, break a chain, or cannot tell new parallel edges
 * from stored ones. So it does if a property's default would replace another stored value. See
 * {@link #withOverwrite}.
 *
 * <p>If the store refuses an element, or an edge's end is not there, the rest is written and the
 * pipeline then fails with samples. Both inputs must be bounded and in the global window, and hold
 * only types that the manifest declares. For other targets, expectations, a sync or a resume, use
 * {@link Graphloom}.
 */
public final class WriteGraph extends PTransform<PCollection<Vertex>, PCollection<Long>> {
  private static final long serialVersionUID = 1L;
  private static final int DEFAULT_SHARDS = 32;

  private final String address;
  private final Plan plan;
  private final WriteOptions options;
  private final int shards;
  private final transient @Nullable PCollection<Edge> edges;

  private WriteGraph(
      String address,
      Plan plan,
      WriteOptions options,
      int shards,
      @Nullable PCollection<Edge> edges) {
    this.address = address;
    this.plan = plan;
    this.options = options;
    this.shards = shards;
    this.edges = edges;
  }

  /**
   * Writes under the manifest's labels, relationship types and identities.
   *
   * @param address {@code bolt://HOST:PORT}, {@code neo4j://HOST}, or that of any other installed
   *     database
   */
  public static WriteGraph to(String address, Manifest manifest) {
    Plan plan = manifest.plan();
    return new WriteGraph(
        Endpoint.canonical(address), plan, WriteOptions.DEFAULT, DEFAULT_SHARDS, null);
  }

  /** The edges to write once the vertices are stored. Their ends may have been stored earlier. */
  public WriteGraph withEdges(PCollection<Edge> edges) {
    return new WriteGraph(address, plan, options, shards, requireNonNull(edges));
  }

  /**
   * The account, which travels to the workers in the serialized pipeline. Default: {@code
   * NEO4J_USERNAME} and {@code NEO4J_PASSWORD} of this process, else no authentication.
   */
  public WriteGraph withCredentials(String username, String password) {
    return with(options.withCredentials(new Credentials(username, password)));
  }

  /** Default: the manifest's {@code target_namespace}, else the account's home database. */
  public WriteGraph withDatabase(String name) {
    return with(options.withDatabase(name));
  }

  /** The most elements in one transaction. */
  public WriteGraph withBatchRows(int rows) {
    return with(options.withBatchRows(rows));
  }

  /** Halves a batch that takes longer. */
  public WriteGraph withTransactionTimeout(Duration timeout) {
    return with(options.with(LoadOption.TRANSACTION_TIMEOUT, timeout));
  }

  /** Lets the given values replace stored ones, sums and all, without comparing them first. */
  public WriteGraph withOverwrite() {
    return with(options.withOverwrite(true));
  }

  /** Verifies the constraints without creating them. */
  public WriteGraph withoutCreatingSchema() {
    return with(options.withCreateSchema(false));
  }

  /**
   * Into how many groups the elements are shuffled; 32 by default. No more than that write at once,
   * and some runners hold a whole group in memory, so raise it for a graph of gigabytes.
   */
  public WriteGraph withShards(int shards) {
    if (shards < 1) {
      throw new IllegalArgumentException("there must be at least one shard");
    }
    return new WriteGraph(address, plan, options, shards, edges);
  }

  @Override
  public PCollection<Long> expand(PCollection<Vertex> vertices) {
    Flow.requireBatch(vertices);
    if (edges != null) {
      Flow.requireBatch(edges);
    }
    Endpoint endpoint =
        Endpoint.of(
            address,
            options,
            plan.database(),
            vertices.getPipeline().getOptions().getJobName(),
            UUID.randomUUID().toString());
    try (Connection connection = endpoint.open()) {
      if (connection.upserts().isEmpty()) {
        throw endpoint.lacks("WriteGraph", "merge into what it holds");
      }
    }
    return new WriteGroups(endpoint, plan, options)
        .write(new Flow(vertices.getPipeline(), new Grouping(shards)), vertices, edges);
  }

  private WriteGraph with(WriteOptions changed) {
    return new WriteGraph(address, plan, changed, shards, edges);
  }
}
