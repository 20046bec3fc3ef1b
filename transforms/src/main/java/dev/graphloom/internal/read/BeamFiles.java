package dev.graphloom.internal.read;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.MimeTypes;
import org.jspecify.annotations.Nullable;

/**
 * Any file system that is registered with Beam. Those cannot read or write on a condition, so a
 * version is compared just before.
 */
public final class BeamFiles implements ObjectStore {
  private BeamFiles() {}

  /** Offers it for the schemes that nothing else has. */
  public static final class Provider implements ObjectStore.Provider {
    /** For {@link java.util.ServiceLoader}. */
    public Provider() {}

    @Override
    public Set<String> schemes() {
      return Set.of();
    }

    @Override
    public ObjectStore open(Map<String, String> carried) {
      return new BeamFiles();
    }
  }

  @Override
  public Optional<StoredObject> stat(String location) {
    return matches(location).filter(object -> object.location().equals(location)).findFirst();
  }

  @Override
  public Stream<StoredObject> list(String prefix, boolean deep) {
    int inside = prefix.lastIndexOf('/') + 1;
    return matches(prefix.substring(0, inside) + "**")
        .filter(object -> object.location().startsWith(prefix))
        .map(
            object -> {
              int slash = object.location().indexOf('/', inside);
              return deep || slash < 0
                  ? object
                  : StoredObject.folder(object.location().substring(0, slash + 1));
            })
        .distinct();
  }

  private static Stream<StoredObject> matches(String glob) {
    requireInstalled(glob);
    try {
      return FileSystems.match(glob, EmptyMatchTreatment.ALLOW).metadata().stream()
          .filter(file -> !file.resourceId().isDirectory())
          .map(BeamFiles::described);
    } catch (IOException e) {
      throw failed("read", glob, e);
    }
  }

  private static StoredObject described(MatchResult.Metadata file) {
    return new StoredObject(
        file.resourceId().toString(),
        file.sizeBytes(),
        file.sizeBytes() + " " + file.lastModifiedMillis() + " " + file.checksum(),
        Instant.ofEpochMilli(file.lastModifiedMillis()),
        "");
  }

  @Override
  public Optional<InputStream> read(StoredObject object, long start, long end) {
    if (!versionOf(object.location()).equals(Optional.of(object.version()))) {
      return Optional.empty();
    }
    try {
      ReadableByteChannel channel = FileSystems.open(file(object.location()));
      return Optional.of(
          Channels.newInputStream(
              start == 0 ? channel : DataFile.seekable(channel).position(start)));
    } catch (IOException e) {
      throw failed("read", object.location(), e);
    }
  }

  @Override
  public Upload upload(String location) {
    int name = location.lastIndexOf('/') + 1;
    String draft = location.substring(0, name) + "." + UUID.randomUUID() + Disk.DRAFT_SUFFIX;
    OutputStream out;
    try {
      out =
          new BufferedOutputStream(
              Channels.newOutputStream(FileSystems.create(file(draft), MimeTypes.BINARY)));
    } catch (IOException e) {
      throw failed("write", location, e);
    }
    return new Upload() {
      private boolean committed;

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
      }

      @Override
      public void commit() throws IOException {
        out.close();
        FileSystems.rename(List.of(file(draft)), List.of(file(location)));
        committed = true;
      }

      @Override
      public void close() throws IOException {
        if (!committed) {
          out.close();
          delete(draft);
        }
      }
    };
  }

  @Override
  public Optional<String> swap(String location, @Nullable String expected, byte[] content) {
    if (!versionOf(location).equals(Optional.ofNullable(expected))) {
      return Optional.empty();
    }
    try (Upload upload = upload(location)) {
      upload.write(content);
      upload.commit();
    } catch (IOException e) {
      throw failed("write", location, e);
    }
    // The version that is there now may be another writer's, so it is not taken for ours.
    return Optional.of("");
  }

  @Override
  public void delete(String location) {
    try {
      FileSystems.delete(
          List.of(file(location)), MoveOptions.StandardMoveOptions.IGNORE_MISSING_FILES);
    } catch (IOException e) {
      throw failed("remove", location, e);
    }
  }

  @Override
  public boolean showsOnlyWholeFiles() {
    return false;
  }

  private Optional<String> versionOf(String location) {
    return stat(location).map(StoredObject::version);
  }

  private static ResourceId file(String location) {
    requireInstalled(location);
    return FileSystems.matchNewResource(location, false);
  }

  /** Beam looks for its file systems only when the first pipeline is made. */
  private static void requireInstalled(String location) {
    String scheme = location.substring(0, location.indexOf(':'));
    if (!isInstalled(location)) {
      FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    }
    if (scheme.equals("file")) {
      throw new UsageException("write a local path without file://");
    } else if (!isInstalled(location)) {
      throw ObjectStores.notInstalled(scheme);
    }
  }

  private static boolean isInstalled(String location) {
    try {
      FileSystems.matchNewResource(location, location.endsWith("/"));
      return true;
    } catch (IllegalArgumentException e) {
      return !String.valueOf(e.getMessage()).startsWith("No filesystem found");
    }
  }

  private static Failure failed(String verb, String location, IOException cause) {
    return new Failure("cannot " + verb + " " + location + ": " + Disk.reason(cause));
  }
}
