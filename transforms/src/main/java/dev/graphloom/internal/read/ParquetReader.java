package dev.graphloom.internal.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.JsonFaults;
import dev.graphloom.spi.storage.ObjectStore;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** Reads Parquet one row group at a time. */
final class ParquetReader {
  private ParquetReader() {}

  /** Runs of whole row groups. */
  static List<FileOrigin.Part> parts(FileOrigin origin, long splitBytes) throws IOException {
    List<FileOrigin.Part> parts = new ArrayList<>();
    try (SeekableByteChannel channel = origin.file().seekable();
        ParquetFileReader file = open(origin, channel)) {
      List<BlockMetaData> groups = file.getRowGroups();
      Checksums.Span footer = new Checksums.Span(ParquetFooter.start(channel), channel.size());
      long rows = 0;
      int next = 0;
      while (next < groups.size()) {
        int start = next;
        long before = rows;
        long bytes = 0;
        for (; next < groups.size() && bytes < splitBytes; next++) {
          BlockMetaData group = groups.get(next);
          // Dictionaries make a group far smaller than the records that come out of it.
          bytes +=
              Math.max(
                  group.getTotalByteSize(), 8 * group.getRowCount() * group.getColumns().size());
          rows += group.getRowCount();
        }
        parts.add(
            new FileOrigin.Part(
                origin.file().keeping(span(groups.subList(start, next)), footer),
                new FileSplit.Range(start, next, before, bytes)));
      }
    } catch (ParquetCryptoRuntimeException e) {
      throw notParquet(origin, e);
    }
    return parts;
  }

  private static Checksums.Span span(List<BlockMetaData> groups) {
    List<ColumnChunkMetaData> chunks =
        groups.stream().flatMap(group -> group.getColumns().stream()).toList();
    return new Checksums.Span(
        chunks.stream().mapToLong(ColumnChunkMetaData::getStartingPos).min().orElse(0),
        chunks.stream()
            .mapToLong(chunk -> chunk.getStartingPos() + chunk.getTotalSize())
            .max()
            .orElse(0));
  }

  static void read(FileSplit split, RecordSink sink) throws IOException {
    FileOrigin origin = split.origin();
    FileSplit.Range range = split.range();
    try (SeekableByteChannel channel = origin.file().seekable();
        ParquetFileReader file = open(origin, channel)) {
      MessageType schema = file.getFileMetaData().getSchema();
      int[] legacyFields = ParquetValues.fieldsWithInt96(schema);
      List<BlockMetaData> groups = file.getRowGroups();
      int end = (int) Math.min(range.end(), groups.size());
      long total =
          groups.subList((int) range.start(), end).stream()
              .mapToLong(BlockMetaData::getRowCount)
              .sum();
      long row = range.before();
      for (int group = (int) range.start(); group < end; group++) {
        long last = row + groups.get(group).getRowCount();
        if (last == row) {
          continue;
        }
        int index = group;
        try (PageReadStore pages = decoding(origin, row + 1, () -> file.readRowGroup(index))) {
          RecordReader<Group> rows =
              decoding(
                  origin,
                  row + 1,
                  () ->
                      new ColumnIOFactory()
                          .getColumnIO(schema)
                          .getRecordReader(pages, new GroupRecordConverter(schema)));
          while (row++ < last) {
            if (row % 256 == 1) {
              sink.advancedTo((long) ((double) (row - range.before()) / total * range.bytes()));
            }
            deliver(decoding(origin, row, rows::read), legacyFields, row, origin, sink);
          }
        }
        row = last;
      }
    }
  }

  private static void deliver(
      Group group, int[] legacyFields, long row, FileOrigin origin, RecordSink sink) {
    Limits limits = origin.limits();
    Struct record;
    try {
      record = ParquetValues.record(group, legacyFields, limits.depth());
    } catch (JsonProcessingException | CharacterCodingException | DateTimeException e) {
      String reason =
          e instanceof JsonProcessingException json
              ? JsonFaults.reason(json)
              : e instanceof DateTimeException
                  ? String.valueOf(e.getMessage())
                  : "a text column holds bytes that are not UTF-8";
      sink.broken(row, row, Broken.json("malformed", reason, group.toString(), limits));
      return;
    } catch (RuntimeException e) {
      // A damaged length shows only when the bytes of its value are asked for.
      throw unreadable(origin, row, e);
    }
    RowLimits.deliver(record, row, limits, sink);
  }

  private interface Step<T> {
    T get() throws IOException;
  }

  /** Parquet reports damage with unchecked exceptions of many kinds. */
  private static <T> T decoding(FileOrigin origin, long row, Step<T> step) {
    try {
      return step.get();
    } catch (PinnedChannel.Changed | ObjectStore.Failure e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw unreadable(origin, row, e);
    }
  }

  private static ParquetFileReader open(FileOrigin origin, SeekableByteChannel channel) {
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs())
            .usePageChecksumVerification(true)
            .build();
    try {
      ChannelFile file = new ChannelFile(channel);
      return ParquetFileReader.open(file, ParquetFooter.read(channel), options, file.newStream());
    } catch (PinnedChannel.Changed | ObjectStore.Failure e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw notParquet(origin, e);
    }
  }

  private static LoadException notParquet(FileOrigin origin, Exception cause) {
    return new LoadException(
        origin.name() + " is not a Parquet file, or it is cut short or encrypted", cause);
  }

  private record ChannelFile(SeekableByteChannel channel) implements InputFile {
    @Override
    public long getLength() throws IOException {
      return channel.size();
    }

    @Override
    public SeekableInputStream newStream() {
      return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
        @Override
        public long getPos() throws IOException {
          return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
          channel.position(position);
        }
      };
    }
  }

  private static LoadException unreadable(FileOrigin origin, long row, Exception cause) {
    return new LoadException(
        "%s, row %d: the Parquet data cannot be read: %s"
            .formatted(origin.name(), row, cause.getMessage()),
        cause);
  }
}
