package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graphloom.graph.LoadException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  @TempDir Path folder;

  private static byte[] pack(String extension, String content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (extension.toLowerCase(Locale.ROOT)) {
          case "gz" -> new java.util.zip.GZIPOutputStream(packed);
          case "bz2" ->
              new org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream(packed);
          default -> new com.github.luben.zstd.ZstdOutputStream(packed);
        }) {
      out.write(content.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }

  private static byte[] zip(String... namesAndContents) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (java.util.zip.ZipOutputStream out = new java.util.zip.ZipOutputStream(packed)) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        out.putNextEntry(new java.util.zip.ZipEntry(namesAndContents[i]));
        out.write(namesAndContents[i + 1].getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "GZ", "bz2", "zst"})
  void everyMemberIsReadAndThePlainNameFindsTheFile(String extension) throws IOException {
    Path file = Files.write(folder.resolve("a.csv." + extension), pack(extension, "id\n1\n"));
    Files.write(file, pack(extension, "2\n"), StandardOpenOption.APPEND);
    assertThat(Reading.of(folder, "path: a.csv").json())
        .containsExactly("{'id':'1'}", "{'id':'2'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst"})
  void aCutFileFailsInEveryFormat(String extension) throws IOException {
    Map<String, String> contents =
        Map.of(
            "csv",
            "id\n" + "1\n".repeat(500),
            "jsonl",
            "{}\n".repeat(500),
            "json",
            "[" + "{},".repeat(500) + "{}]",
            "xml",
            "<a>" + "<b/>".repeat(500) + "</a>");
    for (Map.Entry<String, String> content : contents.entrySet()) {
      byte[] packed = pack(extension, content.getValue());
      String name = "a." + content.getKey() + "." + extension;
      for (int length : List.of(packed.length / 2, packed.length - 2)) {
        assertThatThrownBy(
                () -> Reading.file(folder, name, Arrays.copyOf(packed, length)),
                "%s cut at %d",
                name,
                length)
            .isInstanceOf(LoadException.class)
            .hasMessageContainingAll(name, "line", "cut short");
      }
    }
  }

  @Test
  void aZipGivesItsDataFilesInNameOrder() throws IOException {
    Reading reading =
        Reading.file(
            folder,
            "all.zip",
            zip(
                "b.json",
                "{\"id\":2}",
                "README.md",
                "hello",
                "__MACOSX/._a.csv",
                "x",
                "in/",
                "",
                "a.csv",
                "id\n1\n"));
    assertThat(reading.names()).containsExactly("all.zip/a.csv", "all.zip/b.json");
    assertThat(reading.json()).containsExactly("{'id':'1'}", "{'id':2}");
  }

  @Test
  void aPathReachesIntoAZip() throws IOException {
    Files.write(
        folder.resolve("all.zip"),
        zip("in/a.csv", "id\n1\n", "in/b.csv", "id\n2\n", "logo.png", "x"));
    assertThat(Reading.of(folder, "path: all.zip/in/b.csv").json()).containsExactly("{'id':'2'}");
    assertThat(Reading.of(folder, "path: 'all.zip/**/*.csv'").records).hasSize(2);
    assertThatThrownBy(() -> Reading.of(folder, "path: all.zip/c.csv"))
        .hasMessageContainingAll("no file matching", "in/a.csv");
  }

  @Test
  void aCutZipFails() throws IOException {
    byte[] packed = zip("a.csv", "id\n1\n");
    assertThatThrownBy(
            () -> Reading.file(folder, "a.zip", Arrays.copyOf(packed, packed.length / 2)))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("a.zip");
  }

  @Test
  void aCompressedFileUnderAPlainNameIsNotTakenForAnotherEncoding() throws IOException {
    try (java.io.OutputStream packed =
        new java.util.zip.GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv")))) {
      packed.write("id\n1\n".getBytes(UTF_8));
    }

    assertThatThrownBy(() -> Reading.of(folder, "path: a.csv"))
        .hasMessageContaining("a compressed file");
  }
}
