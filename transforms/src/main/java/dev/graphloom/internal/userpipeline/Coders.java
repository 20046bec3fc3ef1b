package dev.graphloom.internal.userpipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.RecordCodec;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.ledger.Ledger;
import org.apache.beam.sdk.coders.Coder;

/** The Beam coders of what library users get. */
public final class Coders {
  // Lambdas, since two serialized references to one method would be read back as the same one.
  public static final Coder<Vertex> VERTEX =
      new BytesCoder<>("Vertex", vertex -> encode(vertex), bytes -> (Vertex) decode(bytes));
  public static final Coder<Edge> EDGE =
      new BytesCoder<>("Edge", edge -> encode(edge), bytes -> (Edge) decode(bytes));
  public static final Coder<Reject> REJECT =
      new BytesCoder<>(
          "Reject",
          Coders::encodeReject,
          bytes -> RecordCodec.PLAIN.readReject(new ByteSource(bytes)));
  public static final Coder<Ledger> LEDGER =
      new BytesCoder<>(
          "Ledger",
          ledger -> Documents.toJson(ledger).getBytes(UTF_8),
          bytes -> Documents.parse(new String(bytes, UTF_8), Ledger.class));

  private Coders() {}

  /**
   * Structs are equal whatever the order of their fields, so that order must not reach the bytes.
   */
  private static byte[] encode(Element element) {
    ByteSink out = new ByteSink();
    Struct properties = sorted(element.properties());
    ValueCodec.PLAIN.writeElement(
        element instanceof Edge edge
            ? new Edge(edge.source(), edge.relation(), edge.target(), properties, edge.copy())
            : new Vertex(((Vertex) element).identity(), properties),
        out);
    return out.toArray();
  }

  private static Element decode(byte[] bytes) {
    return ValueCodec.PLAIN.readElement(new ByteSource(bytes));
  }

  private static byte[] encodeReject(Reject reject) {
    ByteSink out = new ByteSink();
    RecordCodec.PLAIN.writeReject(reject, out);
    return out.toArray();
  }

  private static Struct sorted(Struct fields) {
    Struct.Builder sorted = Struct.builder();
    fields.names().stream().sorted().forEach(name -> sorted.put(name, fields.get(name)));
    return sorted.build();
  }
}
