package dev.graphloom.internal.read;

import static java.util.Objects.requireNonNull;

import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.spi.storage.StoredObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the file system says of a file, to tell without reading it that it has not changed.
 *
 * @param age since it was last written
 */
public record Stamp(String text, Duration age, boolean isCoarse) {
  /** A second write within one tick of the file system's clock leaves the stamp as it is. */
  public boolean isSettled() {
    return age.abs().compareTo(tick()) > 0;
  }

  /** How long until a new stamp of the file is settled, if nobody writes it. */
  Duration unsettledFor() {
    return isSettled() ? Duration.ZERO : tick().minus(age).plusMillis(2);
  }

  private Duration tick() {
    return Duration.ofMillis(isCoarse ? 2_100 : 50);
  }

  static Stamp of(DataFile data) throws IOException {
    StoredObject object = data.object();
    if (object != null) {
      // An object that appears whole has no end that is still on its way.
      boolean whole = ObjectStores.of(object.location()).showsOnlyWholeFiles();
      Instant written = whole ? Instant.EPOCH : object.modified();
      return new Stamp(
          object.size() + " " + object.version(), Duration.between(written, Instant.now()), true);
    }
    Path file = Path.of(data.location());
    // A copy can keep the time of modification, and never that of the last change.
    Map<String, Object> facts =
        Files.readAttributes(
            file,
            file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? "unix:size,lastModifiedTime,ctime,ino"
                : "size,lastModifiedTime");
    Instant modified = ((FileTime) requireNonNull(facts.get("lastModifiedTime"))).toInstant();
    return new Stamp(
        new TreeMap<>(facts).values().toString(),
        Duration.between(modified, Instant.now()),
        modified.get(ChronoField.NANO_OF_SECOND) == 0);
  }
}
