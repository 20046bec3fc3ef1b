package dev.graphloom.source.http;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Annotations;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.codec.JsonFaults;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.plan.SavedRecords;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.spi.ChangeLog;
import dev.graphloom.spi.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The listings of HTTP APIs. */
public final class ApiSource implements Source {
  private final PartNames names =
      new PartNames(request -> SourceRequest.connector(request, Api.class).name());

  @Override
  public String name() {
    return Api.SOURCE;
  }

  @Override
  public void check(Struct options) {
    throw new IllegalArgumentException(
        "an API is read by a connector with `path` and `method`, and no `source`");
  }

  @Override
  public void open(List<Request> requests) {
    names.open(requests);
  }

  @Override
  public List<Part> parts(Request request) {
    return List.of(SavedRecords.part(names.of(request), request, output -> fetch(request, output)));
  }

  static void fetch(Request request, Output output) {
    AtomicLong rows = new AtomicLong();
    Listing.read(
        request,
        null,
        (item, added) -> {
          if (item instanceof Struct record) {
            output.record(rows.incrementAndGet(), Annotations.add(record, added));
          } else {
            output.reject(
                rows.incrementAndGet(),
                "malformed",
                JsonFaults.notAnObject(item),
                Json.toText(item),
                added);
          }
        });
  }

  @Override
  public Map<String, ChangeLog> follow(List<Request> requests, Source.Follower follower) {
    Map<String, ChangeLog> logs = new LinkedHashMap<>();
    for (int i = 0; i < requests.size(); i++) {
      logs.put(requests.get(i).id(), new ApiLog(i, (SourceRequest) requests.get(i)));
    }
    return logs;
  }
}
