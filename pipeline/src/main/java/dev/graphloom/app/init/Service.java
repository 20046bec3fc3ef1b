package dev.graphloom.app.init;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Specimen;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.remote.WebAddress;
import java.util.Map;

/** The address of an API or an endpoint, and the login that is meant for it. */
final class Service {
  static final String BASE_URL = "API_BASE_URL";
  static final String LOGIN = "a login goes in API_TOKEN, or in API_USERNAME and API_PASSWORD.";

  /** Each page is a request, and many services allow few. */
  private static final int MOST_RECORDS = 1000;

  private static final long MOST_BYTES = 8 << 20;

  /** Whether {@code API_BASE_URL} starts the address. */
  final boolean configured;

  final String base;
  final String path;
  final Query query;
  final Map<String, String> environment;
  final int records;
  private final Preamble preamble;

  Service(String address, Draft.Options options, Preamble preamble) {
    String origin = RemotePath.of(address).root();
    String bare = WebAddress.bare(address);
    String stated =
        WebAddress.bare(options.environment().getOrDefault(BASE_URL, "").strip())
            .replaceFirst("/+$", "");
    this.configured = WebAddress.is(stated) && (bare + "/").startsWith(stated + "/");
    this.base = configured ? stated : origin;
    this.path = bare.substring(base.length());
    this.query = new Query(WebAddress.query(address));
    // A token in the environment may be meant for another server.
    this.environment = configured ? options.environment() : Map.of(BASE_URL, base);
    this.records = Math.min(options.records(), MOST_RECORDS);
    this.preamble = preamble;
  }

  Sample newSample() {
    return new Sample(records, MOST_BYTES, 0);
  }

  /** Here all that the draft withholds is secret, so that no message repeats it. */
  Resource compile(Struct keys) {
    Struct lenient = keys.toBuilder().put("short_secrets", Value.of("keep")).build();
    return Specimen.compile(lenient, preamble.values());
  }

  /** Adds advice for someone who has no manifest yet. */
  LoadException explain(LoadException failure) {
    String message = String.valueOf(failure.getMessage());
    if (!configured && message.matches("(?s).*answers 40[13].*")) {
      return new LoadException(
          message + "; set " + BASE_URL + " to the start of the address; " + LOGIN, failure);
    }
    return message.matches("(?s).*not (valid JSON|one JSON value).*")
        ? new LoadException(message + "; if it is a file, state its --format", failure)
        : failure;
  }
}
