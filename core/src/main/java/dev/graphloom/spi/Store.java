package dev.graphloom.spi;

import dev.graphloom.graph.Element;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A kind of target, chosen by {@code --to SCHEME:LOCATION}.
 *
 * <pre>{@code
 * public final class TextStore implements Store {
 *   public String scheme() {
 *     return "text";
 *   }
 *
 *   public void write(Load load, String part, List<Element> elements) throws IOException {
 *     Path folder = Files.createDirectories(Path.of(load.location()));
 *     Files.write(folder.resolve(part), elements.stream().map(Element::toString).toList());
 *   }
 * }
 * }</pre>
 *
 * <p>List the class in {@code META-INF/services/dev.graphloom.spi.Store}. It is serialized and sent
 * to the workers, whose threads may share one instance. After a crash any call may come again with
 * the same arguments, and must then leave the same result. Throw {@link
 * dev.graphloom.graph.LoadException} to fail with a message of your own.
 *
 * <p>That is the simplest store. One that writes a folder of files is a {@link FileStore}. A
 * database is a {@link PrimitiveStore}, and gets previews, syncs and the rest for the primitives
 * that its {@link Connection} has. Keep the class itself light, since every command loads it.
 */
public interface Store extends Serializable {
  /**
   * One load into one target.
   *
   * @param location as {@link #locate} returned it
   * @param id unique to the load, and the same when it is resumed
   */
  record Load(String location, String id) implements Serializable {}

  /** What comes before the colon. */
  String scheme();

  /** The scheme, and any others that it answers to. */
  default List<String> schemes() {
    return List.of(scheme());
  }

  /** What it can hold. */
  default Traits traits() {
    return Traits.standard();
  }

  /**
   * The account to use unless the caller gives one, usually from the environment. Asked on the
   * client.
   */
  default Optional<Credentials> account(String scheme, String location) {
    return Optional.empty();
  }

  /** Whether it lives in the client's process, where a cluster's workers cannot reach it. */
  default boolean isInProcess() {
    return false;
  }

  /** Opens the store without waiting for it. */
  default Connection open(Access access) {
    return new PlainConnection(this, new Load(access.location(), access.loadId()));
  }

  /**
   * Spells a location so that it means the same in any process. The result is shown and recorded,
   * so it must hold no secret.
   */
  default String locate(String location) {
    return location;
  }

  /** Fails if the location cannot take a load, and changes nothing. Runs before input is read. */
  default void check(String location) throws IOException {}

  /** Whether edges must wait until every vertex is written. */
  default boolean needsVerticesFirst() {
    return true;
  }

  /** Runs on the client once the load has passed the gate. */
  default void begin(Load load) throws IOException {}

  /**
   * Stores some vertices or some edges. Runs on the workers, several at a time.
   *
   * @param part names these elements within the load, such as {@code edges-00003}
   */
  void write(Load load, String part, List<Element> elements) throws IOException;

  /** Runs on the client once every part is written. */
  default void finish(Load load) throws IOException {}
}
