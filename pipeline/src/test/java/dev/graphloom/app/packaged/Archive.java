package dev.graphloom.app.packaged;

import dev.graphloom.internal.files.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The release archive that this build made, unpacked once, under a path with spaces. */
record Archive(Path home) {
  static final String VERSION = System.getProperty("graphloom.version");

  private static Archive unpacked;

  static synchronized Archive unpacked() throws Exception {
    if (unpacked == null) {
      Path folder = Path.of("target", "unpacked archive").toAbsolutePath();
      Disk.remove(folder);
      Files.createDirectories(folder);
      new Child(folder, Map.of(), List.of("tar", "xf", "../graphloom-" + VERSION + ".tar"))
          .exitsWith(0);
      Archive archive = new Archive(folder.resolve("graphloom-" + VERSION));
      // The first load after any other command makes the class data archive.
      archive.start(folder, Map.of(), List.of("--version")).exitsWith(0);
      archive
          .start(folder, Map.of(), List.of("load", archive.example("books"), "--dry-run"))
          .exitsWith(0);
      unpacked = archive;
    }
    return unpacked;
  }

  Path launcher() {
    return home.resolve("bin/graphloom");
  }

  Path jobJar() {
    return home.resolve("flink/graphloom-flink-job.jar");
  }

  Path rehearsalLog() {
    return cache().resolve("graphloom/log");
  }

  String example(String name) {
    return home.resolve("manifests").resolve(name).resolve("manifest.yaml").toString();
  }

  Child start(Path directory, Map<String, String> environment, List<String> arguments)
      throws IOException {
    Map<String, String> variables = new HashMap<>(Map.of("XDG_CACHE_HOME", cache().toString()));
    variables.putAll(environment);
    return new Child(
        directory,
        variables,
        Stream.concat(Stream.of(launcher().toString()), arguments.stream()).toList());
  }

  private Path cache() {
    return home.resolveSibling("cache");
  }
}
