package dev.graphloom.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.JsonFaults;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.diagnostic.Printable;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of one answer. A large one waits in a temporary file, and nothing of it is held in
 * memory before its size is known. In a path, dots separate keys and list indexes, of which -1 is
 * the last; the empty path is the whole.
 */
public final class Body implements Closeable {
  /** A body may be so many times the limit of one record. */
  private static final int MOST_RECORDS = 64;

  private static final int BYTES_HELD = 4 << 20;
  private static final int LEVELS_AROUND_RECORDS = 16;
  private static final int LEVELS_OUTLINED = 3;
  private static final int KEYS_OUTLINED = 50;
  private static final String LAST = "-1";

  private final Limits limits;
  private final JsonFactory json;
  private final DeferredFileOutputStream content =
      DeferredFileOutputStream.builder().setThreshold(BYTES_HELD).setPrefix("graphloom").get();
  private Value outline = Value.NULL;

  /** The answer is whole, and cannot be read. Asking again would not help. */
  static final class Unreadable extends IOException {
    Unreadable(String reason) {
      super(reason);
    }
  }

  private Body(Limits limits) {
    this.limits = limits;
    this.json =
        Json.FACTORY
            .rebuild()
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxStringLength(
                        (int) Math.min(Integer.MAX_VALUE, Math.max(limits.recordBytes(), 1 << 16)))
                    .maxNestingDepth(
                        (int)
                            Math.min(
                                Integer.MAX_VALUE, (long) limits.depth() + LEVELS_AROUND_RECORDS))
                    .build())
            .build();
  }

  /** Takes in all of it, and throws unless it is one whole JSON value. */
  static Body read(InputStream answer, Limits limits) throws IOException {
    Body body = new Body(limits);
    try {
      body.fill(answer);
      return body;
    } catch (IOException | RuntimeException e) {
      body.close();
      throw e;
    }
  }

  private void fill(InputStream answer) throws IOException {
    long most = Math.max(BYTES_HELD, MOST_RECORDS * Math.min(limits.recordBytes(), 1L << 50));
    try (OutputStream out = content) {
      if (IOUtils.copyLarge(answer, out, 0, most + 1) > most) {
        throw new Unreadable(
            "the answer is larger than %s; ask for smaller pages, or raise --max-record-bytes"
                .formatted(Printable.count(most, "byte")));
      }
    }
    try (JsonParser parser = parser()) {
      if (parser.nextToken() == null) {
        throw new EOFException("the answer is empty");
      }
      outline = outline(parser, LEVELS_OUTLINED);
      if (parser.nextToken() != null) {
        throw new Unreadable("the answer is not one JSON value");
      }
    } catch (StreamConstraintsException e) {
      throw new Unreadable(
          e.getOriginalMessage().contains("depth") ? Json.TOO_DEEP : RecordSize.reason(limits));
    } catch (JsonProcessingException | CharConversionException e) {
      // Jackson's message quotes the text, in pieces in which no secret could be recognised.
      if (e instanceof JsonProcessingException bad
          && bad.getLocation() != null
          && bad.getLocation().getByteOffset() >= content.getByteCount()
          && content.getByteCount() > 0
          && startsAsJson()) {
        throw new EOFException("the answer is cut short");
      }
      throw new Unreadable(
          "the answer is not valid JSON"
              + (startsAsJson()
                  ? " in UTF-8" + place(e)
                  : ", and may be a web page, such as one to log in"));
    }
  }

  private static String place(IOException failure) {
    return failure instanceof JsonProcessingException bad && bad.getLocation() != null
        ? ", at byte " + offset(bad.getLocation())
        : "";
  }

  private boolean startsAsJson() throws IOException {
    try (InputStream start = content.toInputStream()) {
      return new String(start.readNBytes(64), UTF_8).matches("(?s)\\W*[\\[{].*");
    }
  }

  private static Value outline(JsonParser parser, int levels) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      JsonToken first = parser.nextToken();
      for (JsonToken item = first; item != JsonToken.END_ARRAY; item = parser.nextToken()) {
        parser.skipChildren();
      }
      return new Value.Items(
          first == JsonToken.END_ARRAY
              ? List.of()
              : List.of(first == JsonToken.START_OBJECT ? Struct.EMPTY : Value.NULL));
    }
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      Value scalar = Json.read(parser, 0);
      return scalar instanceof Value.Text text && text.value().length() > 1 << 12
          ? Value.of("...")
          : scalar;
    }
    Struct.Builder fields = Struct.builder();
    for (int count = 0; parser.nextToken() == JsonToken.FIELD_NAME; count++) {
      String name = parser.currentName();
      parser.nextToken();
      if (levels > 0 && count < KEYS_OUTLINED) {
        fields.put(name, outline(parser, levels - 1));
      } else {
        parser.skipChildren();
      }
    }
    return fields.build();
  }

  /**
   * Its first levels. A list has at most one item, which is an empty object if its first is an
   * object.
   */
  Value outline() {
    return outline;
  }

  /** The value at a path; empty if there is none. */
  Optional<Value> at(String path) throws IOException {
    try (JsonParser ahead = seek(path);
        JsonParser parser = seek(path)) {
      return ahead == null || parser == null
          ? Optional.empty()
          : Optional.of(measured(ahead, parser));
    }
  }

  /** Hands over the items of the list at a path; false if no list is there. */
  public boolean forEach(String path, Consumer<Value> items) throws IOException {
    try (JsonParser ahead = seek(path);
        JsonParser parser = seek(path)) {
      if (ahead == null || parser == null || !parser.isExpectedStartArrayToken()) {
        return false;
      }
      while (ahead.nextToken() != JsonToken.END_ARRAY) {
        parser.nextToken();
        items.accept(measured(ahead, parser));
      }
      return true;
    }
  }

  /** Both parsers are at one value. The first goes over it to learn its size. */
  private Value measured(JsonParser ahead, JsonParser parser) throws IOException {
    long start = offset(ahead.currentTokenLocation());
    if (offset(ahead.skipChildren().currentLocation()) - start > limits.recordBytes()) {
      throw new Unreadable(RecordSize.reason(limits));
    }
    try {
      return Json.read(parser, limits.depth());
    } catch (StreamConstraintsException e) {
      throw new Unreadable(RecordSize.reason(limits));
    } catch (JsonProcessingException e) {
      throw new Unreadable(
          JsonFaults.cause(e).equals("too-deep") ? Json.TOO_DEEP : "the answer is not valid JSON");
    }
  }

  private static long offset(JsonLocation place) {
    return Math.max(place.getByteOffset(), place.getCharOffset());
  }

  static boolean leadsToALastItem(String path) {
    return ("." + path + ".").contains("." + LAST + ".");
  }

  /** The last item of a list is known only once the list has been counted. */
  private @Nullable JsonParser seek(String path) throws IOException {
    List<String> steps = new ArrayList<>();
    for (String step : path.split("\\.", -1)) {
      steps.add(step.equals(LAST) ? lastIndex(String.join(".", steps)) : step);
    }
    return seekByIndex(String.join(".", steps));
  }

  private String lastIndex(String path) throws IOException {
    int count = 0;
    try (JsonParser list = seekByIndex(path)) {
      if (list != null && list.isExpectedStartArrayToken()) {
        for (; list.nextToken() != JsonToken.END_ARRAY; count++) {
          list.skipChildren();
        }
      }
    }
    return Integer.toString(count - 1);
  }

  private @Nullable JsonParser seekByIndex(String path) throws IOException {
    JsonParser parser = parser();
    parser.nextToken();
    String rest = path;
    while (rest != null && !rest.isEmpty()) {
      rest = parser.isExpectedStartArrayToken() ? item(parser, rest) : field(parser, rest);
    }
    if (rest == null) {
      parser.close();
      return null;
    }
    return parser;
  }

  /** Goes to the field that starts the path, and returns the rest. A key may hold dots itself. */
  private static @Nullable String field(JsonParser parser, String path) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      return null;
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      if (path.equals(name)) {
        return "";
      }
      if (path.startsWith(name + ".") && parser.currentToken().isStructStart()) {
        return path.substring(name.length() + 1);
      }
      parser.skipChildren();
    }
    return null;
  }

  private static @Nullable String item(JsonParser parser, String path) throws IOException {
    String[] steps = path.split("\\.", 2);
    if (!steps[0].matches("\\d{1,9}")) {
      return null;
    }
    for (int before = Integer.parseInt(steps[0]);
        parser.nextToken() != JsonToken.END_ARRAY;
        before--) {
      if (before == 0) {
        return steps.length > 1 ? steps[1] : "";
      }
      parser.skipChildren();
    }
    return null;
  }

  private JsonParser parser() throws IOException {
    return json.createParser(content.toInputStream());
  }

  @Override
  public void close() throws IOException {
    content.close();
    if (!content.isInMemory()) {
      Files.deleteIfExists(content.getPath());
    }
  }
}
