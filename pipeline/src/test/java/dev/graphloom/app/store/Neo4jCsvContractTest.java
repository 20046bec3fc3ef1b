package dev.graphloom.app.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.graph.Edge;
import dev.graphloom.graph.Element;
import dev.graphloom.graph.Labels;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.spi.Layout;
import dev.graphloom.testkit.FileStoreContract;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads the files as the importer and then the script would. {@link BulkPathTest} runs the real
 * ones.
 */
class Neo4jCsvContractTest extends FileStoreContract {
  private static final Pattern REPAIR =
      Pattern.compile(" SET \\w+\\.`(.*)` = .* REMOVE \\w+\\.(\\w+) } IN TRANSACTIONS;");

  @Override
  protected String scheme() {
    return "neo4j-csv";
  }

  @Override
  protected List<Element> readFolder(Path folder, Layout layout) throws IOException {
    Map<String, String> standIns = new HashMap<>();
    REPAIR
        .matcher(Files.readString(folder.resolve("constraints.cypher")))
        .results()
        .forEach(repair -> standIns.put(repair.group(2), unquote(repair.group(1))));
    Map<String, Vertex> vertices = new HashMap<>();
    List<Element> elements = new ArrayList<>();
    for (String kind : List.of("--nodes=", "--relationships=")) {
      for (String argument : Files.readAllLines(folder.resolve("import.args"))) {
        if (argument.startsWith(kind)) {
          List<CSVRecord> rows =
              CSVFormat.RFC4180
                  .builder()
                  .setNullString("")
                  .setQuoteMode(QuoteMode.ALL_NON_NULL)
                  .get()
                  .parse(
                      new StringReader(
                          Files.readString(folder.resolve(argument.substring(kind.length())))))
                  .getRecords();
          for (CSVRecord row : rows.subList(1, rows.size())) {
            Struct properties = properties(rows.get(0), row, standIns);
            if (kind.equals("--nodes=")) {
              List<String> labels = List.of(row.get(1).split("\u001f"));
              Vertex vertex =
                  layout.vertices().stream()
                      .filter(table -> table.label().equals(labels.get(0)))
                      .findFirst()
                      .orElseThrow()
                      .vertex(Labels.with(properties, labels.subList(1, labels.size())));
              assertThat(vertices.put(row.get(0), vertex))
                  .as("a vertex with the same :ID")
                  .isNull();
              elements.add(vertex);
            } else {
              elements.add(
                  new Edge(
                      vertices.get(row.get(0)).identity(),
                      row.get(2),
                      vertices.get(row.get(1)).identity(),
                      properties,
                      0));
            }
          }
        }
      }
    }
    return elements;
  }

  @Test
  void emptyBytesRejectTheirRecord(@TempDir Path folder) {
    Manifest manifest =
        Manifest.parse(
            """
            sources: {rows: {path: rows.jsonl, types: {data: bytes}}}
            vertices: {P: {identity: id, properties: [data]}}
            """);
    Disk.commit(
        folder.resolve("rows.jsonl"),
        "{\"id\":1,\"data\":\"\"}\n{\"id\":2,\"data\":\"x\"}\n".getBytes(UTF_8));

    Ledger ledger =
        Graphloom.load(manifest)
            .withData(folder.toString())
            .withRunFolder(folder.resolve("run"))
            .to(emptyTarget(folder))
            .run();

    assertThat(ledger.verticesWritten()).isEqualTo(1);
    assertThat(folder.resolve("run/rejects.jsonl")).content().contains("an empty byte array");
  }

  /** Durations and points are compared as the importer's text for them. */
  @Override
  protected Value asRead(Value written) {
    if (written instanceof Value.Items items) {
      return new Value.Items(items.values().stream().map(this::asRead).toList());
    } else if (written instanceof Value.Point point) {
      String axes =
          IntStream.range(0, point.coordinates().size())
              .mapToObj(i -> "xyz".charAt(i) + ":" + point.coordinates().get(i))
              .collect(Collectors.joining(","));
      return Value.of("point {" + axes + ",srid:" + point.srid() + "}");
    }
    return written instanceof Value.Duration ? Value.of("duration " + written.asText()) : written;
  }

  private static Struct properties(CSVRecord header, CSVRecord row, Map<String, String> standIns) {
    Struct.Builder properties = Struct.builder();
    for (int i = header.get(0).equals(":ID") ? 2 : 3; i < row.size(); i++) {
      if (row.get(i) != null) {
        int colon = header.get(i).lastIndexOf(':');
        String name = header.get(i).substring(0, colon);
        Value value = value(header.get(i).substring(colon + 1), row.get(i));
        if (name.startsWith("_empty_list_")) {
          value = new Value.Items(List.of());
        } else if (name.startsWith("_text_list_")) {
          value =
              new Value.Items(
                  ((Value.Items) value)
                      .values().stream()
                          .map(
                              item ->
                                  Value.of(
                                      item.asText()
                                          .substring(1)
                                          .replace("%s", "\u001f")
                                          .replace("%p", "%")))
                          .toList());
        }
        properties.put(standIns.getOrDefault(name, name), value);
      }
    }
    return properties.build();
  }

  private static Value value(String type, String text) {
    if (type.endsWith("[]")) {
      List<Value> items =
          Stream.of(text.split("\u001f")).map(item -> value(type.replace("[]", ""), item)).toList();
      if (!type.equals("byte[]")) {
        return new Value.Items(items);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      items.forEach(item -> bytes.write((int) ((Value.Int) item).value()));
      return Value.Bytes.of(bytes.toByteArray());
    }
    return switch (type) {
      case "string" -> Value.of(text);
      case "long", "byte" -> Value.of(Long.parseLong(text));
      case "double" -> Value.of(Double.parseDouble(text));
      case "boolean" -> Value.of(Boolean.parseBoolean(text));
      case "date" -> new Value.Time(LocalDate.parse(text));
      case "localtime" -> new Value.Time(LocalTime.parse(text));
      case "time" -> new Value.Time(OffsetTime.parse(text));
      case "localdatetime" -> new Value.Time(LocalDateTime.parse(text));
      case "datetime" -> new Value.Time(ZonedDateTime.parse(text));
      case "duration", "point" -> Value.of(type + " " + text);
      default -> throw new AssertionError("the importer has no type " + type);
    };
  }

  private static String unquote(String name) {
    return Pattern.compile("\\\\u(\\p{XDigit}{4})")
        .matcher(name.replace("``", "`"))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
