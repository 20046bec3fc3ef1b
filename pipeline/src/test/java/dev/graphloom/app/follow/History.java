package dev.graphloom.app.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.Follow;
import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.internal.files.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Random files that change over time, under a random manifest. Beside the folder that is followed
 * it keeps one with all current records, the archived ones too, for a fresh load.
 */
final class History {
  private final Path folder;
  private final Random random;
  private final Draw draw;
  private final boolean sync;
  private final int size;
  private final SortedMap<String, List<String>> files = new TreeMap<>();
  private final Set<String> archived = new HashSet<>();
  private final List<String> told = new ArrayList<>();
  private String versions;
  private String manifest;
  private boolean rekeyed;
  private int serial;

  History(Path folder, long seed) {
    this.folder = folder;
    this.random = new Random(seed);
    boolean hubs = random.nextInt(3) == 0;
    this.draw = new Draw(random, hubs ? 2 : 4 + random.nextInt(60), sharesTags(seed));
    this.size = hubs ? 500 : 40;
    this.sync = random.nextBoolean();
    this.versions =
        random.nextBoolean()
            ? ""
            : "      record_key: k\n"
                + draw.pick("", "      latest_by: v\n")
                + draw.pick("", "      deleted_when: gone == 'yes'\n");
    this.manifest = draw.manifest(versions);
    for (int i = random.nextInt(4); i > 0; i--) {
      create();
    }
    save();
  }

  /** Whether others are said to write tags too, so that none is ever removed. */
  static boolean sharesTags(long seed) {
    return seed % 4 == 0;
  }

  /** Changes the sources, or seldom the manifest. */
  void advance() {
    rekeyed = false;
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      List<String> present =
          files.keySet().stream().filter(name -> !archived.contains(name)).toList();
      String name = present.isEmpty() ? null : present.get(random.nextInt(present.size()));
      int kind = name == null ? 0 : random.nextInt(sync ? 16 : 7);
      List<String> lines = name == null ? List.of() : files.get(name);
      told.add(kind + " " + name);
      switch (kind) {
        case 0 -> create();
        case 1, 2, 3 -> lines.addAll(records(name, 1 + random.nextInt(6)));
        case 4 -> lines.add(1 + random.nextInt(lines.size()), record(name));
        case 5 -> files.put(name(name), files.remove(name));
        case 6 -> remove(name);
        case 7 -> Collections.shuffle(lines.subList(1, lines.size()), random);
        case 8, 9 ->
            Collections.swap(
                lines, 1 + random.nextInt(lines.size() - 1), 1 + random.nextInt(lines.size() - 1));
        case 10, 11, 12 -> lines.set(1 + random.nextInt(lines.size() - 1), record(name));
        default -> {
          int from = 1 + random.nextInt(lines.size() - 1);
          lines.subList(from, Math.min(lines.size() - 1, from + draw.pick(1, 1, 30))).clear();
        }
      }
      // Without --sync, two changes of one file that are unseen in between may be in doubt.
      if (!sync) {
        break;
      }
    }
    if (random.nextInt(8) == 0) {
      told.add("manifest");
      // Not drawn, so that the seed alone says which histories change their keys.
      rekeyed = !versions.isEmpty() && serial % 2 == 0;
      if (rekeyed) {
        versions =
            versions.contains("latest_by")
                ? versions.replace("      latest_by: v\n", "")
                : versions.contains("[k, v]")
                    ? versions + "      latest_by: v\n"
                    : versions.replace("record_key: k", "record_key: [k, v]");
      }
      manifest = draw.manifest(versions);
    }
    save();
  }

  /** Whether versions may count now that only an archived file had. */
  boolean mayWantDroppedVersions() {
    return rekeyed && !archived.isEmpty();
  }

  /** Puts the archived files back. */
  void restore() {
    told.add("restore");
    archived.clear();
    save();
  }

  Follow follower(String target) {
    Graphloom load =
        load(target).withData(folder.resolve("followed").toString()).withMaxDeletes(Long.MAX_VALUE);
    return (sync ? load.withSync() : load).follow(folder.resolve("state"));
  }

  Graphloom freshLoad(String target) {
    return load(target)
        .withData(folder.resolve("current").toString())
        .withShuffle(Graphloom.Shuffle.PACKED)
        .withRunFolder(folder.resolve("run-" + serial++));
  }

  @Override
  public String toString() {
    return (sync ? "with --sync, " : "") + "after " + told + "\n" + manifest;
  }

  private Graphloom load(String target) {
    return Graphloom.load(Manifest.parse(manifest)).to(target).withMaxRejects(Long.MAX_VALUE);
  }

  private void create() {
    String name = name(random.nextInt(3) == 0 ? "clubs/x.csv" : "people/x.jsonl");
    List<String> lines = new ArrayList<>(List.of(name.endsWith("csv") ? Draw.CLUB_HEADER : ""));
    lines.addAll(records(name, 1 + random.nextInt(size)));
    files.put(name, lines);
  }

  private void remove(String name) {
    if (sync) {
      files.remove(name);
    } else {
      archived.add(name);
    }
  }

  /** A new name, anywhere in the order. */
  private String name(String like) {
    return like.replaceFirst("/.*\\.", "/" + random.nextInt(10) + "-" + serial++ + ".");
  }

  private List<String> records(String name, int count) {
    return Stream.generate(() -> record(name)).limit(count).toList();
  }

  private String record(String name) {
    return name.endsWith("csv") ? draw.club() : draw.person();
  }

  private void save() {
    for (String side : List.of("followed", "current")) {
      Map<Path, byte[]> wanted = new HashMap<>();
      files.forEach(
          (name, lines) -> {
            if (side.equals("current") || !archived.contains(name)) {
              wanted.put(
                  folder.resolve(side).resolve(name),
                  (String.join("\n", lines) + "\n").stripLeading().getBytes(UTF_8));
            }
          });
      Stream.of("people", "clubs")
          .flatMap(kind -> Disk.list(folder.resolve(side).resolve(kind)).stream())
          .filter(file -> !wanted.containsKey(file))
          .forEach(Disk::remove);
      wanted.forEach(
          (file, content) -> {
            if (!Files.exists(file) || !Arrays.equals(Disk.read(file), content)) {
              Disk.commit(file, content);
            }
          });
    }
  }
}
