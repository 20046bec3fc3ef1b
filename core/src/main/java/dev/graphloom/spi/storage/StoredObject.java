package dev.graphloom.spi.storage;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object.
 *
 * @param location holds no secret; a folder's ends in a slash
 * @param version changes when the content does
 * @param handle what else its store needs to read this version, or empty; it is never shown. Null
 *     in a listing that does not tell, so that {@link ObjectStore#stat} is asked.
 */
public record StoredObject(
    String location, long size, String version, Instant modified, @Nullable String handle)
    implements Serializable {

  /** Stands for the objects below a location that ends in a slash. */
  public static StoredObject folder(String location) {
    return new StoredObject(location, 0, "", Instant.EPOCH, null);
  }

  public boolean isFolder() {
    return location.endsWith("/");
  }

  @Override
  public String toString() {
    return location;
  }
}
