package dev.graphloom.source.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.apicatalog.jsonld.JsonLd;
import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.document.Document;
import com.apicatalog.jsonld.document.JsonDocument;
import com.apicatalog.jsonld.loader.DocumentLoaderOptions;
import com.apicatalog.jsonld.processor.ToRdfProcessor;
import com.apicatalog.rdf.api.RdfQuadConsumer;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.JsonFaults;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.source.http.Addresses;
import dev.graphloom.spi.Format;
import jakarta.json.JsonArray;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON-LD. Its algorithm needs a document in memory, so the items of a top-level list or
 * {@code @graph} go through it a batch at a time, each batch with the file's context.
 */
final class JsonLdFile implements RdfQuadConsumer {
  private static final String GRAPH = "@graph";
  private static final int BATCH_CHARS = 1 << 18;
  private static final int SLACK = 1 << 17;

  /** The algorithm renames blank nodes in each batch, so their labels pass through it as IRIs. */
  private static final String LABEL = "graphloom-blank:";

  private final Format.Input input;
  private final Statements statements;
  private final FileScope scope;
  private final List<Value> batch = new ArrayList<>();
  private long batchChars;
  private long batches;
  private long room;

  JsonLdFile(Format.Input input, Statements statements) {
    this.input = input;
    this.statements = statements;
    this.scope = FileScope.of(input.name());
  }

  /** The context may follow the graph, so a second parser goes ahead for the other keys. */
  void parse() throws IOException {
    try (JsonParser ahead = parser();
        JsonParser parser = parser()) {
      try {
        while (next(ahead) != null) {
          Struct around = around(ahead);
          next(parser);
          items(parser, around);
        }
      } catch (JsonProcessingException e) {
        long line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
        throw new LoadException(
            "%s, line %d: %s".formatted(input.name(), line, JsonFaults.reason(e)));
      }
    }
  }

  /** Passes over one document, and returns its keys other than a listed graph. */
  private Struct around(JsonParser ahead) throws IOException {
    if (!ahead.isExpectedStartObjectToken()) {
      skip(ahead);
      return Struct.EMPTY;
    }
    Struct.Builder keys = Struct.builder();
    long size = 0;
    while (next(ahead) == JsonToken.FIELD_NAME) {
      String key = ahead.currentName();
      if (next(ahead) == JsonToken.START_ARRAY && key.equals(GRAPH)) {
        skip(ahead);
      } else {
        keys.put(key, Json.read(ahead, input.limits().depth()));
        size += key.length() + Values.weight(keys.get(key));
        requireRoom(size - SLACK <= input.limits().recordBytes());
      }
    }
    return keys.build();
  }

  private void items(JsonParser parser, Struct around) throws IOException {
    if (parser.isExpectedStartArrayToken()) {
      list(parser, Struct.EMPTY);
      return;
    }
    if (!parser.isExpectedStartObjectToken()) {
      throw new LoadException(input.name() + " is not JSON-LD, which is an object or a list");
    }
    Struct frame = Values.withoutNulls(Values.pick(around, List.of("@context", "@id")));
    while (next(parser) == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (next(parser) == JsonToken.START_ARRAY && key.equals(GRAPH)) {
        list(parser, frame);
      } else {
        skip(parser);
      }
    }
    convert(around);
  }

  private void list(JsonParser parser, Struct frame) throws IOException {
    while (next(parser) != JsonToken.END_ARRAY) {
      batch.add(Json.read(parser, input.limits().depth()));
      batchChars += Values.weight(batch.get(batch.size() - 1));
      if (batchChars > BATCH_CHARS) {
        flush(frame);
      }
    }
    flush(frame);
  }

  private void flush(Struct frame) {
    convert(frame.toBuilder().put(GRAPH, new Value.Items(batch)).build());
    batch.clear();
    batchChars = 0;
  }

  private void convert(Struct document) {
    batches++;
    try {
      Value written = keepingLabels(document);
      JsonArray expanded =
          JsonLd.expand(asDocument(written))
              .base(URI.create(scope.base()))
              .loader(this::refuseToFetch)
              .get();
      Value nodes =
          new ExpandedNodes(input.name(), scope.base(), written)
              .ready(Json.parse(expanded.toString(), Integer.MAX_VALUE));
      // JsonLd.toRdf would expand it again.
      ToRdfProcessor.toRdf(
          this,
          asDocument(nodes).getJsonContent().orElseThrow().asJsonArray(),
          new JsonLdOptions(this::refuseToFetch));
    } catch (JsonLdError | JsonProcessingException e) {
      throw new LoadException(
          input.name()
              + " is not valid JSON-LD: "
              + Printable.line(Printable.shorten(String.valueOf(e.getMessage()), 200)),
          e);
    }
  }

  private static Document asDocument(Value value) throws JsonLdError {
    return JsonDocument.of(new StringReader(Json.toText(value)));
  }

  private Document refuseToFetch(URI address, DocumentLoaderOptions options) {
    throw new LoadException(
        "%s refers to the context %s, and nothing is fetched; put its content in the file's `@context`"
            .formatted(input.name(), Printable.line(Printable.shorten(address.toString(), 200))));
  }

  private static Value keepingLabels(Value value) {
    if (value instanceof Struct object) {
      Struct.Builder fields = Struct.builder();
      for (String key : object.names()) {
        fields.put(
            disguised(key),
            key.equals("@context") ? object.get(key) : keepingLabels(object.get(key)));
      }
      return fields.build();
    }
    if (value instanceof Value.Items items) {
      return new Value.Items(items.values().stream().map(JsonLdFile::keepingLabels).toList());
    }
    return value instanceof Value.Text text ? Value.of(disguised(text.value())) : value;
  }

  private static String disguised(String text) {
    return text.startsWith(Subjects.BLANK) ? LABEL + Addresses.encode(text) : text;
  }

  private static String restored(String text) {
    return text.startsWith(LABEL) ? URLDecoder.decode(text.substring(LABEL.length()), UTF_8) : text;
  }

  @Override
  public RdfQuadConsumer quad(
      String subject,
      String predicate,
      String object,
      @Nullable String datatype,
      @Nullable String language,
      @Nullable String direction,
      @Nullable String graph) {
    statements.add(
        name(subject),
        predicate,
        datatype == null
            ? Term.named(name(object))
            : Term.literal(restored(object), datatype, language),
        graph == null ? "" : name(graph));
    return this;
  }

  private String name(String node) {
    if (node.startsWith(Subjects.BLANK)) {
      return scope.unlabelled(batches + node.substring(Subjects.BLANK.length()));
    }
    return node.startsWith(LABEL)
        ? scope.labelled(restored(node).substring(Subjects.BLANK.length()))
        : node;
  }

  /** Each value that is read whole may take so much of the file. */
  private @Nullable JsonToken next(JsonParser parser) throws IOException {
    room = Math.min(input.limits().recordBytes(), Long.MAX_VALUE - SLACK) + SLACK;
    return parser.nextToken();
  }

  private void skip(JsonParser parser) throws IOException {
    for (int depth = parser.currentToken().isStructStart() ? 1 : 0; depth > 0; ) {
      JsonToken token = requireNonNull(next(parser));
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth - 1 > input.limits().depth()) {
        throw new JsonParseException(parser, Json.TOO_DEEP);
      }
    }
  }

  private void requireRoom(boolean fits) {
    if (!fits) {
      throw new LoadException(
          input.name()
              + ": "
              + RecordSize.reason(input.limits())
              + ", or list the nodes in a top-level `@graph`");
    }
  }

  /** With a position of its own in the file. */
  private JsonParser parser() throws IOException {
    SeekableByteChannel file = input.seekable();
    room = SLACK;
    return Json.FACTORY.createParser(
        new BufferedInputStream(
            new InputStream() {
              private long position;

              @Override
              public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
              }

              @Override
              public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = file.position(position).read(ByteBuffer.wrap(buffer, offset, length));
                position += Math.max(count, 0);
                room -= Math.max(count, 0);
                requireRoom(room >= 0);
                return count;
              }
            },
            1 << 16));
  }
}
