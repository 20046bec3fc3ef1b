package dev.graphloom.store.neo4j.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.Folder;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables that the workers write, and their joining into few files for each header. The importer
 * spends a sixth of a second on every file that it opens.
 */
final class CsvParts {
  private static final Pattern NAME =
      Pattern.compile("\\.(vertices|edges)\\.([^.]*)\\.[^.]+\\.csv");

  /**
   * A line for each joined file: its name, and those of its parts. A second attempt keeps to it.
   */
  private static final String PLAN = ".joins";

  /** Up to about a gigabyte. */
  static final int MOST_PARTS = 256;

  private record Table(String kind, String name, ByteBuffer header) {}

  private CsvParts() {}

  /** A hidden file, which publishing removes. */
  static String file(CsvTable table, String part) {
    return "."
        + (table.holdsEdges() ? "edges" : "vertices")
        + "."
        + table.name()
        + "."
        + part
        + ".csv";
  }

  /**
   * Commits the joined files, and returns the importer's argument for each. Each file's parts go as
   * soon as it stands, so that the export needs little more than its own room.
   */
  static List<String> join(Folder draft) throws IOException {
    Set<String> present = Set.copyOf(draft.names());
    if (!present.contains(PLAN)) {
      draft.write(PLAN, plan(draft));
    }
    List<String> arguments = new ArrayList<>();
    for (String line : readNote(draft, PLAN)) {
      List<String> names = List.of(line.split(" "));
      String file = names.get(0);
      List<String> parts = names.subList(1, names.size());
      if (present.containsAll(parts)) {
        draft.write(file, out -> concatenate(draft, parts, out));
      } else if (!present.contains(file)) {
        throw new LoadException("the unfinished export has lost " + file + "; start a new load");
      }
      parts.forEach(draft::remove);
      arguments.add((file.startsWith("edges") ? "--relationships=" : "--nodes=") + file);
    }
    return arguments;
  }

  private static String plan(Folder draft) throws IOException {
    List<String> lines = new ArrayList<>();
    byTable(draft)
        .forEach(
            (table, parts) -> {
              for (int from = 0; from < parts.size(); from += MOST_PARTS) {
                lines.add(
                    table.kind()
                        + "-"
                        + lines.size()
                        + "-"
                        + table.name()
                        + ".csv "
                        + String.join(
                            " ", parts.subList(from, Math.min(parts.size(), from + MOST_PARTS))));
              }
            });
    return String.join("\n", lines);
  }

  static List<String> readNote(Folder draft, String name) throws IOException {
    try (InputStream note = draft.read(name)) {
      return new String(note.readAllBytes(), UTF_8).lines().toList();
    }
  }

  private static Map<Table, List<String>> byTable(Folder draft) throws IOException {
    Map<Table, List<String>> tables = new LinkedHashMap<>();
    for (String file : draft.names()) {
      Matcher name = NAME.matcher(file);
      if (name.matches()) {
        try (InputStream rows = new BufferedInputStream(draft.read(file))) {
          tables
              .computeIfAbsent(
                  new Table(name.group(1), name.group(2), ByteBuffer.wrap(readHeader(rows))),
                  table -> new ArrayList<>())
              .add(file);
        }
      }
    }
    return tables;
  }

  private static void concatenate(Folder draft, List<String> parts, OutputStream out)
      throws IOException {
    for (int n = 0; n < parts.size(); n++) {
      try (InputStream rows = new BufferedInputStream(draft.read(parts.get(n)), 1 << 16)) {
        if (n > 0) {
          readHeader(rows);
        }
        rows.transferTo(out);
      }
    }
  }

  /** A header has no line break in it, since a {@link StandIn} takes the place of such a name. */
  private static byte[] readHeader(InputStream rows) throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    for (int next = rows.read(); next >= 0 && next != '\n'; next = rows.read()) {
      header.write(next);
    }
    return header.toByteArray();
  }
}
