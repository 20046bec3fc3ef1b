package dev.graphloom.internal.read;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sources of one survey, which keep their parts as they are until this is closed. */
final class OpenSources implements AutoCloseable {
  private final Map<String, Source> sources = new LinkedHashMap<>();
  private final @Nullable Path saved;
  private @Nullable Path temporary;

  /** With no folder to save in, a temporary one stands in. */
  OpenSources(@Nullable Path saved) {
    this.saved = saved;
  }

  static Source installed(String name) {
    return Source.named(name)
        .map(UsedPlugins::add)
        .orElseThrow(
            () ->
                new LoadException(
                    "the source `%s` is not installed; put its jar on the class path (ours is dev.graphloom:graphloom-source-%1$s)"
                        .formatted(name)));
  }

  void open(List<SourceRequest> requests) {
    Map<String, List<Source.Request>> bySource = new LinkedHashMap<>();
    for (SourceRequest request : requests) {
      bySource
          .computeIfAbsent(request.connector().source(), name -> new ArrayList<>())
          .add(request);
    }
    bySource.forEach(
        (name, own) -> sources.computeIfAbsent(name, OpenSources::installed).open(own));
  }

  List<Source.Part> parts(SourceRequest request) {
    return requireNonNull(sources.get(request.connector().source())).parts(request);
  }

  Folder folder(String name) {
    return Folder.at(root().resolve(name));
  }

  private Path root() {
    if (saved != null) {
      return saved;
    }
    if (temporary == null) {
      try {
        temporary = Files.createTempDirectory("graphloom-fetched");
      } catch (IOException e) {
        throw new LoadException("cannot make a temporary folder: " + Disk.reason(e), e);
      }
    }
    return temporary;
  }

  @Override
  public void close() {
    sources.values().forEach(Source::close);
    sources.clear();
    if (temporary != null) {
      Disk.remove(temporary);
    }
  }
}
