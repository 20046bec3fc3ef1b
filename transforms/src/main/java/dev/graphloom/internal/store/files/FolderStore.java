package dev.graphloom.internal.store.files;

import dev.graphloom.spi.Store;
import java.io.IOException;
import java.nio.file.Path;

/** A store whose location is an {@link OutputFolder}. */
public interface FolderStore extends Store {
  @Override
  default String locate(String location) {
    return OutputFolder.locate(location);
  }

  @Override
  default void check(String location) throws IOException {
    new OutputFolder(location).check();
  }

  @Override
  default boolean needsVerticesFirst() {
    return false;
  }

  @Override
  default void begin(Load load) {
    new OutputFolder(load.location()).begin(load);
  }

  @Override
  default void finish(Load load) throws IOException {
    OutputFolder folder = new OutputFolder(load.location());
    if (!folder.isPublished(load)) {
      complete(folder.draft(load));
    }
    folder.publish(load);
  }

  /** Adds the last files, once every part is in the draft. */
  void complete(Path draft) throws IOException;
}
