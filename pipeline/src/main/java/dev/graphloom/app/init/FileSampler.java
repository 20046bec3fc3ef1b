package dev.graphloom.app.init;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.Connector;
import dev.graphloom.internal.plan.FileOptions;
import dev.graphloom.internal.read.RecordPaths;
import dev.graphloom.internal.read.Specimen;
import dev.graphloom.spi.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Samples files. Those that differ only by a number in their names and have the same fields are
 * parts of one source.
 */
final class FileSampler implements Sampler {
  /** The memory for all samples together, which grows with a larger {@code --sample}. */
  private static final long LEAST_BYTES = 192L << 20;

  private static final long BYTES_PER_RECORD = 2000;
  private static final int PEEKED_RECORDS = 100;
  private static final long SEARCHED_BYTES = 128L << 20;

  /** A name that says nothing about a sheet's records. */
  private static final String NUMBERED = "(?i)(sheet)?\\P{L}*";

  /** The records that some keys name in one file. */
  private record Part(Specimen file, Struct keys, String name, String beside, Set<String> fields) {}

  @Override
  public boolean takes(String argument, Draft.Options options) {
    return true;
  }

  @Override
  public List<Sampled> sample(List<String> arguments, Draft.Options options, Preamble preamble) {
    List<Specimen> files = InputFiles.of(arguments, options);
    List<List<Part>> groups = groups(files);
    List<Sampled> sources = new ArrayList<>();
    long bytes = Math.max(LEAST_BYTES, options.records() * BYTES_PER_RECORD);
    for (List<Part> group : groups) {
      Sample sample =
          new Sample(options.records(), bytes / (groups.size() - sources.size()), SEARCHED_BYTES);
      group.forEach(part -> sample.read(sink -> part.file().read(part.keys(), sink)));
      bytes = Math.max(LEAST_BYTES / 8, bytes - sample.bytes());
      sources.add(source(group, sample, options, preamble));
    }
    Set<Specimen> unread = new LinkedHashSet<>(files);
    groups.forEach(group -> group.forEach(part -> unread.remove(part.file())));
    for (Specimen file : unread) {
      String evidence = InputFiles.name(file) + ", which has no sheet or class to read";
      sources.add(Sampled.of("", Struct.EMPTY, new Sample(0, 0, 0), false, evidence));
    }
    return sources;
  }

  private static List<List<Part>> groups(List<Specimen> files) {
    Map<String, List<Specimen>> namesakes = new LinkedHashMap<>();
    for (Specimen file : files) {
      namesakes.computeIfAbsent(InputFiles.stem(file), stem -> new ArrayList<>()).add(file);
    }
    List<List<Part>> groups = new ArrayList<>();
    namesakes.values().forEach(alike -> groups.addAll(group(alike)));
    // An RDF class is one source, whatever its files are called.
    Map<Object, List<Part>> joined = new LinkedHashMap<>();
    for (List<Part> group : groups) {
      Part first = group.get(0);
      Object source = first.keys().has(FileOptions.RDF_CLASS) ? first.keys() : first;
      joined.computeIfAbsent(source, unused -> new ArrayList<>()).addAll(group);
    }
    return List.copyOf(joined.values());
  }

  private static List<List<Part>> group(List<Specimen> namesakes) {
    List<List<Part>> groups = new ArrayList<>();
    for (Specimen file : namesakes) {
      List<Part> parts = groups.isEmpty() ? List.of() : likeFirst(file, groups.get(0).get(0));
      for (Part part : parts.isEmpty() ? parts(file, namesakes.size() > 1) : parts) {
        Optional<List<Part>> begun =
            groups.stream().filter(group -> continues(group.get(0), part)).findFirst();
        begun.ifPresentOrElse(
            group -> group.add(part), () -> groups.add(new ArrayList<>(List.of(part))));
      }
    }
    return groups;
  }

  /** A further part of a table is read as the first is, if that gives it the same fields. */
  private static List<Part> likeFirst(Specimen file, Part first) {
    boolean alike =
        file.format().matches("csv|tsv")
            && file.format().equals(first.file().format())
            && fields(file, first.keys()).equals(first.fields());
    return alike
        ? List.of(new Part(file, first.keys(), first.name(), "", first.fields()))
        : List.of();
  }

  private static Set<String> fields(Specimen file, Struct keys) {
    Sample peek = new Sample(PEEKED_RECORDS, 1 << 20, 0).read(sink -> file.read(keys, sink));
    return peek.records().stream().flatMap(row -> row.names().stream()).collect(Collectors.toSet());
  }

  private static List<Part> parts(Specimen file, boolean oneOfMany) {
    List<Format.Selection> selections = file.selections();
    if (selections.equals(List.of(Format.Selection.WHOLE))) {
      return atRecordPaths(file, oneOfMany);
    }
    List<Part> parts = new ArrayList<>();
    for (Format.Selection selection : selections) {
      Struct keys = file.keys(selection);
      boolean compared = oneOfMany && !keys.has(FileOptions.RDF_CLASS);
      String name = selection.name().matches(NUMBERED) ? InputFiles.stem(file) : selection.name();
      parts.add(new Part(file, keys, name, "", compared ? fields(file, keys) : Set.of()));
    }
    return parts;
  }

  private static List<Part> atRecordPaths(Specimen file, boolean oneOfMany) {
    RecordPaths found = file.recordPaths();
    // A document with an id of its own is itself a record, and so is one whose lists are its parts.
    boolean hasId =
        found.beside().stream()
            .anyMatch(field -> !field.contains(".") && Names.lastWord(field).equals("id"));
    boolean wraps = found.paths().stream().anyMatch(path -> Words.CONTAINER.is(last(path)));
    boolean isBundle = found.paths().stream().allMatch(path -> Words.THING.is(last(path)));
    boolean isRecord = found.paths().isEmpty() || (hasId && !isBundle && (oneOfMany || !wraps));
    List<Part> parts = new ArrayList<>();
    for (List<String> path : isRecord ? List.of(List.<String>of()) : found.paths()) {
      Struct keys = file.keys(path);
      Set<String> fields = oneOfMany ? fields(file, keys) : Set.of();
      boolean nameless =
          Words.CONTAINER.is(last(path)) || last(path).chars().noneMatch(Character::isLetter);
      String beside = isRecord ? "" : Printable.shorten(String.join(", ", found.beside()), 100);
      parts.add(
          new Part(file, keys, nameless ? InputFiles.stem(file) : last(path), beside, fields));
    }
    return parts;
  }

  private static boolean continues(Part first, Part next) {
    long shared = next.fields().stream().filter(first.fields()::contains).count();
    return first.keys().equals(next.keys())
        && first.file().format().equals(next.file().format())
        && shared >= 0.75 * Math.min(first.fields().size(), next.fields().size());
  }

  private static Sampled source(
      List<Part> parts, Sample sample, Draft.Options options, Preamble preamble) {
    Part first = parts.get(0);
    List<String> paths = new ArrayList<>();
    for (Part part : parts) {
      String place = Connector.FileSet.literal(options.place(part.file().path()));
      paths.add(place + new Query(part.file().query()).ofFile(preamble));
    }
    Value path = paths.size() == 1 ? Value.of(paths.get(0)) : Yaml.items(paths);
    boolean headless = first.keys().get("header").equals(Value.of(false));
    String evidence =
        sample.describe()
            + " in "
            + InputFiles.name(first.file())
            + (parts.size() > 1 ? " and " + Printable.count(parts.size() - 1, "similar file") : "")
            + (headless ? "; its first row looks like the others, so it has no header" : "")
            + (first.beside().isEmpty() ? "" : "; not loaded: " + first.beside());
    Struct keys = Struct.builder().put("path", path).putAll(first.keys()).build();
    boolean untyped = FileOptions.TEXT_FORMATS.contains(first.file().format());
    return Sampled.of(first.name(), keys, sample, untyped, evidence);
  }

  private static String last(List<String> path) {
    return path.isEmpty() ? "" : path.get(path.size() - 1);
  }
}
