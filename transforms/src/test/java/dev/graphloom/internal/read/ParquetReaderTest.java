package dev.graphloom.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetReaderTest {
  private static final Path FILES = Path.of("src/test/resources/parquet");

  @TempDir Path folder;

  @Test
  void eachTypeKeepsItsMeaning() {
    Reading reading = Reading.of(FILES, "path: types.parquet");
    assertThat(reading.json().get(0))
        .isEqualTo(
            "{'long':9007199254740993,'unsigned':18446744073709551615,'float':0.1,'decimal':12.30,'flag':true,'text':'Zoë','bytes':'AQ==',"
                + "'date':'2025-03-04','time':'12:00:00.5','local':'2025-03-04T12:00:00.5','zoned':'2025-03-04T12:00:00.5Z',"
                + "'list':[{'tags':['a',null]},{'tags':[]}],'map':{'a':1}}");
    assertThat(((Struct) reading.records.get(0)).get("date")).isInstanceOf(Value.Time.class);
    assertThat(((Struct) reading.records.get(1)).values()).hasSize(13).allMatch(Value::isNull);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4"})
  void rowGroupsAreSplitsThatKeepTheirRowNumbers(String codec) {
    Reading reading =
        Reading.of(FILES, "path: " + codec + ".parquet", Limits.DEFAULT, 1, OptionalLong.empty());
    assertThat(reading.survey.splits()).hasSize(4);
    assertThat(reading.json())
        .isEqualTo(
            IntStream.range(0, 100)
                .mapToObj(i -> "{'id':%d,'name':'name %d'}".formatted(i, i % 7))
                .toList());
    assertThat(reading.lines)
        .isEqualTo(java.util.stream.LongStream.rangeClosed(1, 100).boxed().toList());
  }

  @Test
  void damageFailsTheLoad() throws IOException {
    byte[] bytes = Files.readAllBytes(FILES.resolve("snappy.parquet"));
    assertThatThrownBy(
            () -> Reading.file(folder, "a.parquet", Arrays.copyOf(bytes, bytes.length - 9)))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("cut short");
    bytes[60] ^= 1;
    assertThatThrownBy(() -> Reading.file(folder, "a.parquet", bytes))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("a.parquet, row 1");
  }
}
