package dev.graphloom.spi.storage;

import dev.graphloom.graph.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Teaches graphloom another kind of bucket, with locations such as {@code s3://bucket/key}. Input,
 * manifests, folder targets and run folders may then be there. An object appears whole, and is
 * never renamed or added to.
 *
 * <p>List a {@link Provider} in {@code
 * META-INF/services/dev.graphloom.spi.storage.ObjectStore$Provider}. A process opens one store for
 * each scheme, and calls it from many threads.
 *
 * <p>Failures are unchecked, since {@code Files.exists} and its like would take a checked one to
 * mean that there is no such file. No message holds a secret.
 */
public interface ObjectStore {
  /** The object's present version; empty if there is none. */
  Optional<StoredObject> stat(String location);

  /**
   * The objects whose locations start so, fetched as they are taken. Unless {@code deep}, one
   * folder stands for all that have the same start up to a further slash.
   */
  Stream<StoredObject> list(String prefix, boolean deep);

  /** The bytes from {@code start} up to {@code end}; empty if this version is no longer there. */
  Optional<InputStream> read(StoredObject object, long start, long end);

  /** Begins an object, which replaces any other at its location. */
  Upload upload(String location);

  /**
   * Writes an object only if it has the expected version or, for null, does not exist. The lock of
   * a run folder rests on this.
   *
   * @return its new version; empty if it was not written
   */
  Optional<String> swap(String location, @Nullable String expected, byte[] content);

  /** Copies within this store. If it returns false, the content is read and written instead. */
  default boolean copy(StoredObject object, String location) {
    return false;
  }

  /** Does nothing if there is no such object. */
  void delete(String location);

  /** False where a reader may see a file that is still being written. */
  default boolean showsOnlyWholeFiles() {
    return true;
  }

  /** Whether its {@link #settings} hold secrets, which a job must not carry in clear. */
  default boolean holdsKeys() {
    return false;
  }

  /** What lets a worker reach this store as this process does. */
  default Map<String, String> settings() {
    return Map.of();
  }

  /** An object on its way. Closing it without a commit leaves nothing. */
  abstract class Upload extends OutputStream {
    /** Makes it appear. */
    public abstract void commit() throws IOException;

    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;
  }

  /**
   * Found by {@link ServiceLoader}, and made just to be asked: it leaves libraries to its store.
   */
  interface Provider {
    /** In lower case, such as {@code s3}. Empty for one that tries any that no other has. */
    Set<String> schemes();

    /** Opens it, with the {@link #settings} that came with the job if this is a worker. */
    ObjectStore open(Map<String, String> carried);
  }

  /**
   * A request has failed, which says nothing of the content. Code that makes the best of damage
   * lets this pass.
   */
  class Failure extends LoadException {
    public Failure(String message) {
      super(message);
    }
  }

  /** The store is away or busy, so a later attempt may succeed. */
  final class Unavailable extends Failure {
    public Unavailable(String message) {
      super(message);
    }
  }

  /** The credentials do not allow it. */
  final class Denied extends Failure {
    public Denied(String message) {
      super(message);
    }
  }
}
