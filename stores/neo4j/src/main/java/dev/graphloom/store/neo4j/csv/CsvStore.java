package dev.graphloom.store.neo4j.csv;

import dev.graphloom.graph.Element;
import dev.graphloom.graph.Value;
import dev.graphloom.spi.FileStore;
import dev.graphloom.spi.Finding;
import dev.graphloom.spi.Folder;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Traits;
import dev.graphloom.store.neo4j.syntax.SchemaRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code neo4j-csv:DIR}. Writes each part as typed CSV files. At the end it joins them, and adds
 * arguments and script.
 */
public final class CsvStore implements FileStore {
  private static final String ARGUMENTS = "import.args";
  private static final String SCRIPT = "constraints.cypher";

  private static final List<String> FIXED_ARGUMENTS =
      List.of(
          "--id-type=string",
          "--array-delimiter=U+%04X".formatted((int) Cell.ITEM_SEPARATOR),
          "--input-encoding=UTF-8",
          "--legacy-style-quoting=false",
          "--normalize-types=false",
          "--strict=true",
          "--bad-tolerance=0");

  private static final String BUFFER_ARGUMENT = "--read-buffer-size=";

  private static final String README =
      """
      In this folder, with the server stopped and the database new or empty:

          neo4j-admin database import full neo4j @%s

      Then start the server and run the script. It sets the values that CSV cannot
      hold, such as empty lists, and creates the constraints and indexes:

          cypher-shell --file %s
      """
          .formatted(ARGUMENTS, SCRIPT);

  @Override
  public String scheme() {
    return "neo4j-csv";
  }

  @Override
  public Traits traits() {
    return new Holds();
  }

  @Override
  public List<Finding> inspect(Layout layout) {
    Stream<Finding> labels =
        layout.vertices().stream()
            .flatMap(table -> Stream.concat(Stream.of(table.label()), table.labels().stream()))
            .filter(label -> label.indexOf(Cell.ITEM_SEPARATOR) >= 0)
            .map(
                label ->
                    Finding.blocker(
                        "the importer would cut the label "
                            + label
                            + " in two at its U+001F; rename it"));
    return Stream.of(layout.clashes().stream(), SchemaRule.objections(layout).stream(), labels)
        .flatMap(some -> some)
        .toList();
  }

  @Override
  public void write(Layout layout, String part, List<Element> elements, Folder draft) {
    CsvTables tables = new CsvTables(layout);
    layout.sort(elements).forEach(group -> tables.add(group.getKey(), group.getValue()));
    List<String> arguments = new ArrayList<>();
    int number = 0;
    for (CsvTable table : tables.all()) {
      long longestRow = table.write(draft, CsvParts.file(table, part + "-" + number++));
      arguments.add(BUFFER_ARGUMENT + bufferSize(longestRow));
      if (table.hasLineBreaks()) {
        // The quicker v2 format cuts rows in the wrong place where text has quotes beside line
        // breaks.
        arguments.add("--multiline-fields=true");
      }
    }
    writeLines(draft, "." + part + "." + ARGUMENTS, arguments.stream());
    writeLines(draft, "." + part + "." + SCRIPT, tables.repairs().stream());
  }

  @Override
  public void complete(Layout layout, Folder draft) throws IOException {
    draft.write("README.txt", README);
    writeLines(
        draft,
        SCRIPT,
        Stream.concat(
                notes(draft, SCRIPT).stream(),
                SchemaRule.of(layout).stream().map(SchemaRule::create))
            .map(statement -> statement + ";"));
    NavigableSet<String> arguments = notes(draft, ARGUMENTS);
    arguments.addAll(CsvParts.join(draft));
    if (arguments.isEmpty()) {
      // The importer insists on a file of nodes.
      writeLines(draft, "vertices.csv", Stream.of(CsvTable.VERTEX_HEADER));
      arguments.add("--nodes=vertices.csv");
    }
    Optional<String> largestBuffer =
        arguments.stream()
            .filter(argument -> argument.startsWith(BUFFER_ARGUMENT))
            .max(
                Comparator.comparingLong(
                    argument -> Long.parseLong(argument.substring(BUFFER_ARGUMENT.length()))));
    arguments.removeIf(argument -> argument.startsWith(BUFFER_ARGUMENT));
    largestBuffer.ifPresent(arguments::add);
    writeLines(draft, ARGUMENTS, Stream.concat(FIXED_ARGUMENTS.stream(), arguments.stream()));
  }

  /** A power of two that holds the row twice, and is no less than the importer's default. */
  private static long bufferSize(long longestRow) {
    return Math.max(4 << 20, 4 * Long.highestOneBit(longestRow));
  }

  /** The distinct lines that the parts left for a file. */
  private static NavigableSet<String> notes(Folder draft, String file) throws IOException {
    NavigableSet<String> lines = new TreeSet<>();
    for (String name : draft.names()) {
      if (name.startsWith(".") && name.endsWith("." + file)) {
        lines.addAll(CsvParts.readNote(draft, name));
      }
    }
    return lines;
  }

  private static void writeLines(Folder draft, String file, Stream<String> lines) {
    draft.write(file, lines.map(line -> line + "\n").collect(Collectors.joining()));
  }

  private record Holds() implements Traits {
    @Override
    public Optional<String> objection(Value value) {
      return value instanceof Value.Bytes bytes && bytes.base64().isEmpty()
          ? Optional.of(
              "neither the importer's CSV nor Cypher can spell an empty byte array; load --to the server, or declare the property as STRING")
          : Optional.empty();
    }
  }
}
