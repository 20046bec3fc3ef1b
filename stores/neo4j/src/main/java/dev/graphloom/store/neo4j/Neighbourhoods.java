package dev.graphloom.store.neo4j;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Cuts a graph into transactions that each create some vertices with most of their edges. Neo4j
 * adds an edge to a new node at a fraction of what it costs at a stored one.
 */
final class Neighbourhoods {
  /** Vertices with so many edges come first, and hold no neighbourhood together. */
  private static final int HUB_DEGREE = 32;

  private static final long MOST_BYTES = 4 << 20;

  private final NumberedGraph graph;
  private final int mostRows;
  private final int writers;

  /**
   * The edges of vertex {@code v} are {@code incident[starts[v]]} up to {@code incident[starts[v +
   * 1]]}.
   */
  private final int[] starts;

  private final int[] incident;
  private final int[] batchOf;
  private final List<Batch> batches = new ArrayList<>();
  private final Queue<Integer> putOff = new ArrayDeque<>();
  private IntStream.Builder vertices = IntStream.builder();
  private IntStream.Builder edges = IntStream.builder();
  private int rows;
  private long bytes;
  private int needs = -1;

  /**
   * One transaction.
   *
   * @param needs the last batch before it that creates an end of its edges, or -1
   */
  @SuppressWarnings("ArrayRecordComponent") // batches are never compared
  record Batch(int[] vertices, int[] edges, int needs) {}

  private Neighbourhoods(NumberedGraph graph, int mostRows, int writers) {
    this.graph = graph;
    this.mostRows = mostRows;
    this.writers = writers;
    this.starts = new int[graph.vertices.size() + 1];
    this.incident = new int[2 * graph.edges.size()];
    this.batchOf = new int[graph.vertices.size()];
    for (int edge = 0; edge < graph.edges.size(); edge++) {
      starts[graph.sources[edge]]++;
      starts[graph.targets[edge]]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    for (int edge = graph.edges.size() - 1; edge >= 0; edge--) {
      incident[--starts[graph.sources[edge]]] = edge;
      incident[--starts[graph.targets[edge]]] = ~edge;
    }
    Arrays.fill(batchOf, -1);
  }

  /** No batch needs one of the few before it, so that so many writers seldom wait. */
  static List<Batch> of(NumberedGraph graph, int mostRows, int writers) {
    return new Neighbourhoods(graph, mostRows, writers).cut();
  }

  private List<Batch> cut() {
    IntStream.range(0, batchOf.length).filter(this::isHub).forEach(this::place);
    int[] queue = new int[batchOf.length];
    BitSet queued = new BitSet();
    for (int seed = 0; seed < batchOf.length; seed = queued.nextClearBit(seed + 1)) {
      int end = 0;
      if (!isHub(seed)) {
        queue[end++] = seed;
        queued.set(seed);
      }
      for (int next = 0; next < end; next++) {
        place(queue[next]);
        for (int i = starts[queue[next]]; i < starts[queue[next] + 1]; i++) {
          int other = otherEnd(incident[i]);
          if (!queued.get(other) && !isHub(other)) {
            queued.set(other);
            queue[end++] = other;
          }
        }
      }
    }
    for (int edge : List.copyOf(putOff)) {
      if (isFull()) {
        close();
      }
      add(edge);
    }
    close();
    return batches;
  }

  private void place(int vertex) {
    while (isFull()) {
      close();
      while (!putOff.isEmpty() && !isFull() && isReady(putOff.element())) {
        add(putOff.remove());
      }
    }
    vertices.add(vertex);
    batchOf[vertex] = batches.size();
    rows++;
    bytes += graph.vertices.weights[vertex];
    for (int i = starts[vertex]; i < starts[vertex + 1]; i++) {
      int other = otherEnd(incident[i]);
      int edge = incident[i] < 0 ? ~incident[i] : incident[i];
      // A loop is listed at both its ends.
      if (batchOf[other] >= 0 && (other != vertex || incident[i] >= 0)) {
        if (!isFull() && isReady(edge)) {
          add(edge);
        } else {
          putOff.add(edge);
        }
      }
    }
  }

  private void add(int edge) {
    edges.add(edge);
    rows++;
    bytes += graph.edges.weights[edge];
    needs =
        Math.max(
            needs, Math.max(earlierBatch(graph.sources[edge]), earlierBatch(graph.targets[edge])));
  }

  private boolean isReady(int edge) {
    return Math.max(earlierBatch(graph.sources[edge]), earlierBatch(graph.targets[edge]))
        <= Math.max(-1, batches.size() - writers);
  }

  private int earlierBatch(int vertex) {
    return batchOf[vertex] < batches.size() ? batchOf[vertex] : -1;
  }

  private boolean isFull() {
    return rows >= mostRows || bytes >= MOST_BYTES;
  }

  private void close() {
    batches.add(new Batch(vertices.build().toArray(), edges.build().toArray(), needs));
    vertices = IntStream.builder();
    edges = IntStream.builder();
    rows = 0;
    bytes = 0;
    needs = -1;
  }

  private boolean isHub(int vertex) {
    return starts[vertex + 1] - starts[vertex] >= HUB_DEGREE;
  }

  private int otherEnd(int listed) {
    return listed >= 0 ? graph.targets[listed] : graph.sources[~listed];
  }
}
