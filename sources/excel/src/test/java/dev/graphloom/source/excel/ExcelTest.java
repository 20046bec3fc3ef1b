package dev.graphloom.source.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testkit.SourceContract;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelTest extends SourceContract {
  @TempDir Path folder;
  private final Xlsx book = new Xlsx();

  @Override
  protected Given hold(List<Struct> records, Path place) throws IOException {
    Xlsx people = new Xlsx();
    List<String> rows = new ArrayList<>(List.of(String.join("|", FIELDS)));
    for (Struct record : records) {
      LocalDate born = LocalDate.parse(record.get("born").asText());
      rows.add(
          String.join(
              "|",
              people.number(Double.valueOf(record.get("id").asText()).toString(), "#0"),
              record.get("name").asText().replace("&", "&amp;").replace("<", "&lt;"),
              people.number(Long.toString(born.toEpochDay() + 25_569), "#14"),
              people.number(record.get("score").asText(), "0.0"),
              record.get("boss").asText()));
    }
    people.sheet("People", rows.toArray(String[]::new)).write(place.resolve("people.xlsx"));
    return new Given("people.xlsx");
  }

  @Test
  void textsBeyondTheirShareOfTheHeapAreFoundAgain() throws IOException {
    String part =
        "<sst>"
            + IntStream.range(0, 100)
                .mapToObj(i -> "<si><t>é" + i + "</t></si>")
                .collect(Collectors.joining())
            + "</sst>";
    try (SharedStrings strings = new SharedStrings(500)) {
      strings.read(new Xml(new ByteArrayInputStream(part.getBytes(UTF_8))), 100);
      for (int i = 99; i >= 0; i--) {
        assertThat(strings.get(i)).isEqualTo("é" + i);
      }
      assertThatThrownBy(() -> strings.get(100)).hasMessageContaining("lacks");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      45352                  | #14                         | a date                | 2024-03-01
      45352                  | [$-412]yyyy"년" m"월" d"일";@ | a date                | 2024-03-01
      45352                  | #31                         | a date                | 2024-03-01
      45352                  | mmm                         | a date                | 2024-03-01
      59                     | #14                         | a date                | 1900-02-28
      61                     | #14                         | a date                | 1900-03-01
      -1                     | #14                         | a date                | 1899-12-29
      45352.5                | #14                         | a local date and time | 2024-03-01T12:00:00
      45352                  | #22                         | a local date and time | 2024-03-01T00:00:00
      45352.5104166667       | dd/mm/yyyy hh:mm            | a local date and time | 2024-03-01T12:15:00
      45352.99999999999      | dd/mm/yyyy hh:mm            | a local date and time | 2024-03-02T00:00:00
      0.75                   | h:mm AM/PM                  | a local time          | 18:00:00
      1.4467592592592593E-5  | mm:ss.00                    | a local time          | 00:00:01.25
      1.5                    | [h]:mm                      | a duration            | PT36H
      3                      | 0 "days"                    | a number              | 3
      3.5                    | [Red]#,##0.00\\ \\k\\m      | a number              | 3.5
      0.25                   | 0%                          | a number              | 0.25
      1.1000000000000001     | General                     | a number              | 1.1
      7.0                    | #0                          | a number              | 7
      9.780306406157E+12     | #11                         | a number              | 9780306406157
      1.2345678901234501E+18 | #0                          | a number              | 1234567890123450000
      9007199254740993       | #0                          | a number              | 9007199254740993
      501                    | 00000                       | text                  | 00501
      501                    | 00000;@                     | text                  | 00501
      21341234               | 00000\\-0000                | text                  | 02134-1234
      12345678               | 000"-"00"-"0000             | text                  | 012-34-5678
      1234567                | 00000                       | text                  | 1234567
      """)
  void aNumberIsWhatItsFormatSays(String stored, String format, String kind, String text)
      throws IOException {
    book.sheet("s", "id|name", "a|" + book.number(stored, format));
    Value cell = read("").records().get(0).get("name");
    assertThat(List.of(Values.kind(cell), cell.asText())).containsExactly(kind, text);
  }

  @Test
  void theStrictDialectCountsFrom1904AndSpellsDates() throws IOException {
    book.sheet(
            "s",
            "id|name",
            book.number("43890", "#14") + "|" + book.number("0", "#14"),
            "<c t='d' s='1'><v>2024-03-01T00:00:00</v></c>|<c t='d'><v>08:30:00</v></c>")
        .editing(
            part ->
                part.replace("<workbookPr/>", "<workbookPr date1904='true'/>")
                    .replace(
                        "schemas.openxmlformats.org/officeDocument/2006",
                        "purl.oclc.org/ooxml/officeDocument")
                    .replace(
                        "schemas.openxmlformats.org/spreadsheetml/2006",
                        "purl.oclc.org/ooxml/spreadsheetml"));
    assertThat(read("").json())
        .containsExactly(
            "{'id':'2024-03-01','name':'1904-01-01'}", "{'id':'2024-03-01','name':'08:30:00'}");
  }

  @Test
  void textsAndResultsAreReadHoweverTheyAreStored() throws IOException {
    book.sheet(
        "s",
        "id|name",
        "<c><f>1+1</f><v>2</v></c>|"
            + book.shared("<r><t>a_x000D_</t></r><r><t>_x005F_x0041_</t></r><rPh><t>no</t></rPh>"),
        "<c t='b'><v>1</v></c>|<c t='inlineStr'><is><t xml:space='preserve'> #N/A </t></is></c>",
        "<c t='str'><f>A1</f><v>x &amp; y</v></c>|<c s='0'/>");
    assertThat(read("").json())
        .containsExactly(
            "{'id':2,'name':'a\\r_x0041_'}",
            "{'id':true,'name':'#N/A'}",
            "{'id':'x & y','name':null}");
  }

  @Test
  void anErrorAMissingResultOrNoDayRejectsItsRow() throws IOException {
    book.sheet(
        "s",
        "id|name",
        "a|<c t='e'><f>1/0</f><v>#DIV/0!</v></c>",
        "b|<c><f>A1</f><v/></c>",
        "c|" + book.number("60", "#14"),
        "d|fine");
    Reading reading = read("");
    assertThat(reading.json()).containsExactly("{'id':'d','name':'fine'}");
    assertThat(reading.rejects().get(0))
        .isEqualTo(
            new Reading.Rejected(
                2,
                "cell-error",
                "cell B2 of the sheet `s` holds the error #DIV/0!",
                "{\"id\":\"a\",\"name\":\"#DIV/0!\"}"));
    assertThat(reading.rejects().get(1).reason()).contains("B3", "never stored");
    assertThat(reading.rejects().get(2).reason()).contains("B4", "no day");
  }

  @Test
  void aZeroIsNoResultWhereTheWriterLeftTheCalculationToOthers() throws IOException {
    book.sheet("s", "id|name", "a|<c><f>1+1</f><v>0</v></c>", "b|<c><v>0</v></c>");
    assertThat(read("").records()).hasSize(2);

    book.editing(
        part -> part.replace("</sheets>", "</sheets><calcPr calcId='124519' fullCalcOnLoad='1'/>"));

    assertThat(read("").json()).containsExactly("{'id':'b','name':0}");
    assertThat(read("").rejects().get(0).reason()).contains("B2", "never stored");
  }

  @Test
  void theHeaderIsFoundAndMatchedAsInCsv() throws IOException {
    book.sheet(
        "s",
        "Stock",
        "",
        "ID | Name|note|note",
        "1|nut",
        "",
        "ID | Name|note|note",
        "2|bolt",
        "3|Smith|John|x|aside");
    Reading reading = read("");
    assertThat(reading.json())
        .containsExactly(
            "{'id':'1','name':'nut','note':null,'note_2':null}",
            "{'id':'2','name':'bolt','note':null,'note_2':null}");
    assertThat(reading.notes()).hasSize(2);
    assertThat(reading.rejects()).map(Reading.Rejected::cause).containsExactly("surplus-cells");
    assertThat(read("header: [id, name], skip_lines: 7").json())
        .containsExactly(
            "{'id':'3','name':'Smith','column_3':'John','column_4':'x','column_5':'aside'}");
    assertThat(read("header: false").json()).hasSize(6).startsWith("{'column_1':'Stock'}");
  }

  @Test
  void theSheetIsTheNamedOneOrTheOnlyOneThatFits() throws IOException {
    book.sheet("Read me", "About")
        .sheet("Parts", "id|name", "1|nut")
        .sheet("Uses", "id|of", "2|1")
        .sheet("Empty");
    assertThat(read("").json()).containsExactly("{'id':'1','name':'nut'}");
    assertThat(read("sheet: uses").json())
        .isEqualTo(read("sheet: 3").json())
        .containsExactly("{'id':'2','of':'1'}");
    assertThat(read("sheet: Empty").notes()).containsExactly("a file holds no records");
    assertThatThrownBy(() -> read("sheet: Part"))
        .hasMessageContaining("no sheet `Part`; it has `Read me`, `Parts`");

    book.sheet("Old", "id|name", "0|nail");
    assertThatThrownBy(() -> read(""))
        .hasMessageContaining("could be on the sheets `Parts`, `Old`");
    assertThat(
            Reading.of(folder, "[{path: a.xlsx, sheet: Parts}, {path: a.xlsx, sheet: Old}]")
                .names())
        .containsExactly("a.xlsx#Old", "a.xlsx#Parts");
    book.editing(part -> part.replace("name=\"Old\"", "name=\"Old\" state=\"hidden\""));
    assertThat(read("").json()).containsExactly("{'id':'1','name':'nut'}");
  }

  @Test
  void aSecondHeaderInAnotherOrderOrAHiddenTableFails() {
    book.sheet("s", "id|name", "1|nut", "name|id", "bolt|2");
    assertThatThrownBy(() -> read("")).hasMessageContaining("another order");
    book.sheet("Notes", "About")
        .editing(part -> part.replace("name=\"s\"", "name=\"s\" state=\"hidden\""));
    assertThatThrownBy(() -> read("")).hasMessageContaining("only the hidden sheet `s`");
  }

  @Test
  void aMergedTextHoldsForEachOfItsRowsAndAMergedNumberIsAmbiguous() throws IOException {
    book.sheet("s", "id|name", "1|red", "2", "", "3", "4", "5|" + book.number("9", "#0"), "6")
        .editing(
            part ->
                part.replace(
                    "</sheetData>",
                    "</sheetData><mergeCells><mergeCell ref='B2:B5'/><mergeCell ref='B7:B8'/></mergeCells>"));
    Reading reading = read("");
    assertThat(reading.records())
        .map(row -> row.get("name"))
        .containsExactly(
            Value.of("red"), Value.of("red"), Value.of("red"), Value.NULL, Value.of(9));
    assertThat(reading.rejects())
        .singleElement()
        .satisfies(row -> assertThat(row.reason()).contains("B8", "merged"));
  }

  @Test
  void theTotalRowOfATableIsNoRecord() throws IOException {
    book.sheet(
            "s",
            "id|name",
            "1|nut",
            "Total|<c t='e'><v>#DIV/0!</v></c>",
            "id|name",
            "Total|an oil company")
        .table("ref='A1:B3' totalsRowCount='1'")
        .table("ref='A4:B5' totalsRowShown='0'");

    Reading reading = read("");

    assertThat(reading.json())
        .containsExactly("{'id':'1','name':'nut'}", "{'id':'Total','name':'an oil company'}");
    assertThat(reading.rejects()).isEmpty();
  }

  @Test
  void aPackedWorkbookIsReadAndExcelsLockFileIsNot() throws IOException {
    Path plain = book.sheet("s", "id|name", "1|nut").write(folder.resolve("plain"));
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.XLSX.gz")))) {
      Files.copy(plain, packed);
    }
    Files.writeString(folder.resolve("~$a.xlsx"), "owner");
    assertThat(Reading.of(folder, "'*.xlsx'").json()).containsExactly("{'id':'1','name':'nut'}");
  }

  @Test
  void whatIsNoWorkbookIsToldWhatToDo() throws IOException {
    byte[] old = Arrays.copyOf(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), 512);
    Files.write(folder.resolve("old.xls"), old);
    Files.write(folder.resolve("old.xlsx"), old);
    Files.writeString(folder.resolve("text.xlsx"), "id,name\n");
    assertThatThrownBy(() -> Reading.of(folder, "old.xls"))
        .hasMessageContaining("save it as .xlsx");
    assertThatThrownBy(() -> Reading.of(folder, "old.xlsx"))
        .hasMessageContaining("save it as .xlsx");
    assertThatThrownBy(() -> Reading.of(folder, "text.xlsx")).hasMessageContaining("set `format`");
  }

  @Test
  void damageFailsTheLoadOrChangesNothing() throws IOException {
    Path file = book.sheet("s", "id|name", "1|nut", "2|bolt").write(folder.resolve("a.xlsx"));
    byte[] whole = Files.readAllBytes(file);
    List<String> expected = Reading.of(folder, "a.xlsx").json();
    int failures = 0;
    for (int at = 0; at < whole.length; at += 13) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 4;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(file, damaged);
        try {
          assertThat(Reading.of(folder, "a.xlsx").json()).as("byte %d", at).isEqualTo(expected);
        } catch (LoadException e) {
          assertThat(e).hasMessageContaining("a.xlsx");
          failures++;
        }
      }
    }
    assertThat(failures).isGreaterThan(whole.length / 13);
  }

  @Test
  void aLargeRowIsRejectedAndABombRefused() throws IOException {
    Limits small = Limits.DEFAULT.withRecordBytes(2000);
    book.sheet("s", "id|name", "1|" + "x".repeat(2001), "2|fits").write(folder.resolve("a.xlsx"));
    Reading reading = Reading.of(folder, "a.xlsx", Map.of(), small);
    assertThat(reading.rejects()).map(Reading.Rejected::cause).containsExactly("too-large");
    assertThat(reading.records()).hasSize(1);

    book.sheet("s", "id|name", "1|" + "x".repeat(3_000_000)).write(folder.resolve("a.xlsx"));
    assertThatThrownBy(() -> Reading.of(folder, "a.xlsx", Map.of(), small))
        .hasMessageContaining("out of all proportion");
  }

  private Reading read(String keys) throws IOException {
    book.write(folder.resolve("a.xlsx"));
    return Reading.of(folder, "{path: a.xlsx, " + keys + "}");
  }
}
