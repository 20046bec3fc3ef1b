package dev.graphloom.internal.follow;

import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.FollowedFile;
import dev.graphloom.internal.read.Prefix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells which kept source each file of one resource is, by its content, and reads what is new in
 * it.
 */
final class FileMatching {
  /** A larger file that has grown is checked whole only now and then. */
  private static final long LARGE_BYTES = 64 << 20;

  /** A file that was rewritten a moment ago may not be whole yet. */
  private static final Duration WRITING = Duration.ofMillis(250);

  private final Records records;
  private final Resource resource;
  private final Poll poll;
  private final List<KeptSource> kept;
  private final Map<List<String>, KeptSource> byName = new HashMap<>();
  private final Map<List<String>, KeptSource> archived = new HashMap<>();
  private final Set<Integer> taken = new HashSet<>();

  /** New files, which may stand in for those that a sync finds missing. */
  private final List<Integer> replacing = new ArrayList<>();

  /** A file is being rewritten, and the epoch is better tried a moment later. */
  static final class NotYet extends RuntimeException {
    NotYet() {
      super(null, null, false, false);
    }
  }

  FileMatching(Records records, Resource resource, Poll poll) {
    this.records = records;
    this.resource = resource;
    this.poll = poll;
    this.kept =
        records.sources.of(resource.name()).stream()
            .filter(source -> source.kind().isFile())
            .toList();
    kept.forEach(
        source ->
            (source.isArchived() ? archived : byName)
                .put(List.of(source.connector(), source.name()), source));
  }

  void read(List<FollowedFile> files) {
    if (poll.newManifest() || !files.stream().allMatch(this::isUntouched)) {
      FollowedFile.crossCheck(files);
    }
    List<FollowedFile> unknown = new ArrayList<>();
    files.stream().filter(file -> !readIfSame(file)).forEach(unknown::add);
    Map<FollowedFile, KeptSource> copies = new HashMap<>();
    if (!unknown.isEmpty()) {
      Map<Prefix, List<KeptSource>> byContent =
          kept.stream()
              .filter(source -> source.mark().hasRecords())
              .collect(Collectors.groupingBy(source -> source.mark().content()));
      SortedSet<Long> lengths =
          byContent.keySet().stream()
              .map(Prefix::length)
              .collect(Collectors.toCollection(TreeSet::new));
      unknown.removeIf(file -> readIfMoved(file, byContent, lengths, copies));
    }
    unknown.removeIf(this::readIfRewritten);
    Map<Bytes, List<KeptSource>> byOpening =
        unknown.isEmpty()
            ? Map.of()
            : kept.stream()
                .filter(source -> FileScan.isTelling(source.mark().opening()))
                .collect(Collectors.groupingBy(source -> source.mark().opening()));
    unknown.forEach(file -> readUnderNewName(file, copies.get(file), byOpening));
    kept.stream().filter(source -> !taken.contains(source.number())).forEach(this::missing);
  }

  private boolean isUntouched(FollowedFile file) {
    KeptSource source = namesake(file);
    return source != null && source.mark().stamp().equals(file.stamp().text());
  }

  /** The file has the name and the start that it had. */
  private boolean readIfSame(FollowedFile file) {
    KeptSource source = namesake(file);
    if (source == null || source.presence() != KeptSource.Presence.PRESENT) {
      return false;
    }
    FileMark mark = source.mark();
    if (mark.stamp().equals(file.stamp().text())
        && (mark.checked() || !poll.thorough())
        && !needsWholeReading(source)) {
      taken.add(source.number());
      return true;
    }
    boolean glanced =
        !poll.thorough()
            && mark.content().length() > LARGE_BYTES
            && file.seemsToExtend(mark.content());
    if (glanced || (mark.hasRecords() && file.startsWith(mark.content()))) {
      readGrown(file, source, !glanced);
      return true;
    }
    return false;
  }

  /** The file starts with all that another had: it was renamed, rotated or compressed. */
  private boolean readIfMoved(
      FollowedFile file,
      Map<Prefix, List<KeptSource>> byContent,
      SortedSet<Long> lengths,
      Map<FollowedFile, KeptSource> copies) {
    List<KeptSource> starts =
        lengths.isEmpty()
            ? List.of()
            : file.prefixes(lengths).stream()
                .flatMap(prefix -> byContent.getOrDefault(prefix, List.of()).stream())
                .filter(source -> source.connector().equals(file.selection()))
                .toList();
    Optional<KeptSource> moved =
        starts.stream()
            .filter(source -> !taken.contains(source.number()))
            .max(
                Comparator.<KeptSource>comparingLong(source -> source.mark().content().length())
                    .thenComparing(source -> source.name().equals(file.name())));
    moved.ifPresentOrElse(
        source -> readGrown(file, source, true),
        () -> starts.forEach(source -> copies.put(file, source)));
    return moved.isPresent();
  }

  /** The file has the name of one that no other file continues. */
  private boolean readIfRewritten(FollowedFile file) {
    KeptSource source = namesake(file);
    if (source == null || taken.contains(source.number()) || !source.mark().hasKept()) {
      KeptSource earlier = archived.get(List.of(file.selection(), file.name()));
      if (earlier == null || taken.contains(earlier.number())) {
        return false;
      } else if (scan(file).repeats(earlier)) {
        // A file that was missing or empty for a while was on its way to being rewritten.
        readRewritten(file, earlier);
        return true;
      }
      readIfRotated(file, earlier);
      return false;
    } else if (source.presence() == KeptSource.Presence.PRESENT && readIfRotated(file, source)) {
      return false;
    }
    readRewritten(file, source);
    return true;
  }

  /** The file has a source's name, and that goes on beside it, where the manifest does not look. */
  private boolean readIfRotated(FollowedFile file, KeptSource source) {
    Optional<FollowedFile> rotated =
        poll.sync() || !source.mark().hasRecords()
            ? Optional.empty()
            : file.siblings().stream()
                .filter(sibling -> sibling.startsWith(source.mark().content()))
                .findFirst();
    // An editor leaves the old content beside the new too.
    if (rotated.isEmpty() || scan(file).repeats(source)) {
      return false;
    }
    taken.add(source.number());
    records.sources.put(
        scan(rotated.get())
            .readWhole(source, SequenceDiff.Loss.MISREAD)
            .with(KeptSource.Presence.ARCHIVED));
    return true;
  }

  private void readUnderNewName(
      FollowedFile file, @Nullable KeptSource copied, Map<Bytes, List<KeptSource>> byOpening) {
    List<KeptSource> alike =
        byOpening.isEmpty()
            ? List.of()
            : byOpening.getOrDefault(scan(file).opening(), List.of()).stream()
                .filter(source -> source.connector().equals(file.selection()))
                .toList();
    Optional<KeptSource> gone =
        alike.stream()
            .filter(source -> !taken.contains(source.number()))
            .max(Sources.ORDER)
            .filter(source -> !wouldOvertake(source, file));
    KeptSource twin = copied != null || alike.isEmpty() ? copied : alike.get(0);
    if (gone.isPresent()) {
      readRewritten(file, gone.get());
    } else if (twin != null
        && SequenceDiff.whenRewritten(resource, poll.sync()) == SequenceDiff.Loss.REFUSED) {
      throw new Stop(
          file.name()
              + " starts with the records of "
              + records.sources.get(twin.number()).name()
              + ", which were read already. If it is a copy, remove it or give `"
              + resource.name()
              + "` a `record_key`; if both count, follow with --sync");
    } else {
      KeptSource empty = namesake(file);
      KeptSource source =
          empty != null && !taken.contains(empty.number()) && !empty.mark().hasKept()
              ? claim(file, empty)
              : records.sources.add(
                  resource.name(),
                  file.selection(),
                  file.hasRows() ? KeptSource.Kind.ROW_FILE : KeptSource.Kind.LINES,
                  file.name(),
                  file.name());
      scan(file).readWhole(source.with(FileMark.NONE), SequenceDiff.Loss.MISREAD);
      replacing.add(source.number());
    }
  }

  /**
   * Whether the records that stay of a source would pass later versions, if it took the file's
   * name.
   */
  private boolean wouldOvertake(KeptSource source, FollowedFile file) {
    return SequenceDiff.whenRewritten(resource, poll.sync()) == SequenceDiff.Loss.STALE
        && records.sources.of(resource.name()).stream()
            .anyMatch(
                other ->
                    Sources.ORDER.compare(source, other) < 0
                        && Values.compareText(other.order(), file.name()) <= 0);
  }

  private void readGrown(FollowedFile file, KeptSource source, boolean checked) {
    KeptSource present = claim(file, source);
    // The names of folders can give fields, and a compressed file has no places to go on from.
    // Of an archived one, the versions that did not count are gone.
    if (needsWholeReading(source)
        || !present.name().equals(source.name())
        || source.presence() != KeptSource.Presence.PRESENT) {
      scan(file)
          .readWhole(
              present,
              poll.sync() && source.mark().hasStale()
                  ? SequenceDiff.Loss.REMOVED
                  : SequenceDiff.Loss.MISREAD);
    } else {
      scan(file).readOn(present, checked);
    }
  }

  private void readRewritten(FollowedFile file, KeptSource source) {
    if (poll.patient() && file.stamp().age().abs().compareTo(WRITING) < 0) {
      throw new NotYet();
    }
    SequenceDiff.Loss loss = SequenceDiff.whenRewritten(resource, poll.sync());
    FileScan scan = scan(file);
    KeptSource claimed = claim(file, source);
    boolean isDelta =
        loss == SequenceDiff.Loss.STALE && !scan.opening().isEmpty() && !scan.repeats(source);
    scan.readWhole(isDelta ? scan.retire(claimed) : claimed, loss);
  }

  private void missing(KeptSource source) {
    if (poll.sync() || !source.mark().hasKept()) {
      records.empty(source);
      records.sources.remove(source);
      if (source.mark().hasRecords()) {
        replacing.forEach(records.touched::infer);
        replacing.clear();
      }
    } else if (source.presence() == KeptSource.Presence.PRESENT) {
      boolean passedOver =
          poll.newManifest() && FollowedFile.exists(poll.dataFolder(), source.name());
      records.sources.put(
          source.with(passedOver ? KeptSource.Presence.DORMANT : KeptSource.Presence.ARCHIVED));
    }
  }

  private boolean needsWholeReading(KeptSource source) {
    return poll.newManifest() || (poll.sync() && source.mark().hasStale());
  }

  private KeptSource claim(FollowedFile file, KeptSource source) {
    taken.add(source.number());
    return records.sources.put(
        source.named(file.name(), file.name()).with(KeptSource.Presence.PRESENT));
  }

  private @Nullable KeptSource namesake(FollowedFile file) {
    return byName.get(List.of(file.selection(), file.name()));
  }

  private FileScan scan(FollowedFile file) {
    return new FileScan(records, file, poll.newManifest());
  }
}
