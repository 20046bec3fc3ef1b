package dev.graphloom.internal.read;

import static dev.graphloom.internal.remote.ObjectStores.isRemote;
import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.plan.Compression;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.storage.ObjectStore;
import dev.graphloom.spi.storage.StoredObject;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Finds the files of one connector. */
record FileFinder(String dataFolder, Connector.FileSet connector, String resource) {
  private static final int NAMES_SHOWN = 8;
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  static String absolute(String folder) {
    if (!WebAddress.query(folder).isEmpty()) {
      throw new UsageException(
          "the address of a data folder cannot have a query; give each file's whole address in `path`");
    }
    return Disk.path(folder).toAbsolutePath().normalize().toString();
  }

  /** With the lock file that Excel keeps beside an open workbook. */
  static boolean isHidden(String name) {
    return name.startsWith(".")
        || name.contains("/.")
        || name.startsWith("~$")
        || name.contains("/~$");
  }

  static boolean isReadme(String name) {
    return name.matches("(?i)(.*/)?(readme|licen[cs]e)(\\.(txt|md))?");
  }

  /** The files, with each archive replaced by its entries. */
  List<DataFile> find() {
    List<DataFile> files =
        connector.paths().isEmpty()
            ? byRegex().stream().flatMap(this::entries).toList()
            : connector.paths().stream().flatMap(this::byPath).toList();
    if (connector.paths().isEmpty() && connector.regex() == null) {
      refuseUnpackedCopies(files);
    }
    Dtd.Finder dtds = new Dtd.Finder();
    return files.stream()
        .map(
            file ->
                file.with(
                    FolderFields.of(
                        relative(file.location()), file.member() == null ? "" : file.ownPath()),
                    Formats.nameFor(file, connector.options()).equals("xml")
                        ? dtds.beside(file)
                        : List.of()))
        .toList();
  }

  /** A download is often left beside what was unpacked from it. */
  private void refuseUnpackedCopies(List<DataFile> files) {
    Set<String> plain =
        files.stream()
            .filter(DataFile::isPlain)
            .map(file -> FilenameUtils.getName(file.name()))
            .collect(Collectors.toSet());
    for (DataFile file : files) {
      String unpacked = Compression.unpacked(FilenameUtils.getName(file.ownPath()));
      if (!file.isPlain() && plain.contains(unpacked)) {
        throw new LoadException(
            "resource `%s` finds both %s and %s, which may hold the same records; remove one, or choose with `path`"
                .formatted(resource, unpacked, file.name()));
      }
    }
  }

  /** A path may go on inside an archive, as in {@code dump.zip/Users.xml}. */
  private Stream<DataFile> byPath(String written) {
    String folder = resolve(dataFolder, connector.folder());
    String glob = WebAddress.bare(written);
    String query = WebAddress.query(written);
    int end = glob.indexOf('/', isRemote(glob) ? glob.indexOf("://") + 3 : 0);
    if (isRemote(glob) && end >= 0) {
      end = glob.indexOf('/', end + 1);
    }
    while (end >= 0
        && (!Compression.isArchive(glob.substring(0, end))
            || isFolder(resolve(folder, glob.substring(0, end))))) {
      end = glob.indexOf('/', end + 1);
    }
    if (end < 0) {
      return byGlob(glob + query).stream().flatMap(this::entries);
    }
    String rest = glob.substring(end + 1);
    return byGlob(glob.substring(0, end) + query).stream()
        .flatMap(
            archive -> {
              List<DataFile> entries = Archives.entries(archive);
              List<String> present = entries.stream().map(DataFile::ownPath).toList();
              List<String> matches =
                  matching(
                      rest.replaceFirst(
                          "^\\./",
                          Compression.of(archive.location()) == Compression.ZIP ? "$0" : ""),
                      present);
              requireSome(archive.location(), matches, present, "`" + rest + "`");
              Set<String> wanted = Set.copyOf(matches);
              return entries.stream().filter(entry -> wanted.contains(entry.ownPath()));
            });
  }

  private static boolean isFolder(String location) {
    return !isRemote(location) && Files.isDirectory(Path.of(location));
  }

  private List<DataFile> byRegex() {
    String folder = resolve(dataFolder, connector.folder());
    String regex = connector.regex();
    Pattern pattern = Pattern.compile(Objects.requireNonNullElse(regex, ""));
    Predicate<String> wanted =
        regex == null ? this::mayHoldRecords : name -> pattern.matcher(name).find();
    return found(
        folder,
        "*",
        present -> present.stream().filter(wanted).toList(),
        regex == null ? "any known format" : "`" + regex + "`");
  }

  private boolean mayHoldRecords(String name) {
    return !isHidden(name)
        && (connector.options().format() != null
            || FileOptions.formatOf(name).isPresent()
            || Compression.isArchive(name));
  }

  private List<DataFile> byGlob(String glob) {
    String base = resolve(dataFolder, connector.folder());
    if (WebAddress.is(glob) || (WebAddress.is(base) && !isRemote(glob) && !glob.startsWith("/"))) {
      return byAddress(WebAddress.is(glob) ? glob : base + "/" + glob);
    }
    com.google.re2j.Matcher wildcard = WILDCARD.matcher(glob.replaceAll("\\\\.", "__"));
    int fixed = glob.lastIndexOf('/', wildcard.find() ? wildcard.start() : glob.length()) + 1;
    String folder = resolve(base, glob.substring(0, fixed).replaceAll("\\\\(.)", "$1"));
    String rest = glob.substring(fixed);
    return found(folder, rest, present -> matching(rest, present), "`" + glob + "`");
  }

  private List<DataFile> byAddress(String glob) {
    String address = glob.replaceAll("\\\\(.)", "$1");
    // Refuses a password before anything can repeat it.
    ObjectStore web = RemotePath.of(address).store();
    String masked = connector.masked(glob);
    String shown = WebAddress.shown(masked.replaceAll("\\\\(.)", "$1"));
    if (WebAddress.bare(glob).replaceAll("\\\\.", "").matches(".*[*{].*")) {
      throw new LoadException(
          "resource `%s` cannot find %s, since a web server gives no list of files; name each one"
              .formatted(resource, shown));
    }
    Optional<StoredObject> object = web.stat(address);
    if (object.isEmpty() && !connector.optional()) {
      throw new LoadException("resource `%s` finds no file at %s".formatted(resource, shown));
    }
    return object
        .map(found -> new DataFile(relative(shown), found))
        .map(file -> masked.equals(glob) ? file : file.withSecret())
        .stream()
        .toList();
  }

  /**
   * The names that fit a glob, also with a compression's extension or with theirs in upper case.
   */
  private static List<String> matching(String glob, List<String> present) {
    List<PathMatcher> spellings =
        Stream.of(glob, lowerExtensions(glob))
            .flatMap(spelling -> Stream.of(spelling, spelling.replace("**/", "")))
            .distinct()
            .map(
                spelling ->
                    java.nio.file.FileSystems.getDefault().getPathMatcher("glob:" + spelling))
            .toList();

    Map<String, String> matches = new LinkedHashMap<>();
    for (String name : present) {
      String plain = Compression.unpacked(lowerExtensions(name));
      boolean fits =
          name.equals(glob)
              || Stream.of(name, lowerExtensions(name), plain)
                  .map(Path::of)
                  .anyMatch(
                      form -> spellings.stream().anyMatch(spelling -> spelling.matches(form)));
      String twin = fits && (isHidden(glob) || !isHidden(name)) ? matches.put(plain, name) : null;
      if (twin != null) {
        throw new LoadException(
            "`%s` matches both %s and %s, which would load the same records twice; remove one"
                .formatted(glob, twin, name));
      }
    }
    return List.copyOf(matches.values());
  }

  private static String lowerExtensions(String name) {
    String plain = Compression.unpacked(name);
    int dot = Compression.extension(plain).isEmpty() ? plain.length() : plain.lastIndexOf('.');
    return name.substring(0, dot) + name.substring(dot).toLowerCase(Locale.ROOT);
  }

  private void requireSome(
      String folder, List<String> matches, List<String> present, String sought) {
    if (matches.isEmpty() && !connector.optional()) {
      List<String> nearest =
          present.stream()
              .filter(name -> !isHidden(name))
              .limit(10_000)
              .sorted(Comparator.comparingInt(name -> Nearest.distance(name, sought)))
              .toList();
      String there =
          nearest.isEmpty()
              ? (isRemote(folder) || Files.isDirectory(Path.of(folder))
                  ? "it holds no files"
                  : "there is no such folder")
              : "it holds "
                  + nearest.stream().limit(NAMES_SHOWN).collect(joining(", "))
                  + (nearest.size() > NAMES_SHOWN ? " and more" : "");
      throw new LoadException(
          "resource `%s` finds no file matching %s in %s: %s"
              .formatted(resource, sought, folder, there));
    }
  }

  /** Those that {@code choice} takes among the files that may fit a glob. */
  private List<DataFile> found(
      String folder, String glob, UnaryOperator<List<String>> choice, String sought) {
    int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    if (isRemote(folder)) {
      Map<String, StoredObject> objects = RemoteFolder.candidates(folder, glob, depth);
      List<String> chosen = choice.apply(List.copyOf(objects.keySet()));
      if (chosen.isEmpty() && !connector.optional()) {
        requireSome(folder, chosen, RemoteFolder.someNames(folder, depth), sought);
      }
      return chosen.stream()
          .map(objects::get)
          .map(object -> new DataFile(relative(object.location()), object))
          .toList();
    }
    List<String> present = list(folder, depth);
    List<String> matches = choice.apply(present);
    requireSome(folder, matches, present, sought);
    return matches.stream()
        .map(name -> resolve(folder, name))
        .map(
            location -> new DataFile(isWrittenAbsolute() ? location : relative(location), location))
        .toList();
  }

  /** The entries of an archive that hold records, or else the file itself. */
  private Stream<DataFile> entries(DataFile file) {
    if (!Compression.isArchive(file.location())) {
      return Stream.of(file);
    }
    List<DataFile> members = Archives.entries(file);
    if (members.size() == 1) {
      return Stream.of(members.get(0).named(file.name()));
    }
    List<DataFile> entries =
        members.stream()
            .filter(member -> !isReadme(member.ownPath()) && !Dtd.isOne(member.ownPath()))
            .toList();
    if (entries.isEmpty()) {
      throw new LoadException(file.name() + " holds no data files");
    }
    return entries.stream();
  }

  /** The names of the files below a local folder, relative to it and sorted. */
  static List<String> list(String folder, int depth) {
    try {
      // Beam's local match walks every subfolder, and takes brackets in a folder's name for a glob.
      Path root = Path.of(folder);
      if (!Files.isDirectory(root)) {
        return List.of();
      }
      List<String> names = new ArrayList<>();
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
              if (facts.isRegularFile()) {
                names.add(slashed(root.relativize(file)));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              // Whoever writes beside us renames files.
              return failure instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, failure);
            }
          });
      return names.stream().sorted().toList();
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw new LoadException("cannot list " + folder + ": " + e.getMessage(), e);
    }
  }

  static String resolve(String folder, String name) {
    boolean standsAlone = isRemote(name) || (isRemote(folder) && name.startsWith("/"));
    return (standsAlone ? Disk.path(name) : Disk.path(folder).resolve(name)).normalize().toString();
  }

  private boolean isWrittenAbsolute() {
    return connector.folder().startsWith("/")
        || (!connector.paths().isEmpty()
            && connector.paths().stream().allMatch(path -> path.startsWith("/")));
  }

  private String relative(String location) {
    if (isRemote(location) || isRemote(dataFolder)) {
      String prefix = dataFolder + "/";
      return location.startsWith(prefix) ? location.substring(prefix.length()) : location;
    }
    return slashed(Path.of(dataFolder).relativize(Path.of(location)));
  }

  private static String slashed(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
