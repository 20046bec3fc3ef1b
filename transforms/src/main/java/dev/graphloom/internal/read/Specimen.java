package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Json;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.spi.Format;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that no manifest describes yet: the source keys that read it, and its records. */
public final class Specimen {
  /** A guess at how many times larger a compressed file's content is. */
  private static final int PACKING = 10;

  private final Path path;
  private final DataFile file;

  /** The keys that were stated rather than found. */
  private final Struct stated;

  private Specimen(Path path, DataFile file, Struct stated) {
    this.path = path;
    this.file = file;
    this.stated = stated;
  }

  /** The file itself, or the data files of an archive. A null format or encoding is not stated. */
  public static List<Specimen> of(Path path, @Nullable String format, @Nullable String encoding) {
    Struct.Builder keys = Struct.builder();
    Optional.ofNullable(format).ifPresent(name -> keys.put("format", Value.of(name)));
    Optional.ofNullable(encoding).ifPresent(name -> keys.put("encoding", Value.of(name)));
    Struct stated = keys.build();
    DataFile file = DataFile.at(path);
    Stream<DataFile> files =
        !Compression.isArchive(file.location())
            ? Stream.of(file)
            : Archives.entries(file).stream()
                .filter(
                    entry -> !FileFinder.isReadme(entry.ownPath()) && !Dtd.isOne(entry.ownPath()))
                .filter(
                    entry -> format != null || FileOptions.formatOf(entry.ownPath()).isPresent());
    Dtd.Finder dtds = new Dtd.Finder();
    FileOptions options = options(stated);
    return files
        .map(
            found ->
                Formats.nameFor(found, options).equals("xml")
                    ? found.with(Struct.EMPTY, dtds.beside(found))
                    : found)
        .map(found -> new Specimen(path, found, stated))
        .toList();
  }

  /**
   * The first records of a resource's files, as a load reads them, but without the survey's pass
   * over the whole files. Adds the files to {@code sources}.
   */
  public static List<Split> firstRecords(
      Resource resource, Path folder, long count, List<Survey.Source> sources) {
    List<Split> splits = new ArrayList<>();
    for (Connector connector : resource.connectors()) {
      Connector.FileSet files = (Connector.FileSet) connector;
      for (DataFile file :
          new FileFinder(FileFinder.absolute(folder.toString()), files, resource.name()).find()) {
        FileOrigin origin = origin(file, files.options(), resource.fieldNames());
        splits.add(
            new FileSplit(resource.index(), sources.size(), origin, FileSplit.Range.whole(0)));
        sources.add(new Survey.Source(resource.name(), origin.name(), origin.hasRows(), ""));
      }
    }
    return count == Long.MAX_VALUE ? splits : FirstRecords.of(splits, count);
  }

  /** Its path, which goes on inside an archive. That of a web address has no query. */
  public String path() {
    Member member = file.member();
    return path + (member == null ? "" : "/" + member.name());
  }

  /** That of its web address, with the question mark; it may be secret. */
  public String query() {
    return path instanceof RemotePath remote ? remote.query() : "";
  }

  public String format() {
    return origin(stated).format();
  }

  /** Its sheets, classes or the like. */
  public List<Format.Selection> selections() {
    if (FileOptions.BUILT_IN_FORMATS.contains(format())) {
      return List.of(Format.Selection.WHOLE);
    }
    FileSplit split = split(stated);
    try (PluginInput input = new PluginInput(split, position -> {})) {
      return Formats.installed(format()).selections(input);
    } catch (IOException e) {
      throw split.failure(e);
    }
  }

  /** The keys that lead to records, or the record elements; empty if the file needs neither. */
  public RecordPaths recordPaths() {
    FileOrigin origin = origin(stated);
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

  /** The source keys, but for {@code path}, that read the records at one of its record paths. */
  public Struct keys(List<String> path) {
    Struct.Builder keys = stated.toBuilder();
    if (format().matches("csv|tsv")) {
      try {
        return new CsvDialect(this).guess(stated);
      } catch (IOException e) {
        throw file.unreadable(e);
      }
    } else if (!path.isEmpty() && format().equals("xml")) {
      keys.put("element", Value.of(String.join("/", path)));
    } else if (!path.isEmpty()) {
      List<Value> steps = path.stream().map(Value::of).toList();
      keys.put("record_path", steps.size() == 1 ? steps.get(0) : new Value.Items(steps));
    }
    return keys.build();
  }

  /** The source keys, but for {@code path}, that read one of its selections. */
  public Struct keys(Format.Selection selection) {
    Struct options = selection.options();
    boolean ownKeys =
        List.of(FileOptions.SHEET, FileOptions.RDF_CLASS).containsAll(options.names());
    return stated.toBuilder().putAll(ownKeys ? options : Struct.of("options", options)).build();
  }

  /** Reads it as a source with these keys would. */
  public void read(Struct keys, RecordSink sink) {
    split(keys).read(sink);
  }

  /** A reader reports no progress beyond its split's size, and a sample ends by that progress. */
  private FileSplit split(Struct keys) {
    try (SeekableByteChannel stored = DataFile.seekable(file.stored())) {
      Member member = file.member();
      long size = member == null ? stored.size() : member.size();
      size *= Compression.of(file.ownPath()) == Compression.NONE ? 1 : PACKING;
      return new FileSplit(0, 0, origin(keys), FileSplit.Range.whole(size));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  FileOrigin origin(Struct keys) {
    return origin(file, options(keys), List.of());
  }

  private static FileOrigin origin(DataFile file, FileOptions options, List<String> fieldNames) {
    String encoding = Objects.requireNonNullElse(options.encoding(), "UTF-8");
    return new FileOrigin(
        file, Formats.nameFor(file, options), encoding, options, fieldNames, Limits.DEFAULT);
  }

  private static FileOptions options(Struct keys) {
    Struct source = keys.toBuilder().put("path", Value.of("specimen")).build();
    return ((Connector.FileSet) compile(source, Map.of()).connectors().get(0)).options();
  }

  /**
   * Only the compiler knows what a source's keys mean.
   *
   * @param secrets the values of the parameters that they name
   */
  public static Resource compile(Struct keys, Map<String, String> secrets) {
    Struct.Builder params = Struct.builder();
    secrets.keySet().forEach(name -> params.put(name, Struct.of("secret", Value.of(true))));
    String manifest =
        "{\"params\": %s, \"sources\": {\"s\": %s}, \"vertices\": {\"V\": {\"blank\": true}}}"
            .formatted(Json.toText(params.build()), Json.toText(keys));
    Compilation compiled =
        ManifestCompiler.compile(
            "the draft", manifest, secrets, Limits.DEFAULT, ManifestCompiler.Purpose.LOAD);
    Plan plan = compiled.plan();
    if (plan == null) {
      throw new LoadException(compiled.render());
    }
    return plan.resources().get(0);
  }
}
