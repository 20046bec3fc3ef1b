package dev.graphloom.app.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.read.Specimen;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  private static final String DTD =
      """
      <!ENTITY % p "<!ENTITY f 'y&e;'>"> %p; <![INCLUDE[<!ENTITY e "&#x1F600;<b/>">]]>
      <!ENTITY g SYSTEM "g.ent"> <!ATTLIST row id CDATA "0">""";
  private static final String JSON_LD =
      """
      {"@context": {"n": "a:n", "o": {"@id": "a:o", "@container": "@list"}}, "@graph": [
       {"@id": "a:1", "@type": "a:P", "n": [{"@value": "é", "@language": "en"}, 1.5], "o": [{"n": 2}]}]}""";

  @TempDir Path folder;

  private interface Content {
    byte[] draw(Dice dice) throws IOException;
  }

  @Test
  void csv() {
    aText(List.of("rows.csv", "plain.csv", "rows.tsv"), CSV_KEYS);
  }

  @Test
  void json() {
    aText(List.of("rows.jsonl", "rows.json"), List.of(""));
  }

  @Test
  void xml() {
    aText(List.of("rows.xml"), List.of(""));
  }

  @Test
  void aDtdBesideTheDocument() {
    isReadOrRefused(
        "a.xml",
        "",
        dice -> {
          Files.write(folder.resolve("r.dtd"), dice.shown(dice.damage(DTD)).getBytes(UTF_8));
          return "<!DOCTYPE r SYSTEM 'r.dtd'><r><row id='1'>&f;</row></r>".getBytes(UTF_8);
        });
  }

  @Test
  void turtle() {
    isReadOrRefused("a.ttl", "rdf_class: 'a:P'", dice -> dice.damage(TURTLE).getBytes(UTF_8));
  }

  @Test
  void jsonLd() {
    isReadOrRefused("a.jsonld", "rdf_class: 'a:P'", dice -> dice.damage(JSON_LD).getBytes(UTF_8));
  }

  @Test
  void parquet() throws Exception {
    byte[] whole =
        Files.readAllBytes(Path.of("../transforms/src/test/resources/parquet/types.parquet"));
    isReadOrRefused("a.parquet", "", dice -> dice.damage(whole));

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
    isReadOrRefused("a.avro", "", dice -> dice.damage(whole.toByteArray()));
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
    isReadOrRefused("a.xlsx", "sheet: Parts", dice -> zipped(parts, dice.pick(read), dice));
  }

  private static byte[] zipped(Map<String, String> parts, String damaged, Dice dice)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        String text = part.getValue();
        zip.write(
            (part.getKey().equals(damaged) ? dice.shown(dice.damage(text)) : text).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  /** Now and then it is read with the dialect and record paths that {@code init} guesses. */
  private void aText(List<String> names, List<String> keys) {
    AtomicLong read = new AtomicLong();
    Fuzz.run(
        200 * names.size(),
        dice -> {
          String name = dice.pick(names);
          Files.write(
              folder.resolve(name),
              dice.shown(
                  dice.damage(TEXTS.get(name)).getBytes(dice.oneIn(10) ? ISO_8859_1 : UTF_8)));
          read.addAndGet(
              count(
                  name,
                  () ->
                      dice.shown(
                          dice.oneIn(5) ? guessed(name, dice) : source(name, dice.pick(keys)))));
        });
    assertThat(read).hasPositiveValue();
  }

  private String guessed(String name, Dice dice) {
    Specimen file = Specimen.of(folder.resolve(name), null, null).get(0);
    List<List<String>> paths = file.recordPaths().paths();
    Struct keys = file.keys(paths.isEmpty() ? List.of() : dice.pick(paths));
    return Json.toText(keys.toBuilder().put("path", Value.of(name)).build());
  }

  private void isReadOrRefused(String name, String keys, Content content) {
    AtomicLong read = new AtomicLong();
    Fuzz.run(
        50,
        dice -> {
          Files.write(folder.resolve(name), content.draw(dice));
          read.addAndGet(count(name, () -> source(name, keys)));
        });
    assertThat(read).hasPositiveValue();
  }

  private static String source(String name, String keys) {
    return "{path: %s, %s}".formatted(name, keys);
  }

  /** Of the records; none if the file is refused. */
  private int count(String name, Supplier<String> source) {
    try {
      return Reading.of(folder, source.get()).json().size();
    } catch (LoadException refused) {
      if (refused.getMessage().contains(name)) {
        return 0;
      }
      throw refused;
    }
  }
}
