package dev.graphloom.testsupport;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Temporary folders in memory where Linux offers enough, so that no test waits for its syncs. In CI
 * they are on a real disk.
 */
public final class MemoryFolders implements TempDirFactory {
  private static final File MEMORY = new File("/dev/shm");
  private static final long ENOUGH_BYTES = 4L << 30;

  public static Path create(String prefix) throws IOException {
    return System.getenv("CI") == null
            && MEMORY.canWrite()
            && MEMORY.getUsableSpace() > ENOUGH_BYTES
        ? Files.createTempDirectory(MEMORY.toPath(), prefix)
        : Files.createTempDirectory(prefix);
  }

  @Override
  public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test)
      throws IOException {
    return create("junit");
  }
}
