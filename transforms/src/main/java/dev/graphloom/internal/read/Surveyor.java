package dev.graphloom.internal.read;

import dev.graphloom.graph.Limits;
import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.plan.Plan;
import dev.graphloom.internal.plan.SourceRequest;
import dev.graphloom.internal.remote.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what a load will read, before any worker starts: its sources, their sizes and splits. */
public final class Surveyor {
  private static final long SPLIT_BYTES = 32L << 20;

  private final String dataFolder;
  private final Limits limits;
  private final Map<String, String> environment;
  private final long splitBytes;

  /**
   * Makes a surveyor that finds other sources than files through the given environment variables.
   */
  public Surveyor(String dataFolder, Limits limits, Map<String, String> environment) {
    this(dataFolder, limits, environment, SPLIT_BYTES);
  }

  Surveyor(String dataFolder, Limits limits, Map<String, String> environment, long splitBytes) {
    this.dataFolder = FileFinder.absolute(dataFolder);
    this.limits = limits;
    this.environment = environment;
    this.splitBytes = splitBytes;
  }

  /** A data folder as it can be found from any working directory. */
  public static String locate(String dataFolder) {
    return FileFinder.absolute(dataFolder);
  }

  /**
   * Surveys every resource of a plan. The caller closes the survey.
   *
   * @throws LoadException if a file or another source is missing or cannot be read
   */
  public static Survey survey(Plan plan, String dataFolder, Limits limits, OptionalLong maxRows) {
    return survey(plan, dataFolder, limits, maxRows, null, System.getenv());
  }

  /** The same, for a load whose sources save what they fetch in the given folder. */
  public static Survey survey(
      Plan plan,
      String dataFolder,
      Limits limits,
      OptionalLong maxRows,
      @Nullable Path saved,
      Map<String, String> environment) {
    return new Surveyor(dataFolder, limits, environment)
        .survey(plan.resources().stream().map(Feed::of).toList(), maxRows, saved);
  }

  /** Surveys the feeds, keeping the first {@code maxRows} records of each. */
  public Survey survey(List<Feed> feeds, OptionalLong maxRows) {
    return survey(feeds, maxRows, null);
  }

  /** The same, with a folder in which sources save what they fetch; null for a temporary one. */
  public Survey survey(List<Feed> feeds, OptionalLong maxRows, @Nullable Path saved) {
    // Files are found before anything is measured, so that a missing one is reported at once.
    List<List<FileOrigin>> files = feeds.stream().map(this::files).toList();
    OpenSources others = new OpenSources(saved);
    try {
      List<List<SourceRequest>> requests =
          feeds.stream().map(feed -> requests(feed, others)).toList();
      others.open(requests.stream().flatMap(List::stream).toList());
      List<Survey.Source> sources = new ArrayList<>();
      List<Split> splits = new ArrayList<>();
      for (int i = 0; i < feeds.size(); i++) {
        List<Origin> origins = new ArrayList<>(files.get(i));
        for (SourceRequest request : requests.get(i)) {
          others.parts(request).forEach(part -> origins.add(new SourceOrigin(part, limits)));
        }
        origins.sort(Comparator.comparing(Origin::order, Values::compareText));
        List<Split> own = measure(feeds.get(i), origins, sources);
        if (maxRows.isEmpty()) {
          CrossChecks.run(
              own.stream()
                  .filter(FileSplit.class::isInstance)
                  .map(split -> ((FileSplit) split).origin()));
        }
        splits.addAll(maxRows.isPresent() ? FirstRecords.of(own, maxRows.getAsLong()) : own);
      }
      return new Survey(List.copyOf(sources), List.copyOf(splits), others::close);
    } catch (RuntimeException e) {
      others.close();
      throw e;
    }
  }

  /** Adds the origins to {@code sources}, and returns their splits. */
  private List<Split> measure(Feed feed, List<Origin> origins, List<Survey.Source> sources) {
    List<Split> splits = new ArrayList<>();
    int first = sources.size();
    List<Origin.Measured> all =
        Requests.mapIf(
            origins.stream()
                .allMatch(
                    origin -> origin instanceof FileOrigin own && own.file().object() != null),
            IntStream.range(0, origins.size()).boxed().toList(),
            i -> origins.get(i).measure(feed.index(), first + i, splitBytes));
    for (int i = 0; i < origins.size(); i++) {
      Origin origin = origins.get(i);
      Origin.Measured measured = all.get(i);
      sources.add(
          new Survey.Source(feed.name(), origin.name(), origin.hasRows(), measured.fingerprint()));
      splits.addAll(measured.splits());
    }
    return splits;
  }

  private List<SourceRequest> requests(Feed feed, OpenSources others) {
    List<SourceRequest> requests = new ArrayList<>();
    for (Connector connector : feed.connectors()) {
      if (connector instanceof Connector.Sourced sourced) {
        String folder = feed.index() + "-" + requests.size();
        requests.add(
            new SourceRequest(
                feed.name(),
                sourced,
                List.of(),
                Optional.empty(),
                dataFolder,
                limits,
                environment,
                () -> others.folder(folder)));
      }
    }
    return requests;
  }

  /** Two connectors that find one file and read it alike give it once. */
  List<FileOrigin> files(Feed feed) {
    List<FileOrigin> origins = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Connector connector : feed.connectors()) {
      if (connector instanceof Connector.FileSet files) {
        FileOptions options = files.options();
        String encoding = Objects.requireNonNullElse(options.encoding(), feed.encoding());
        for (DataFile file : new FileFinder(dataFolder, files, feed.name()).find()) {
          if (seen.add(
              List.of(
                  file,
                  options.recordPath(),
                  String.valueOf(options.element()),
                  options.extra()))) {
            origins.add(
                new FileOrigin(
                    file,
                    Formats.nameFor(file, options),
                    encoding,
                    options,
                    feed.fieldNames(),
                    limits));
          }
        }
      }
    }
    return toldApart(origins);
  }

  /** Rejects and mends know a file by its name, so several sheets of one need a name each. */
  private static List<FileOrigin> toldApart(List<FileOrigin> origins) {
    Map<String, Long> readings =
        origins.stream().collect(Collectors.groupingBy(FileOrigin::name, Collectors.counting()));
    return origins.stream()
        .map(
            origin ->
                readings.getOrDefault(origin.name(), 0L) > 1
                        && !origin.options().selection().isEmpty()
                    ? origin.with(
                        origin.file().named(origin.name() + "#" + origin.options().selection()))
                    : origin)
        .toList();
  }
}
