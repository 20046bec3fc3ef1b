package dev.graphloom.app.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.graphloom.graph.LoadException;
import dev.graphloom.testkit.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** However a file is damaged, it is read or refused with a message that names it. */
class DamagedFileTest {
  private static final Map<String, String> TEXTS =
      Map.of(
          "rows.csv", "\ufeffTitle\n\nid;name;name\r\n1;\"a;\"\"b\n\";x\n# note\n2;c\n3;d;e\n",
          "plain.csv", "sep=,\nid,name\n1,a\n2,\"b\\\"\"\n3,c",
          "rows.tsv", "id\tname\n1\t\"a\n2\tb\"\n3\tc\n",
          "rows.jsonl", "{\"id\": 1, \"name\": \"a\\u00e9\"}\n\n{\"id\": [1e3, {\"a\": null}]}\n",
          "rows.json", "{\"rows\": [{\"id\": 1}, {\"id\": 2.5, \"name\": [true]}]}",
          "rows.xml",
              "<?xml version='1.0' encoding='UTF-8'?>\n<!DOCTYPE r [<!ENTITY e 'x&#233;'>]>\n<r xmlns:x='a:b'><row id='1'>a<b>&e;</b><![CDATA[<]]></row><!-- c --><row x:id='2'/></r>");

  private static final List<String> CSV_KEYS =
      List.of(
          "",
          "escape: '\\'",
          "comment: '#'",
          "quote: false",
          "header: [id, name]",
          "skip_lines: 2",
          "short_rows: fill, keep_spaces: true");

  private static final String TURTLE =
      """
      @prefix x: <http://www.w3.org/2001/XMLSchema#> .
      <a:1> a <a:P> ; <a:n> "é"@en, 1.5, 6e1, "P1DT2.5S"^^x:duration, "1815-12-10Z"^^x:date,
        "2024-03-01T24:00:00+01:00"^^x:dateTime, "7"^^x:decimal ; <a:o> [ <a:p> (1 2) ] .
      """;

  private static final String AVRO =
      """
      {"type": "record", "name": "R", "fields": [{"name": "id", "type": ["null", "long", "string"]},
       {"name": "a", "type": {"type": "map", "values": {"type": "array", "items": "double"}}},
       {"name": "b", "type": {"type": "enum", "name": "E", "symbols": ["x", "y"]}},
       {"name": "c", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
       {"name": "d", "type": {"type": "long", "logicalType": "time-micros"}}]}""";

  private final Damage damage = new Damage();

  @TempDir Path folder;

  static Stream<String> texts() {
    return TEXTS.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("texts")
  void aText(String name) throws Exception {
    isReadOrRefused(
        name,
        name.endsWith("sv") ? CSV_KEYS : List.of(""),
        Damage.ROUNDS / 5,
        () -> damage.to(TEXTS.get(name)).getBytes(damage.oneIn(10) ? ISO_8859_1 : UTF_8));
  }

  @Test
  void turtle() throws Exception {
    isReadOrRefused("a.ttl", "rdf_class: 'a:P'", () -> damage.to(TURTLE).getBytes(UTF_8));
  }

  @Test
  void parquet() throws Exception {
    byte[] whole =
        Files.readAllBytes(Path.of("../transforms/src/test/resources/parquet/types.parquet"));
    isReadOrRefused("a.parquet", "", () -> damage.to(whole));

    // The length of a value reaches past its page.
    whole[491] = (byte) 103;
    Files.write(folder.resolve("a.parquet"), whole);
    assertThat(catchThrowable(() -> Reading.of(folder, "a.parquet")))
        .hasMessageContainingAll("a.parquet", "cannot be read");
  }

  @Test
  void avro() throws Exception {
    Schema schema = new Schema.Parser().parse(AVRO);
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, whole, new byte[16]);
      for (Object record : new RandomData(schema, 5, 1L)) {
        writer.append(record);
      }
    }
    isReadOrRefused("a.avro", "", () -> damage.to(whole.toByteArray()));
  }

  /** The damage is inside a sound archive, whose checksums would otherwise stop it. */
  @Test
  void aWorkbook() throws Exception {
    Map<String, String> parts = new TreeMap<>();
    try (ZipFile book = new ZipFile("src/test/resources/stock.xlsx")) {
      for (ZipEntry part : book.stream().toList()) {
        parts.put(part.getName(), new String(book.getInputStream(part).readAllBytes(), UTF_8));
      }
    }
    List<String> read = parts.keySet().stream().filter(name -> name.startsWith("xl/")).toList();
    isReadOrRefused("a.xlsx", "sheet: Parts", () -> zipped(parts, damage.pick(read)));
  }

  private byte[] zipped(Map<String, String> parts, String damaged) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        String text = part.getValue();
        zip.write((part.getKey().equals(damaged) ? damage.to(text) : text).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private void isReadOrRefused(String name, String keys, Callable<byte[]> content)
      throws Exception {
    isReadOrRefused(name, List.of(keys), Damage.ROUNDS / 20, content);
  }

  private void isReadOrRefused(String name, List<String> keys, int rounds, Callable<byte[]> content)
      throws Exception {
    int read = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = content.call();
      Files.write(folder.resolve(name), bytes);
      String source = "{path: %s, %s}".formatted(name, damage.pick(keys));
      Throwable thrown = catchThrowable(() -> Reading.of(folder, source).json());
      if (thrown == null) {
        read++;
      } else if (!(thrown instanceof LoadException) || !thrown.getMessage().contains(name)) {
        damage.escaped(source + " " + HexFormat.of().formatHex(bytes), thrown);
      }
    }
    damage.assertNothingEscaped();
    assertThat(read).isPositive();
  }
}
