package dev.graphloom.internal.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.JsonFaults;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the readers share whose rejects are mended as JSON. */
public final class JsonRecords {
  private JsonRecords() {}

  /** Hands over an object, and rejects any other value. */
  static void deliver(RecordSink sink, long line, long ordinal, Value value, Limits limits) {
    if (value instanceof Struct) {
      sink.record(line, ordinal, value);
    } else {
      sink.broken(
          line,
          ordinal,
          Broken.json("malformed", JsonFaults.notAnObject(value), Json.toText(value), limits));
    }
  }

  /**
   * Notes where a file's first record has none of the manifest's fields, but a list inside it has.
   */
  static void suggestPath(FileOrigin origin, Value first, RecordSink sink) {
    pathToRecords(first, origin.fieldNames())
        .filter(keys -> !keys.isEmpty())
        .ifPresent(
            keys ->
                sink.misdirected(
                    1,
                    "the manifest's fields are only in a list inside the record; if those are the records, set `record_path: "
                        + keys
                        + "`"));
  }

  private static Optional<List<String>> pathToRecords(Value value, List<String> fields) {
    Value first =
        value instanceof Value.Items items && !items.values().isEmpty()
            ? items.values().get(0)
            : value;
    if (!(first instanceof Struct object)) {
      return Optional.empty();
    }
    if (fields.stream().anyMatch(object::has)) {
      return value instanceof Value.Items ? Optional.of(List.of()) : Optional.empty();
    }
    return IntStream.range(0, object.size())
        .boxed()
        .flatMap(
            i ->
                pathToRecords(object.value(i), fields)
                    .map(rest -> Stream.concat(Stream.of(object.name(i)), rest.stream()).toList())
                    .stream())
        .findFirst();
  }

  public static Function<String, Value> rereader(Limits limits) {
    return text -> {
      try {
        Value value = Json.parse(text, limits.depth());
        if (value instanceof Struct) {
          return value;
        }
        throw new IllegalArgumentException(JsonFaults.notAnObject(value));
      } catch (JsonProcessingException e) {
        throw new IllegalArgumentException(JsonFaults.reason(e), e);
      }
    };
  }
}
