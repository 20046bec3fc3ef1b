package dev.graphloom.internal.remote;

import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link Files} does with a {@link RemotePath}. */
final class RemoteFiles extends FileSystemProvider {

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
      throw new UnsupportedOperationException("an object is written whole");
    }
    return new RangedChannel(existing(path));
  }

  /** The object appears when the stream is closed, unless a write has failed. */
  @Override
  public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
    if (List.of(options).contains(StandardOpenOption.APPEND)) {
      throw new UnsupportedOperationException("an object is written whole");
    } else if (List.of(options).contains(StandardOpenOption.CREATE_NEW) && Files.exists(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    ObjectStore.Upload upload = ((RemotePath) path).upload();
    return new FilterOutputStream(upload) {
      private boolean whole = true;

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        boolean before = whole;
        whole = false;
        upload.write(bytes, offset, length);
        whole = before;
      }

      @Override
      public void close() throws IOException {
        try (upload) {
          if (whole) {
            whole = false;
            upload.commit();
          }
        }
      }
    };
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> children = new ArrayList<>();
    for (Path child :
        ((RemotePath) folder)
            .below(false)
            .<Path>map(object -> RemotePath.of(object.location()))
            .distinct()
            .toList()) {
      if (!child.equals(folder) && filter.accept(child)) {
        children.add(child);
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return children.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) {
    // It comes with its first object.
  }

  @Override
  public void delete(Path path) {
    RemotePath.delete(path.toString());
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    StoredObject object = existing(from);
    Lease.requireHeld(to.toString());
    if (ObjectStores.of(object.location()).copy(object, to.toString())) {
      return;
    }
    try (ObjectStore.Upload upload = ((RemotePath) to).upload();
        InputStream content = Channels.newInputStream(new RangedChannel(object))) {
      content.transferTo(upload);
      upload.commit();
    }
  }

  /** Moves one object, which is in both places for a moment. */
  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    if (List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)) {
      throw new AtomicMoveNotSupportedException(
          from.toString(), to.toString(), "a bucket has no rename");
    }
    copy(from, to);
    delete(from);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    readAttributes(path, BasicFileAttributes.class);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    RemotePath place = (RemotePath) path;
    return type.cast(
        new Facts(
            place
                .object()
                .or(
                    () ->
                        place.below(true).findFirst().map(any -> StoredObject.folder(place + "/")))
                .orElseThrow(() -> new NoSuchFileException(path.toString()))));
  }

  private static StoredObject existing(Path path) throws NoSuchFileException {
    return ((RemotePath) path).object().orElseThrow(() -> new NoSuchFileException(path.toString()));
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    return one.equals(other);
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return null;
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String getScheme() {
    return "graphloom";
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    return RemoteFileSystem.INSTANCE;
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  private record Facts(StoredObject fileKey) implements BasicFileAttributes {
    @Override
    public FileTime lastModifiedTime() {
      return FileTime.from(fileKey.modified());
    }

    @Override
    public FileTime lastAccessTime() {
      return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
      return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
      return !fileKey.isFolder();
    }

    @Override
    public boolean isDirectory() {
      return fileKey.isFolder();
    }

    @Override
    public boolean isSymbolicLink() {
      return false;
    }

    @Override
    public boolean isOther() {
      return false;
    }

    @Override
    public long size() {
      return fileKey.size();
    }
  }
}
