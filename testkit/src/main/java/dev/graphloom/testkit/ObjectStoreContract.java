package dev.graphloom.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tests that every {@link ObjectStore} passes: those of a source, and those of writing. */
public abstract class ObjectStoreContract extends SourceContract {
  private String root = "";

  protected ObjectStoreContract() {}

  /** A new location that has no objects below it, with a slash at its end. */
  protected abstract String emptyFolder() throws Exception;

  /** What may be in no message or file. */
  protected List<String> secrets() {
    return List.of();
  }

  @BeforeEach
  void takeAFolder() throws Exception {
    root = emptyFolder();
  }

  @Override
  protected final Given hold(List<Struct> records, Path folder) {
    put(
        "in/people.jsonl",
        records.stream().map(record -> Json.toText(record) + "\n").collect(Collectors.joining()));
    return new Given("{path: '" + root + "in/*.jsonl'}", Map.of(), secrets());
  }

  @Test
  void anObjectAppearsAtItsCommitAndGoesWhenItIsDeleted() throws IOException {
    try (ObjectStore.Upload abandoned = store().upload(root + "a")) {
      abandoned.write(1);
    }
    assertThat(store().list(root, true)).isEmpty();

    put("a", "text");
    Files.move(Disk.path(root + "a"), Disk.path(root + "b"));
    store().delete(root + "a");

    assertThat(store().stat(root + "a")).isEmpty();
    assertThat(Files.readString(Disk.path(root + "b"))).isEqualTo("text");
  }

  @Test
  void listsByPrefixWithOrWithoutFolders() {
    List<String> names = List.of("a b+é", "ab/1", "ab/c/2");
    names.forEach(name -> put(name, ""));
    put("b", "");

    assertThat(listed("a", true)).containsExactlyInAnyOrderElementsOf(names);
    assertThat(listed("a", false)).containsExactlyInAnyOrder("a b+é", "ab/");
  }

  @Test
  void readsARangeOfOneVersionOrNothing() throws IOException {
    put("a", "0123456789");
    StoredObject first = store().stat(root + "a").orElseThrow();
    assertThat(middle(first)).contains("234");

    put("a", "another text");

    assertThat(middle(first)).isIn(Optional.empty(), Optional.of("234"));
  }

  @Test
  void swapsOnlyTheExpectedVersion() {
    String lock = root + "lock";
    String first = store().swap(lock, null, new byte[1]).orElseThrow();

    assertThat(store().swap(lock, null, new byte[2])).isEmpty();
    assertThat(store().swap(lock, first, new byte[3])).isPresent();
    assertThat(store().swap(lock, first, new byte[4])).isEmpty();
    assertThat(store().stat(lock).map(StoredObject::size)).contains(3L);
  }

  private ObjectStore store() {
    return ObjectStores.of(root);
  }

  private void put(String name, String text) {
    Disk.commit(Disk.path(root + name), text.getBytes(UTF_8));
  }

  private List<String> listed(String prefix, boolean deep) {
    return store()
        .list(root + prefix, deep)
        .map(object -> object.location().substring(root.length()))
        .toList();
  }

  private Optional<String> middle(StoredObject object) throws IOException {
    try (InputStream range = store().read(object, 2, 5).orElse(null)) {
      return range == null ? Optional.empty() : Optional.of(new String(range.readNBytes(3), UTF_8));
    }
  }
}
