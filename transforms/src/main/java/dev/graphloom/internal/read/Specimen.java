package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.FileOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that no manifest describes yet: where its records are, and what the first ones hold. */
public final class Specimen {
  private final DataFile file;
  private final FileOptions options;
  private final Limits limits;

  private Specimen(DataFile file, FileOptions options, Limits limits) {
    this.file = file;
    this.options = options;
    this.limits = limits;
  }

  /** The file itself, or the data files of a zip. A null format or encoding is not stated. */
  public static List<Specimen> of(
      Path path, @Nullable String format, @Nullable String encoding, Limits limits) {
    FileOptions options =
        new FileOptions(format, encoding, FileOptions.Csv.DEFAULT, List.of(), null, Struct.EMPTY);
    DataFile file = new DataFile(path.toString(), path.toAbsolutePath().toString(), null);
    Stream<DataFile> files =
        Compression.of(file.location()) != Compression.ZIP
            ? Stream.of(file)
            : file.members().stream()
                .filter(
                    member ->
                        !FileFinder.isReadme(member.name())
                            && (format != null || FileOptions.formatOf(member.name()).isPresent()))
                .map(file::entry);
    return files.map(found -> new Specimen(found, options, limits)).toList();
  }

  /** Its path, which goes on inside a zip. */
  public String path() {
    return file.name();
  }

  public String format() {
    return Formats.nameFor(file, options);
  }

  /** The keys that lead to records, or the record elements; empty if the file needs neither. */
  public RecordPaths recordPaths() {
    FileOrigin origin = origin(options);
    try {
      return switch (origin.format()) {
        case "json", "jsonl" -> RecordPaths.ofJson(origin);
        case "xml" -> RecordPaths.ofXml(origin);
        default -> RecordPaths.NONE;
      };
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Reads the records below one of its {@link #recordPaths}. */
  public void read(List<String> path, RecordSink sink) {
    boolean xml = format().equals("xml");
    FileOptions placed =
        new FileOptions(
            options.format(),
            options.encoding(),
            options.csv(),
            xml ? List.of() : path,
            xml && !path.isEmpty() ? String.join("/", path) : null,
            Struct.EMPTY);
    new FileSplit(0, 0, origin(placed), FileSplit.Range.whole(0)).read(sink);
  }

  private FileOrigin origin(FileOptions how) {
    return new FileOrigin(
        file,
        format(),
        Objects.requireNonNullElse(how.encoding(), "UTF-8"),
        how,
        List.of(),
        limits);
  }
}
