package dev.graphloom.spi;

import dev.graphloom.graph.Element;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.files.OutputFolder;
import java.util.List;
import java.util.Optional;

/** An open {@link FileStore}. */
record FolderConnection(FileStore store, OutputFolder output) implements Connection, Parts {
  @Override
  public void check() {
    Disk.writing(output.location(), output::check);
  }

  @Override
  public List<Finding> inspect(Layout layout) {
    return store.inspect(layout);
  }

  @Override
  public void establish(Layout layout) {
    output.begin();
  }

  @Override
  public Optional<Parts> parts() {
    return Optional.of(this);
  }

  @Override
  public boolean needsVerticesFirst() {
    return false;
  }

  @Override
  public void write(Layout layout, String part, List<Element> elements) {
    Disk.writing(
        output.location(), () -> store.write(layout, part, elements, Folder.at(output.draft())));
  }

  @Override
  public void finish(Layout layout) {
    Disk.writing(
        output.location(),
        () -> {
          if (!output.isComplete()) {
            store.complete(layout, Folder.at(output.draft()));
          }
          output.publish();
        });
  }
}
