package dev.graphloom.app.explain;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;

/**
 * Where a record starts. It prints as {@code --record} takes it.
 *
 * @param line its row, in a table
 * @param number among the records that start on that line, from 1
 */
record Place(String resource, String file, long line, long number) {
  /** Words for a path inside a record; none for the record itself, or a group of steps on it. */
  static String at(String path) {
    String shown = path.replaceFirst("^(?:\\[0\\])+(?:\\.|$)", "");
    return shown.isEmpty() ? "" : " at " + shown;
  }

  Struct toJson() {
    return Struct.builder()
        .put("resource", Value.of(resource))
        .put("file", Value.of(file))
        .put("line", Value.of(line))
        .put("number", Value.of(number))
        .build();
  }

  @Override
  public String toString() {
    return file + ":" + line + (number == 1 ? "" : "#" + number);
  }
}
