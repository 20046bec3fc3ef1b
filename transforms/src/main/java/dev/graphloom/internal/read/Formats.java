package dev.graphloom.internal.read;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.Format;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Chooses the reader of a file. */
public final class Formats {
  private static final Set<String> OTHER_WORKBOOKS = Set.of("xls", "xlsb", "ods", "numbers");

  private Formats() {}

  static String nameFor(DataFile file, FileOptions options) {
    if (file.member() != null && Compression.isArchive(file.ownPath())) {
      throw new LoadException(
          file.name()
              + " is an archive inside an archive; unpack the outer one, or choose other files with `path`");
    }
    String format =
        Optional.ofNullable(options.format())
            .or(
                () ->
                    Optional.ofNullable(file.member())
                        .flatMap(member -> FileOptions.formatOf(member.name())))
            .or(
                () ->
                    FileOptions.formatOf(
                        WebAddress.is(file.location()) && file.member() == null
                            ? file.location()
                            : file.name()))
            .map(options::refine)
            .orElseThrow(() -> new LoadException(unknown(file)));
    if (options.extra().has(FileOptions.RDF_CLASS)
        && FileOptions.BUILT_IN_FORMATS.contains(format)) {
      throw new LoadException(
          file.name()
              + " is named like a "
              + format
              + " file; if it is RDF, set `format` to its syntax, such as turtle");
    }
    return format;
  }

  private static String unknown(DataFile file) {
    return otherWorkbook(file.name(), file.ownPath())
        .orElse(
            "the name of %s does not tell its format; set `format` on its connector to one of %s"
                .formatted(file.name(), String.join(", ", FileOptions.formats())));
  }

  /** What to do with the file at a path, if it is a workbook of a kind that cannot be read. */
  public static Optional<String> otherWorkbook(String shown, String path) {
    String advice =
        "%s cannot be read, as no .%s workbook can; open it in a spreadsheet program and save it as .xlsx or CSV";
    return Optional.of(Compression.extension(Compression.unpacked(path)))
        .filter(OTHER_WORKBOOKS::contains)
        .map(extension -> advice.formatted(shown, extension));
  }

  /** The format of this name that a module or a plugin offers. */
  static Format installed(String name) {
    return Format.installed().stream()
        .filter(format -> format.name().equals(name))
        .findFirst()
        .map(UsedPlugins::add)
        .orElseThrow(
            () -> new LoadException("the format `" + name + "` is not installed on this worker"));
  }

  static boolean hasRows(String name) {
    return FileOptions.BUILT_IN_FORMATS.contains(name)
        ? name.equals("parquet")
        : installed(name).hasRows();
  }

  static void read(FileSplit split, RecordSink sink) throws IOException {
    FileOrigin origin = split.origin();
    switch (origin.format()) {
      case "json", "jsonl" -> {
        if (split.range().isPart() || JsonLinesReader.fits(origin)) {
          JsonLinesReader.read(split, sink);
        } else {
          JsonDocumentReader.read(split, sink);
        }
      }
      case "csv", "tsv" -> CsvReader.read(split, sink);
      case "xml" -> XmlReader.read(split, sink);
      case "parquet" -> ParquetReader.read(split, sink);
      default -> PluginReader.read(split, sink);
    }
  }
}
