package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.spi.Format;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs each {@link Format.CrossCheck} on the files of one resource. */
final class CrossChecks {
  private CrossChecks() {}

  static void run(Stream<FileOrigin> files) {
    Map<Struct, List<FileOrigin>> alike =
        files
            .filter(file -> !FileOptions.BUILT_IN_FORMATS.contains(file.format()))
            .collect(
                Collectors.groupingBy(
                    file -> file.options().extra(), LinkedHashMap::new, Collectors.toList()));
    alike.values().stream().filter(group -> group.size() > 1).forEach(CrossChecks::check);
  }

  private static void check(List<FileOrigin> group) {
    try {
      Optional<Format.CrossCheck> offered = Formats.installed(group.get(0).format()).crossCheck();
      if (offered.isPresent()) {
        try (Format.CrossCheck check = offered.get()) {
          group.forEach(file -> add(file, check));
          check.finish();
        }
      }
    } catch (IOException e) {
      throw new LoadException(
          "cannot compare " + group.get(0).name() + " with the other files: " + Disk.reason(e), e);
    }
  }

  private static void add(FileOrigin file, Format.CrossCheck check) {
    FileSplit whole = new FileSplit(0, 0, file, FileSplit.Range.whole(0));
    try (PluginInput input = new PluginInput(whole, position -> {})) {
      check.add(Formats.installed(file.format()), input);
    } catch (IOException e) {
      throw whole.failure(e);
    }
  }
}
