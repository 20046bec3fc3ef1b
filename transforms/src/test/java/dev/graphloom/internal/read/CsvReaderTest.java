package dev.graphloom.internal.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.testsupport.Fuzz;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
  private static final String CLEAN = "id,name\n1,Zoë\n2,Bo\n";

  @TempDir Path folder;

  private Reading read(String content, String... keys) throws IOException {
    return Reading.file(folder, "a.csv", content, keys);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFid,name\n1,Zoë\n2,Bo\n",
        "\uFEFF\"id\",\"name\"\r\n\"1\",\"Zoë\"\r\n\"2\",\"Bo\"",
        "id,name\r1,Zoë\r2,Bo\r",
        "id;name\n1;Zoë\n2;Bo\n",
        "id\tname\n1\tZoë\n2\tBo\n",
        "id|name\n1|Zoë\n2|Bo\n",
        "sep=;\nid;name\n1;Zoë\n2;Bo\n",
        " ID , Name \n 1 , Zoë \n2, \"Bo\" \n",
        "Members, as of May\n\nid,name\n1,Zoë\n2,Bo\n",
        "\"Members\" of the club\nid;name\n1;Zoë\n2;Bo\n",
        "\nid,name\n\n1,Zoë\n,\n  \n2,Bo\n\n",
        "id,name,,\n1,Zoë,,\n2,Bo,,\n",
        "id,name\n1,Zoë\n\uFEFFid,name\n2,Bo\n"
      })
  void filesAsPeopleSaveThemGiveTheSameRecords(String content) throws IOException {
    Reading reading = read(content);
    assertThat(reading.json()).containsExactly("{'id':'1','name':'Zoë'}", "{'id':'2','name':'Bo'}");
    assertThat(reading.broken).isEmpty();
  }

  @Test
  void quotesHoldSeparatorsLineBreaksAndQuotesAndBackslashesArePlain() throws IOException {
    Reading reading =
        read("id,name\n1,\"a,\n\n\"\"b\"\"\"\n2,\"C:\\\"\n3,D:\\\n4,5\" nail\n5,\" x \"\n6,\"\"\n");
    assertThat(reading.records)
        .map(record -> ((Struct) record).get("name").asText())
        .containsExactly("a,\n\n\"b\"", "C:\\", "D:\\", "5\" nail", " x ", "");
    assertThat(reading.lines).containsExactly(2L, 5L, 6L, 7L, 8L, 9L);
  }

  @Test
  void anEmptyCellOfATabSeparatedFileKeepsItsPlace() throws IOException {
    assertThat(Reading.file(folder, "a.TSV", "id\tnote\tname\n1\t\t\"Bo\"\n").json())
        .containsExactly("{'id':'1','note':'','name':'Bo'}");
  }

  @Test
  void aRowWithSurplusCellsOrAStrayQuoteCostsThatRow() throws IOException {
    Reading reading = read("id,name\n1,a,b\n2,\"x\"y\n3,c\n");
    assertThat(reading.json()).containsExactly("{'id':'3','name':'c'}");
    assertThat(reading.broken)
        .map(row -> row.line() + " " + row.cause() + " " + row.raw())
        .containsExactly("2 surplus-cells 1,a,b", "3 malformed 2,\"x\"y");
    Function<String, Value> reread = reading.broken.get(0).reread();
    assertThat(((Struct) reread.apply("1,\"a,\nb\"")).get("name")).isEqualTo(Value.of("a,\nb"));
    assertThatThrownBy(() -> reread.apply("1,a,b"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("3 cells");
    assertThatThrownBy(() -> reread.apply("1,\"a")).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> reread.apply("1,a\n2,b")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aShortRowLoadsAndIsCounted() throws IOException {
    Reading reading = read("id,name\n1\n");
    assertThat(reading.json()).containsExactly("{'id':'1'}");
    assertThat(reading.notes).containsExactly("a row has fewer cells than the header");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,a\n2,\"b\n3,c\n",
        "id,name\n1,a\n2,\"b",
        "id,name\n1,a\n2,\"b\n3,\"c\"\n"
      })
  void anUnclosedQuoteFailsAndSaysWhere(String content) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("a.csv, line 3", "never closed");
  }

  @Test
  void theConnectorStatesWhatCannotBeSeen() throws IOException {
    assertThat(
            read(
                    "x\n1::'a::b'\n",
                    "separator: '::'",
                    "quote: \"'\"",
                    "header: [id, name]",
                    "skip_lines: 1")
                .json())
        .containsExactly("{'id':'1','name':'a::b'}");
    assertThat(read("1, a \n", "header: false", "keep_spaces: true").json())
        .containsExactly("{'column_1':'1','column_2':' a '}");
    assertThat(((Struct) read("id,name\n1,\"a\n", "quote: false").records.get(0)).get("name"))
        .isEqualTo(Value.of("\"a"));
  }

  @Test
  void otherBytesNeedTheirEncodingOrAMark() throws IOException {
    List<String> clean = read(CLEAN).json();
    byte[] latin = CLEAN.getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Reading.file(folder, "a.csv", latin))
        .hasMessageContainingAll("line 2", "`encoding`");
    assertThat(Reading.file(folder, "a.csv", latin, "encoding: windows-1252").json())
        .isEqualTo(clean);
    assertThat(Reading.file(folder, "a.csv", CLEAN.getBytes(StandardCharsets.UTF_16)).json())
        .isEqualTo(clean);
    assertThatThrownBy(
            () ->
                Reading.file(folder, "a.csv", "id,name\n1,a\n".getBytes(StandardCharsets.UTF_16LE)))
        .hasMessageContaining("`encoding`");
  }

  @Test
  void twoColumnsForOneFieldAreRefused() {
    assertThatThrownBy(() -> read("ID,Id,name\n1,2,a\n"))
        .hasMessageContaining("two columns could be the field `id`");
  }

  @Test
  void aRowPastTheLimitIsRejectedAlone() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id,name\n1," + "x".repeat(5000) + "\n2,b\n");
    Reading reading = Reading.of(folder, "path: a.csv", Limits.DEFAULT.withRecordBytes(2000));
    assertThat(reading.json()).containsExactly("{'id':'2','name':'b'}");
    assertThat(reading.broken)
        .singleElement()
        .satisfies(row -> assertThat(row.reason()).contains("--max-record-bytes"));
  }

  @Test
  void anEmptyFileOrAHeaderAloneGivesNothing() throws IOException {
    assertThat(read("").records).isEmpty();
    assertThat(read("id,name\n").records).isEmpty();
  }

  @Test
  void whateverAnotherWriterPrintsIsReadBack() {
    List<String> letters =
        List.of("a", ",", "\"", "'", "\n", "\r", "\\", " ", "é", "😀", ";", "\t");
    Fuzz.run(
        50,
        dice -> {
          String separator = dice.pick(List.of(",", ";", "\t", "::"));
          char quote = dice.pick(List.of('"', '\''));
          CSVFormat format =
              CSVFormat.RFC4180
                  .builder()
                  .setDelimiter(separator)
                  .setQuote(quote)
                  .setQuoteMode(dice.pick(List.of(QuoteMode.MINIMAL, QuoteMode.ALL)))
                  .setRecordSeparator(dice.pick(List.of("\n", "\r\n", "\r")))
                  .get();
          List<Value> written = new ArrayList<>();
          StringBuilder text = new StringBuilder();
          format.printRecord(text, "id", "name");
          for (int i = 0; i < 100; i++) {
            String cell = dice.text(40, letters);
            format.printRecord(text, i, cell);
            written.add(
                Struct.builder().put("id", Value.of("" + i)).put("name", Value.of(cell)).build());
          }
          assertThat(
                  read(
                          dice.shown(text.toString()),
                          "separator: " + Json.toText(Value.of(separator)),
                          "quote: " + Json.toText(Value.of("" + quote)))
                      .records)
              .isEqualTo(written);
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\u200bid,name",
        "id\u00a0,\u2060name\u200e",
        "I\u00adD,na\u200bme",
        "\ufeff\ufeff\"id\",\"name\"",
        "\"id\"\u200b,\"\u200bname\"",
        "A title\n\u200bid,\u200bname"
      })
  void invisibleCharactersDoNotHideAColumn(String header) throws IOException {
    assertThat(read(header + "\n1,Zoë\n2,Bo\n").json()).isEqualTo(read(CLEAN).json());
  }

  @Test
  void aMessageSpellsOutAnInvisibleCharacter() {
    assertThatThrownBy(() -> read("ID,I\u200bD,name\n1,2,a\n")).hasMessageContaining("`I\\u200bD`");
  }

  @Test
  void aRepeatedNameIsNumbered() throws IOException {
    assertThat(read("id,Name,x,Name,x,x_2,Name\n1,a,b,c,d,e,f\n").json())
        .containsExactly(
            "{'id':'1','name':'a','x':'b','Name_2':'c','x_3':'d','x_2':'e','Name_3':'f'}");
  }

  /** A slash stands for a line end. The header is on line 1. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          id,name,town/1,a,b/2,Cy/Lee,Hull/3,a,b/       | 2 5   | 3 4
          id,name,town/1,Cy/van//Lee,Hull/2,a,b/        | 6     | 2 3 5
          id,name,town/1,a,New/York/2,a,b/              | 2 4   | 3
          id,name,town/1/x,a,b/                         | 3     | 2
          id,name,town,/1,a,b,/2,Cy/Lee,Hull,/3,a,,/    | 2 5   | 3 4
          id,name,town,/1,a,/2,b,/                      | 2 3   | ~~
          id,name,/1,/2,b/                              | 2 3   | ~~
          id,name,town/1,a,b/2,a/3,a,b/4,a/             | 2 3 4 5 | ~~
          id,name,town,x/1,a,b/2,a,b/3,a,b/             | 2 3 4 | ~~
          id,name,town/"1","a"/"2","b"/                 | 2 3   | ~~
          id,name,town/1,a/2,a,b,c/3,a/                 | 2 4   | 3
          id,name,town/1,a,b/# one, two/#2,a,b/         | 2 4   | 3
          id,name,town/1,a,b/2,a                        | 2     | 3
          id,name,town/1,a,b/2,a,b                      | 2 3   | ~~
          """)
  void aShortRowThatLooksLikeDamageIsRejected(String content, String loaded, String rejected)
      throws IOException {
    Reading reading = read(content.replace('/', '\n'));

    assertThat(reading.lines.stream().map(String::valueOf).collect(joining(" "))).isEqualTo(loaded);
    assertThat(reading.broken.stream().map(row -> "" + row.line()).collect(joining(" ")))
        .isEqualTo(rejected);
    assertThat(reading.broken)
        .allMatch(
            row ->
                row.cause().equals("surplus-cells") || row.reason().contains("`short_rows: fill`"));
    assertThat(read(content.replace('/', '\n'), "short_rows: fill").broken)
        .noneMatch(row -> row.cause().equals("short-row"));
  }

  @Test
  void whereverALineBreakFallsTheRowDoesNotPassUnnoticed() throws IOException {
    String row = "22,bb,cc,dd";
    for (int at = 1; at < row.length(); at++) {
      String broken = row.substring(0, at) + "\n" + row.substring(at);
      Reading reading = read("id,name,x,y\n1,a,b,c\n" + broken + "\n3,a,b,c\n");

      assertThat(reading.broken).as(broken).isNotEmpty();
      assertThat(reading.lines).as(broken).contains(2L, 5L);
      assertThat(reading.records).as(broken).allMatch(record -> ((Struct) record).size() == 4);
    }
  }

  @Test
  void aLongRunOfShortRowsKeepsItsOrder() throws IOException {
    assertThat(read("id,name,town\n" + "1\n".repeat(25_000)).lines).hasSize(25_000).isSorted();
  }

  @Test
  void commentsArePassedOverOutsideQuotes() throws IOException {
    String content =
        "# id, name\n".repeat(40) + "id,name\n1,\"a\n# b\"\n  # it's \"so\n2,#c\n# end";

    assertThat(read(content, "comment: '#'").json())
        .containsExactly("{'id':'1','name':'a\\n# b'}", "{'id':'2','name':'#c'}");
    assertThat(read("id,name\n1,a\n# b\n").broken.get(0).reason()).contains("`comment: '#'`");
    assertThat(Reading.compile("path: a.csv, comment: ").render()).contains("quotes around '#'");
  }

  @Test
  void anEscapeMakesTheNextMarkPlain() throws IOException {
    Reading reading =
        read(
            "id,name\n1,\"a \\\"b\\\", \"\"c\\\\\"\n2,a\\,b\\\nc\n3,C:\\temp \\N\n4,\"a\\\nb\"\n",
            "escape: '\\'");

    assertThat(reading.records)
        .map(record -> ((Struct) record).get("name").asText())
        .containsExactly("a \"b\", \"c\\", "a,b\nc", "C:\\temp \\N", "a\nb");
    assertThat(Reading.compile("path: a.csv, escape: ab").render()).contains("one character");
  }

  @Test
  void aRowThatFailsAtAnEscapedQuoteNamesTheKey() throws IOException {
    assertThat(read("id,name\n1,\"a \\\"b\\\" c\"\n2,\"a\\\", b\"\n").broken)
        .hasSize(2)
        .allMatch(row -> row.reason().contains("`escape"));
    assertThatThrownBy(() -> read("id,name\n1,\"a \\\"\"\n2,b\n")).hasMessageContaining("`escape");
    assertThat(read("id,name\n1,\"a\"b\n").broken.get(0).reason()).doesNotContain("escape");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1\t\"Ann\n2\tBo\n3\tnail 2\"\n", "1\t\"Ann\n2\tnail 2\"\n"})
  void aQuoteThatSwallowsTabSeparatedRowsIsAmbiguous(String rows) throws IOException {
    String content = "id\tname\n" + rows;

    assertThatThrownBy(() -> Reading.file(folder, "a.tsv", content))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("line 2", "`quote: false`");
    assertThat(Reading.file(folder, "a.tsv", content, "quote: false").records)
        .hasSize((int) rows.lines().count());
    assertThat(Reading.file(folder, "a.tsv", content, "quote: '\"'").records).hasSize(1);
  }

  @Test
  void aTabSeparatedCellMayStillSpanLines() throws IOException {
    assertThat(Reading.file(folder, "a.tsv", "id\tname\n1\t\"a\nb\nc\"\n\"2\n3\"\td\n").records)
        .hasSize(2);
  }
}
