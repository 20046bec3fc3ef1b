package dev.graphloom.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
  @TempDir Path folder;

  private Reading read(String name, String content, String... keys) throws IOException {
    return Reading.file(folder, name, content.replace('\'', '"'), keys);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'id':1},{'id':2}]",
        "\uFEFF[\r\n{'id':1},\r\n{'id':2}\r\n]\r\n",
        "{'id':1}\n{'id':2}\n",
        "\uFEFF{'id':1}\r\n\r\n  \r\n{'id':2}",
        "{\n'id':1\n}\n{\n'id':2\n}\n",
        "[{'id':1}]\n[{'id':2}]\n",
        "{'id':1}{'id':2}"
      })
  void theLayoutAndTheExtensionDoNotMatter(String content) throws IOException {
    for (String name : List.of("a.json", "b.JSONL", "c.ndjson")) {
      assertThat(read(name, content).json()).as(name).containsExactly("{'id':1}", "{'id':2}");
    }
  }

  @Test
  void aBrokenLineCostsThatLineEvenTheFirst() throws IOException {
    Reading reading = read("a.json", "{'id':\n{'id':2}\n7\n{'id':4} x\n{'id':5}\n{'id':6");
    assertThat(reading.lines).containsExactly(2L, 5L);
    assertThat(reading.broken).map(Reading.Refused::line).containsExactly(1L, 3L, 4L, 6L);
    assertThat(reading.broken.get(0).raw()).isEqualTo("{\"id\":");
    assertThat(reading.broken.get(0).reread().apply("{\"id\":1}"))
        .isEqualTo(Struct.of("id", Value.of(1)));
  }

  @Test
  void aBrokenArrayFailsAndSaysWhere() {
    assertThatThrownBy(() -> read("a.json", "[\n{'id':1},\n{'id' 2},\n{'id':3}]"))
        .isInstanceOf(LoadException.class)
        .hasMessageStartingWith("a.json, line 3: not valid JSON");
    assertThatThrownBy(() -> read("a.json", "[\n{'id':1},\n{'id':2}"))
        .hasMessageContainingAll("line 3", "end-of-input");
  }

  @Test
  void anItemThatIsNoObjectIsRejectedAlone() throws IOException {
    Reading reading = read("a.json", "[{'id':1},\nnull,\n{'id':2}]");
    assertThat(reading.lines).containsExactly(1L, 3L);
    assertThat(reading.broken).map(Reading.Refused::line).containsExactly(2L);
  }

  @Test
  void integersNeverPassThroughADouble() throws IOException {
    assertThat(
            ((Struct)
                    read("a.json", "{'a':9007199254740993,'b':9223372036854775808}").records.get(0))
                .values())
        .containsExactly(
            Value.of(9007199254740993L), new Value.BigInt(BigInteger.ONE.shiftLeft(63)));
  }

  @Test
  void aRecordPathReadsADocumentLargerThanOneRecordMayBe() throws IOException {
    String books = "{'id':1},\n".repeat(50_000);
    Files.writeString(
        folder.resolve("a.json"),
        ("{'other':[" + books + "1],'data':{'books':[" + books + "{'id':2}]}}").replace('\'', '"'));
    Limits small = Limits.DEFAULT.withRecordBytes(100);
    assertThat(Reading.of(folder, "path: a.json, record_path: [data, books]", small).records)
        .hasSize(50_001);
    assertThatThrownBy(() -> Reading.of(folder, "path: a.json", small))
        .hasMessageContainingAll("--max-record-bytes", "record_path");
    assertThatThrownBy(() -> Reading.of(folder, "path: a.json, record_path: dat", small))
        .hasMessageContaining("data, other");
  }

  @Test
  void aLinePastALimitIsRejectedAlone() throws IOException {
    Files.writeString(
        folder.resolve("a.jsonl"),
        "{\"id\":\""
            + "x".repeat(300_000)
            + "\"}\n{\"id\":"
            + "[".repeat(100_000)
            + "\n{\"id\":3}\n");
    Reading reading = Reading.of(folder, "path: a.jsonl", Limits.DEFAULT.withRecordBytes(200_000));
    assertThat(reading.json()).containsExactly("{'id':3}");
    assertThat(reading.broken).map(Reading.Refused::cause).containsExactly("too-large", "too-deep");
    assertThatThrownBy(() -> read("b.json", "[".repeat(100_000)))
        .hasMessageContaining("--max-depth");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"id\":\"é\"}\n", "[{\"id\":\"é\"}]"})
  void otherBytesNeedTheirEncoding(String content) throws IOException {
    byte[] latin = content.getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Reading.file(folder, "a.json", latin))
        .hasMessageContainingAll("line 1", "`encoding`");
    assertThat(Reading.file(folder, "a.json", latin, "encoding: ISO-8859-1").json())
        .containsExactly("{'id':'é'}");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 50, 777})
  void splitsGiveTheRecordsAndPositionsOfTheWholeFile(long splitBytes) throws IOException {
    StringBuilder text = new StringBuilder("\uFEFF");
    for (int i = 0; i < 200; i++) {
      text.append(i % 17 == 3 ? "{broken" : "{'id':'é" + i + "'}")
          .append(List.of("\n", "\r\n", "\n\n").get(i % 3));
    }
    Reading whole = read("a.jsonl", text.toString());
    Reading parts =
        Reading.of(folder, "path: a.jsonl", Limits.DEFAULT, splitBytes, OptionalLong.empty());
    assertThat(parts.survey.splits()).hasSizeGreaterThan(2);
    assertThat(parts.survey.sources()).isEqualTo(whole.survey.sources());
    assertThat(parts.records).hasSize(188).isEqualTo(whole.records);
    assertThat(parts.lines).isEqualTo(whole.lines);
    assertThat(parts.ordinals).isEqualTo(whole.ordinals);
    assertThat(parts.broken)
        .map(Reading.Refused::line)
        .isEqualTo(whole.broken.stream().map(Reading.Refused::line).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void aMissingRecordPathIsSuggested(String layout) throws IOException {
    String page = "{" + layout + "\"data\": {\"items\": [{\"id\": 1}]}}";

    assertThat(Reading.file(folder, "a.json", page).notes)
        .singleElement()
        .asString()
        .contains("`record_path: [data, items]`");
    assertThat(Reading.file(folder, "a.json", page, "record_path: [data, items]").notes).isEmpty();
  }
}
