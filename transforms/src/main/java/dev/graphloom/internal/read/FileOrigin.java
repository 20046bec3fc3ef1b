package dev.graphloom.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.RecordSize;
import dev.graphloom.internal.plan.FileOptions;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Objects;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.tukaani.xz.MemoryLimitException;

/** A file, with how one resource reads it. */
record FileOrigin(
    DataFile file,
    String format,
    String encoding,
    FileOptions options,
    List<String> fieldNames,
    Limits limits)
    implements Origin, Serializable {
  static final String NO_RECORDS = "a file holds no records";

  /** Beyond two records, how far past its header a CSV file may be read to find its layout. */
  private static final long CSV_LOOK_BYTES = 2 << 20;

  /** A file of middling size still gives each core of a small machine its share. */
  private static final int FEWEST_PARTS = 4;

  private static final long SMALLEST_PART_BYTES = 4 << 20;

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public boolean hasRows() {
    return Formats.hasRows(format);
  }

  FileOrigin with(DataFile other) {
    return new FileOrigin(other, format, encoding, options, fieldNames, limits);
  }

  FileOrigin withEncoding(String other) {
    return new FileOrigin(file, format, other, options, fieldNames, limits);
  }

  /** The splits are pinned to the bytes that gave the fingerprint. */
  @Override
  public Measured measure(int resource, int source, long splitBytes) {
    try {
      Checked checked = with(file.versioned()).check(splitBytes);
      DataFile pinned = checked.file();
      List<Part> parts =
          format.equals("parquet") && file.isPlain()
              ? ParquetReader.parts(with(pinned), splitBytes)
              : checked.parts();
      if (parts.isEmpty()) {
        parts = List.of(new Part(pinned, FileSplit.Range.whole(pinned.estimateSize())));
      }
      return new Measured(
          pinned.fingerprint(),
          parts.stream()
              .<Split>map(part -> new FileSplit(resource, source, with(part.file()), part.range()))
              .toList());
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** A range, and the file with the checksums that reading it needs. */
  record Part(DataFile file, FileSplit.Range range) {}

  private record Checked(DataFile file, List<Part> parts) {}

  /** One pass gives the checksums and, for a large plain file, where to cut and on which line. */
  private Checked check(long mostBytes) throws IOException {
    if (file.member() != null) {
      return new Checked(file, List.of());
    }
    long size = file.isPlain() && format.matches("jsonl?|[ct]sv|xml") ? storedSize() : 0;
    long splitBytes = Math.min(mostBytes, Math.max(SMALLEST_PART_BYTES, size / FEWEST_PARTS));
    if (size <= splitBytes * 3 / 2 || !canBeCut()) {
      return new Checked(file.pinned(), List.of());
    }
    Checksums.Builder sums = new Checksums.Builder();
    InputStream stored = new TeeInputStream(file.open(), sums);
    List<FileSplit.Range> ranges =
        format.startsWith("json")
            ? JsonLinesReader.ranges(this, stored, splitBytes)
            : format.equals("xml")
                ? XmlCuts.of(this, stored, splitBytes)
                : CsvCuts.of(this, stored, splitBytes);
    DataFile pinned = file.pinnedTo(sums.build());
    // The first look was taken before the file was pinned.
    return new Checked(
        pinned,
        !with(pinned).canBeCut()
            ? List.of()
            : ranges.stream()
                .map(
                    range ->
                        new Part(
                            pinned.keeping(
                                new Checksums.Span(range.start(), range.end()),
                                new Checksums.Span(
                                    0,
                                    range.head() == 0
                                        ? 0
                                        : range.head()
                                            + Math.min(limits.recordBytes(), 1L << 40) * 2
                                            + CSV_LOOK_BYTES)),
                            range))
                .toList());
  }

  /** Zero if it cannot be read in ranges. */
  private long storedSize() throws IOException {
    try (ReadableByteChannel stored = file.stored()) {
      return stored instanceof SeekableByteChannel seekable ? seekable.size() : 0;
    }
  }

  private boolean canBeCut() throws IOException {
    if (format.equals("xml")) {
      try (InputStream content = file.open()) {
        return XmlDocument.withDeclaredEncoding(
                this, content.readNBytes(XmlDocument.DECLARATION_BYTES))
            .isStoredAsUtf8();
      }
    }
    return isStoredAsUtf8() && (!format.startsWith("json") || JsonLinesReader.fits(this));
  }

  /** False for UTF-16 and its like. */
  boolean hasOneByteLineEnds() throws IOException {
    try (BOMInputStream marked = marked(file.open())) {
      return charset(marked).decode(ByteBuffer.wrap(new byte[] {'\n'})).toString().equals("\n");
    }
  }

  boolean isStoredAsUtf8() throws IOException {
    try (BOMInputStream marked = marked(file.open())) {
      return charset(marked).equals(UTF_8);
    }
  }

  /** The content in UTF-8, without a byte order mark. A mark overrules {@code encoding}. */
  InputStream utf8(InputStream content) throws IOException {
    BOMInputStream marked = marked(content);
    Charset charset = charset(marked);
    return charset.equals(UTF_8)
        ? marked
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(marked, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  /** The content as text. Reading fails at bytes that its encoding lacks. */
  Reader text(InputStream content) throws IOException {
    BOMInputStream marked = marked(content);
    return new InputStreamReader(marked, charset(marked).newDecoder());
  }

  private static BOMInputStream marked(InputStream content) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(content)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  private Charset charset(BOMInputStream marked) throws IOException {
    return Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), encoding));
  }

  /** Damage that leaves no next record. */
  LoadException damaged(long line, String problem) {
    return new LoadException("%s, line %d: %s".formatted(name(), Math.max(1, line), problem));
  }

  /** A failure of the bytes below the parser. */
  LoadException damaged(long line, IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return wrongEncoding(firstUndecodableLine(line));
    }
    if (cause instanceof CharConversionException) {
      return wrongEncoding(line);
    }
    if (cause instanceof Meter.Overrun) {
      return damaged(line, tooLarge(limits));
    }
    boolean explained =
        file.isPlain() || cause instanceof EOFException || cause instanceof MemoryLimitException;
    return damaged(
        line,
        (explained ? "" : "the compressed data is damaged or cut short: ")
            + DataFile.reason(cause));
  }

  /** A decoder works ahead of its parser, whose line is therefore too early. */
  private long firstUndecodableLine(long parsed) {
    char failed = '\uffff';
    try (BOMInputStream marked = marked(file.open())) {
      CharsetDecoder marking =
          charset(marked)
              .newDecoder()
              .replaceWith(String.valueOf(failed))
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE);
      LineNumberReader text = new LineNumberReader(new InputStreamReader(marked, marking));
      int next = text.read();
      while (next >= 0 && next != failed) {
        next = text.read();
      }
      return next < 0 ? parsed : text.getLineNumber() + 1L;
    } catch (IOException e) {
      return parsed;
    }
  }

  LoadException wrongEncoding(long line) {
    if (isPacked()) {
      return damaged(
          1,
          "this is not text but a compressed file or a workbook; end its name with .gz, .zip or .xlsx");
    }
    return damaged(
        line,
        "the bytes are not "
            + Charset.forName(encoding)
            + " text; set `encoding` on the connector, for example to windows-1252");
  }

  private boolean isPacked() {
    try (InputStream content = file.open()) {
      byte[] start = content.readNBytes(4);
      return GzipCompressorInputStream.matches(start, start.length)
          || ZipArchiveInputStream.matches(start, start.length);
    } catch (IOException e) {
      return false;
    }
  }

  static String tooLarge(Limits limits) {
    return RecordSize.reason(limits);
  }
}
