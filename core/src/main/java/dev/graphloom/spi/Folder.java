package dev.graphloom.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** The files that an export or a source gathers. Each appears whole or not at all. */
public interface Folder {
  /** The files directly in a directory. It is serializable. */
  static Folder at(Path directory) {
    return new DiskFolder(directory.toAbsolutePath().toString());
  }

  /**
   * Writes a file, or replaces it. One whose name starts with a dot is a note, and is not
   * published.
   */
  void write(String name, Content content);

  default void write(String name, String text) {
    write(name, out -> out.write(text.getBytes(UTF_8)));
  }

  InputStream read(String name) throws IOException;

  /** Removes a file, if it is there. */
  void remove(String name);

  /** In name order, notes included. */
  List<String> names();

  /** Writes to a stream, which it leaves open. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }
}
