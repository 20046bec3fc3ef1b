package dev.graphloom.app.explain;

import dev.graphloom.app.describe.Phrases;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.read.Survey;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the record that {@code FILE:LINE#N} names. */
final class RecordChoice {
  private static final Pattern POSITION = Pattern.compile("(.+):(\\d{1,18})(?:#(\\d{1,18}))?");

  private final String file;
  private final long line;
  private final long number;
  private @Nullable Read found;
  private @Nullable Place last;
  private @Nullable Place next;
  private boolean sharesLine;

  /** A record, and whether the next one starts on its line too. */
  record Chosen(Read read, boolean sharesLine) {}

  private RecordChoice(String file, long line, long number) {
    this.file = file;
    this.line = line;
    this.number = number;
  }

  /** One for each resource that reads the file. */
  static List<Chosen> of(String argument, Input input) {
    Matcher position = POSITION.matcher(argument);
    boolean positioned = position.matches();
    long line = positioned ? Long.parseLong(position.group(2)) : 0;
    long number = positioned && position.group(3) != null ? Long.parseLong(position.group(3)) : 1;
    return sources(positioned ? position.group(1) : argument, input.sources()).stream()
        .map(
            source ->
                new RecordChoice(source.name(), line, number)
                    .find(input.plan().resource(source.resource()).orElseThrow(), input))
        .toList();
  }

  /** By the name that reports give, a resource's name, or a longer or shorter path. */
  private static List<Survey.Source> sources(String name, List<Survey.Source> all) {
    List<Survey.Source> named =
        Stream.<Predicate<Survey.Source>>of(
                source -> source.name().equals(name),
                source -> source.resource().equals(name),
                source -> name.endsWith("/" + source.name()),
                source -> source.name().endsWith("/" + name),
                source -> source.name().startsWith(name + "."))
            .map(fits -> all.stream().filter(fits).toList())
            .filter(fitting -> !fitting.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    new UsageException(
                        "the manifest reads no `"
                            + name
                            + "`; give FILE:LINE, with one of: "
                            + names(all)));
    if (named.stream().map(Survey.Source::name).distinct().count() > 1) {
      throw new UsageException(
          "`" + name + "` is more than one file; name one of: " + names(named));
    }
    return named.stream().distinct().toList();
  }

  private static String names(List<Survey.Source> sources) {
    return Printable.shorten(
        Phrases.list(sources.stream().map(Survey.Source::name).distinct().toList()), 400);
  }

  private Chosen find(Resource resource, Input input) {
    input.read(resource, this::isChosen, this::offer);
    if (found != null) {
      return new Chosen(found, sharesLine);
    }
    if (last == null) {
      throw new UsageException(
          next == null ? file + " has no records" : "the first record starts at " + next);
    }
    if (next != null && last.line() < line && number == 1) {
      // The line lies inside a record that began earlier.
      return new RecordChoice(file, last.line(), last.number()).find(resource, input);
    }
    throw new UsageException(
        "no record starts at "
            + new Place(resource.name(), file, line, number)
            + "; the nearest before it is "
            + last);
  }

  private boolean isChosen(Place place) {
    return place.file().equals(file)
        && (line == 0 || place.line() == line)
        && place.number() == number;
  }

  private boolean offer(Read read) {
    Place place = read.place();
    if (found != null) {
      sharesLine = place.number() > 1;
      return false;
    }
    if (!place.file().equals(file)) {
      return last == null;
    }
    if (isChosen(place)) {
      found = read;
    } else if (line > 0 && place.line() > line) {
      next = place;
      return false;
    }
    last = place;
    return true;
  }
}
