package dev.graphloom.internal.remote;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in an {@link ObjectStore}, which {@link Files} can read, list and write. A folder exists
 * while there is an object below it.
 *
 * @param root such as {@code s3://bucket}; empty in a relative path
 * @param query that of a web address, with its question mark; it may be secret, so it is not shown
 */
public record RemotePath(String root, List<String> names, String query) implements Path {

  /** Takes a location of which {@link ObjectStores#isRemote} holds. */
  public static RemotePath of(String location) {
    String query = WebAddress.query(location);
    String bare = WebAddress.bare(location);
    int host = bare.indexOf("://") + 3;
    int end = (bare + "/").indexOf('/', host);
    String scheme = bare.substring(0, host).toLowerCase(Locale.ROOT);
    if (bare.substring(host).matches("[^/]*@.*|[^/]*:\\d*[^/\\d\\]][^@]*@.*")) {
      throw new UsageException(
          "an address that starts with " + scheme + " cannot hold a user or password");
    } else if (end == host && WebAddress.is(scheme)) {
      throw new UsageException("a host must follow " + scheme);
    }
    return new RemotePath(
        scheme + bare.substring(host, end), relative(bare.substring(end)).names, query);
  }

  static RemotePath relative(String path) {
    return new RemotePath(
        "", Stream.of(path.split("/", -1)).filter(name -> !name.isEmpty()).toList(), "");
  }

  public ObjectStore store() {
    return ObjectStores.of(root);
  }

  /** With its query. */
  public String address() {
    return this + query;
  }

  /** The object at just this place. */
  public Optional<StoredObject> object() {
    return names.isEmpty() ? Optional.empty() : store().stat(address());
  }

  public Stream<StoredObject> below(boolean deep) {
    return WebAddress.is(root) ? Stream.empty() : store().list(this + "/", deep);
  }

  /** Writes the object, which appears once the content is complete. */
  public ObjectStore.Upload upload() {
    Lease.requireHeld(toString());
    ObjectStore.Upload upload = store().upload(toString());
    return new ObjectStore.Upload() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        upload.write(bytes, offset, length);
      }

      @Override
      public void commit() throws IOException {
        Lease.requireHeld(RemotePath.this.toString());
        upload.commit();
      }

      @Override
      public void close() throws IOException {
        upload.close();
      }
    };
  }

  /** Removes the object, and all below it. */
  public void removeAll() {
    Requests.forEach(
        Stream.concat(object().stream(), below(true)).map(StoredObject::location).toList(),
        RemotePath::delete);
  }

  static void delete(String location) {
    Lease.requireHeld(location);
    ObjectStores.of(location).delete(location);
  }

  private RemotePath with(List<String> others) {
    return new RemotePath(root, List.copyOf(others), "");
  }

  @Override
  public FileSystem getFileSystem() {
    return RemoteFileSystem.INSTANCE;
  }

  @Override
  public boolean isAbsolute() {
    return !root.isEmpty();
  }

  @Override
  public @Nullable Path getRoot() {
    return isAbsolute() ? with(List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() <= (isAbsolute() ? 0 : 1) ? null : with(names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int start, int end) {
    return new RemotePath("", names.subList(start, end), "");
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof RemotePath that
        && root.equals(that.root)
        && Collections.indexOfSubList(names, that.names) == 0;
  }

  @Override
  public boolean endsWith(Path other) {
    return other instanceof RemotePath that
        && (that.isAbsolute()
            ? equals(that)
            : that.names.size() <= names.size()
                && names
                    .subList(names.size() - that.names.size(), names.size())
                    .equals(that.names));
  }

  @Override
  public Path normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      if (name.equals("..") && !kept.isEmpty()) {
        kept.remove(kept.size() - 1);
      } else if (!name.equals(".") && !name.equals("..")) {
        kept.add(name);
      }
    }
    return new RemotePath(root, List.copyOf(kept), query);
  }

  @Override
  public Path resolve(Path other) {
    return other.isAbsolute()
        ? other
        : with(Stream.concat(names.stream(), relative(other.toString()).names.stream()).toList());
  }

  /** Only for a path below this one. */
  @Override
  public Path relativize(Path other) {
    if (!other.startsWith(this)) {
      throw new IllegalArgumentException(other + " is not below " + this);
    }
    return other.subpath(names.size(), other.getNameCount());
  }

  @Override
  public URI toUri() {
    return WebAddress.toUri(toString());
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return root + (isAbsolute() && !names.isEmpty() ? "/" : "") + String.join("/", names);
  }
}
