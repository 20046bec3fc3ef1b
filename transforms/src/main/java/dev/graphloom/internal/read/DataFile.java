package dev.graphloom.internal.read;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Confidential;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.RangedChannel;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.MemoryLimitException;

/**
 * A file, or one member of an archive, on a disk or in an {@link ObjectStore}.
 *
 * @param name relative to the data folder, unless the manifest gives an absolute path
 * @param location absolute, and without secrets
 * @param object the version that is read, unless it is on a disk
 * @param checksums what every read of the location is held to; null until it has been surveyed
 * @param folderFields what the names of the folders above it say
 * @param dtds those in its own folder, if it is XML
 * @param hasSecret whether a secret parameter is in the address by which it is read
 */
record DataFile(
    String name,
    String location,
    @Nullable StoredObject object,
    @Nullable Member member,
    @Nullable Checksums checksums,
    Struct folderFields,
    List<DataFile> dtds,
    boolean hasSecret)
    implements Confidential {
  private static final long SAMPLE_BYTES = 2 << 20;

  /** A member this near the start of a compressed tar is reached by decompressing up to it. */
  private static final long SKIPPED_BYTES = 1 << 16;

  DataFile(String name, String location) {
    this(name, location, null, null, null, Struct.EMPTY, List.of(), false);
  }

  DataFile(String name, StoredObject object) {
    this(name, object.location(), object, null, null, Struct.EMPTY, List.of(), false);
  }

  /** The file at a path, which goes by that path. */
  static DataFile at(Path path) {
    if (path instanceof RemotePath remote) {
      return new DataFile(
          WebAddress.shown(remote.address()),
          remote.object().orElseThrow(() -> new LoadException("there is no file " + path)));
    }
    return new DataFile(path.toString(), path.toAbsolutePath().toString());
  }

  /** With the version that its store has by now. */
  DataFile asItIsNow() throws NoSuchFileException {
    if (object == null) {
      return this;
    }
    StoredObject now =
        ObjectStores.statAgain(object).orElseThrow(() -> new NoSuchFileException(location));
    return new DataFile(name, location, now, member, checksums, folderFields, dtds, hasSecret);
  }

  /** With all that its store needs to give one version, also after another has taken its place. */
  DataFile versioned() throws NoSuchFileException {
    return object != null && object.handle() == null ? asItIsNow() : this;
  }

  DataFile withSecret() {
    return new DataFile(name, location, object, member, checksums, folderFields, dtds, true);
  }

  @Override
  public Optional<String> secret() {
    return hasSecret
        ? Optional.of("a secret parameter in the address of " + location)
        : Optional.empty();
  }

  DataFile named(String other) {
    return new DataFile(other, location, object, member, checksums, folderFields, dtds, hasSecret);
  }

  DataFile with(Struct fields, List<DataFile> ownDtds) {
    return new DataFile(name, location, object, member, checksums, fields, ownDtds, hasSecret);
  }

  DataFile pinnedTo(Checksums sums) {
    return new DataFile(name, location, object, member, sums, folderFields, dtds, hasSecret);
  }

  /** This file, held to the bytes that it has now. */
  DataFile pinned() throws IOException {
    DataFile version = versioned();
    try (InputStream bytes = Channels.newInputStream(version.stored())) {
      Checksums.Builder sums = new Checksums.Builder();
      IOUtils.copy(bytes, sums, 1 << 16);
      return version.pinnedTo(sums.build());
    }
  }

  /** For a reader that needs only these stored bytes. */
  DataFile keeping(Checksums.Span... spans) {
    return pinnedTo(requireNonNull(checksums).keeping(spans));
  }

  /** A member of this archive, which is pinned. */
  DataFile entry(Member entry) {
    DataFile inside =
        new DataFile(
            name + "/" + entry.name(),
            location,
            object,
            entry,
            checksums,
            folderFields,
            dtds,
            hasSecret);
    return isCompressedTar()
        ? inside
        : inside.keeping(new Checksums.Span(entry.offset(), entry.offset() + entry.storedSize()));
  }

  /** Its path in its archive, or else its location. */
  String ownPath() {
    return member == null ? location : member.name();
  }

  /** Whether its bytes are its content, so that it can be read from the middle. */
  boolean isPlain() {
    return member == null && Compression.of(location) == Compression.NONE;
  }

  private boolean isCompressedTar() {
    return Compression.of(location) != Compression.NONE
        && Compression.of(location) != Compression.ZIP;
  }

  /** The bytes at its location. */
  ReadableByteChannel stored() throws IOException {
    ReadableByteChannel stored =
        object == null
            ? FileSystems.open(FileSystems.matchNewResource(location, false))
            : new RangedChannel(object, () -> new PinnedChannel.Changed(name));
    return checksums == null ? stored : new PinnedChannel(stored, checksums, name);
  }

  /** The content, decompressed. */
  InputStream open() throws IOException {
    return opening(packed(), packed -> Unpacking.open(Compression.of(ownPath()), packed));
  }

  /** What is at its location, decompressed; for a member of a tar, the whole tar. */
  InputStream openLocation() throws IOException {
    return opening(
        Channels.newInputStream(stored()),
        packed -> Unpacking.open(Compression.of(location), packed));
  }

  /** The bytes that it would have if it were taken out of its archive. */
  private InputStream packed() throws IOException {
    Member entry = member;
    if (entry == null) {
      return Channels.newInputStream(stored());
    }
    InputStream rest;
    if (!isCompressedTar()) {
      rest = Channels.newInputStream(seekable(stored()).position(entry.offset()));
    } else if (entry.offset() > SKIPPED_BYTES) {
      rest = Spool.from(this, entry.offset());
    } else {
      rest =
          opening(
              openLocation(),
              tar -> {
                IOUtils.skipFully(tar, entry.offset());
                return tar;
              });
    }
    return opening(
        BoundedInputStream.builder().setInputStream(rest).setMaxCount(entry.storedSize()).get(),
        entry::decode);
  }

  /** Closes the stream if the layer over it cannot be opened. */
  private static InputStream opening(InputStream below, IOFunction<InputStream, InputStream> layer)
      throws IOException {
    try {
      return layer.apply(below);
    } catch (IOException | RuntimeException e) {
      below.close();
      throw e;
    }
  }

  /** The content for random access. A compressed file is unpacked into a temporary one. */
  SeekableByteChannel seekable() throws IOException {
    if (isPlain()) {
      return seekable(stored());
    }
    FileChannel copy = Disk.scratch();
    try (InputStream content = open()) {
      content.transferTo(Channels.newOutputStream(copy));
      return copy.position(0);
    } catch (IOException | RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  static SeekableByteChannel seekable(ReadableByteChannel channel) throws IOException {
    if (channel instanceof SeekableByteChannel seekable) {
      return seekable;
    }
    channel.close();
    throw new IOException("its file system cannot seek");
  }

  /** Once it is pinned: what changes when its content does. */
  String fingerprint() {
    return member == null
        ? requireNonNull(checksums).fingerprint()
        : Checksums.fingerprint(member.crc(), member.size());
  }

  /** Once it is pinned: the size of the content, judged by how well its start was compressed. */
  long estimateSize() {
    long packedSize = member == null ? requireNonNull(checksums).size() : member.size();
    if (Compression.of(ownPath()) == Compression.NONE) {
      return packedSize;
    }
    try (BoundedInputStream packed = BoundedInputStream.builder().setInputStream(packed()).get();
        InputStream content = Unpacking.open(Compression.of(ownPath()), packed)) {
      long sampled = IOUtils.skip(content, SAMPLE_BYTES);
      return sampled < SAMPLE_BYTES
          ? sampled
          : (long) ((double) sampled / packed.getCount() * packedSize);
    } catch (IOException e) {
      // Reading meets the same damage, and can say on which line.
      return packedSize;
    }
  }

  LoadException unreadable(IOException cause) {
    return new LoadException("cannot read " + name + ": " + reason(cause), cause);
  }

  static String reason(IOException cause) {
    if (cause instanceof MemoryLimitException) {
      return "its xz dictionary is larger than "
          + Unpacking.XZ_DICTIONARY_MIB
          + " MiB; unpack it first";
    }
    return cause instanceof EOFException ? "the file is cut short" : Disk.reason(cause);
  }

  /** Two connectors that find one file have found equal ones, whatever each has learned of it. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataFile that
        && name.equals(that.name)
        && location.equals(that.location)
        && Objects.equals(member, that.member);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
