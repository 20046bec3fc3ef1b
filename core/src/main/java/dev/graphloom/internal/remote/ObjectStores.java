package dev.graphloom.internal.remote;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the store of a location. None is opened, or even looked for, before one is named. */
public final class ObjectStores {
  private static final Map<String, ObjectStore> OPEN = new ConcurrentHashMap<>();
  private static volatile Map<String, String> carried = Map.of();

  private ObjectStores() {}

  /** Whether it starts with a scheme and two slashes. */
  public static boolean isRemote(String location) {
    int end = location.indexOf("://");
    return end > 1 && location.substring(0, end).matches("[A-Za-z][A-Za-z0-9+.-]*");
  }

  public static ObjectStore of(String location) {
    return OPEN.computeIfAbsent(
        location.substring(0, location.indexOf(':')).toLowerCase(Locale.ROOT), ObjectStores::open);
  }

  /** What is in an object's place now. A web address is whole only in the handle. */
  public static Optional<StoredObject> statAgain(StoredObject object) {
    String location = object.location();
    return of(location).stat(WebAddress.is(location) ? requireNonNull(object.handle()) : location);
  }

  /** Those that this process has opened, whose jars a cluster needs too. */
  public static Stream<Class<?>> used() {
    return OPEN.values().stream().map(ObjectStore::getClass);
  }

  /** What a job takes to its workers. */
  public static Map<String, String> settings() {
    Map<String, String> all = new HashMap<>();
    OPEN.values().forEach(store -> all.putAll(store.settings()));
    return all;
  }

  /** Whether those {@link #settings} hold secrets. */
  public static boolean holdKeys() {
    return OPEN.values().stream().anyMatch(ObjectStore::holdsKeys);
  }

  /** Called on a worker, with the client's {@link #settings}. */
  public static void adopt(Map<String, String> settings) {
    carried = settings;
  }

  private static ObjectStore open(String scheme) {
    if (WebAddress.is(scheme + "://")) {
      return new WebFiles();
    }
    return ServiceLoader.load(ObjectStore.Provider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.schemes().isEmpty() || provider.schemes().contains(scheme))
        .max(Comparator.comparingInt(provider -> provider.schemes().size()))
        .orElseThrow(() -> notInstalled(scheme))
        .open(carried);
  }

  public static LoadException notInstalled(String scheme) {
    return new LoadException(
        "nothing that is installed reads "
            + scheme
            + "://; "
            + (scheme.equals("s3")
                ? "put the module dev.graphloom:graphloom-source-s3 on the class path"
                : "name the jars of Beam's file system for it in GRAPHLOOM_CLASSPATH"));
  }
}
