package dev.graphloom.store.neo4j;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.KeyNumbers;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A prepared graph in the heap, with numbers in place of its identities. It is held as bytes, which
 * cost the garbage collector far less than values do.
 */
final class NumberedGraph {
  /** Of the heap, for each byte that an element was prepared as, and for each element. */
  private static final int BYTES_PER_BYTE = 3;

  private static final int BYTES_PER_VERTEX = 120;
  private static final int BYTES_PER_EDGE = 44;

  /** The keys lie in one array, and a prepared vertex holds its key twice. */
  private static final long MOST_VERTEX_BYTES = 1L << 31;

  private static final byte[] NO_PROPERTIES = {0};

  private final List<Table> tables;
  private final Map<Subject, Integer> positions = new HashMap<>();
  private final ValueCodec codec;
  private final KeyNumbers identities = new KeyNumbers();
  private final ByteSink scratch = new ByteSink();
  final Elements vertices;
  final Elements edges;
  final int[] sources;
  final int[] targets;

  /**
   * The vertices, or the edges: for each, its position in {@link #tables} and what is stored on it.
   */
  final class Elements {
    final int[] tables;

    /** About what each takes in a transaction, which is more than its bytes here. */
    final int[] weights;

    private final byte[][] stored;
    private int size;

    private Elements(List<BulkFill.Chunk> chunks) {
      this.tables = new int[Math.toIntExact(count(chunks))];
      this.weights = new int[tables.length];
      this.stored = new byte[tables.length][];
    }

    int size() {
      return size;
    }

    Struct properties(int number) {
      return codec.readStruct(new ByteSource(stored[number]));
    }

    private int add(int table, Struct properties) {
      tables[size] = table;
      weights[size] = (int) Math.min(Integer.MAX_VALUE, Values.weight(properties));
      scratch.clear();
      codec.writeStruct(properties, scratch);
      stored[size] = properties.isEmpty() ? NO_PROPERTIES : scratch.toArray();
      return size++;
    }
  }

  private NumberedGraph(Layout layout, BulkFill.Contents contents) {
    this.tables = layout.tables();
    this.codec =
        new ValueCodec(
            tables.stream().flatMap(table -> table.fields().stream()).distinct().toList());
    this.vertices = new Elements(contents.vertices());
    this.edges = new Elements(contents.edges());
    this.sources = new int[edges.tables.length];
    this.targets = new int[edges.tables.length];
    tables.forEach(table -> positions.put(Subject.of(table), positions.size()));
  }

  static boolean fitsTheHeap(BulkFill.Contents contents) {
    return bytes(contents.vertices()) < MOST_VERTEX_BYTES
        && BYTES_PER_BYTE * (bytes(contents.vertices()) + bytes(contents.edges()))
                + BYTES_PER_VERTEX * count(contents.vertices())
                + BYTES_PER_EDGE * count(contents.edges())
            < Runtime.getRuntime().maxMemory() / 2;
  }

  /**
   * Empty if an edge has an end that is not among the vertices, as one that only the store has, or
   * if two vertices have one identity.
   */
  static Optional<NumberedGraph> read(Layout layout, BulkFill.Contents contents) {
    NumberedGraph graph = new NumberedGraph(layout, contents);
    return graph.addAll(contents.vertices()) && graph.addAll(contents.edges())
        ? Optional.of(graph)
        : Optional.empty();
  }

  Struct key(int vertex) {
    ByteSource in = identities.key(vertex);
    in.readInt();
    return codec.readStruct(in);
  }

  private boolean addAll(List<BulkFill.Chunk> chunks) {
    for (BulkFill.Chunk chunk : chunks) {
      for (List<Element> part : chunk.readInParts()) {
        for (Element element : part) {
          if (!(element instanceof Edge edge ? add(edge) : add((Vertex) element))) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean add(Vertex vertex) {
    int number = identities.add(encoded(vertex.identity()));
    return number == vertices.add(position(Subject.of(vertex)), vertex.properties());
  }

  private boolean add(Edge edge) {
    int table = position(Subject.of(edge));
    int number = edges.add(table, ((EdgeTable) tables.get(table)).stored(edge));
    sources[number] = identities.find(encoded(edge.source()));
    targets[number] = identities.find(encoded(edge.target()));
    return sources[number] != KeyNumbers.ABSENT && targets[number] != KeyNumbers.ABSENT;
  }

  private ByteSink encoded(Identity vertex) {
    scratch.clear();
    scratch.writeCount(positions.getOrDefault(Subject.vertex(vertex.type()), tables.size()));
    codec.writeStruct(vertex.key(), scratch);
    return scratch;
  }

  private int position(Subject subject) {
    return requireNonNull(positions.get(subject));
  }

  private static long count(List<BulkFill.Chunk> chunks) {
    return chunks.stream().mapToLong(BulkFill.Chunk::size).sum();
  }

  private static long bytes(List<BulkFill.Chunk> chunks) {
    return chunks.stream().mapToLong(BulkFill.Chunk::bytes).sum();
  }
}
