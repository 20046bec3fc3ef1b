package dev.graphloom.internal.remote;

import dev.graphloom.graph.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps objects under locations such as {@code s3://bucket/key}. Each appears whole, and none can
 * be renamed or added to.
 *
 * <p>Failures are unchecked, since {@code Files.exists} and its like would take a checked one to
 * mean that there is no such file. No message holds a secret.
 */
public interface ObjectStore {
  Optional<StoredObject> stat(String location);

  /** What is in the object's place now. */
  default Optional<StoredObject> statAgain(StoredObject object) {
    return stat(object.location());
  }

  /**
   * The objects whose locations start so, fetched as they are taken. Unless {@code deep}, one
   * folder stands for all that have the same start up to a further slash.
   */
  Stream<StoredObject> list(String prefix, boolean deep);

  /** The bytes from {@code start} up to {@code end}; empty if this version is no longer there. */
  Optional<InputStream> read(StoredObject object, long start, long end);

  Upload upload(String location);

  /**
   * Writes an object only if it has the expected version or, for null, does not exist.
   *
   * @return its new version; empty if it was not written
   */
  Optional<String> swap(String location, @Nullable String expected, byte[] content);

  /** Copies within this store. */
  default void copy(StoredObject object, String location) {
    try (Upload upload = upload(location);
        InputStream content = Channels.newInputStream(new RangedChannel(object))) {
      content.transferTo(upload);
      upload.commit();
    } catch (IOException e) {
      throw new LoadException("cannot write " + location + ": " + e.getMessage(), e);
    }
  }

  /** Does nothing if there is no such object. */
  void delete(String location);

  /** False where a reader may see a file that is still being written. */
  boolean showsOnlyWholeFiles();

  /** Whether its {@link #settings} hold secrets. */
  default boolean holdsKeys() {
    return false;
  }

  /** What lets a worker reach this store as this process does. */
  default Map<String, String> settings() {
    return Map.of();
  }

  /** An object on its way. Closing it without a commit leaves nothing. */
  abstract class Upload extends OutputStream {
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
    /** Empty for one that tries any scheme that no other has. */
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
