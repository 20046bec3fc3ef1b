package dev.graphloom.internal.codec;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The binary form of values and elements. Names in its dictionary take one byte and others are
 * spelled out, so both sides must use the same dictionary. Run folders store this form: its tags
 * never change their meaning.
 */
public final class ValueCodec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Spells out every name. */
  public static final ValueCodec PLAIN = new ValueCodec(List.of());

  private static final int NULL = 0;
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int INT = 3;
  private static final int REAL = 4;
  private static final int TEXT = 5;
  private static final int BYTES = 6;
  private static final int ITEMS = 7;
  private static final int STRUCT = 8;
  private static final int BIG_INT = 9;
  private static final int DECIMAL = 10;
  private static final int DATE = 11;
  private static final int LOCAL_TIME = 12;
  private static final int OFFSET_TIME = 13;
  private static final int LOCAL_DATE_TIME = 14;
  private static final int ZONED_DATE_TIME = 15;
  private static final int DURATION = 16;
  private static final int POINT = 17;

  private final List<String> dictionary;

  /** Each name at or after its hash. A shared map's calls are too varied for the JIT to inline. */
  private final @Nullable String[] names;

  private final int[] codes;

  public ValueCodec(List<String> dictionary) {
    this.dictionary = List.copyOf(dictionary);
    this.names = new String[4 * Integer.highestOneBit(dictionary.size() + 1)];
    this.codes = new int[names.length];
    Arrays.fill(codes, 1);
    for (int i = 0; i < dictionary.size(); i++) {
      int slot = slotOf(dictionary.get(i));
      if (names[slot] != null) {
        throw new IllegalArgumentException("a name repeats in " + dictionary);
      }
      names[slot] = dictionary.get(i);
      codes[slot] = i + 2;
    }
  }

  private int slotOf(String name) {
    int slot = name.hashCode() & (names.length - 1);
    while (names[slot] != null && !name.equals(names[slot])) {
      slot = (slot + 1) & (names.length - 1);
    }
    return slot;
  }

  public List<String> dictionary() {
    return dictionary;
  }

  public void writeName(@Nullable String name, ByteSink out) {
    if (name == null) {
      out.writeCount(0);
      return;
    }
    int code = codes[slotOf(name)];
    out.writeCount(code);
    if (code == 1) {
      out.writeText(name);
    }
  }

  public @Nullable String readOptionalName(ByteSource in) {
    int code = in.readInt();
    if (code == 0) {
      return null;
    }
    return code == 1 ? in.readText() : dictionary.get(code - 2);
  }

  public String readName(ByteSource in) {
    return requireNonNull(readOptionalName(in));
  }

  public void write(Value value, ByteSink out) {
    if (value instanceof Value.Text text) {
      out.writeByte(TEXT);
      out.writeText(text.value());
    } else if (value instanceof Value.Int number) {
      out.writeByte(INT);
      out.writeSigned(number.value());
    } else if (value instanceof Value.Real number) {
      out.writeByte(REAL);
      out.writeFixed(Double.doubleToLongBits(number.value()));
    } else if (value instanceof Value.Bool flag) {
      out.writeByte(flag.value() ? TRUE : FALSE);
    } else if (value instanceof Value.Time time) {
      writeTime(time.value(), out);
    } else if (value instanceof Value.Items items) {
      out.writeByte(ITEMS);
      out.writeCount(items.values().size());
      items.values().forEach(item -> write(item, out));
    } else if (value instanceof Struct struct) {
      out.writeByte(STRUCT);
      writeStruct(struct, out);
    } else if (value instanceof Value.Bytes bytes) {
      out.writeByte(BYTES);
      out.writeBytes(bytes.toArray());
    } else if (value instanceof Value.Duration duration) {
      out.writeByte(DURATION);
      out.writeSigned(duration.months());
      out.writeSigned(duration.days());
      out.writeSigned(duration.seconds());
      out.writeCount(duration.nanos());
    } else if (value instanceof Value.Point point) {
      out.writeByte(POINT);
      out.writeFlag(point.geographic());
      out.writeCount(point.coordinates().size());
      point.coordinates().forEach(number -> out.writeFixed(Double.doubleToLongBits(number)));
    } else if (value.isNull()) {
      out.writeByte(NULL);
    } else {
      out.writeByte(value instanceof Value.BigInt ? BIG_INT : DECIMAL);
      out.writeText(value.asText());
    }
  }

  /**
   * Writes equal values as equal bytes, as a grouping key needs: {@code 1.0} is written as {@code
   * 1}, and the fields of a struct in name order.
   */
  public void writeCanonical(Value value, ByteSink out) {
    if (value instanceof Value.Real number && Values.isWhole(number.value())) {
      write(Value.of((long) number.value()), out);
    } else if (value instanceof Value.Items items) {
      out.writeByte(ITEMS);
      out.writeCount(items.values().size());
      items.values().forEach(item -> writeCanonical(item, out));
    } else if (value instanceof Struct struct) {
      out.writeByte(STRUCT);
      out.writeCount(struct.size());
      String[] names = new String[struct.size()];
      Arrays.setAll(names, struct::name);
      Arrays.sort(names);
      for (String name : names) {
        writeName(name, out);
        writeCanonical(struct.get(name), out);
      }
    } else {
      write(value, out);
    }
  }

  public Value read(ByteSource in) {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> Value.NULL;
      case FALSE, TRUE -> Value.of(tag == TRUE);
      case INT -> Value.of(in.readSigned());
      case REAL -> Value.of(Double.longBitsToDouble(in.readFixed()));
      case TEXT -> Value.of(in.readText());
      case BYTES -> Value.Bytes.of(in.readBytes());
      case ITEMS -> readItems(in);
      case STRUCT -> readStruct(in);
      case BIG_INT -> new Value.BigInt(new BigInteger(in.readText()));
      case DECIMAL -> new Value.Decimal(new BigDecimal(in.readText()));
      case DURATION ->
          new Value.Duration(in.readSigned(), in.readSigned(), in.readSigned(), in.readInt());
      case POINT -> readPoint(in);
      default -> new Value.Time(readTime(tag, in));
    };
  }

  public void writeStruct(Struct struct, ByteSink out) {
    out.writeCount(struct.size());
    for (int i = 0; i < struct.size(); i++) {
      writeName(struct.name(i), out);
      write(struct.value(i), out);
    }
  }

  public Struct readStruct(ByteSource in) {
    int size = in.readInt();
    if (size <= 1) {
      return size == 0 ? Struct.EMPTY : Struct.of(readName(in), read(in));
    }
    Struct.Builder fields = Struct.builder();
    for (int i = 0; i < size; i++) {
      fields.put(readName(in), read(in));
    }
    return fields.build();
  }

  /** Byte order puts vertices first, and then sorts by type, and edges by source and target. */
  public void writeElement(Element element, ByteSink out) {
    if (element instanceof Edge edge) {
      out.writeByte(1);
      writeName(edge.source().type(), out);
      writeName(edge.relation(), out);
      writeName(edge.target().type(), out);
      writeStruct(edge.source().key(), out);
      writeStruct(edge.target().key(), out);
      out.writeCount(edge.copy());
    } else if (element instanceof Vertex vertex) {
      out.writeByte(0);
      writeName(vertex.type(), out);
      writeStruct(vertex.identity().key(), out);
    }
    writeStruct(element.properties(), out);
  }

  public Element readElement(ByteSource in) {
    boolean isEdge = in.readByte() == 1;
    String type = readName(in);
    if (!isEdge) {
      return new Vertex(new Identity(type, readStruct(in)), readStruct(in));
    }
    String relation = readOptionalName(in);
    String targetType = readName(in);
    Identity source = new Identity(type, readStruct(in));
    Identity target = new Identity(targetType, readStruct(in));
    long copy = in.readCount();
    return new Edge(source, relation, target, readStruct(in), copy);
  }

  /**
   * From an encoded element, which stays unread, writes bytes that are equal for one vertex, or for
   * all edges of one type between two vertices. It decodes no more than it must.
   *
   * @return whether a store can find the vertex, or both ends of the edge, by key
   */
  public boolean copyPlace(ByteSource element, ByteSink out) {
    int start = element.position();
    boolean isEdge = element.readByte() == 1;
    for (int names = isEdge ? 3 : 1; names > 0; names--) {
      skipName(element);
    }
    element.copySince(start, out);
    boolean isFindable = copyCanonicalKey(element, out);
    if (isEdge) {
      isFindable &= copyCanonicalKey(element, out);
    }
    element.rewind(start);
    return isFindable;
  }

  private boolean copyCanonicalKey(ByteSource in, ByteSink out) {
    int start = in.position();
    if (in.readInt() == 1) {
      skipName(in);
      int tag = in.readByte();
      // These have only one spelling.
      if (tag == TEXT || tag == INT) {
        int length = in.readInt();
        in.skip(tag == TEXT ? length : 0);
        out.writeByte(STRUCT);
        in.copySince(start, out);
        return true;
      }
    }
    in.rewind(start);
    Struct key = readStruct(in);
    writeCanonical(key, out);
    return key.values().stream().allMatch(Values::isFindable);
  }

  private static void skipName(ByteSource in) {
    if (in.readInt() == 1) {
      in.skip(in.readInt());
    }
  }

  /** Reads a vertex's element up to its properties. */
  public Identity readVertexIdentity(ByteSource in) {
    in.skip(1);
    return new Identity(readName(in), readStruct(in));
  }

  private Value readItems(ByteSource in) {
    Value[] items = new Value[in.readInt()];
    Arrays.setAll(items, position -> read(in));
    return new Value.Items(Arrays.asList(items));
  }

  private static Value readPoint(ByteSource in) {
    boolean geographic = in.readFlag();
    Double[] coordinates = new Double[in.readInt()];
    Arrays.setAll(coordinates, position -> Double.longBitsToDouble(in.readFixed()));
    return new Value.Point(geographic, Arrays.asList(coordinates));
  }

  private static void writeTime(Temporal time, ByteSink out) {
    if (time instanceof LocalDate date) {
      out.writeByte(DATE);
      out.writeSigned(date.toEpochDay());
    } else if (time instanceof LocalTime local) {
      out.writeByte(LOCAL_TIME);
      out.writeCount(local.toNanoOfDay());
    } else if (time instanceof OffsetTime offset) {
      out.writeByte(OFFSET_TIME);
      out.writeCount(offset.toLocalTime().toNanoOfDay());
      out.writeSigned(offset.getOffset().getTotalSeconds());
    } else if (time instanceof LocalDateTime local) {
      out.writeByte(LOCAL_DATE_TIME);
      out.writeSigned(local.toEpochSecond(ZoneOffset.UTC));
      out.writeCount(local.get(ChronoField.NANO_OF_SECOND));
    } else if (time instanceof ZonedDateTime zoned) {
      out.writeByte(ZONED_DATE_TIME);
      out.writeSigned(zoned.toEpochSecond());
      out.writeCount(zoned.get(ChronoField.NANO_OF_SECOND));
      out.writeText(zoned.getZone().getId());
    }
  }

  private static Temporal readTime(int tag, ByteSource in) {
    return switch (tag) {
      case DATE -> LocalDate.ofEpochDay(in.readSigned());
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.readCount());
      case OFFSET_TIME ->
          LocalTime.ofNanoOfDay(in.readCount())
              .atOffset(ZoneOffset.ofTotalSeconds((int) in.readSigned()));
      case LOCAL_DATE_TIME ->
          LocalDateTime.ofEpochSecond(in.readSigned(), in.readInt(), ZoneOffset.UTC);
      case ZONED_DATE_TIME ->
          Instant.ofEpochSecond(in.readSigned(), in.readCount()).atZone(ZoneId.of(in.readText()));
      default -> throw new IllegalStateException("unknown value tag " + tag);
    };
  }
}
