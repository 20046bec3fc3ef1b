package dev.graphloom.spi;

import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.files.OutputFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A {@link Folder} on a disk or in a bucket, which can travel to a worker. */
record DiskFolder(String directory) implements Folder, Serializable {
  @Override
  public void write(String name, Content content) {
    Disk.commit(file(name), content::writeTo);
  }

  @Override
  public InputStream read(String name) throws IOException {
    return Files.newInputStream(file(name));
  }

  @Override
  public void remove(String name) {
    Disk.remove(file(name));
  }

  @Override
  public List<String> names() {
    return OutputFolder.contents(Disk.path(directory));
  }

  private Path file(String name) {
    return OutputFolder.fileIn(Disk.path(directory), name);
  }
}
