package dev.graphloom.internal.deliver;

import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.shuffle.Grouping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One option of a load, and the key to its value in {@link Options}. Its flag, its field in {@code
 * run.json} and its part in a resume or retry all follow from its declaration here.
 */
public final class LoadOption<T> {
  public static final String DEFAULT_TARGET = "embedded:graph";

  private static final List<LoadOption<?>> ALL = new ArrayList<>();

  public static final LoadOption<String> DATA =
      of("data", String.class, Topic.SCOPE)
          .described("DIR", "Where the manifest's relative paths start. Default: its own folder.")
          .followed();
  public static final LoadOption<String> TO =
      of("to", String.class, Topic.SCOPE)
          .described(
              "TARGET",
              "embedded:DIR, bolt://HOST:PORT, neo4j://HOST, arcadedb://HOST:PORT/DATABASE, or a DIR after jsonl:, neo4j-csv:, parquet:, arangodb-json: or typedb-csv:. Default: "
                  + DEFAULT_TARGET
                  + ".")
          .followed("A store that can be updated. Default: " + DEFAULT_TARGET + ".")
          .fixed();
  public static final LoadOption<String> DATABASE =
      of("database", String.class, Topic.WRITING)
          .described(
              "NAME",
              "The server's database. Default: the manifest's target_namespace, else the home database.")
          .must(name -> !name.isBlank(), "needs a name")
          .fixed();
  public static final LoadOption<Boolean> DRY_RUN =
      toggle(
              "dry-run",
              Topic.SCOPE,
              "Count everything and write nothing. With --to, also compare with that store.")
          .followed("Show what the next epoch would do, and change nothing.")
          .fixed();
  public static final LoadOption<Boolean> CLEAR =
      toggle("clear", Topic.REMOVING, "First remove what the manifest declares from the store.")
          .fixed()
          .deleting();
  public static final LoadOption<Boolean> SYNC =
      toggle(
              "sync",
              Topic.REMOVING,
              "Also remove what the manifest declares and this input no longer has.")
          .fixed()
          .deleting();
  public static final LoadOption<Boolean> OVERWRITE =
      toggle(
          "overwrite",
          Topic.REMOVING,
          "Let this input's sums, lists and chains replace those that earlier records made.");
  public static final LoadOption<Long> MAX_DELETES =
      count(
          "max-deletes",
          Topic.REMOVING,
          "Stop before writing if more elements would be removed. Default: a fifth of any one type.");
  public static final LoadOption<Long> MAX_ROWS =
      count("max-rows", Topic.SCOPE, "Read only the first N records of each resource.").fixed();
  public static final LoadOption<Long> MAX_REJECTS =
      count(
              "max-rejects",
              Topic.SCOPE,
              "Exit 0 with up to N rejected records; with more, stop before writing.")
          .followed("Exit 0 with up to N rejected records in an epoch; with more, stop it.");
  public static final LoadOption<Integer> WRITERS =
      of("writers", Integer.class, Topic.WRITING)
          .described("N", "Transactions that write at once. Default: ${DEFAULT-VALUE}.")
          .must(writers -> writers >= 1, "must be at least 1")
          .orElse(2);
  public static final LoadOption<Integer> BATCH_ROWS =
      of("batch-rows", Integer.class, Topic.WRITING)
          .described("N", "The most elements in one transaction. Default: ${DEFAULT-VALUE}.")
          .must(rows -> rows >= 1, "must be at least 1")
          .orElse(10_000);
  public static final LoadOption<Long> ROWS_PER_SECOND =
      count("rows-per-second", Topic.WRITING, "Write no faster than this, all writers together.")
          .orElse(0L);
  public static final LoadOption<Duration> TRANSACTION_TIMEOUT =
      of("transaction-timeout", Duration.class, Topic.WRITING)
          .described("SECONDS", "Halve a batch that takes longer. Default: ${DEFAULT-VALUE}.")
          .must(timeout -> timeout.toMillis() > 0, "must be more than 0")
          .orElse(Duration.ofMinutes(5));
  public static final LoadOption<Boolean> CREATE_SCHEMA =
      toggle("create-schema", Topic.WRITING, "Verify the constraints without creating them.")
          .orElse(true);
  public static final LoadOption<String> SHUFFLE =
      choice(
          "shuffle",
          Topic.GROUPING,
          "How elements are grouped. Default: by the size of the input.",
          Grouping.PACKED_NAME,
          Grouping.PER_IDENTITY_NAME);
  public static final LoadOption<String> RUNNER =
      choice(
          "runner",
          Topic.PLACE,
          "The Beam runner. Default: direct for small inputs, embedded Flink for large ones.",
          "direct",
          "flink");
  public static final LoadOption<String> FLINK_MASTER =
      of("flink-master", String.class, Topic.PLACE)
          .described("HOST:PORT", "Submit to the Flink cluster with this REST address.");

  /** What an option is about. The help lists the topics in this order. */
  public enum Topic {
    SCOPE(false),
    WRITING(true),
    REMOVING(true),
    PLACE(true),
    GROUPING(false);

    /** Whether a follower takes all of its options. */
    private final boolean followed;

    Topic(boolean followed) {
      this.followed = followed;
    }
  }

  private final String name;
  private final Class<T> type;
  private final Topic topic;
  private String label = "";
  private String help = "";
  private @Nullable String followerHelp;
  private @Nullable T fallback;
  private Predicate<T> valid = any -> true;
  private Function<T, String> complaint = any -> "";
  private boolean fixed;
  private boolean deletes;

  private LoadOption(String name, Class<T> type, Topic topic) {
    this.name = name;
    this.type = type;
    this.topic = topic;
  }

  /** In the order of {@code run.json}. */
  public static Stream<LoadOption<?>> all() {
    return ALL.stream();
  }

  /** In the order of the help. */
  public static List<LoadOption<?>> about(Topic... topics) {
    return Stream.of(topics)
        .flatMap(topic -> all().filter(option -> option.topic == topic))
        .toList();
  }

  /** A switch that is on by default has a flag that turns it off. */
  public String flag() {
    return (Objects.equals(fallback, true) ? "--no-" : "--") + name;
  }

  String field() {
    String[] words = name.split("-", -1);
    return words[0]
        + Stream.of(words)
            .skip(1)
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining())
        + (type == Duration.class ? "Millis" : "");
  }

  String name() {
    return name;
  }

  public Class<T> type() {
    return type;
  }

  public String label() {
    return label;
  }

  public String help() {
    return help;
  }

  /** Null if a follower does not take this option. */
  public @Nullable String followerHelp() {
    return followerHelp == null && topic.followed ? help : followerHelp;
  }

  public @Nullable T fallback() {
    return fallback;
  }

  /** Whether it could change the graph, so that a resume must keep it. */
  public boolean isFixed() {
    return fixed;
  }

  /** Whether it takes elements away, so that a retry does not inherit it. */
  boolean deletes() {
    return deletes;
  }

  public void check(@Nullable T value) {
    if (value != null && !valid.test(value)) {
      throw new UsageException(flag() + " " + complaint.apply(value));
    }
  }

  private static <T> LoadOption<T> of(String name, Class<T> type, Topic topic) {
    LoadOption<T> option = new LoadOption<>(name, type, topic);
    ALL.add(option);
    return option;
  }

  private static LoadOption<Boolean> toggle(String name, Topic topic, String help) {
    return of(name, Boolean.class, topic).described("", help).orElse(false);
  }

  private static LoadOption<Long> count(String name, Topic topic, String help) {
    return of(name, Long.class, topic).described("N", help).must(n -> n >= 0, "cannot be negative");
  }

  private static LoadOption<String> choice(String name, Topic topic, String help, String... words) {
    LoadOption<String> option =
        of(name, String.class, topic).described(String.join("|", words), help);
    option.valid = List.of(words)::contains;
    option.complaint = word -> "must be " + String.join(" or ", words) + ", not `" + word + "`";
    return option;
  }

  private LoadOption<T> described(String label, String help) {
    this.label = label;
    this.help = help;
    return this;
  }

  private LoadOption<T> followed() {
    return followed(help);
  }

  private LoadOption<T> followed(String help) {
    followerHelp = help;
    return this;
  }

  private LoadOption<T> must(Predicate<T> valid, String complaint) {
    this.valid = valid;
    this.complaint = any -> complaint;
    return this;
  }

  private LoadOption<T> orElse(T fallback) {
    this.fallback = fallback;
    return this;
  }

  private LoadOption<T> fixed() {
    fixed = true;
    return this;
  }

  private LoadOption<T> deleting() {
    deletes = true;
    return this;
  }
}
