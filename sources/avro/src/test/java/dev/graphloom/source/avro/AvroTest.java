package dev.graphloom.source.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.testkit.Reading;
import dev.graphloom.testkit.SourceContract;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest extends SourceContract {
  private static final Schema THING =
      record("{'name':'id','type':'long'},{'name':'name','type':'string'}");

  @TempDir Path folder;

  /** Writes one record. */
  private interface Row {
    void writeTo(Encoder out) throws IOException;
  }

  @Override
  protected Given hold(List<Struct> records, Path place) throws IOException {
    Schema schema =
        record(
            """
        {'name':'id','type':'long'}, {'name':'name','type':'string'},
        {'name':'born','type':{'type':'int','logicalType':'date'}},
        {'name':'score','type':'double'}, {'name':'boss','type':'long'}
        """);
    Files.write(
        place.resolve("people.avro"),
        write(schema, "snappy", records.stream().map(AvroTest::person).toArray(Row[]::new)));
    return new Given("people.avro");
  }

  private static Row person(Struct record) {
    return out -> {
      out.writeLong(Long.parseLong(record.get("id").asText()));
      out.writeString(record.get("name").asText());
      out.writeLong(LocalDate.parse(record.get("born").asText()).toEpochDay());
      out.writeDouble(Values.toDouble(record.get("score")));
      out.writeLong(Long.parseLong(record.get("boss").asText()));
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int  | date                   | 19783      | a date                | 2024-03-01
      int  | time-millis            | 1500       | a local time          | 00:00:01.5
      long | time-micros            | 1500       | a local time          | 00:00:00.0015
      long | timestamp-millis       | -1         | a zoned date and time | 1969-12-31T23:59:59.999Z
      long | timestamp-micros       | 1          | a zoned date and time | 1970-01-01T00:00:00.000001Z
      long | timestamp-nanos        | -1         | a zoned date and time | 1969-12-31T23:59:59.999999999Z
      long | local-timestamp-millis | 86400000   | a local date and time | 1970-01-02T00:00:00
      long | local-timestamp-micros | 1000000    | a local date and time | 1970-01-01T00:00:01
      long | local-timestamp-nanos  | 1000000000 | a local date and time | 1970-01-01T00:00:01
      long | date                   | 5          | a number              | 5
      long | unheard-of             | 5          | a number              | 5
      """)
  void numbersKeepTheirLogicalType(
      String type, String logical, long number, String kind, String text) throws IOException {
    write(
        record("{'name':'id','type':{'type':'%s','logicalType':'%s'}}".formatted(type, logical)),
        "null",
        out -> out.writeLong(number));
    Value value = read().records().get(0).get("id");
    assertThat(List.of(Values.kind(value), value.asText())).containsExactly(kind, text);
  }

  @Test
  void bytesKeepTheirLogicalTypeAndValuesNest() throws IOException {
    Schema schema =
        record(
            """
        {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}},
        {'name':'big','type':{'type':'bytes','logicalType':'big-decimal'}},
        {'name':'uuid','type':{'type':'fixed','name':'U','size':16,'logicalType':'uuid'}},
        {'name':'wait','type':{'type':'fixed','name':'D','size':12,'logicalType':'duration'}},
        {'name':'raw','type':'bytes'}, {'name':'share','type':'float'},
        {'name':'size','type':['null',{'type':'enum','name':'E','symbols':['S','L']}]},
        {'name':'tags','type':{'type':'map','values':{'type':'array','items':['null','boolean']}}}
        """);
    write(
        schema,
        "null",
        out -> {
          out.writeBytes(BigInteger.valueOf(-1250).toByteArray());
          out.writeBytes(HexFormat.of().parseHex("020f02"));
          out.writeFixed(HexFormat.of().parseHex("123e4567e89b12d3a456426614174000"));
          out.writeFixed(HexFormat.of().parseHex("0100000002000000b80b0000"));
          out.writeBytes(new byte[] {1});
          out.writeFloat(0.1f);
          out.writeIndex(1);
          out.writeEnum(1);
          out.writeLong(1);
          out.writeString("a");
          out.writeFixed(new byte[] {4, 0, 2, 1, 0, 0});
        });
    assertThat(read().json())
        .containsExactly(
            "{'price':-12.50,'big':1.5,'uuid':'123e4567-e89b-12d3-a456-426614174000','wait':'P1M2DT3S','raw':'AQ==','share':0.1,'size':'L','tags':{'a':[null,true]}}");
  }

  @Test
  void kafkaConnectNamesItsTimes() throws IOException {
    write(
        record(
            """
            {'name':'day','type':{'type':'int','connect.name':'io.debezium.time.Date'}},
            {'name':'at','type':{'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}},
            {'name':'year','type':{'type':'int','connect.name':'io.debezium.time.Year'}}
            """),
        "null",
        out -> {
          out.writeInt(19_783);
          out.writeLong(1_500_000);
          out.writeInt(2024);
        });

    assertThat(read().json())
        .containsExactly("{'day':'2024-03-01','at':'1970-01-01T00:00:01.5','year':2024}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
  void everyCodecIsRead(String codec) throws IOException {
    write(THING, codec, thing(1, "nut"), thing(2, "bölt"), thing(3, ""));
    assertThat(read().json())
        .containsExactly("{'id':1,'name':'nut'}", "{'id':2,'name':'bölt'}", "{'id':3,'name':''}");
  }

  @Test
  void aFileCutInsideABlockFails() throws IOException {
    int header = write(THING, "null").length;
    int firstBlock = write(THING, "null", thing(1, "a"), thing(2, "b")).length;
    byte[] whole = write(THING, "null", thing(1, "a"), thing(2, "b"), thing(3, "c"));
    for (int length = 0; length < whole.length; length += length < header - 20 ? 9 : 1) {
      Files.write(folder.resolve("a.avro"), Arrays.copyOf(whole, length));
      if (length != header && length != firstBlock) {
        assertThatThrownBy(this::read)
            .as("%d bytes", length)
            .isInstanceOf(LoadException.class)
            .hasMessageContaining("a.avro");
      }
    }
  }

  @Test
  void anEmptyBlockIsNotTheEnd() throws IOException {
    int header = write(THING, "null").length;
    byte[] whole = write(THING, "null", thing(1, "a"));
    try (OutputStream out = Files.newOutputStream(folder.resolve("a.avro"))) {
      out.write(whole, 0, header);
      out.write(new byte[] {0, 0});
      out.write(whole, header - 16, whole.length - header + 16);
    }
    assertThat(read().records()).hasSize(1);
  }

  @Test
  void aBadRecordCostsOnlyItself() throws IOException {
    write(
        THING,
        "deflate",
        thing(1, "x".repeat(200)),
        thing(2, "fine"),
        out -> {
          out.writeLong(3);
          out.writeBytes(new byte[] {(byte) 0xff});
        },
        thing(4, "fine"));
    Reading reading = Reading.of(folder, "a.avro", Map.of(), Limits.DEFAULT.withRecordBytes(100));
    assertThat(reading.json()).containsExactly("{'id':2,'name':'fine'}", "{'id':4,'name':'fine'}");
    assertThat(reading.rejects())
        .map(reject -> reject.line() + " " + reject.cause())
        .containsExactly("1 too-large", "3 malformed");
  }

  @Test
  void nestingIsLimited() throws IOException {
    write(record("{'name':'next','type':['null','R']}"), "null", chain(300), chain(1));
    assertThat(read().rejects()).map(Reading.Rejected::cause).containsExactly("too-deep");
    assertThat(read().json()).containsExactly("{'next':{'next':null}}");
    write(record("{'name':'next','type':['null','R']}"), "deflate", chain(1_000_000));
    assertThatThrownBy(this::read).hasMessageContaining("nests too deeply");
  }

  private static Row chain(int links) {
    return out -> {
      for (int i = 0; i <= links; i++) {
        out.writeIndex(i < links ? 1 : 0);
      }
    };
  }

  private static Row thing(long id, String name) {
    return out -> {
      out.writeLong(id);
      out.writeString(name);
    };
  }

  private static Schema record(String fields) {
    return new Schema.Parser()
        .parse(("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
  }

  /** Two records a block. */
  private byte[] write(Schema schema, String codec, Row... rows) throws IOException {
    Path file = folder.resolve("a.avro");
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
      for (int i = 0; i < rows.length; i++) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        rows[i].writeTo(EncoderFactory.get().directBinaryEncoder(bytes, null));
        writer.appendEncoded(ByteBuffer.wrap(bytes.toByteArray()));
        if (i % 2 == 1) {
          writer.sync();
        }
      }
    }
    return Files.readAllBytes(file);
  }

  private Reading read() {
    return Reading.of(folder, "a.avro");
  }
}
