package dev.graphloom.internal.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import java.util.function.Function;

/** What the readers share whose rejects are mended as JSON. */
public final class JsonRecords {
  private JsonRecords() {}

  /** Hands over an object, and rejects any other value. */
  static void deliver(RecordSink sink, long line, long ordinal, Value value, Limits limits) {
    if (value instanceof Struct) {
      sink.record(line, ordinal, value);
    } else {
      sink.broken(
          line, ordinal, "malformed", notAnObject(value), Json.toText(value), rereader(limits));
    }
  }

  public static Function<String, Value> rereader(Limits limits) {
    return text -> {
      try {
        Value value = Json.parse(text, limits.depth());
        if (value instanceof Struct) {
          return value;
        }
        throw new IllegalArgumentException(notAnObject(value));
      } catch (JsonProcessingException e) {
        throw new IllegalArgumentException(reason(e), e);
      }
    };
  }

  /** Jackson's message without what only a programmer can use. */
  static String reason(JsonProcessingException failure) {
    String message = String.valueOf(failure.getOriginalMessage());
    return isTooDeep(failure)
        ? message
        : "not valid JSON: "
            + Printable.shorten(
                message.replaceFirst(
                    "(?s)( \\((start marker|for \\w+ starting) at|: enable `|, from `| \\(not recognized as one since).*",
                    ""),
                200);
  }

  static boolean isTooDeep(JsonProcessingException failure) {
    return String.valueOf(failure.getOriginalMessage()).endsWith("--max-depth");
  }

  private static String notAnObject(Value value) {
    return "a record must be an object, and this is " + Values.kind(value);
  }
}
