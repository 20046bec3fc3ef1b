package dev.graphloom.internal.read;

import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists a folder in a bucket, which may hold far more than is wanted. */
final class RemoteFolder {
  private static final int NAMES_COMPARED = 1_000;

  private RemoteFolder() {}

  /** The files whose names start as the glob does, by their sorted names relative to the folder. */
  static Map<String, StoredObject> candidates(String folder, String glob, int depth) {
    // Extensions match in any letter case.
    String start = glob.split("[*?\\[{\\\\.]", 2)[0];
    try {
      return byName(
          folder, objects(folder, start, depth).filter(object -> fits(folder, object, depth)));
    } catch (ObjectStore.Denied e) {
      if (glob.matches(".*[*?\\[{\\\\].*")) {
        throw e;
      }
      // One may have the right to read a file, and none to list its folder.
      return byName(folder, ObjectStores.of(folder).stat(folder + "/" + glob).stream());
    }
  }

  /** For a message that says what there is. */
  static List<String> someNames(String folder, int depth) {
    return List.copyOf(
        byName(
                folder,
                objects(folder, "", depth)
                    .limit(NAMES_COMPARED)
                    .filter(object -> fits(folder, object, depth)))
            .keySet());
  }

  /** The files directly in a folder, as far as they can be listed. */
  static Map<String, StoredObject> beside(String folderWithSlash) {
    try {
      return WebAddress.is(folderWithSlash)
          ? Map.of()
          : candidates(folderWithSlash.replaceFirst("/$", ""), "*", 1);
    } catch (ObjectStore.Denied e) {
      return Map.of();
    }
  }

  private static Stream<StoredObject> objects(String folder, String start, int depth) {
    return ObjectStores.of(folder).list(folder + "/" + start, depth > 1);
  }

  private static boolean fits(String folder, StoredObject object, int depth) {
    return !object.isFolder() && name(folder, object).split("/", -1).length <= depth;
  }

  private static Map<String, StoredObject> byName(String folder, Stream<StoredObject> objects) {
    Map<String, StoredObject> named = new TreeMap<>();
    objects.forEach(object -> named.put(name(folder, object), object));
    return named;
  }

  private static String name(String folder, StoredObject object) {
    return object.location().substring(folder.length() + 1);
  }
}
