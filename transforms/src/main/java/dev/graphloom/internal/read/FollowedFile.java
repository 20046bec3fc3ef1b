package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Pause;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.Enough;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** A file as a follower reads it: known by its content, and from where the last reading ended. */
public final class FollowedFile {
  /** Until a file has been left alone for so long, an unfinished end is taken to be on its way. */
  private static final Duration QUIET = Duration.ofMinutes(1);

  private final FileOrigin origin;
  private final Stamp stamp;

  /** A place between two records. */
  public record Place(long offset, long linesBefore) {
    public static final Place START = new Place(0, 0);
  }

  /**
   * What a reading covered.
   *
   * @param waiting how many bytes at the end are no whole record yet
   * @param endsOpen whether its last line has no end
   * @param resumable whether {@link #placeOf} can be asked
   */
  public record Reading(Prefix content, long waiting, boolean endsOpen, boolean resumable) {}

  /** The file changed under a reading, which must start again. */
  public static final class Changed extends LoadException {
    Changed(String name) {
      super(name + " changed while it was read");
    }
  }

  private FollowedFile(FileOrigin origin) {
    this.origin = origin;
    this.stamp = attempt(() -> Stamp.of(origin.file()));
  }

  /** The files that a resource has now. Unless {@code required}, a connector may find none. */
  public static List<FollowedFile> find(
      Resource resource, String dataFolder, Limits limits, boolean required) {
    List<Connector> connectors =
        resource.connectors().stream()
            .map(
                connector ->
                    connector instanceof Connector.FileSet files && !required
                        ? new Connector.FileSet(
                            files.folder(),
                            files.paths(),
                            files.secretQueries(),
                            files.regex(),
                            true,
                            files.options())
                        : connector)
            .toList();
    return new Surveyor(dataFolder, limits, Map.of())
            .files(
                new Feed(
                    resource.index(),
                    resource.name(),
                    resource.encoding(),
                    connectors,
                    resource.fieldNames()))
            .stream()
            .map(FollowedFile::new)
            .toList();
  }

  /** Fails if the files of one resource cannot be read each by itself. */
  public static void crossCheck(List<FollowedFile> files) {
    try {
      CrossChecks.run(files.stream().map(file -> file.origin));
    } catch (LoadException e) {
      for (FollowedFile file : files) {
        if (file.attempt(file::hasMoved)) {
          // Or each attempt could come too soon to tell, and the real cause stay untold.
          Pause.of(
              files.stream()
                  .map(any -> any.stamp.unsettledFor())
                  .max(Comparator.naturalOrder())
                  .orElseThrow());
          throw new Changed(file.name());
        }
      }
      throw e;
    }
  }

  /** Whether looking for a resource's files takes requests to a server. */
  public static boolean areRemote(Resource resource, String dataFolder) {
    return resource.connectors().stream()
        .anyMatch(
            connector ->
                connector instanceof Connector.FileSet files
                    && Stream.concat(Stream.of(dataFolder, files.folder()), files.paths().stream())
                        .anyMatch(ObjectStores::isRemote));
  }

  /** Whether a file of this name is there, found or not. */
  public static boolean exists(String dataFolder, String name) {
    String location = FileFinder.resolve(dataFolder, name);
    // The name of a web address lacks its secrets.
    return !WebAddress.is(location) && Files.exists(Disk.path(location));
  }

  public String name() {
    return origin.name();
  }

  /** Tells apart the connectors of one resource that take different records from one file. */
  public String selection() {
    FileOptions options = origin.options();
    return options.recordPath()
        + " "
        + Objects.toString(options.element(), "")
        + " "
        + options.extra();
  }

  public boolean hasRows() {
    return origin.hasRows();
  }

  /** As it was when the file was found. */
  public Stamp stamp() {
    return stamp;
  }

  /** The files beside it whose names start as its own does: where a rotation leaves its content. */
  public List<FollowedFile> siblings() {
    String location = origin.file().location();
    if (origin.file().member() != null || ObjectStores.isRemote(location)) {
      return List.of();
    }
    Path file = Path.of(location);
    String own = String.valueOf(file.getFileName());
    return FileFinder.list(String.valueOf(file.getParent()), 1).stream()
        .filter(
            name ->
                !name.equals(own)
                    && name.startsWith(FilenameUtils.removeExtension(own))
                    && !Compression.isArchive(name))
        .map(
            name ->
                new FollowedFile(
                    origin.with(
                        new DataFile(
                            name(),
                            file.resolveSibling(name).toString(),
                            null,
                            null,
                            null,
                            origin.file().folderFields(),
                            origin.file().dtds(),
                            false))))
        .toList();
  }

  /** Its prefixes of these lengths, as far as it is long enough and can be decompressed. */
  public List<Prefix> prefixes(SortedSet<Long> lengths) {
    List<Prefix> found = new ArrayList<>();
    try (Prefix.Scanner scanner = scan(Prefix.NONE)) {
      for (long length : lengths) {
        Prefix prefix = scanner.advanceTo(length);
        if (prefix.length() < length) {
          break;
        }
        found.add(prefix);
      }
    } catch (IOException e) {
      // Reading meets the same damage, and can say where.
    }
    return found;
  }

  public boolean startsWith(Prefix known) {
    return prefixes(new TreeSet<>(List.of(known.length()))).contains(known);
  }

  /** Whether it is longer than the prefix, and has that prefix's last block. It reads no other. */
  public boolean seemsToExtend(Prefix known) {
    return origin.file().isPlain()
        && attempt(
            () -> {
              try (Prefix.Scanner scanner = scan(known.aligned())) {
                return scanner.advanceTo(known.length()).equals(known)
                    && scanner.advanceTo(known.length() + 1).length() > known.length();
              }
            });
  }

  /**
   * Reads the records from a place on.
   *
   * @param known a prefix that it is known to have
   * @param exported whether it was written in one go, so that a last row needs no line end
   * @throws Changed if more than an addition happened meanwhile
   */
  public Reading read(Prefix known, Place from, boolean exported, RecordSink sink) {
    return attempt(
        () -> {
          boolean inLines = isInLines();
          long size = inLines ? size() : Long.MAX_VALUE;
          LastLine last = new LastLine(origin, size);
          boolean endsOpen = inLines && last.isOpen();
          boolean takesAll =
              size == known.length() || (exported && !origin.format().startsWith("json"));
          long end = endsOpen && !takesAll && !isQuiet() ? last.endOfRecords() : size;
          Prefix trusted = inLines && known.length() <= end ? known.aligned() : Prefix.NONE;
          Prefix content = prefix(trusted, end);
          long waiting = inLines ? size - end : 0;
          try {
            if (!inLines) {
              for (Split split : origin.measure(0, 0, Long.MAX_VALUE / 2).splits()) {
                split.read(sink);
              }
            } else if (end > from.offset()) {
              new FileSplit(
                      0,
                      0,
                      origin,
                      new FileSplit.Range(
                          from.offset(), end, from.linesBefore(), end - from.offset()))
                  .read(sink);
            }
          } catch (CsvRows.Unclosed e) {
            if (!inLines || isQuiet()) {
              throw e;
            }
            waiting = size - placeOf(e.line(), from).offset();
          } catch (LoadException e) {
            throw hasMoved() && !prefix(trusted, end).equals(content) ? new Changed(name()) : e;
          }
          if (hasMoved()
              && !(prefix(trusted, end).equals(content)
                  && (known.length() == 0 || prefix(trusted, known.length()).equals(known)))) {
            throw new Changed(name());
          }
          return new Reading(content, waiting, endsOpen, inLines && origin.isStoredAsUtf8());
        });
  }

  /** Reads the mended text of one of its broken records; empty if it has none. */
  public Optional<Function<String, Value>> rereader() {
    List<Broken> found = new ArrayList<>();
    try {
      read(
          Prefix.NONE,
          Place.START,
          false,
          new RecordSink() {
            @Override
            public void record(long line, long ordinal, Value record) {}

            @Override
            public void broken(long line, long ordinal, Broken record) {
              found.add(record);
              throw new Enough();
            }
          });
      return Optional.empty();
    } catch (Enough e) {
      return Optional.of(found.get(0).reread());
    }
  }

  /** Where a line starts, which lies at or after a known place. */
  public Place placeOf(long line, Place from) {
    return attempt(
        () -> {
          try (Lines lines =
              new Lines(
                  origin,
                  Channels.newInputStream(origin.file().seekable().position(from.offset())),
                  from.linesBefore())) {
            lines.skipTo(line - 1);
            return new Place(from.offset() + lines.position(), lines.number());
          }
        });
  }

  /** Whether records can be added at its end, and its line ends be found in its bytes. */
  private boolean isInLines() throws IOException {
    return origin.file().isPlain()
        && origin.hasOneByteLineEnds()
        && (origin.format().matches("csv|tsv")
            || (origin.format().matches("jsonl?") && JsonLinesReader.fits(origin)));
  }

  private boolean isQuiet() throws IOException {
    return stamp.age().compareTo(QUIET) > 0 && !hasMoved();
  }

  private boolean hasMoved() throws IOException {
    return !stamp.isSettled() || !Stamp.of(origin.file().asItIsNow()).text().equals(stamp.text());
  }

  private long size() throws IOException {
    try (SeekableByteChannel channel = origin.file().seekable()) {
      return channel.size();
    }
  }

  private Prefix prefix(Prefix trusted, long length) throws IOException {
    try (Prefix.Scanner scanner = scan(trusted)) {
      return scanner.advanceTo(length);
    }
  }

  private Prefix.Scanner scan(Prefix aligned) throws IOException {
    return new Prefix.Scanner(
        aligned.length() == 0
            ? origin.file().open()
            : Channels.newInputStream(origin.file().seekable().position(aligned.length())),
        aligned);
  }

  private <T> T attempt(org.apache.commons.io.function.IOSupplier<T> work) {
    try {
      return work.get();
    } catch (java.nio.file.NoSuchFileException | java.io.FileNotFoundException e) {
      throw origin.file().object() == null && exists(".", origin.file().location())
          ? origin.file().unreadable(e)
          : new Changed(name());
    } catch (PinnedChannel.Changed e) {
      throw new Changed(name());
    } catch (IOException e) {
      throw origin.file().unreadable(e);
    }
  }
}
