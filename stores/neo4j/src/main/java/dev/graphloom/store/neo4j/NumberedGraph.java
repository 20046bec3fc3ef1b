package dev.graphloom.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A prepared graph in the heap, with numbers in place of its identities. */
final class NumberedGraph {
  /** Of the heap, for each byte that an element was prepared as, and for each element. */
  private static final int BYTES_PER_BYTE = 4;

  private static final int BYTES_PER_VERTEX = 300;
  private static final int BYTES_PER_EDGE = 40;

  private final List<Table> tables;
  final Elements vertices;
  final Elements edges;
  final int[] sources;
  final int[] targets;

  /**
   * The vertices, or the edges: for each, its position in {@link #tables} and what is stored on it.
   */
  static final class Elements {
    final int[] tables;
    final Struct[] properties;
    private int size;

    private Elements(List<BulkFill.Chunk> chunks) {
      this.tables = new int[Math.toIntExact(count(chunks))];
      this.properties = new Struct[tables.length];
    }

    int size() {
      return size;
    }

    private int add(int table, Struct stored) {
      tables[size] = table;
      properties[size] = stored;
      return size++;
    }
  }

  private NumberedGraph(Layout layout, BulkFill.Contents contents) {
    this.tables = layout.tables();
    this.vertices = new Elements(contents.vertices());
    this.edges = new Elements(contents.edges());
    this.sources = new int[edges.tables.length];
    this.targets = new int[edges.tables.length];
  }

  static boolean fitsTheHeap(BulkFill.Contents contents) {
    long bytes =
        Stream.concat(contents.vertices().stream(), contents.edges().stream())
            .mapToLong(BulkFill.Chunk::bytes)
            .sum();
    return BYTES_PER_BYTE * bytes
            + BYTES_PER_VERTEX * count(contents.vertices())
            + BYTES_PER_EDGE * count(contents.edges())
        < Runtime.getRuntime().maxMemory() / 2;
  }

  /** Empty if an edge has an end that is not among the vertices, as one that only the store has. */
  static Optional<NumberedGraph> read(Layout layout, BulkFill.Contents contents) {
    NumberedGraph graph = new NumberedGraph(layout, contents);
    Map<Subject, Integer> positions = new HashMap<>();
    graph.tables.forEach(table -> positions.put(Subject.of(table), positions.size()));
    Map<Identity, Integer> numbers = new HashMap<>(graph.vertices.tables.length * 4 / 3 + 1);
    for (BulkFill.Chunk chunk : contents.vertices()) {
      for (Element vertex : chunk.read()) {
        numbers.put(
            ((Vertex) vertex).identity(),
            graph.vertices.add(
                requireNonNull(positions.get(Subject.of(vertex))), vertex.properties()));
      }
    }
    for (BulkFill.Chunk chunk : contents.edges()) {
      // The edges of one source lie side by side.
      Identity last = null;
      Integer source = null;
      for (Element element : chunk.read()) {
        Edge edge = (Edge) element;
        if (!edge.source().equals(last)) {
          last = edge.source();
          source = numbers.get(last);
        }
        Integer target = numbers.get(edge.target());
        if (source == null || target == null) {
          return Optional.empty();
        }
        int table = requireNonNull(positions.get(Subject.of(edge)));
        int number = graph.edges.add(table, ((EdgeTable) graph.tables.get(table)).stored(edge));
        graph.sources[number] = source;
        graph.targets[number] = target;
      }
    }
    return Optional.of(graph);
  }

  private static long count(List<BulkFill.Chunk> chunks) {
    return chunks.stream().mapToLong(BulkFill.Chunk::size).sum();
  }
}
