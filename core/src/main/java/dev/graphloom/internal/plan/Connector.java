package dev.graphloom.internal.plan;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.spi.Source;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a resource's records come from. */
public sealed interface Connector extends Serializable {
  /** One line for a person, with no secret in it. */
  String describe();

  /** Whether it is plain, without looking at a file, that every value will be text. */
  default boolean yieldsOnlyText() {
    return false;
  }

  /** The environment variable that holds one setting of a connection, such as its {@code URL}. */
  static String variable(String label, String part) {
    return label.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_") + "_" + part;
  }

  /** One that a {@link Source} reads. */
  non-sealed interface Sourced extends Connector {
    /** That source's name. */
    String source();

    /** Its {@code conn_proxy}. */
    String label();

    /**
     * What else decides which records it gives, and nothing more: when this changes, a follower
     * replaces all that it has kept of them.
     */
    Value identity();

    /** Whether the source has a change log for it. */
    boolean follows();
  }

  /** One that names its source, and gives it options of its own. */
  record Plugin(String source, String label, Struct options, boolean follows) implements Sourced {
    @Override
    public Value identity() {
      return options;
    }

    @Override
    public String describe() {
      return "the source `" + source + "`";
    }
  }

  /**
   * Files, chosen by globs or else by a regular expression.
   *
   * @param folder relative to the data folder; empty for the data folder itself
   * @param paths globs, relative to {@code folder}
   * @param regex searched for in each name in {@code folder}; null for every file
   * @param secretQueries each query of a web address that holds a secret parameter, and how it
   *     reads with {@code ${name}} in that place
   */
  record FileSet(
      String folder,
      List<String> paths,
      Map<String, String> secretQueries,
      @Nullable String regex,
      boolean optional,
      FileOptions options)
      implements Connector {
    /** The glob that matches this text and no other. */
    public static String literal(String text) {
      return text.replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0");
    }

    /** A query may be secret, and workers have no use for it here. */
    private Object writeReplace() {
      return new FileSet(
          folder,
          paths.stream().map(WebAddress::bare).toList(),
          Map.of(),
          regex,
          optional,
          options);
    }

    /** One of its paths without the secrets. Even the digest of a short one would give it away. */
    public String masked(String path) {
      String query = secretQueries.get(WebAddress.query(path));
      return query == null ? path : WebAddress.bare(path) + query;
    }

    /** The formats of its files; empty if only the files that are found can tell. */
    public List<String> formats() {
      if (options.format() != null) {
        return List.of(options.refine(options.format()));
      }
      List<String> names = paths.isEmpty() ? List.of(String.valueOf(regex)) : paths;
      List<String> formats =
          names.stream()
              .flatMap(
                  name ->
                      FileOptions.formatOf(WebAddress.bare(name).replaceAll("\\\\|[$*]$", ""))
                          .stream())
              .map(options::refine)
              .toList();
      return formats.size() == names.size() ? formats : List.of();
    }

    @Override
    public boolean yieldsOnlyText() {
      List<String> formats = formats();
      return !formats.isEmpty() && FileOptions.TEXT_FORMATS.containsAll(formats);
    }

    @Override
    public String describe() {
      String place =
          (folder.isEmpty() ? "" : " in " + folder)
              + (options.selection().isEmpty() ? "" : " (" + options.selection() + ")");
      if (!paths.isEmpty()) {
        return String.join(", ", paths.stream().map(this::masked).map(WebAddress::shown).toList())
            + place;
      }
      return (regex == null ? "every file" : "files matching " + regex) + place;
    }
  }

  /**
   * The rows of a table or query.
   *
   * @param name what reports call it
   * @param partitionBy the column whose ranges are read in parallel
   * @param changes null where a follower compares whole readings
   */
  record Table(
      String name,
      Connection connection,
      Select select,
      List<Order> orderBy,
      @Nullable String partitionBy,
      int partitions,
      @Nullable TableChanges changes)
      implements Sourced {
    public static final String SOURCE = "sql";

    @Override
    public String source() {
      return SOURCE;
    }

    @Override
    public String label() {
      return connection.label();
    }

    @Override
    public Value identity() {
      Sql sql = select.toSql(joined -> List.of("*"));
      return new Value.Items(
          List.of(
              Value.of(Objects.toString(connection.url(), "")),
              Value.of(Objects.toString(connection.database(), "")),
              Value.of(
                  changes == null ? "" : changes instanceof TableChanges.Log ? "log" : "after"),
              Value.of(sql.text()),
              new Value.Items(sql.values())));
    }

    @Override
    public boolean follows() {
      return changes != null;
    }

    @Override
    public String describe() {
      return name + " in the database `" + connection.label() + "`";
    }
  }

  /**
   * The messages of one Kafka topic.
   *
   * @param annotations fields for each record that lacks them
   * @param group the consumer group that is told how far a follower has come
   * @param skipsExpired whether a follower goes on after messages expired unread
   */
  record Topic(
      String label,
      String name,
      Struct annotations,
      boolean withHeaders,
      @Nullable String group,
      boolean skipsExpired)
      implements Sourced {
    public static final String SOURCE = "kafka";

    @Override
    public String source() {
      return SOURCE;
    }

    @Override
    public Value identity() {
      return new Value.Items(List.of(Value.of(name), annotations, Value.of(withHeaders)));
    }

    @Override
    public boolean follows() {
      return true;
    }

    @Override
    public String describe() {
      return "the topic " + name + " of the Kafka cluster `" + label + "`";
    }
  }

  /**
   * How a database is found. Secrets come from the environment.
   *
   * @param label names the environment variables
   * @param url stands in when the environment has none
   * @param database replaces the one in the URL
   */
  record Connection(String label, @Nullable String url, @Nullable String database)
      implements Serializable {
    public static final String DEFAULT_LABEL = "jdbc";

    /** The variable that holds {@code URL}, {@code USER} or {@code PASSWORD}. */
    public String variable(String part) {
      return Connector.variable(label, part);
    }

    /** The passwords that a JDBC URL holds, as an option or before the host. */
    public static List<String> passwordsIn(String url) {
      return Stream.of(
              "(?i)(?:password|pwd)=([^&;]+)",
              "//[^/:@]*:([^?]+)@",
              "^jdbc:oracle:\\w+:[^/@]+/(.+)@")
          .flatMap(form -> Pattern.compile(form).matcher(url).results())
          .map(found -> found.group(1))
          .toList();
    }
  }

  /** A column that orders rows. */
  record Order(String column, boolean descending) implements Serializable {}
}
