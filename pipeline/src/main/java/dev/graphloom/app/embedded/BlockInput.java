package dev.graphloom.app.embedded;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.tally.Subject;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.EdgeTable;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import dev.graphloom.store.neo4j.BoltValues;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Queue;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.batchimport.api.InputIterable;
import org.neo4j.batchimport.api.InputIterator;
import org.neo4j.batchimport.api.input.Collector;
import org.neo4j.batchimport.api.input.IdType;
import org.neo4j.batchimport.api.input.Input;
import org.neo4j.batchimport.api.input.InputChunk;
import org.neo4j.batchimport.api.input.InputEntityVisitor;
import org.neo4j.batchimport.api.input.PropertySizeCalculator;
import org.neo4j.batchimport.api.input.ReadableGroups;
import org.neo4j.kernel.impl.util.ValueUtils;
import org.neo4j.values.AnyValue;
import org.neo4j.values.storable.CoordinateReferenceSystem;
import org.neo4j.values.storable.DurationValue;
import org.neo4j.values.virtual.ListValue;
import org.neo4j.values.virtual.VirtualValues;

/**
 * Prepared blocks as the offline importer's input. With no CSV in between, nothing is written or
 * parsed again, and every value arrives as it would over Bolt.
 */
final class BlockInput implements Input {
  private final Layout layout;
  private final BulkFill.Contents contents;
  private final NodeIds ids;

  BlockInput(Layout layout, BulkFill.Contents contents) {
    this.layout = layout;
    this.contents = contents;
    this.ids = new NodeIds(rows(layout.vertices()));
  }

  @Override
  public void close() {
    ids.close();
  }

  @Override
  public InputIterable nodes(Collector collector) {
    return () -> new Blocks(contents.vertices());
  }

  @Override
  public InputIterable relationships(Collector collector) {
    return () -> new Blocks(contents.edges());
  }

  @Override
  public IdType idType() {
    return IdType.ACTUAL;
  }

  @Override
  public ReadableGroups groups() {
    return ReadableGroups.EMPTY;
  }

  @Override
  public Estimates validateAndEstimate(PropertySizeCalculator calculator) {
    long vertices = rows(layout.vertices());
    return new Estimates(
        vertices,
        rows(layout.edges()),
        cells(layout.vertices()),
        cells(layout.edges()),
        contents.vertices().stream().mapToLong(BulkFill.Chunk::bytes).sum(),
        Long.BYTES * cells(layout.edges()),
        vertices);
  }

  private static long rows(List<? extends Table> tables) {
    return tables.stream().mapToLong(Table::rows).sum();
  }

  private static AnyValue toKernel(Value value) {
    if (value instanceof Value.Duration time) {
      return DurationValue.duration(time.months(), time.days(), time.seconds(), time.nanos());
    } else if (value instanceof Value.Point point) {
      return org.neo4j.values.storable.Values.pointValue(
          CoordinateReferenceSystem.get(point.srid()),
          point.coordinates().stream().mapToDouble(Double::doubleValue).toArray());
    } else if (value instanceof Value.Items items) {
      return VirtualValues.list(
          items.values().stream().map(BlockInput::toKernel).toArray(AnyValue[]::new));
    }
    return ValueUtils.of(BoltValues.toDriver(value));
  }

  private static long cells(List<? extends Table> tables) {
    return tables.stream().mapToLong(table -> table.rows() * table.columns().size()).sum();
  }

  /** Hands one block at a time to each of the importer's threads. */
  private final class Blocks implements InputIterator {
    private final Queue<BulkFill.Chunk> left;
    private long handedOut;

    Blocks(List<BulkFill.Chunk> blocks) {
      this.left = new ArrayDeque<>(blocks);
    }

    @Override
    public InputChunk newChunk() {
      return new Chunk();
    }

    @Override
    public boolean next(InputChunk chunk) {
      BulkFill.Chunk block = take((Chunk) chunk);
      if (block != null) {
        ((Chunk) chunk).parts = block.readInParts().iterator();
      }
      return block != null;
    }

    /** Vertices are numbered in the order of their blocks. */
    private synchronized BulkFill.@Nullable Chunk take(Chunk chunk) {
      BulkFill.Chunk block = left.poll();
      chunk.nextId = handedOut;
      handedOut += block == null ? 0 : block.size();
      return block;
    }

    @Override
    public void close() {}
  }

  private final class Chunk implements InputChunk {
    private final Map<Subject, Table> tables = new HashMap<>();
    private Iterator<List<Element>> parts = Collections.emptyIterator();
    private Iterator<Element> elements = Collections.emptyIterator();
    private long nextId;
    private PrimitiveIterator.OfLong ends = LongStream.empty().iterator();

    private void start(List<Element> part) {
      elements = part.iterator();
      List<Edge> edges =
          part.stream().filter(Edge.class::isInstance).map(Edge.class::cast).toList();
      ends = LongStream.of(ids.ends(edges)).iterator();
    }

    @Override
    public boolean next(InputEntityVisitor visitor) throws IOException {
      while (!elements.hasNext()) {
        if (!parts.hasNext()) {
          return false;
        }
        start(parts.next());
      }
      Element element = elements.next();
      Struct properties = element.properties();
      Table table =
          tables.computeIfAbsent(
              Subject.of(element), subject -> layout.sort(List.of(element)).get(0).getKey());
      if (element instanceof Edge edge && table instanceof EdgeTable edges) {
        visitor.startId(ends.nextLong());
        visitor.endId(ends.nextLong());
        visitor.type(table.label());
        properties = edges.stored(edge);
      } else if (element instanceof Vertex vertex) {
        ids.put(vertex.identity(), nextId);
        visitor.id(nextId++);
        visitor.labels(
            Stream.concat(Stream.of(table.label()), Labels.of(properties).stream())
                .toArray(String[]::new));
        properties = Labels.without(properties);
      }
      for (int i = 0; i < properties.size(); i++) {
        AnyValue value = toKernel(properties.value(i));
        visitor.property(
            properties.name(i), value instanceof ListValue list ? list.toStorableArray() : value);
      }
      visitor.endOfEntity();
      return true;
    }

    @Override
    public void close() {}
  }
}
