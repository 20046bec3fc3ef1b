package com.example.bikes;

import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Identity;
import dev.graphloom.spi.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A store: {@code edge-list:DIR} gets the two ends of each edge, in a new folder for each load. */
public final class EdgeList implements Store {
  @Override
  public String scheme() {
    return "edge-list";
  }

  @Override
  public String locate(String location) {
    return Path.of(location).toAbsolutePath().toString();
  }

  /** One file for each part, so that a part which is sent again replaces itself. */
  @Override
  public void write(Load load, String part, List<Element> elements) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Element element : elements) {
      if (element instanceof Edge edge) {
        lines.add(name(edge.source()) + " " + name(edge.target()));
      }
    }
    if (!lines.isEmpty()) {
      Path folder = Files.createDirectories(Path.of(load.location(), load.id()));
      Files.write(folder.resolve(part + ".txt"), lines);
    }
  }

  private static String name(Identity vertex) {
    return vertex.type() + ":" + vertex.key().value(0).asText();
  }
}
