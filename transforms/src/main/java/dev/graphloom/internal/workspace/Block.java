package dev.graphloom.internal.workspace;

import dev.graphloom.graph.Element;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.ValueCodec;
import dev.graphloom.internal.files.Disk;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * A committed file of entries: the unit of writing, checkpointing and resuming. It counts only once
 * a committed {@link Receipt} lists it.
 *
 * @param id unique in its run folder
 */
public record Block(Kind kind, String id, long entries, long bytes) implements Serializable {
  public static final String FOLDER = "blocks";

  /** What a block's entries are. Run folders store these names. */
  public enum Kind {
    /** Prepared, or found to be new. */
    VERTICES,
    /** Prepared, or found to be new or changed. */
    EDGES,
    REJECTS,
    /** Keys to look for in the store, each as a vertex. */
    SOUGHT,
    /** Elements as they were read from the store. */
    STORED,
    CHANGED_VERTICES,
    GONE_EDGES,
    GONE_VERTICES,
    /**
     * Stored elements with the unique values that they must give up before others can take them.
     */
    RELEASED,
    /** Records, each with its position. */
    RECORDS,
    /** What a stage took, sorted. */
    ENTRIES;

    /** As file names have it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Path file(RunFolder folder) {
    return folder.work(FOLDER).resolve(kind.word() + "-" + id);
  }

  /** Commits entries, after the dictionary that they were written with and before a checksum. */
  static Block write(
      RunFolder folder, Kind kind, ValueCodec codec, ByteSink content, long entries) {
    Block block = new Block(kind, UUID.randomUUID().toString(), entries, content.size());
    ByteSink header = new ByteSink();
    header.writeCount(codec.dictionary().size());
    codec.dictionary().forEach(header::writeText);
    CRC32C checksum = new CRC32C();
    checksum.update(header.buffer(), 0, header.size());
    checksum.update(content.buffer(), 0, content.size());
    Disk.commit(
        block.file(folder),
        out -> {
          out.write(header.buffer(), 0, header.size());
          out.write(content.buffer(), 0, content.size());
          out.write(ByteBuffer.allocate(Long.BYTES).putLong(checksum.getValue()).array());
        });
    return block;
  }

  /** Whether its file is there and undamaged. */
  public boolean isIntact(RunFolder folder) {
    return Files.isRegularFile(file(folder)) && isSound(Disk.read(file(folder)));
  }

  /** Calls back with each entry, in order, and the codec that reads it. */
  public void forEach(RunFolder folder, BiConsumer<ValueCodec, ByteSource> consumer) {
    forEach(folder, ValueCodec.PLAIN, consumer);
  }

  /** The codec is the {@code usual} one itself if that has the block's dictionary. */
  public void forEach(
      RunFolder folder, ValueCodec usual, BiConsumer<ValueCodec, ByteSource> consumer) {
    ByteSource in = open(folder);
    ValueCodec own = readDictionary(in);
    ValueCodec codec = own.dictionary().equals(usual.dictionary()) ? usual : own;
    while (in.hasMore()) {
      consumer.accept(codec, in.readPart());
    }
  }

  /** The content of a block of elements, sorted in runs of one type. */
  public List<Element> elements(RunFolder folder) {
    List<Element> elements = new ArrayList<>();
    forEach(folder, (codec, in) -> elements.add(codec.readElement(in)));
    return elements;
  }

  /** The same in parts of at most so many, each of which is decoded when it is reached. */
  public Iterator<List<Element>> elements(RunFolder folder, int most) {
    ByteSource in = open(folder);
    ValueCodec codec = readDictionary(in);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return in.hasMore();
      }

      @Override
      public List<Element> next() {
        List<Element> part = new ArrayList<>(most);
        while (in.hasMore() && part.size() < most) {
          part.add(codec.readElement(in.readPart()));
        }
        return part;
      }
    };
  }

  private ByteSource open(RunFolder folder) {
    byte[] file = Disk.read(file(folder));
    if (!isSound(file)) {
      throw Sealed.damaged(file(folder));
    }
    return new ByteSource(file, 0, file.length - Long.BYTES);
  }

  private boolean isSound(byte[] file) {
    int end = file.length - Long.BYTES;
    CRC32C checksum = new CRC32C();
    checksum.update(file, 0, Math.max(0, end));
    if (end <= bytes || checksum.getValue() != ByteBuffer.wrap(file).getLong(end)) {
      return false;
    }
    ByteSource in = new ByteSource(file, 0, end);
    readDictionary(in);
    return end - in.position() == bytes;
  }

  private static ValueCodec readDictionary(ByteSource in) {
    return new ValueCodec(IntStream.range(0, in.readInt()).mapToObj(i -> in.readText()).toList());
  }
}
