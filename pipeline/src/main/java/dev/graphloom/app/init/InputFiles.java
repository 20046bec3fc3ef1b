package dev.graphloom.app.init;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.read.Formats;
import dev.graphloom.internal.read.Specimen;
import dev.graphloom.internal.remote.WebAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that the arguments name, on a disk, in a bucket or on the web. */
final class InputFiles {
  /** With the lock file that Excel keeps beside an open workbook. */
  private static final String NO_DATA = "(?i)_.*|~\\$.*|readme.*|licen[cs]e.*\\.txt";

  /** Extensions that name no format, and that delimited text often has. */
  private static final Set<String> DELIMITED = Set.of("dat", "data", "edges", "edgelist");

  private InputFiles() {}

  static List<Specimen> of(List<String> arguments, Draft.Options options) {
    List<Specimen> found = new ArrayList<>();
    Stream<Path> named = arguments.stream().flatMap(name -> files(Disk.path(name), options));
    for (Path path : named.map(Path::normalize).distinct().toList()) {
      String format = options.format() == null && !isData(path) ? "csv" : options.format();
      found.addAll(Specimen.of(path, format, options.encoding()));
    }
    return found;
  }

  private static Stream<Path> files(Path argument, Draft.Options options) {
    // Some web servers send the whole file for each question about it.
    boolean web = WebAddress.is(argument.toString());
    if (!web && !Files.exists(argument)) {
      throw new UsageException("there is no file " + argument);
    }
    if (web || !Files.isDirectory(argument)) {
      if (options.format() == null && !isData(argument) && !mayBeDelimited(argument)) {
        throw new UsageException(
            Formats.otherWorkbook(argument.toString(), name(argument))
                .orElse(
                    "the name of "
                        + argument
                        + " does not tell its format; state it with --format"));
      }
      return Stream.of(argument);
    }
    List<Path> all = new ArrayList<>(Disk.list(argument));
    all.removeIf(file -> name(file).matches(NO_DATA) || !Files.isRegularFile(file));
    boolean known = all.stream().anyMatch(InputFiles::isData);
    return all.stream().filter(file -> known ? isData(file) : mayBeDelimited(file));
  }

  static boolean isNamedLikeOne(Path path) {
    return isData(path)
        || mayBeDelimited(path)
        || Formats.otherWorkbook("", name(path)).isPresent();
  }

  private static boolean isData(Path file) {
    return FileOptions.formatOf(name(file)).isPresent() || Compression.isArchive(name(file));
  }

  private static boolean mayBeDelimited(Path file) {
    return DELIMITED.contains(Compression.extension(Compression.unpacked(name(file))));
  }

  /** What a file is named after: {@code orders-2025-03.csv.gz} gives {@code orders}. */
  static String stem(Specimen specimen) {
    Path file = Disk.path(specimen.path()).toAbsolutePath();
    List<String> words =
        Names.words(name(file).replaceFirst("(?<=.)\\..*", "")).stream()
            .map(word -> word.replaceFirst("^[0-9a-f]*\\d[0-9a-f]*$|\\d+$", ""))
            .filter(word -> !word.isEmpty() && !word.equals("part"))
            .toList();
    boolean nameless = words.isEmpty() || words.equals(List.of("c"));
    return nameless ? name(file.getParent()) : String.join("_", words);
  }

  static String name(Specimen file) {
    return name(Disk.path(file.path()));
  }

  /** Empty for the root of a disk or a bucket. */
  private static String name(@Nullable Path file) {
    String name = file == null ? "" : Objects.toString(file.getFileName(), "");
    return WebAddress.is(String.valueOf(file)) ? Query.decoded(name) : name;
  }
}
